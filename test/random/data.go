package random

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// awkward holds the values of each kind that code tends to get wrong. No text
// has a comma or a bracket, so that stored bags can be parsed again. Datetimes
// share a zone, since of two spellings of one instant a GROUP may keep either.
var awkward = map[kind][]string{
	boolean:    {"true", "false", "TRUE", "yes"},
	integer:    {"0", "-1", "2147483647", "-2147483648", "2147483648", "007", "1.9", " 3", "x", "255", "256"},
	long:       {"0", "-1", "9223372036854775807", "-9223372036854775808", "9007199254740993", "4294967296", "12L", "-"},
	float:      {"0.0", "-0.0", "NaN", "Infinity", "-Infinity", "3.4028235E38", "1.4E-45", "0.1", "16777217"},
	double:     {"0.0", "-0.0", "NaN", "Infinity", "-Infinity", "1.7976931348623157E308", "4.9E-324", "0.1", "1e7", "12.50", "1e"},
	biginteger: {"0", "-1", "18446744073709551616", "-18446744073709551617", "255", "256"},
	datetime:   {"1970-01-01", "1969-12-31T23:59:59.999Z", "2024-02-29T12:00:00Z", "9999-12-31", "never"},
	chararray: {
		"a", "A", "ab", "a b", " ", " a ", "é", "e\u0301", "ß", "İ", "日本語", "😀", "\uffee", "a\x00", "a\x00b", "\x01", "1", "2.5", "null",
		"a long start that two values share 1", "a long start that two values share 2", strings.Repeat("wide ", 60),
	},
	bytearray: {"0", "1", "01", "1.0", "-7", "2.5", "a", "é", "😀", "1e3", "NaN", "true", "a\x00"},
}

var loaded = []kind{integer, integer, long, float, double, double, chararray, chararray, bytearray, boolean, biginteger, datetime, tuple, bag, bag, mapping}

func (g *generator) load(rows int) {
	columns := []column{g.column(pick(g, integer, chararray))}
	for range 2 + g.IntN(4) {
		columns = append(columns, g.column(pick(g, loaded...)))
	}
	path := g.name("in")
	g.table(path, columns, rows)

	r := relation{shape: shape{columns: columns}, rows: rows, size: rows * (1 + largestBag*min(1, len(where(columns, is(bag)))))}
	schema := " AS (" + join(columns, ", ", column.declaration) + ")"
	switch g.IntN(8) {
	case 0:
		r.shape, schema = untyped(len(columns)), ""
	case 1:
		r.columns = nil
		for _, c := range columns {
			r.columns = append(r.columns, column{text: c.text, kind: bytearray})
		}
		schema = " AS (" + commas(r.columns) + ")"
	}
	r.ordered = true
	if g.define(r, "LOAD '%s'%s", path, schema); g.oneIn(6) {
		g.define(r, "LOAD '%s'%s", path, schema)
	}
}

func (g *generator) column(k kind) column {
	c := column{text: g.name("c"), kind: k, exact: (k == double || k == float || k == bytearray) && g.oneIn(2)}
	if k == tuple || k == bag {
		for range 1 + g.IntN(3) {
			c.columns = append(c.columns, g.column(pick(g, integer, long, double, chararray)))
		}
		c.ordered = true
	}
	return c
}

// table writes rows to a few files, so that there can be several map tasks.
func (g *generator) table(path string, columns []column, rows int) {
	sources, lines := g.sources(columns, rows), make([]string, rows)
	for i := range lines {
		width := len(sources)
		if g.oneIn(30) {
			width = g.IntN(width)
		}
		lines[i] = draw(sources[:width], "\t")
	}
	if g.oneIn(5) {
		slices.Sort(lines)
	}
	parts := 1 + g.IntN(4)
	for i := range parts {
		g.files[fmt.Sprintf("%s/part%d", path, i)] = lines[i*rows/parts : (i+1)*rows/parts]
	}
}

// A source gives the text of a column's next value.
type source func() string

func draw(sources []source, separator string) string {
	return join(sources, separator, func(next source) string { return next() })
}

// sources gives each column its own share of nulls, of awkward values and of one common value.
func (g *generator) sources(columns []column, rows int) (sources []source) {
	for _, c := range columns {
		nulls, odd, skew := pick(g, 0, 5, 5, 20, 20, 70), pick(g, 0, 10, 30, 90), pick(g, 0, 0, 30, 90)
		ordinary := g.ordinary(c, pick(g, 3, 10, rows/4+1, 10*rows+1))
		common := ordinary()
		sources = append(sources, func() string {
			switch {
			case g.IntN(100) < nulls:
				return ""
			case g.IntN(100) < skew:
				return common
			case g.IntN(100) < odd && c.isAtom() && !c.exact:
				return pick(g, awkward[c.kind]...)
			}
			return ordinary()
		})
	}
	return sources
}

const largestBag = 3

// ordinary returns a source of about so many different values.
func (g *generator) ordinary(c column, different int) source {
	fields := g.sources(c.columns, different)
	row := func() string { return "(" + draw(fields, ",") + ")" }
	return func() string {
		switch n := g.IntN(different); c.kind {
		case boolean:
			return strconv.FormatBool(n%2 == 0)
		case float, double:
			return strconv.FormatFloat(float64(n-2)/4, 'f', -1, 64)
		case datetime:
			return fmt.Sprintf("%d-%02d-01", 1960+n/12%100, 1+n%12)
		case chararray:
			return strings.Repeat("word ", n%4*n%7) + strconv.Itoa(n)
		case tuple:
			return row()
		case bag:
			return "{" + draw(slices.Repeat([]source{row}, g.IntN(largestBag+1)), ",") + "}"
		case mapping:
			return pick(g, "[]", "[a#]", fmt.Sprintf("[a#%d]", n), fmt.Sprintf("[b#é,a#%d]", n), fmt.Sprintf("[a#%d,b#é]", n))
		default:
			return strconv.Itoa(n - 1)
		}
	}
}
