package storage

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pigc/compiler/types"
	"pigc/runtime/format/fileio"
	"pigc/runtime/format/parquet"
	"pigc/runtime/job/property"
	"pigc/runtime/value"
)

func init() {
	for _, prefix := range []string{"", "org.apache.parquet.pig.", "parquet.pig."} {
		add(Format{Names: []string{prefix + "ParquetLoader"}, Load: loadParquet})
		add(Format{Names: []string{prefix + "ParquetStorer"}, Store: storeParquet})
	}
}

const parquetFamily = "Parquet"

func loadParquet(use Use) (Spec, error) {
	args := slices.DeleteFunc(slices.Clone(use.Args), func(arg string) bool { return strings.TrimSpace(arg) == "-partitions" })
	loader := &parquet.Loader{Partitions: len(args) < len(use.Args)}
	spec := Spec{Go: loader, Splits: true, Typed: true, HasKeyCodes: true, Family: parquetFamily, NeedsSchema: true, Bounded: true, Describe: describeEachStored(parquet.Describe)}
	var requested *value.Schema
	spec.Merge = func(stored []value.StoredSchema) (*value.Schema, error) { return loader.Merge(stored, requested), nil }
	if len(args) > 2 {
		return spec, errors.New("it takes three arguments at most: the fields to read, whether to match them by position, and '-partitions'")
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }); i >= 0 {
		return spec, fmt.Errorf("it has no option '%s'; there is '-partitions', which is an argument of its own", args[i])
	}
	if len(args) == 0 || args[0] == "" {
		spec.AllFields = &loader.AllFields
		return spec, nil
	}
	spec.Schema = use.ParseSchema(args[0])
	if spec.Schema == nil {
		return spec, fmt.Errorf("'%s' is not a list of fields, such as 'id:long, name:chararray'", args[0])
	}
	requested = spec.Schema.Schema()
	loader.Requested, loader.ByPosition = true, len(args) == 2 && strings.EqualFold(args[1], "true")
	if loader.Partitions && !loader.ByPosition { // any field may be a key, until the files say which
		loader.Keys = spec.Schema.Names()
		spec.PartitionKeys = loader.Keys
	}
	return spec, nil
}

// partitionKeys reads the storer's argument.
func partitionKeys(args []string, row *types.Type) (keys []parquet.Key, err error) {
	if len(args) == 0 {
		return nil, nil
	}
	names, isOption := strings.CutPrefix(strings.TrimSpace(args[0]), "-partitionBy ")
	if len(args) > 1 || !isOption {
		return nil, errors.New("it takes only the keys of its partitions, as in '-partitionBy day,country'; SET parquet.compression chooses the codec")
	}
	for name := range strings.SplitSeq(names, ",") {
		key := parquet.Key{Name: strings.TrimSpace(name)}
		if key.Field, err = keyField(row, key.Name); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(keys, func(other parquet.Key) bool { return other.Field == key.Field }) {
			return nil, fmt.Errorf("-partitionBy has %s twice", key.Name)
		}
		keys = append(keys, key)
	}
	if len(keys) == len(row.Fields) {
		return nil, errors.New("-partitionBy has all the fields, and the files need at least one")
	}
	return keys, nil
}

// keyField finds a field by its whole name, or else by its name without a prefix.
func keyField(row *types.Type, name string) (int, error) {
	var found []int
	for i, field := range row.Fields {
		if name != "" && field.Name == name {
			found = []int{i}
			break
		}
		if strings.HasSuffix(field.Name, "::"+name) {
			found = append(found, i)
		}
	}
	switch {
	case len(found) == 0:
		return 0, fmt.Errorf("-partitionBy has '%s', which is not among the fields %s", name, row)
	case len(found) > 1:
		return 0, fmt.Errorf("-partitionBy has %s, which may be %s or %s", name, row.Fields[found[0]].Name, row.Fields[found[1]].Name)
	case row.Fields[found[0]].Type.Complex():
		return 0, fmt.Errorf("-partitionBy has %s, but a tuple, a bag or a map cannot name a directory", name)
	case name[0] == '_':
		return 0, fmt.Errorf("-partitionBy has %s, but a LOAD skips directories whose names start with _", name)
	}
	return found[0], nil
}

func storeParquet(use Use) (spec Spec, err error) {
	storer := parquet.Storer{
		Codec:        strings.ToLower(use.Properties.Get(property.ParquetCodec)),
		NoDictionary: !use.Properties.Bool(property.ParquetDictionary),
	}
	if size := use.Properties.Get(property.ParquetGroupSize); size != "" {
		storer.GroupSize, err = strconv.Atoi(size)
		if err != nil || storer.GroupSize <= 0 {
			return spec, fmt.Errorf("parquet.block.size must be a number of bytes, not '%s'", size)
		}
	}
	if storer.Keys, err = partitionKeys(use.Args, use.Row); err != nil {
		return spec, err
	}
	empty, stored, err := storer.Empty(storer.WithoutKeys(use.Row.Schema()))
	if err != nil {
		return spec, err
	}
	spec = Spec{Go: storer, Family: parquetFamily, NeedsDeclaredTypes: true, Schema: types.FromSchema(stored)}
	spec.Storing = fileio.Storing{Extension: storer.Extension(), Empty: empty, OwnFiles: storer.Keys != nil}
	// With keys, each task has a file in each partition, so there are no more tasks than part files.
	spec.Splits, spec.Typed = storer.Keys == nil, storer.Keys == nil
	for _, key := range storer.Keys {
		kind := value.KindChararray
		if t := use.Row.Fields[key.Field].Type; t.Kind == types.KindInt || t.Kind == types.KindLong {
			kind = value.KindLong
		}
		spec.Storing.Keys = append(spec.Storing.Keys, key.Name)
		spec.DirectoryKeys = append(spec.DirectoryKeys, value.Schema{Name: key.Name, Kind: kind})
	}
	return spec, nil
}
