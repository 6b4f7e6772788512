// Package csv reads and writes quoted fields, as piggybank's CSVExcelStorage and CSVLoader do.
//
// A quote opens anywhere in a field, and hides delimiters until the next one.
// Two quotes together stand for one. No text is refused: what breaks the rules
// of RFC 4180 gives the fields that Pig makes of it, which is why encoding/csv
// will not do.
//
// Most fields are bare, or plain text in one pair of quotes, and point into
// their line. Only the others go through a state machine, and are copied.
//
// This package is pigc's own, and may change in any release.
package csv

import (
	"iter"
	"math"
	"slices"
	"strings"

	"pigc/runtime/format"
	"pigc/runtime/value"
)

// UnclosedQuote is the warning that a line, or with Multiline a file, ends inside quotes.
const UnclosedQuote = "UNCLOSED_QUOTE"

// A Loader reads CSV.
type Loader struct {
	Delimiter  byte
	Multiline  bool // quotes hide line ends too, so no split can tell where its first record starts
	SkipHeader bool
	// Basic is CSVLoader's dialect: two quotes stand for one only inside
	// quotes, and a line's last field is missing if nothing at all is in it.
	Basic bool
}

// Load yields the records of a split.
func (l Loader) Load(in *format.Input) iter.Seq2[value.Tuple, error] {
	return func(yield func(value.Tuple, error) bool) {
		var header *format.Header
		if l.SkipHeader {
			header = in.Header()
		}
		r := record{Loader: l, wanted: l.wanted(&in.Layout)}
		needed := min(r.wanted, len(in.Schema.Parts))
		var lines, firstLine int64
		for line := range in.Lines() {
			if lines++; r.continues {
				r.resume(line)
			} else if header.Skips(line) {
				continue
			} else {
				firstLine = lines
				r.start(line)
			}
			if r.continues {
				if len(r.text)+len(r.row) > in.MaxRecord() {
					value.Fail("the quote that opens on line %d is not closed within %d bytes; -Dpigc.max.record.bytes=N raises the limit", firstLine, in.MaxRecord())
				}
				continue
			}
			if r.unclosed || len(r.row) < needed {
				r.warn(in, line)
			}
			if !yield(r.row, nil) {
				return
			}
		}
		if r.continues {
			in.Place.Row = firstLine
			in.Warn(UnclosedQuote, "a quoted field of this record never ends, so the %d lines from here on were dropped", lines-firstLine+1)
		}
	}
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
	if line == "" {
		return "; the line is blank, which to Pig is a row"
	}
	most := 0
	for _, other := range []string{",", ";", "\t", "|"} {
		if n := strings.Count(line, other); n > most && len(r.row) == 1 && other[0] != r.Delimiter {
			most, cause = n, "; is the delimiter wrong? Try CSVExcelStorage('"+strings.ReplaceAll(other, "\t", `\t`)+"')"
		}
	}
	return cause
}
