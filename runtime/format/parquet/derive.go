package parquet

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"pigc/runtime/value"
)

// A bigdecimal has no fixed scale and a column must, so it gets Spark's default. 16 bytes hold 38 digits.
const (
	decimalDigits = 38
	decimalScale  = 18
	decimalSize   = 16
)

// A group keeps its fields in order, where the library's sorts them by name.
type group struct {
	parquet.Node
	fields []parquet.Field
}

func (g group) Fields() []parquet.Field { return g.fields }

type field struct {
	parquet.Node
	name string
}

func (f field) Name() string { return f.name }

// Value is for rows of Go structs, which are not used.
func (field) Value(reflect.Value) reflect.Value { return reflect.Value{} }

func (s Storer) schema(row *value.Schema) (*parquet.Schema, error) {
	root, err := s.tuple("the relation", row)
	if err != nil {
		return nil, err
	}
	return parquet.NewSchema("pig_schema", root), nil
}

func (s Storer) tuple(name string, tuple *value.Schema) (parquet.Node, error) {
	if tuple.Parts == nil {
		return nil, fmt.Errorf("the fields of %s are not known; name them with AS", name)
	}
	byName := parquet.Group{}
	g := group{Node: byName}
	for i := range tuple.Parts {
		name := cmp.Or(tuple.Parts[i].Name, "field_"+strconv.Itoa(i))
		node, err := s.field(name, &tuple.Parts[i])
		if err != nil {
			return nil, err
		}
		if byName[name] != nil {
			return nil, fmt.Errorf("two fields would be named %s; rename one with AS", name)
		}
		byName[name], g.fields = parquet.Optional(node), append(g.fields, field{parquet.Optional(node), name})
	}
	return g, nil
}

// field lays bags and maps out as Pig does.
func (s Storer) field(name string, schema *value.Schema) (parquet.Node, error) {
	switch schema.Kind {
	case value.KindTuple:
		return s.tuple(name, schema)
	case value.KindBag:
		row, err := s.tuple(name, schema)
		if err != nil {
			return nil, err
		}
		return group{parquet.List(row), []parquet.Field{field{parquet.Repeated(row), cmp.Or(schema.RowName, "bag")}}}, nil
	case value.KindMap:
		values, err := s.field(name, schema.Part(0))
		if err != nil {
			return nil, err
		}
		return parquet.Map(s.leaf(value.KindChararray), parquet.Optional(values)), nil
	}
	return s.leaf(schema.Kind), nil
}

func (s Storer) leaf(kind value.Kind) parquet.Node {
	leaf := parquet.Leaf(parquet.ByteArrayType)
	switch kind {
	case value.KindBoolean:
		return parquet.Leaf(parquet.BooleanType)
	case value.KindInt:
		leaf = parquet.Leaf(parquet.Int32Type)
	case value.KindLong:
		leaf = parquet.Leaf(parquet.Int64Type)
	case value.KindFloat:
		leaf = parquet.Leaf(parquet.FloatType)
	case value.KindDouble:
		leaf = parquet.Leaf(parquet.DoubleType)
	case value.KindChararray:
		leaf = parquet.String()
	case value.KindDatetime:
		leaf = parquet.Timestamp(parquet.Millisecond)
	case value.KindBigInteger:
		leaf = parquet.Decimal(0, decimalDigits, parquet.FixedLenByteArrayType(decimalSize))
	case value.KindBigDecimal:
		leaf = parquet.Decimal(decimalScale, decimalDigits, parquet.FixedLenByteArrayType(decimalSize))
	}
	if s.NoDictionary {
		return parquet.Encoded(leaf, &parquet.Plain)
	}
	return parquet.Encoded(leaf, &parquet.RLEDictionary)
}

// Empty returns a relation's file without rows, and the schema that a loader finds in it.
func (s Storer) Empty(row *value.Schema) (content string, stored *value.Schema, err error) {
	var empty bytes.Buffer
	w, err := s.newWriter(&empty, row)
	if err != nil {
		return "", nil, err
	}
	if err := w.Close(); err != nil {
		return "", nil, err
	}
	file, err := open(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	if err != nil {
		return "", nil, err
	}
	return empty.String(), new(rootOf(file).schema()), nil
}
