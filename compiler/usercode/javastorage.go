package usercode

import (
	"pigc/compiler/function"
	"pigc/compiler/types"
	"pigc/runtime/udf/jvm"
	"pigc/runtime/value"
)

// BindStorage asks a class how it loads or stores.
func (l *Library) BindStorage(use function.JavaStorage) (*function.JavaFormat, error) {
	var schema value.Any
	if !use.Row.Open {
		schema = fieldsValue(use.Row.Fields)
	}
	site, question, answer, err := l.describe("pigc.describe storage", use.Constructor, use.Properties, []value.Entry[value.Any]{
		{Key: "class", Value: value.BoxOf(use.Class)}, {Key: "loads", Value: value.BoxOf(use.Role == function.Loads)},
		{Key: "streams", Value: value.BoxOf(use.Streams)}, {Key: "schema", Value: schema},
		{Key: "imports", Value: textsValue(use.Imports)},
	})
	if err != nil {
		return nil, err
	}
	program := jvm.Program{Carried: javaDirectory}
	format := &function.JavaFormat{
		Class:       jvm.Class{Name: use.Class, Program: program, Site: site},
		HasMetadata: answer("metadata").Long() != 0,
		IsText:      answer("text").Long() != 0,
	}
	if answer("casts").Long() != 0 {
		entry := "load.cast " + site
		if use.Streams {
			entry = "stream.cast " + site
		}
		script := &function.Script{Language: function.Java, Program: program, Entry: entry, Result: types.Field{Type: types.Any}}
		format.Caster = &function.Form{Params: []*types.Type{types.Any, types.Any}, Result: types.Any, Script: script}
	}
	// The data may change at any time, so this answer is not kept.
	format.Inspect = func(location, directory string) (found function.JavaMetadata, err error) {
		inspected, err := l.askJVM("pigc.inspect", question, value.BoxOf(location), value.BoxOf(directory))
		if err != nil || inspected.Tuple()[0].IsNull() {
			return found, err
		}
		found.Schema, found.Text = types.Tuple(fieldsOf(inspected.Tuple()[0])...), jvm.SchemaText(inspected.Tuple()[0])
		for _, key := range inspected.Tuple()[1].Tuple() {
			found.PartitionKeys = append(found.PartitionKeys, key.Text())
		}
		return found, nil
	}
	return format, nil
}

// SchemaText spells a row as a job compares it with the schema that a Java loader finds.
func (l *Library) SchemaText(row *types.Type) string { return jvm.SchemaText(fieldsValue(row.Fields)) }
