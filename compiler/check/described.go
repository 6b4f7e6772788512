package check

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/catalog"
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/compiler/types"
	"pigc/runtime/value"
)

// A written is a STORE that has been checked.
type written struct {
	path string
	file *plan.File
}

// storedSchema merges the schemas of a LOAD's files: of those that earlier STOREs make, and of those that are there now.
func (c *checker) storedSchema(path ast.String, load *plan.File, as []ast.Field) (*types.Type, error) {
	stores, onlyThese := c.storesReadBy(path, load)
	var stored []value.StoredSchema
	for _, store := range stores {
		pending := slices.ContainsFunc(c.stores, func(n *plan.Node) bool { return n.File == store.file })
		switch {
		case store.file.Row == types.Unknown:
			return types.Unknown, nil
		case load.Sampled && pending:
			return nil, nil
		case store.file.Family == load.Family && store.file.Schema != nil:
			stored = append(stored, value.StoredSchema{Path: store.path, Schema: store.file.Schema.Schema(), Keys: store.file.DirectoryKeys})
		}
	}
	if !onlyThese {
		var replaced []string
		for _, store := range stores {
			replaced = append(replaced, store.path)
		}
		inputs, err := c.catalog.Inputs(&load.Spec, path.Value, replaced)
		switch {
		case errors.Is(err, catalog.ErrUnknown):
			return types.Unknown, nil
		case err != nil && stores == nil && load.NeedsSchema && as == nil && !errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("%s takes its schema from the data: %w", load.Using, err)
		}
		// If the files are missing, and still are when the job runs, it will say so.
		present, err := c.catalog.Schemas(&load.Spec, inputs)
		if err != nil {
			return nil, err
		}
		stored = append(stored, present...)
	}
	row, err := mergeSchemas(load, stored, len(as))
	c.noteDirectoryKeys(load, stored)
	return row, err
}

// noteDirectoryKeys gives a LOAD its PartitionKeys, and remembers the keys that it does not read, for the error of a script that uses one.
func (c *checker) noteDirectoryKeys(load *plan.File, stored []value.StoredSchema) {
	if loader, ok := load.Go.(storage.PartitionLoader); ok {
		load.PartitionKeys = loader.PartitionKeys()
	}
	for _, file := range stored {
		for _, key := range file.Keys {
			if !slices.Contains(load.PartitionKeys, key.Name) && !slices.Contains(c.unreadKeys, key.Name) {
				c.unreadKeys = append(c.unreadKeys, key.Name)
			}
		}
	}
}

// mergeSchemas gives an AS that fits one of the files only the fields that it names.
func mergeSchemas(load *plan.File, stored []value.StoredSchema, named int) (*types.Type, error) {
	if len(stored) == 0 {
		return nil, nil
	}
	merged, err := load.Merge(stored)
	if err != nil || merged == nil {
		return nil, err
	}
	load.Stored = types.FromSchema(merged)
	if load.Tag != "" {
		named--
	}
	if named > 0 && named < len(merged.Parts) && slices.ContainsFunc(stored, func(file value.StoredSchema) bool { return len(file.Parts) == named }) {
		return types.Tuple(load.Stored.Fields[:named]...), nil
	}
	return load.Stored, nil
}

// storesReadBy returns the last STORE to each path that a LOAD reads. onlyThese says that it reads no other file.
func (c *checker) storesReadBy(path ast.String, load *plan.File) (stores []written, onlyThese bool) {
	location := c.catalog.Paths().Canonical(path.Value)
	for _, store := range slices.Backward(c.written) {
		if store.file.Path == load.Path || catalog.IsWithin(location, store.path) && !strings.Contains(path.Value, ",") {
			return []written{store}, true
		}
		replaced := slices.ContainsFunc(stores, func(later written) bool { return later.path == store.path })
		if !replaced && c.catalog.Paths().Reads(path.Value, store.path) {
			stores = append(stores, store)
		}
	}
	slices.SortFunc(stores, func(a, b written) int { return strings.Compare(a.path, b.path) })
	return stores, false
}

// namesFields reports whether a GENERATE makes only scalars, and has no *, range or FLATTEN.
func namesFields(items []ast.Item, row *types.Type) bool {
	return !slices.ContainsFunc(items, func(item ast.Item) bool { return item.Flatten || isList(item.Value) }) &&
		!slices.ContainsFunc(row.Fields, func(field types.Field) bool { return field.Type.Complex() })
}
