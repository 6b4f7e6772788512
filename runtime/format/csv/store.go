package csv

import (
	"bytes"
	"iter"

	"pigc/runtime/format"
	"pigc/runtime/value"
)

// BrokenRecord is the warning that a line break was stored without Multiline.
const BrokenRecord = "LINE_BREAK_IN_FIELD"

// A Storer writes CSV.
type Storer struct {
	Delimiter byte
	Multiline bool   // a line break is a reason for quotes
	LineEnd   string // what line breaks become, in fields too; "" leaves them
	Header    string // of each file that has a row
}

// Store writes a line for each row.
func (s Storer) Store(out *format.Output, rows iter.Seq[value.Tuple]) error {
	w := writer{Storer: s, out: out}
	w.special[s.Delimiter], w.special['"'], w.special['\n'], w.special['\r'] = needsQuotes, needsQuotes, breaksLine, breaksLine
	for row := range rows {
		if w.Header != "" {
			out.Header([]byte(w.Header))
			w.Header = ""
		}
		for i, field := range row {
			if i > 0 {
				out.Buf = append(out.Buf, s.Delimiter)
			}
			if !field.IsNull() {
				w.field(field)
			}
		}
		if s.LineEnd == "\r\n" && len(row) > 0 && !row[len(row)-1].IsNull() { // Pig adds the CR to the last value
			out.Buf = append(out.Buf, '\r')
		}
		out.Buf = append(out.Buf, '\n')
	}
	return nil
}

const (
	needsQuotes = 1 << iota
	breaksLine
)

type writer struct {
	Storer
	out     *format.Output
	special [256]uint8
	text    []byte
}

func (w *writer) field(v value.Any) {
	out, start := w.out, len(w.out.Buf)
	out.Buf = v.AppendJava(out.Buf, &out.Env)
	var found uint8
	for _, c := range out.Buf[start:] {
		found |= w.special[c]
	}
	if found == 0 {
		return
	}
	if found&breaksLine != 0 && !w.Multiline && !out.Counted(BrokenRecord) {
		out.Warn(BrokenRecord, "%.80q holds a line break, which cuts its record in two; store and load it with 'YES_MULTILINE'", out.Buf[start:])
	}
	w.text = w.text[:0]
	if found&needsQuotes != 0 || w.Multiline {
		w.text = appendQuoted(w.text, out.Buf[start:])
	} else {
		w.text = append(w.text, out.Buf[start:]...)
	}
	out.Buf = w.appendLines(out.Buf[:start], w.text)
}

func appendQuoted(dst, text []byte) []byte {
	dst = append(dst, '"')
	for piece := range bytes.SplitAfterSeq(text, []byte{'"'}) {
		dst = append(append(dst, piece...), '"') // doubles the piece's quote, or closes the field
	}
	return dst
}

// appendLines changes the line breaks of a field. Pig gives an LF its CR only
// after a character that it has not just changed, so of several it skips every second.
func (s Storer) appendLines(dst, text []byte) []byte {
	takesCR := false
	for i, c := range text {
		switch {
		case c == '\n' && takesCR && s.LineEnd == "\r\n":
			dst, takesCR = append(dst, s.LineEnd...), false
		case c != '\r' || s.LineEnd != "\n" || !bytes.HasPrefix(text[i:], []byte("\r\n")):
			dst, takesCR = append(dst, c), c != '\r'
		}
	}
	return dst
}
