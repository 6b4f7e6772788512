package codegen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"pigc/compiler/types"
)

// A structType is the Go type of the tuples with one schema.
type structType struct {
	name   string
	fields []string // "" for an unused one
}

// typeKey is equal for types that are Identical, but for the names of unused fields.
func (g *generator) typeKey(t *types.Type) string {
	if g.typeKeys[t] == "" {
		key := fmt.Sprint(int(t.Kind), t.Open)
		if t.Elem != nil {
			key += "<" + g.typeKey(t.Elem) + ">"
		}
		parts := []string{key}
		for _, field := range t.Fields {
			if field.Type.Kind == types.KindUnused {
				field.Name = ""
			}
			parts = append(parts, field.Name+"("+g.typeKey(field.Type)+")")
		}
		g.typeKeys[t] = strings.Join(parts, ",")
	}
	return g.typeKeys[t]
}

// A structHint says what the tuples of a type are, for the name and the comment of its struct.
type structHint struct {
	of    string // the relation or the field
	role  string // row, key or tuple
	place string // the shuffle that takes them, which tells the structs of one relation apart
}

// suggest offers names for the structs of a type, in case they are needed.
func (g *generator) suggest(t *types.Type, hint structHint) {
	if t.Elem != nil {
		g.suggest(t.Elem, hint)
	}
	if t.Kind != types.KindTuple {
		return
	}
	key := g.typeKey(t)
	if first, known := g.structHints[key]; known {
		first.place = cmp.Or(first.place, hint.place)
		g.structHints[key] = first
		return
	}
	g.structHints[key] = hint
	for _, field := range t.Fields {
		g.suggest(field.Type, structHint{of: cmp.Or(shortName(field.Name), hint.of), role: "row", place: hint.of})
	}
}

func (g *generator) structOf(t *types.Type) *structType {
	key := g.typeKey(t)
	if g.structNames[key] != nil {
		return g.structNames[key]
	}
	hint := cmp.Or(g.structHints[key], structHint{of: "nested", role: "row"})
	name := hint.of + " " + hint.role
	if g.globals[lowerCamel(name)] > 0 && hint.place != hint.of {
		name = hint.place + " " + name
	}
	s := &structType{name: g.global(name), fields: fieldNames(t)}
	g.structNames[key] = s
	var fields []jen.Code
	for _, i := range usedIndexes(t) {
		fields = append(fields, jen.Id(s.fields[i]).Add(g.goType(t.Fields[i].Type)))
	}
	doc := comment("%s is a %s of %s.", s.name, hint.role, hint.of)
	if len(fields) < len(s.fields) {
		doc = comment("%s holds %d of the %d fields of %s.", s.name, len(fields), len(s.fields), hint.of)
	}
	g.structs = append(g.structs, doc.Line().Type().Id(s.name).Struct(fields...))
	return s
}

func usedIndexes(t *types.Type) (used []int) {
	for i, field := range t.Fields {
		if field.Type.Kind != types.KindUnused {
			used = append(used, i)
		}
	}
	return used
}

// fieldNames keeps the prefix of a JOIN only where two fields need it.
func fieldNames(t *types.Type) []string {
	used, uses := usedIndexes(t), map[string]int{}
	for _, i := range used {
		uses[shortName(t.Fields[i].Name)]++
	}
	result, taken := make([]string, len(t.Fields)), names{}
	for _, i := range used {
		name := cmp.Or(t.Fields[i].Name, "field"+strconv.Itoa(i))
		if uses[shortName(name)] == 1 {
			name = shortName(name)
		}
		result[i] = taken.fresh(lowerCamel(name))
	}
	return result
}

// only returns a tuple type with just the given fields in use.
func only(t *types.Type, used []int) *types.Type {
	fields := slices.Clone(t.Fields)
	for i := range fields {
		if _, found := slices.BinarySearch(used, i); !found {
			fields[i].Type = types.Unused
		}
	}
	return types.Tuple(fields...)
}
