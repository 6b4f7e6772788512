// Package parquet loads and stores Parquet files, as ParquetLoader and ParquetStorer do.
//
// A file is a list of row groups, and a row group has a chunk of pages for each
// column. A column is a leaf of the schema. Beside its values it has two levels:
// how many of the optional or repeated fields above it are there, and which
// repeated one has gone on to its next item.
//
// A task reads the rows that lie in its split, and of them only the columns that
// the script uses. It decodes a few hundred rows at a time into an array of Go's
// own type for each field, from which generated code takes them. Text is not
// copied, and a dictionary's values are converted once.
//
// A task that stores gathers plain values by column, and encodes them as a row
// group when it has enough. Several tasks can add their groups to one file.
//
// The library reads and writes the metadata, and decodes the rarer encodings.
// Its own readers and writers of pages are not used, since they box or copy each
// value, cannot start in the middle of a group cheaply, and keep to no budget.
package parquet

import (
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"
	footer "github.com/parquet-go/parquet-go/format"

	"pigc/runtime/files"
	"pigc/runtime/lib/datetime"
	"pigc/runtime/value"
)

// Describe returns the schema of a file, and the keys of its directories.
func Describe(systems *files.Systems, file files.File) (stored value.StoredSchema, err error) {
	err = systems.Use(file, func(content files.Reader) error {
		opened, err := open(content, file.Size)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", file.Path, err)
		}
		stored.Schema = new(rootOf(opened).schema())
		for _, key := range keyNodes(file.Path, opened) {
			stored.Keys = append(stored.Keys, key.schema())
		}
		return nil
	})
	return stored, err
}

func open(file io.ReaderAt, size int64) (opened *parquet.File, err error) {
	defer survive(&err)
	opened, err = parquet.OpenFile(file, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, fmt.Errorf("it is not a Parquet file, or is cut short: %w", err)
	}
	return opened, nil
}

// A node is a field of a file as Pig sees it. Unlike in Parquet, a repeated
// field is a node for the bag or map, above one for its items.
type node struct {
	name string
	kind value.Kind
	unit datetime.Unit // of a date or a time

	present  byte    // the definition level from which it is not null
	filled   byte    // of a bag or map: the definition level from which it has items
	repeats  byte    // of a bag or map: the repetition level of its items after the first
	children []*node // a tuple's fields, or the one item of a bag or map
	source   *parquet.Column
	key      *value.Any // the value, if it is no column but the key of a directory

	// Binding it to the job's schema gives it these.
	place   int // in its tuple, or -1 if it is read only for its levels
	width   int // of a tuple
	columns []*column
	ordered bool // the job sees the values as they are stored, so the statistics hold for it
}

func rootOf(file *parquet.File) *node {
	root := &node{kind: value.KindTuple}
	for _, field := range file.Root().Columns() {
		root.children = append(root.children, fieldNode(field))
	}
	setInt96Units(file, root)
	return root
}

// leaves returns the nodes of the columns, in the file's order.
func (n *node) leaves() (leaves []*node) {
	if n.source != nil {
		return []*node{n}
	}
	for _, child := range n.children {
		leaves = append(leaves, child.leaves()...)
	}
	return leaves
}

func fieldNode(c *parquet.Column) *node {
	item := itemNode(c)
	if !c.Repeated() {
		return item
	}
	return &node{name: c.Name(), kind: value.KindBag, present: item.present - 1, filled: item.present,
		repeats: byte(c.MaxRepetitionLevel()), children: []*node{item}}
}

// itemNode ignores that a field may be repeated.
func itemNode(c *parquet.Column) *node {
	n := &node{name: c.Name(), kind: value.KindTuple, present: byte(c.MaxDefinitionLevel())}
	if c.Leaf() {
		n.kind, n.unit, n.source = kindOf(c.Type()), unitOf(c.Type()), c
		return n
	}
	for _, field := range c.Columns() {
		n.children = append(n.children, fieldNode(field))
	}
	if len(n.children) != 1 || !c.Columns()[0].Repeated() {
		return n
	}
	collection := n.children[0]
	switch item := collection.children[0]; annotation(c.Type()).(type) {
	case *footer.MapType:
		if item.kind == value.KindTuple && len(item.children) == 2 {
			collection.kind = value.KindMap
		}
	case *footer.ListType:
	default:
		return n
	}
	collection.name, collection.present = n.name, n.present
	return collection
}

func annotation(t parquet.Type) footer.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

func (n *node) schema() value.Schema {
	s := value.Schema{Name: n.name, Kind: n.kind}
	for _, child := range n.children {
		s.Parts = append(s.Parts, child.schema())
	}
	switch n.kind {
	case value.KindInt, value.KindLong:
		s.Unit = n.unit
	case value.KindBytearray:
		s.Kind = value.KindNull
	case value.KindMap:
		s.Parts = s.Parts[0].Parts[1:]
		s.Parts[0].Name = ""
	case value.KindBag:
		s.RowName = "value"
		if s.Parts[0].Kind == value.KindTuple {
			s.RowName, s.Parts = s.Parts[0].Name, s.Parts[0].Parts
		}
	}
	return s
}
