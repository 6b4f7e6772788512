package pigschema

import (
	"fmt"

	"pigc/runtime/files"
	"pigc/runtime/value"
)

// Describe returns the schemas of the directories that hold some files. It leaves out the directories that have none.
func Describe(systems *files.Systems, inputs []files.File) (stored []value.StoredSchema, err error) {
	var firsts []files.File
	seen := map[string]bool{}
	for _, file := range inputs {
		if directory := files.Dir(file.Path); !seen[directory] {
			seen[directory] = true
			firsts = append(firsts, file)
		}
	}
	schemas, err := files.ReadEach(firsts, func(file files.File) (*value.Schema, error) { return Beside(systems, file) })
	for i, schema := range schemas {
		if schema != nil {
			stored = append(stored, value.StoredSchema{Path: files.Join(files.Dir(firsts[i].Path), Name), Schema: schema})
		}
	}
	return stored, err
}

// Merge returns a schema that holds the rows of all the directories, or an error if there is none.
// The fields of JSON match by name. Those of text go by position, so a directory can only have more of them at its end.
func Merge(stored []value.StoredSchema, byName bool) (*value.Schema, error) {
	merged := stored[0].Clone()
	for _, other := range stored[1:] {
		before := merged.String()
		if !merge(merged, other.Schema, byName) {
			return nil, fmt.Errorf("the stored schemas differ: %s has %s, but the directories before it, from %s on, have %s; load them separately, and combine them with UNION ONSCHEMA",
				other.Path, other.Schema, stored[0].Path, before)
		}
	}
	return merged, nil
}

func merge(into, other *value.Schema, byName bool) (ok bool) {
	switch {
	case into.Kind == other.Kind:
	case into.Kind.WidensTo(other.Kind), other.Kind.WidensTo(into.Kind):
		into.Kind = max(into.Kind, other.Kind)
	case holdsAnyText(into.Kind) && other.Kind < value.KindMap:
	case holdsAnyText(other.Kind) && into.Kind < value.KindMap:
		into.Kind = other.Kind
	default:
		return false
	}
	if into.Parts == nil || other.Parts == nil { // what is open holds anything
		into.Parts = nil
		return true
	}
	for i := range other.Parts {
		field, place := &other.Parts[i], i
		if byName && field.Name != "" {
			place = into.Index(field.Name)
		}
		if place < 0 || place >= len(into.Parts) {
			if field.Name != "" && into.Index(field.Name) >= 0 {
				return false
			}
			into.Parts = append(into.Parts, *field.Clone())
		} else if !sameField(&into.Parts[place], field) || !merge(&into.Parts[place], field, byName) {
			return false
		}
	}
	return true
}

func holdsAnyText(kind value.Kind) bool { return kind == value.KindNull || kind == value.KindChararray }

func sameField(a, b *value.Schema) bool {
	return a.Name == "" || b.Name == "" || a.ShortName() == b.ShortName()
}

// Check returns an error unless the schemas beside some files merge to the one that a job was built with, as Schema.String gives it.
func Check(systems *files.Systems, inputs []files.File, built string, byName bool) error {
	stored, err := Describe(systems, inputs)
	if err != nil || len(stored) == 0 && built == "" {
		return err
	}
	if len(stored) == 0 {
		return value.SchemaChanged(files.Join(files.Dir(inputs[0].Path), Name), "", built)
	}
	merged, err := Merge(stored, byName)
	if err != nil || merged.String() == built {
		return err
	}
	for _, directory := range stored {
		if directory.String() != built {
			err = value.SchemaChanged(directory.Path, directory.String(), built)
		}
	}
	return err
}
