package format

import "strings"

// RepeatedHeader is the warning that a line was dropped for being the same as its file's header.
const RepeatedHeader = "REPEATED_HEADER"

// A Header is the first line of a file, for a loader that is told to skip it.
// As in Pig, its copies further down go too: files that were joined have them.
type Header struct {
	in    *Input
	line  string
	known bool
}

// Header returns the header of the split's file. Call it before Lines.
func (in *Input) Header() *Header {
	header, split := &Header{in: in}, in.Split
	if split.Start > 0 {
		in.Split.Start, in.Split.End = 0, split.Size
		for line := range in.Lines() {
			header.Skips(line)
			break
		}
		in.Split = split
	}
	return header
}

// Skips reports whether the next line is the header, or a copy of it. A nil Header skips nothing.
func (h *Header) Skips(line string) bool {
	switch {
	case h == nil || h.known && line != h.line:
		return false
	case !h.known:
		h.line, h.known = strings.Clone(line), true
	case !h.in.Counted(RepeatedHeader):
		h.in.Warn(RepeatedHeader, "%.80q is the same as the header, and was dropped", line)
	}
	return true
}
