// Package csv reads and writes quoted fields, as piggybank's CSVExcelStorage and CSVLoader do.
//
// A quote opens anywhere in a field, and hides delimiters until the next one.
// Two quotes together stand for one. Only a record that never ends is refused.
// What else breaks the rules of RFC 4180 gives the fields that Pig makes of it, which is why encoding/csv
// will not do.
//
// In most lines each field is bare, or plain text in one pair of quotes. Such a line
// is cut with vector instructions, and a field is parsed only when it is asked for.
// In any other line, the fields that are neither go through a state machine, and are copied.
package csv

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unsafe"

	"pigc/runtime/format"
	"pigc/runtime/format/text"
	"pigc/runtime/value"
)

// Kinds of warning.
const (
	UnclosedQuote  = "UNCLOSED_QUOTE"   // a line ends inside quotes, or a record is dropped for not ending
	TextAfterQuote = "TEXT_AFTER_QUOTE" // with Multiline, Pig does not end a record at a line whose last field has that
)

// A Loader reads CSV.
type Loader struct {
	Delimiter  byte
	Multiline  bool // quotes hide line ends too, so no split can tell where its first record starts
	SkipHeader bool
	// Basic is CSVLoader's dialect: two quotes stand for one only inside
	// quotes, and a line's last field is missing if nothing at all is in it.
	Basic bool
}

// A Reader yields the records of a map task.
type Reader struct {
	record
	in     *format.Input
	needed int // fields, or there is a warning

	reader *text.Reader // nil between splits
	header *format.Header

	// A line whose quotes are regular is only cut, and the record is not used.
	isCut bool
	line  string
	marks []uint32 // where each of its fields starts

	// Once a record is long, its start is set aside, and its further lines wait in a backlog until it proves to end.
	aside   *record
	backlog format.Backlog
}

// Open returns a Reader for the splits of a task.
func (l Loader) Open(in *format.Input) *Reader {
	r := &Reader{record: record{Loader: l, wanted: l.wanted(&in.Layout)}, in: in, backlog: in.NewBacklog()}
	r.needed, in.Position = min(r.wanted, len(in.Schema.Parts)), in.Where
	return r
}

// Load yields the records of a split as tuples.
func (l Loader) Load(in *format.Input) iter.Seq2[value.Tuple, error] {
	return func(yield func(value.Tuple, error) bool) {
		r := l.Open(in)
		r.openSplit()
		for r.nextInSplit() {
			if !yield(r.tuple(), nil) {
				return
			}
		}
		if err := r.endSplit(); err != nil {
			yield(nil, err)
		}
	}
}

// Next moves to the next record, and reports whether there is one.
//
//pigc:inline
func (r *Reader) Next() bool {
	for r.reader == nil || !r.nextInSplit() {
		if err := r.endSplit(); err != nil {
			r.in.Fail(err)
		}
		if !r.in.NextSplit() {
			return false
		}
		r.openSplit()
	}
	r.in.Rows++
	return true
}

func (r *Reader) openSplit() {
	if r.SkipHeader {
		r.header = r.in.Header()
	}
	r.reader = r.in.OpenLines()
}

func (r *Reader) endSplit() (err error) {
	if r.reader != nil {
		r.reader.Stop()
	}
	if r.continues && !r.in.Satisfied() { // a LIMIT may have ended the lines early
		err = r.abandon()
	}
	r.reader, r.continues, r.aside = nil, false, nil
	r.backlog.Reset()
	return err
}

//pigc:inline
func (r *Reader) nextInSplit() bool {
	for r.reader.Next() {
		line := string(r.reader.Bytearray(0).V)
		switch {
		case r.continues:
			r.goOn(line)
		case r.header.Skips(line):
			continue
		case r.cutRegular(line):
			return true
		default:
			r.firstLine, r.lines, r.joins = r.reader.LineNumber(), 0, 0
			r.start(line)
		}
		r.lines++
		if r.continues {
			if r.length() > r.in.MaxRecord() {
				return false
			}
			r.warnOfJoin(r.in, line)
			continue
		}
		if r.lines == 1 && r.isEmpty(line) && len(r.in.Schema.Parts) != 1 { // in a single column that is a value like any other
			text.WarnOfEmptyRow(&r.in.Env)
		} else if r.unclosed || len(r.row) < r.needed {
			r.warn(r.in, line)
		}
		return true
	}
	return false
}

