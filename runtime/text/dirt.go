package text

import (
	"fmt"
	"regexp"
	"strings"

	"pigc/runtime/value"
)

func (r *Reader) warnOfMissingFields(wanted int) {
	if r.task.Counted(value.MissingField) {
		return
	}
	r.column = r.fields
	r.task.Warn(value.MissingField, "it is missing, and became null: the line has %d of %d fields", r.fields, wanted)
	r.column = -1
}

// LikelyHeader is the cause of a warning about the first line of a file.
const LikelyHeader = "is this line a header or a title? Pig reads it as a row"

// Position tells a warning or a failure which row the task is at.
func (r *Reader) Position() (place value.Place) {
	if r.source == nil {
		return value.Place{Statement: r.task.Statement()}
	}
	place.File, place.Row, place.Before = r.splits[0].Path, r.rows, r.source.before
	if r.column >= 0 {
		place.Statement, place.Field, place.Cause = r.task.Statement(), fmt.Sprintf("$%d", r.column), r.likelyCause()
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
	case line == "":
		return "the line is blank, which to Pig is a row"
	case r.fields == 1 && other != "":
		return "is the delimiter wrong? Try USING PigStorage('" + other + "')"
	case strings.Contains(line, string(r.layout.Delimiter)+`"`) || line[0] == '"':
		return "are fields in quotes? PigStorage keeps quotes, and splits inside them"
	case regexp.MustCompile(`^-?[\d.]*\d,\d+$`).MatchString(field):
		return "is the comma a decimal mark, or between thousands? Load the field as chararray, and REPLACE it"
	case first || r.column < len(r.layout.Names) && strings.EqualFold(field, r.layout.Names[r.column]):
		return LikelyHeader
	}
	return ""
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
