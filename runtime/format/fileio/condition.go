package fileio

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"pigc/runtime/files"
	"pigc/runtime/job/param"
)

// A Condition compares a Column with a constant, or else joins its Parts by AND or OR.
// A source may leave out the partitions that fail it; the FILTER still runs.
type Condition struct {
	Sign   string
	Column string
	Type   string // of the constant: chararray, int or long
	Value  param.Template
	Parts  []Condition
}

// rulesOut reports whether no row of a partition can pass.
func (c Condition) rulesOut(keys []files.DirectoryKey, params *param.Values) bool {
	switch c.Sign {
	case "AND":
		return slices.ContainsFunc(c.Parts, func(part Condition) bool { return part.rulesOut(keys, params) })
	case "OR":
		return !slices.ContainsFunc(c.Parts, func(part Condition) bool { return !part.rulesOut(keys, params) })
	}
	i := slices.IndexFunc(keys, func(key files.DirectoryKey) bool { return key.Name == c.Column })
	if i < 0 {
		return false
	}
	if keys[i].Null {
		return true
	}
	order, known := c.compare(keys[i].Value, params)
	passes := map[string]bool{"==": order == 0, "!=": order != 0, "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}
	return known && !passes[c.Sign]
}

// compare orders the value of a key and the constant, if the cast of the value is beyond doubt.
func (c Condition) compare(text string, params *param.Values) (order int, known bool) {
	if c.Type == "chararray" {
		return cmp.Compare(text, params.Text(c.Value)), utf8.ValidString(text)
	}
	number, err := strconv.ParseInt(text, 10, 64)
	return cmp.Compare(number, params.Long(c.Value)), err == nil && (c.Type == "long" || number == int64(int32(number)))
}
