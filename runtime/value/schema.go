package value

// A Schema is a type of the script, for code that learns of it only at run time.
type Schema struct {
	Name  string
	Kind  Kind     // KindNull if the script leaves it open
	Parts []Schema // the fields of a tuple or of a bag's rows, or a map's values; nil if unknown
}

// Part returns the schema of part i, which is open if there is none.
func (s *Schema) Part(i int) *Schema {
	if i < len(s.Parts) {
		return &s.Parts[i]
	}
	return &openSchema
}

var openSchema Schema
