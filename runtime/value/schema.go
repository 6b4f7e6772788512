package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pigc/runtime/lib/datetime"
)

// A Schema is a type of the script, for code that learns of it only at run time.
type Schema struct {
	Name    string
	Kind    Kind     // KindNull for what Pig calls a bytearray: the script leaves it open
	RowName string   // of a bag's tuple
	Parts   []Schema // the fields of a tuple or of a bag's rows, or a map's values; nil if unknown

	Unit datetime.Unit // of an int or long in a file that says it is a date or a time
}

// A StoredSchema is the schema of a file or a directory.
type StoredSchema struct {
	Path string
	*Schema
	Keys []Schema // of the directories named key=value that it is in, if its format knows of those
}

// Clone returns a copy that shares no part.
func (s *Schema) Clone() *Schema {
	clone := *s
	clone.Parts = slices.Clone(s.Parts)
	for i := range clone.Parts {
		clone.Parts[i] = *s.Parts[i].Clone()
	}
	return &clone
}

// Index returns the place of the part with a name, or -1.
func (s *Schema) Index(name string) int {
	return slices.IndexFunc(s.Parts, func(part Schema) bool { return part.Name == name })
}

// Part returns the schema of part i, which is open if there is none.
func (s *Schema) Part(i int) *Schema {
	if i < len(s.Parts) {
		return &s.Parts[i]
	}
	return &openSchema
}

var openSchema Schema

// ShortName drops the prefixes that JOIN and FLATTEN put before the name.
func (s *Schema) ShortName() string { return s.Name[strings.LastIndexByte(s.Name, ':')+1:] }

// String spells the schema as a script does.
func (s *Schema) String() string {
	var parts []string
	for i := range s.Parts {
		parts = append(parts, s.Parts[i].String())
	}
	text := cmp.Or(s.Kind, KindBytearray).String()
	if shape, ok := map[Kind]string{KindTuple: "(%s)", KindBag: "{(%s)}", KindMap: "map[%s]"}[s.Kind]; ok {
		text = fmt.Sprintf(shape, strings.Join(parts, ", "))
	}
	if s.Name == "" {
		return text
	}
	return s.Name + ":" + text
}

// SchemaChanged is the error for a file whose schema is not the one that the job was built with. "" stands for none.
func SchemaChanged(path, found, built string) error {
	return fmt.Errorf("the schema in %s is %s, but the job was built for %s; build it again on a machine that can read that file",
		path, cmp.Or(found, "missing"), cmp.Or(built, "none"))
}

// Code returns Pig's number for the kind, which its files and its API for UDFs have. Null counts as a bytearray.
func (k Kind) Code() int32 {
	return [...]int32{50, 5, 10, 15, 20, 25, 30, 50, 55, 65, 70, 100, 110, 120}[k]
}

// WidensTo reports whether a kind is a number, of which a wider kind holds every value exactly.
func (k Kind) WidensTo(wider Kind) bool {
	switch k {
	case KindInt:
		return wider == KindLong || wider == KindDouble || wider == KindBigInteger || wider == KindBigDecimal
	case KindLong:
		return wider == KindBigInteger || wider == KindBigDecimal
	case KindFloat:
		return wider == KindDouble
	}
	return k == KindBigInteger && wider == KindBigDecimal
}
