package codegen

import (
	"reflect"

	"github.com/dave/jennifer/jen"

	"pigc/runtime/value"
)

// typedLiteral writes a struct of plain data as Go: its fields are exported, and
// are booleans, whole numbers, strings, or slices and structs of those.
func (g *generator) typedLiteral(data any) jen.Code {
	v := reflect.ValueOf(data)
	return jen.Add(g.typeName(v.Type()), lines(g.fieldLiterals(v)))
}

func (g *generator) typeName(t reflect.Type) jen.Code {
	switch {
	case t.PkgPath() != "":
		return g.qualified(t.PkgPath(), t.Name())
	case t.Kind() == reflect.Slice:
		return jen.Index().Add(g.typeName(t.Elem()))
	}
	return jen.Id(t.Name())
}

// dataLiteral leaves out the type of a struct.
func (g *generator) dataLiteral(v reflect.Value) jen.Code {
	switch v.Kind() {
	case reflect.Bool:
		return jen.Lit(v.Bool())
	case reflect.String:
		return jen.Lit(v.String())
	case reflect.Uint8:
		return byteLiteral(byte(v.Uint()))
	case reflect.Int, reflect.Int32, reflect.Int64:
		return jen.Lit(int(v.Int()))
	case reflect.Slice:
		var items []jen.Code
		for i := range v.Len() {
			items = append(items, g.dataLiteral(v.Index(i)))
		}
		return jen.Add(g.typeName(v.Type()), lines(items))
	}
	if schema, ok := v.Interface().(value.Schema); ok {
		return schemaLiteral(&schema)
	}
	return jen.Values(g.fieldLiterals(v)...)
}

func (g *generator) fieldLiterals(v reflect.Value) (items []jen.Code) {
	for field, content := range v.Fields() {
		switch {
		case content.IsZero():
		case content.Kind() == reflect.Struct:
			items = append(items, keyed(field.Name, jen.Add(g.typeName(field.Type), g.dataLiteral(content))))
		default:
			items = append(items, keyed(field.Name, g.dataLiteral(content)))
		}
	}
	return items
}
