package types

import "pigc/runtime/value"

var runtimeKinds = map[Kind]value.Kind{
	KindBoolean: value.KindBoolean, KindInt: value.KindInt, KindLong: value.KindLong, KindFloat: value.KindFloat, KindDouble: value.KindDouble,
	KindBigInteger: value.KindBigInteger, KindBigDecimal: value.KindBigDecimal, KindChararray: value.KindChararray, KindDatetime: value.KindDatetime,
	KindTuple: value.KindTuple, KindBag: value.KindBag, KindMap: value.KindMap,
}

// Schema returns the type as the runtime describes it.
func (t *Type) Schema() *value.Schema {
	schema, fields := &value.Schema{Kind: runtimeKinds[t.Kind], RowName: t.RowName}, t.Fields
	switch t.Kind {
	case KindMap:
		fields = []Field{{Type: t.Elem}}
	case KindBag:
		fields = t.Elem.Fields
	}
	for _, field := range fields {
		part := *field.Type.Schema()
		part.Name = field.Name
		schema.Parts = append(schema.Parts, part)
	}
	return schema
}

// FromSchema undoes Schema. What that leaves open is a Bytearray, as in an AS.
func FromSchema(schema *value.Schema) *Type {
	row := OpenTuple
	if schema.Parts != nil {
		fields := make([]Field, len(schema.Parts))
		for i := range fields {
			fields[i] = Field{schema.Parts[i].Name, FromSchema(&schema.Parts[i])}
		}
		row = Tuple(fields...)
	}
	switch schema.Kind {
	case value.KindTuple:
		return row
	case value.KindBag:
		bag := Bag(row)
		bag.RowName = schema.RowName
		return bag
	case value.KindMap:
		if values := row.At(0).Type; !values.Untyped() {
			return Map(values)
		}
		return OpenMap
	}
	for _, scalar := range Scalars {
		if kind, known := runtimeKinds[scalar.Kind]; known && kind == schema.Kind {
			return scalar
		}
	}
	return Bytearray
}
