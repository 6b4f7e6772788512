package random

import (
	"fmt"
	"slices"
	"strings"
)

// A kind is a type, as a script spells it.
type kind string

const (
	boolean    kind = "boolean"
	integer    kind = "int"
	long       kind = "long"
	float      kind = "float"
	double     kind = "double"
	biginteger kind = "biginteger"
	bigdecimal kind = "bigdecimal"
	datetime   kind = "datetime"
	chararray  kind = "chararray"
	bytearray  kind = "bytearray"
	tuple      kind = "tuple"
	bag        kind = "bag"
	mapping    kind = "map"
)

var (
	numbers  = []kind{integer, long, float, double} // the narrowest first
	computed = []kind{integer, integer, long, long, float, double, double, chararray, chararray, chararray, boolean, biginteger, datetime}
)

// A column is a field of a schema, or an expression.
type column struct {
	text    string // its name, if it has one, or the expression
	kind    kind
	exact   bool // its values give the same sum in any order
	present bool // it is a bag that is never null
	shape        // of a tuple, of the rows of a bag, or with the one column of a map's values
}

// A shape is what is known of the rows of a relation or a bag.
type shape struct {
	columns []column
	open    bool // there is no schema, and rows may have more columns or fewer
	ordered bool // Pig defines the order of the rows
}

type relation struct {
	shape
	alias   string
	rows    int    // at most
	size    int    // at most so many tuples, with those in bags
	unique  string // the name of a column in which no value repeats
	readers int
}

func (r *relation) String() string { return r.alias }

// output returns the directory that a relation is stored in. Its name tells
// whether the order of the rows is to be compared.
func (r *relation) output() string {
	if r.ordered {
		return "out/" + r.alias + orderedSuffix
	}
	return "out/" + r.alias
}

const orderedSuffix = "_ordered"

// refs returns the columns, each under a name or position that reaches it.
func (s shape) refs() []column {
	refs := slices.Clone(s.columns)
	for i, c := range s.columns {
		if c.text == "" || len(where(s.columns, func(other column) bool { return other.text == c.text })) > 1 {
			refs[i].text = fmt.Sprint("$", i)
		}
	}
	return refs
}

// values returns the refs, and the fields of those that are tuples.
func (s shape) values() []column {
	values := s.refs()
	for _, t := range where(values, is(tuple)) {
		for _, field := range t.refs() {
			field.text = t.text + "." + field.text
			values = append(values, field)
		}
	}
	return values
}

func (s shape) hasBags() bool { return slices.ContainsFunc(s.columns, column.holdsBags) }

func (c column) holdsBags() bool { return c.kind == bag || c.hasBags() }

func (c column) isAtom() bool { return c.kind != tuple && c.kind != bag && c.kind != mapping }

// sortable reports whether Pig defines the order of a column's values, and which of two equal ones a key keeps.
func (g *generator) sortable(c column) bool {
	return !g.isLoose(c.kind) && (c.isAtom() || c.kind == tuple && !c.open && all(c.columns, g.sortable))
}

// comparable reports whether equal values of a column are spelt alike.
func (g *generator) comparable(c column) bool {
	return c.kind != bag && (c.kind == tuple || !g.isLoose(c.kind)) && all(c.columns, g.comparable)
}

func (g *generator) isLoose(k kind) bool { return slices.Contains(g.loose, k) }

func (c column) String() string { return c.text }

// declaration spells the column for an AS.
func (c column) declaration() string {
	fields := "(" + join(c.columns, ", ", column.declaration) + ")"
	switch c.kind {
	case bytearray:
		return c.text
	case tuple:
		return c.text + ":" + fields
	case mapping:
		return c.text + ":map[" + strings.TrimPrefix(string(c.columns[0].kind), string(bytearray)) + "]"
	case bag:
		return c.text + ":{" + fields + "}"
	}
	return c.text + ":" + string(c.kind)
}

// untyped returns the shape of rows without a schema.
func untyped(width int) shape {
	return shape{columns: slices.Repeat([]column{{kind: bytearray}}, width), open: true}
}

func is(kinds ...kind) func(column) bool {
	return func(c column) bool { return slices.Contains(kinds, c.kind) }
}

func where[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}

func all[T any](list []T, holds func(T) bool) bool { return len(where(list, holds)) == len(list) }

func commas(columns []column) string { return join(columns, ", ", column.String) }
