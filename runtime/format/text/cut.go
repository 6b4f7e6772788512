package text

import (
	"slices"
	"unicode/utf8"
	"unsafe"

	"pigc/runtime/system/bitmap"
)

// A Cut is one line, cut at the delimiters that are outside double quotes. CSV and JSON both start from that.
type Cut struct {
	Marks  []uint32 // where each field starts, and where another would after the last
	Quotes int
	traits traits

	size       int      // of the line, or 0 if it cannot be cut
	delimiters []uint64 // a bit for each byte
}

type traits uint32

const (
	irregular traits = 1 << iota // a quote does not open at the start of a field, or does not close at its end
	beyondASCII
	escapes // there is a backslash or a control character
)

const (
	cutsAtOnce = 16
	longestCut = 16 << 10 // which bounds the memory of the marks
)

// Cut returns the row's line, cut at a delimiter, or nil if it is empty, very long or not UTF-8. The Layout must have OneField.
//
//pigc:inline
func (r *Reader) Cut(delimiter byte) *Cut {
	line := r.next - 1
	if line >= r.cutsEnd {
		r.cutLines(line, delimiter)
	}
	if c := &r.cuts[uint(line)%cutsAtOnce]; len(c.Marks) > 0 {
		return c
	}
	return nil
}

// cutLines takes each step for several lines before the next, so that the processor can overlap their long chains of instructions.
func (r *Reader) cutLines(from int, delimiter byte) {
	r.cutsEnd = min(from+cutsAtOnce, len(r.lines)-1)
	for i := from; i < r.cutsEnd; i++ {
		r.cuts[uint(i)%cutsAtOnce].scan(r.line(i), delimiter)
	}
	for i := from; i < r.cutsEnd; i++ {
		r.cuts[uint(i)%cutsAtOnce].mark()
	}
}

// Line cuts a line that has padding after it. It leaves no Marks if the line is empty, very long or not UTF-8.
func (c *Cut) Line(line string, delimiter byte) {
	c.scan(line, delimiter)
	c.mark()
}

//pigc:inline
func (c *Cut) scan(line string, delimiter byte) {
	c.size = 0
	if len(line) == 0 || len(line) > longestCut || delimiter >= utf8.RuneSelf {
		return
	}
	if cap(c.Marks) < len(line)+padding {
		c.Marks = slices.Grow(c.Marks[:0], len(line)+padding)
		c.delimiters = make([]uint64, cap(c.Marks)/64)
	}
	c.Quotes, c.traits = cutters[0](unsafe.StringData(line), len(line), delimiter, unsafe.SliceData(c.delimiters))
	if c.traits&beyondASCII == 0 || utf8.ValidString(line) {
		c.size = len(line)
	}
}

//pigc:inline
func (c *Cut) mark() {
	if c.size == 0 {
		c.Marks = c.Marks[:0]
		return
	}
	marks := c.Marks[:cap(c.Marks)]
	count := bitmap.List(c.delimiters[:(c.size+63)/64], marks[1:])
	marks[0], marks[count+1] = 0, uint32(c.size+1)
	c.Marks = c.Marks[:count+2]
}

// Regular reports whether each field has no quote, or one at each end and no other.
func (c *Cut) Regular() bool { return c.traits&irregular == 0 }

// HasEscapes reports whether the line has a backslash or a control character.
func (c *Cut) HasEscapes() bool { return c.traits&escapes != 0 }

// A cutter sets a bit for each delimiter that is outside quotes. It may read up to padding bytes after the line.
type cutter func(line *byte, size int, delimiter byte, delimiters *uint64) (quotes int, found traits)

// cutters all give the same. The fastest is first.
var cutters = append(vectorCutters(), scanPortable)

func scanPortable(line *byte, size int, delimiter byte, delimiters *uint64) (quotes int, found traits) {
	data, words := unsafe.Slice(line, size), unsafe.Slice(delimiters, (size+63)/64)
	clear(words)
	for i, c := range data {
		switch inside := quotes%2 == 1; {
		case c == delimiter && !inside:
			words[i/64] |= 1 << (i % 64)
		case c == '"':
			quotes++
			if inside && i+1 < size && data[i+1] != delimiter || !inside && i > 0 && data[i-1] != delimiter {
				found |= irregular
			}
		}
		switch {
		case c >= utf8.RuneSelf:
			found |= beyondASCII
		case c < ' ' || c == '\\':
			found |= escapes
		}
	}
	if quotes%2 == 1 {
		found |= irregular
	}
	return quotes, found
}
