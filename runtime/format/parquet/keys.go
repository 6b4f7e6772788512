package parquet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"

	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/value"
)

// keyNodes returns a field for each directory named key=value above a file.
func keyNodes(path string, file *parquet.File) (keys []*node) {
	// Before its second version, DuckDB wrote null as a word.
	writer := file.Metadata().CreatedBy
	nullIsWord := strings.HasPrefix(writer, "DuckDB version v0.") || strings.HasPrefix(writer, "DuckDB version v1.")
	for _, key := range files.DirectoryKeys(path) {
		n := &node{name: key.Name, kind: value.KindChararray, key: new(format.Bytes(key.Value))}
		if number, err := strconv.ParseInt(key.Value, 10, 64); err == nil && strconv.FormatInt(number, 10) == key.Value {
			n.kind = value.KindLong
		}
		if key.Null || nullIsWord && key.Value == "NULL" {
			n.kind, n.key = value.KindNull, new(value.Any)
		}
		if !slices.ContainsFunc(keys, func(outer *node) bool { return outer.name == n.name }) {
			keys = append(keys, n)
		}
	}
	return keys
}

// addKeys puts the keys after a file's columns. If a column has the name of one, that is read instead, unless the job has skipped directories by the key.
func (l *Loader) addKeys(root *node, keys []*node) {
	for _, key := range keys {
		switch i := slices.IndexFunc(root.children, func(column *node) bool { return column.name == key.name }); {
		case i < 0:
			root.children = append(root.children, key)
		case slices.Contains(l.Keys, key.name):
			root.children[i] = key
		}
	}
}

// directoryKey binds a key, whose text can be cast to any scalar.
func (b binder) directoryKey(n *node, want *value.Schema) error {
	if want.Kind >= value.KindMap || !b.lenient && want.Kind == value.KindLong && n.kind == value.KindChararray {
		return fmt.Errorf("the partition key %s=%s cannot be read as %s", n.name, n.key, want.Kind)
	}
	return nil
}

// mergeKeys adds to a schema the keys that no file has as a column. A key is a long if all its values are whole numbers, and otherwise a chararray.
func (l *Loader) mergeKeys(merged *value.Schema, stored []value.StoredSchema) {
	columns := len(merged.Parts)
	l.Keys = nil
	for _, file := range stored {
		for _, key := range file.Keys {
			switch i := merged.Index(key.Name); {
			case i < 0:
				merged.Parts, l.Keys = append(merged.Parts, key), append(l.Keys, key.Name)
			case i >= columns:
				merged.Parts[i].Kind = max(merged.Parts[i].Kind, key.Kind)
			}
		}
	}
	for i := columns; i < len(merged.Parts); i++ {
		if merged.Parts[i].Kind == value.KindNull {
			merged.Parts[i].Kind = value.KindChararray
		}
	}
	for _, file := range stored {
		lacks := func(name string) bool { return (&value.Schema{Parts: file.Keys}).Index(name) < 0 }
		l.Merged = l.Merged || slices.ContainsFunc(l.Keys, lacks)
	}
	if l.ByPosition { // the script's names are not the directories'
		l.Keys = nil
	}
}

// PartitionKeys returns the fields by which a FILTER can skip directories.
func (l *Loader) PartitionKeys() []string { return l.Keys }
