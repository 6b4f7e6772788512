package text

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pigc/runtime/value"
)

// Kinds of warning that Pig does not have.
const (
	HeaderRow    = "HEADER_ROW"
	EmptyRow     = "EMPTY_ROW"
	QuotedFields = "QUOTED_FIELDS"
)

// WarnOfEmptyRow warns of a line that has nothing in any field.
func WarnOfEmptyRow(env *value.Env) {
	if !env.Counted(EmptyRow) {
		env.Warn(EmptyRow, "the line is blank, or has only delimiters; to Pig it is a row whose fields are null or empty")
	}
}

func (r *Reader) warnOfFewFields(wanted int, empty bool) {
	switch {
	case empty && r.inspects && len(r.layout.Names) != 1: // in a single column that is a null like any other
		WarnOfEmptyRow(&r.task.Env)
	case r.fields < wanted && !r.task.Counted(value.MissingField):
		r.column = r.fields
		r.task.Warn(value.MissingField, "it is missing, and became null: the line has %d of %d fields", r.fields, wanted)
		r.column = -1
	}
}

// line returns line i of the block.
//
//pigc:inline
func (r *Reader) line(i int) string {
	return value.View(r.buf[r.marks[r.lines[i]] : r.marks[r.lines[i+1]]-1])
}

// inspect looks in a new block for what no cast may stumble on: a header, and fields in quotes.
func (r *Reader) inspect() {
	before := r.rows
	defer func() { r.rows = before }()
	r.rows++
	if before == 0 && r.splits[0].Start == 0 && len(r.lines) > 1 && r.hasHeader() {
		r.task.Warn(HeaderRow, "%.80q looks like a header, which Pig reads as a row; %s", r.line(0), skipHeader)
	}
	for i := 0; !r.plain && i+1 < len(r.lines); i++ {
		line := r.line(i)
		if hasQuotedField(line, r.layout.Delimiter) && !r.task.Counted(QuotedFields) {
			r.task.Warn(QuotedFields, "%.80q has a field in quotes; %s", line, useCSV)
		}
		if start := r.marks[r.lines[i]]; line != "" || r.buf[start] != '\n' || r.buf[start-1] != '\r' {
			r.rows++
		}
	}
}

// hasHeader reports whether the first line is like a header, and the next is not.
func (r *Reader) hasHeader() bool {
	for i := 1; i+1 < min(len(r.lines), 4); i++ {
		if r.line(i) != "" {
			return r.isHeader(r.line(0)) && (!r.isHeader(r.line(i)) || r.line(i) == r.line(0))
		}
	}
	return r.isHeader(r.line(0))
}

// isHeader is true of the schema's own names, and of words in all the places of numbers.
func (r *Reader) isHeader(line string) bool {
	count, names, words := 0, 0, 0
	for field := range strings.SplitSeq(line, string([]byte{r.layout.Delimiter})) {
		field = strings.Trim(field, `" `)
		if count < len(r.layout.Names) && field != "" && strings.EqualFold(field, r.layout.Names[count]) {
			names++
		}
		first, _ := utf8.DecodeRuneInString(field)
		if unicode.IsLetter(first) && slices.Contains(r.layout.Numbers, count) && !slices.Contains(notWords, strings.ToLower(field)) {
			words++
		}
		count++
	}
	return 2*names > len(r.layout.Names) || words > 0 && words == len(r.layout.Numbers) && count > 1
}

var notWords = []string{"nan", "infinity", "null", "na", "n/a", "none"}

// hasQuotedField looks for a quote at the start of a field, and another at the end of that or a later one.
func hasQuotedField(line string, delimiter byte) bool {
	open := false
	for at := strings.IndexByte(line, '"'); at >= 0; {
		if open && (at+1 == len(line) || line[at+1] == delimiter) {
			return true
		}
		open = open || at == 0 || line[at-1] == delimiter
		next := strings.IndexByte(line[at+1:], '"')
		at += next + 1
		if next < 0 {
			break
		}
	}
	return false
}

const (
	skipHeader = "FILTER it out, or load with piggybank's CSVExcelStorage and 'SKIP_INPUT_HEADER'"
	useCSV     = "PigStorage keeps quotes, and splits inside them. Use org.apache.pig.piggybank.storage.CSVExcelStorage"
)

// LikelyHeader is the cause of a warning about the first line of a file.
const LikelyHeader = "is this line a header or a title? Pig reads it as a row; " + skipHeader

// Position tells a warning or a failure which row the task is at.
func (r *Reader) Position() (place value.Place) {
	if r.source == nil {
		return value.Place{Statement: r.task.Input().Statement}
	}
	place.File, place.Start = r.splits[0].Path, r.splits[0].Start
	place.Row, place.Before = r.LineNumber(), r.source.before
	if r.column >= 0 {
		place.Statement, place.Field, place.Cause = r.task.Input().Statement, fmt.Sprintf("$%d", r.column), r.likelyCause()
		if r.column < len(r.layout.Names) && r.layout.Names[r.column] != "" {
			place.Field = r.layout.Names[r.column]
		}
	}
	return place
}

// likelyCause guesses why a field is missing, or does not fit its type.
func (r *Reader) likelyCause() string {
	line := string(r.buf[r.row[0] : r.row[r.fields]-1])
	field := ""
	if r.column < r.fields {
		field = string(r.Bytearray(r.column).V)
	}
	first := r.rows == 1 && r.splits[0].Start == 0
	switch other := r.otherDelimiter(line); {
	case first && r.fields == 1 && r.laterLinesHaveFields():
		return LikelyHeader
	case r.fields == 1 && other != "":
		return "is the delimiter wrong? Try USING PigStorage('" + other + "')"
	case hasQuotedField(line, r.layout.Delimiter):
		return "are fields in quotes? " + useCSV
	case regexp.MustCompile(`^[-+]?[\d.]+([,' \x{a0}\x{202f}][\d.]+|\.\d+\.\d+)+$`).MatchString(field):
		return "does it have a decimal comma or a thousands separator? Load the field as chararray, and fix it with REPLACE"
	case first || r.column < len(r.layout.Names) && strings.EqualFold(field, r.layout.Names[r.column]):
		return LikelyHeader
	}
	return ""
}

func (r *Reader) laterLinesHaveFields() bool {
	for i := 1; i+1 < min(len(r.lines), 10); i++ {
		if r.lines[i+1]-r.lines[i] > 1 {
			return true
		}
	}
	return false
}

// otherDelimiter returns the commonest of the usual delimiters in a line, as a script writes it.
func (r *Reader) otherDelimiter(line string) (spelled string) {
	most := 0
	for _, candidate := range [][2]string{{"\t", `\t`}, {",", ","}, {";", ";"}, {"|", "|"}, {"\x01", `\u0001`}} {
		if n := strings.Count(line, candidate[0]); n > most && r.layout.Delimiter != '\n' {
			most, spelled = n, candidate[1]
		}
	}
	return spelled
}
