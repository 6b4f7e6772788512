package format

import "pigc/runtime/value"

// A Bound is a comparison of a field with a constant, which a row must pass to
// be of any use. A loader may skip rows that fail it; the FILTER still runs.
type Bound struct {
	Field int
	Sign  string // ==, <, <=, > or >=
	Value value.Any
}

// Within adds a bound.
func (in *Input) Within(field int, sign string, v value.Any) {
	in.Bounds = append(in.Bounds, Bound{field, sign, v})
}

// Excludes reports whether every value of a range fails, given how its two ends compare with the bound's Value.
func (b Bound) Excludes(least, most int) bool {
	switch b.Sign {
	case "<":
		return least >= 0
	case "<=":
		return least > 0
	case ">":
		return most <= 0
	case ">=":
		return most < 0
	}
	return least > 0 || most < 0
}
