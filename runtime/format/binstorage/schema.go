package binstorage

import (
	"fmt"
	"io"

	"pigc/runtime/codec"
	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/value"
)

// OtherSchema is the kind of warning for a row that is unlike the one which gave the LOAD its schema.
const OtherSchema = "ROW_UNLIKE_SCHEMA"

// readFile gives a function a reader of a whole file, outside any task.
func readFile(systems *files.Systems, from files.File, layout format.Layout, longest int, read func(*reader) error) error {
	return systems.Use(from, func(file files.Reader) (err error) {
		r := &reader{decoder: decoder{env: new(value.Env), layout: &layout}, longest: longest, from: file}
		if compression := codec.For(from.Path); compression != nil {
			if r.from, err = compression.NewReader(file); err != nil {
				return err
			}
		}
		return read(r)
	})
}

// recordsBefore counts as far as it can, for a message.
func recordsBefore(systems *files.Systems, file files.File, offset int64, longest int) (count int64) {
	_ = readFile(systems, file, format.Layout{Used: []bool{}}, longest, func(r *reader) error {
		for ; r.offset < offset; count++ {
			if _, err := r.next(); err != nil {
				return err
			}
		}
		return nil
	})
	return count
}

// Describe returns the types in a file's first row, which Pig takes for the schema. Its fields have no names.
func Describe(systems *files.Systems, file files.File) (schema *value.Schema, err error) {
	const longest = 256 << 20
	err = readFile(systems, file, format.Layout{}, longest, func(r *reader) error {
		row, err := r.next()
		if len(row) > 0 {
			schema = new(schemaOf(value.BoxOf(row)))
		}
		return err
	})
	if err != nil && err != io.EOF {
		return nil, fmt.Errorf("cannot read %s: %w", file.Path, err)
	}
	return schema, nil
}

func schemaOf(v value.Any) value.Schema {
	schema := value.Schema{Kind: v.Kind()}
	switch v.Kind() {
	case value.KindBytearray:
		return value.Schema{}
	case value.KindTuple:
		for _, field := range v.Tuple() {
			schema.Parts = append(schema.Parts, schemaOf(field))
		}
	case value.KindBag:
		var rows value.Schema
		for row := range v.Bag().All() {
			rows = merged(rows, schemaOf(value.BoxOf(*row)))
		}
		schema.Parts = rows.Parts
	}
	return schema
}

// merged returns a type for the values of two.
func merged(a, b value.Schema) value.Schema {
	low, high := min(a.Kind, b.Kind), max(a.Kind, b.Kind)
	switch {
	case a.Kind == value.KindNull:
		return b
	case b.Kind == value.KindNull:
		return a
	case low == high && len(a.Parts) == len(b.Parts):
		for i := range a.Parts {
			a.Parts[i] = merged(a.Parts[i], b.Parts[i])
		}
		return a
	case low == high, value.KindInt <= low && high <= value.KindDouble:
		return value.Schema{Kind: high}
	}
	return value.Schema{}
}

// AsDescribed returns what Describe will find in a file of such rows, if the first has no nulls.
func AsDescribed(stored value.Schema) value.Schema {
	schema := value.Schema{Kind: stored.Kind}
	if stored.Kind != value.KindMap {
		for _, part := range stored.Parts {
			schema.Parts = append(schema.Parts, AsDescribed(part))
		}
	}
	return schema
}

// warnOfMisfit checks a row against a schema from AS, which has names, or one from the data, which has none.
func warnOfMisfit(in *format.Input, row value.Tuple) {
	fields := in.Schema.Parts
	if len(fields) == 0 {
		return
	}
	if fields[0].Name != "" {
		if len(row) < len(fields) && !in.Counted(value.MissingField) {
			in.Warn(value.MissingField, "the row has %d of %d fields, and the rest became null", len(row), len(fields))
		}
		return
	}
	fits := len(row) == len(fields)
	for i := 0; fits && i < len(row); i++ {
		fits = fields[i].Kind == row[i].Kind() || fields[i].Kind == value.KindNull || row[i].IsNull()
	}
	if !fits && !in.Counted(OtherSchema) {
		in.Warn(OtherSchema, "the row %.80s was cast to %s, the schema of the first row when the job was built; give the types with AS",
			value.BoxOf(row), &in.Schema)
	}
}