// goOn adds a line to a record. A stray quote could make the rest of the file one record, so a long one is not held until it has ended.
func (r *Reader) goOn(line string) {
	const perField = int(unsafe.Sizeof(value.Any{}))
	if r.aside == nil && len(r.text)+perField*len(r.row) > r.backlog.Limit {
		r.aside = new(r.record)
		r.row, r.text = nil, nil
	}
	if r.aside == nil {
		r.resume(line)
		return
	}
	r.backlog.Add(value.View(binary.AppendUvarint(r.text[:0], uint64(len(line)))))
	r.backlog.Add(line)
	r.row, r.text, r.from, r.kept = r.row[:0], r.text[:0], 0, 0
	r.resume(line)
	if r.continues {
		return
	}
	r.record, r.aside = *r.aside, nil
	for lines := r.backlog.Take(); len(lines) > 0; {
		size, start := binary.Uvarint(lines)
		r.resume(value.View(lines[start:][:size]))
		lines = lines[start+int(size):]
	}
}

// length returns the bytes that an unfinished record has so far.
func (r *Reader) length() int {
	if r.aside != nil {
		return r.aside.size() + r.backlog.Len()
	}
	return r.size()
}

// warnOfJoin warns if a record goes on to the next line though no quote is open.
func (r *record) warnOfJoin(in *format.Input, line string) {
	if r.quoting != closed {
		return
	}
	r.joins++
	if !in.Counted(TextAfterQuote) {
		in.Warn(TextAfterQuote, "%.80q has text after its last quote, so as in Pig its record does not end with the line", line)
	}
}

// abandon reports a record that has not ended, at its first line.
func (r *Reader) abandon() error {
	const remedy = "fix the line, or use 'NO_MULTILINE' if no field has a line break"
	in := r.in
	in.Place.Row = r.firstLine
	switch {
	case r.length() > in.MaxRecord():
		return fmt.Errorf("the quote that opens on line %d is not closed within %d bytes; -Dpigc.max.record.bytes=N raises the limit", r.firstLine, in.MaxRecord())
	case r.quoting == open:
		return fmt.Errorf("a quote of this record is never closed, so it would take the rest of the file; %s", remedy)
	case r.lines == 1 || r.joins > 1:
		return fmt.Errorf("this record never ends, because text follows the last quote of a line; %s", remedy)
	}
	// A field of several lines has closed on the file's last line. Pig drops that one record.
	in.Warn(UnclosedQuote, "text follows the last quote of the file, so this record never ends, and its %d lines were dropped", r.lines)
	return nil
}

// isEmpty reports whether a line is blank, or has only delimiters.
func (r *record) isEmpty(line string) bool {
	for i := range len(line) {
		if line[i] != r.Delimiter {
			return false
		}
	}
	return true
}

// wanted returns how many fields of a record must be cut. Two show that the delimiter is right.
func (l Loader) wanted(layout *format.Layout) int {
	if layout.Used == nil || l.Multiline {
		return math.MaxInt
	}
	for i, used := range slices.Backward(layout.Used) {
		if used {
			return max(i+1, 2)
		}
	}
	return 2
}

func (r *record) warn(in *format.Input, line string) {
	switch {
	case r.unclosed:
		if !in.Counted(UnclosedQuote) {
			in.Warn(UnclosedQuote, "%.80q ends inside quotes; if fields hold line breaks, use CSVExcelStorage with 'YES_MULTILINE'", line)
		}
	case r.Basic && len(r.row) == len(in.Schema.Parts)-1 && strings.HasSuffix(line, ","): // the last is there, but empty
	case !in.Counted(value.MissingField):
		in.Warn(value.MissingField, "the record has %d of %d fields, and the others became null%s", len(r.row), len(in.Schema.Parts), r.likelyCause(line))
	}
}

func (r *record) likelyCause(line string) (cause string) {
	most := 0
	for _, other := range []string{",", ";", "\t", "|"} {
		if n := strings.Count(line, other); n > most && len(r.row) == 1 && other[0] != r.Delimiter {
			most, cause = n, "; is the delimiter wrong? Try CSVExcelStorage('"+strings.ReplaceAll(other, "\t", `\t`)+"')"
		}
	}
	return cause
}
