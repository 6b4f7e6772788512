// Package storage is the table of loaders and storers.
//
// An entry turns the arguments after USING into a Spec. Most of a Spec is a
// struct of settings from a package of the runtime, which generated code repeats
// as a literal; so a job links only the formats that its script names.
package storage

import (
	"maps"
	"slices"
	"strings"

	"pigc/compiler/types"
	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
	"pigc/runtime/value"
)

// A Use is one LOAD or STORE.
type Use struct {
	Args       []string
	Row        *types.Type // of the STORE's relation, or of the LOAD's AS; Open if there is none
	Alias      string      // of the STORE's relation
	Properties *property.Tracker
	Files      *files.Resolver // for those that the arguments name

	// ParseSchema reads a list of fields, as after AS. It returns nil if the text is none.
	ParseSchema func(string) *types.Type
}

// A Spec is how a LOAD reads, or a STORE writes.
type Spec struct {
	// Go is a struct of plain data with a method Load or Store, as package
	// format describes. It is nil for delimited text, which the next three are for.
	// If it is a pointer, Describe, Merge and the checker may complete it.
	Go        any
	Delimiter byte
	Lines     bool   // each line is one field, as TextLoader has it
	Tag       string // "File" or "Path", if the first field names the row's file

	// Splits says that tasks can each load a part of a file, or store one.
	Splits bool
	// Typed says that Go passes each field in its own type, and makes no tuple. A loader does so only if its rows have a schema.
	Typed bool
	// HasKeyCodes says that a Typed loader's reader has the method KeyCodes.
	HasKeyCodes bool
	// Bounded says that a loader can skip rows by its Input's Bounds.
	Bounded bool
	// KeyTypes, if set, says that only the first field has Bounds, and only as one of these types.
	KeyTypes []*types.Type
	// Request is what a loader asks of a server, for explain.
	Request string

	// Schema is the one that a loader's arguments give its rows. Of a storer, it is
	// what a loader of the same Family will find in the files, or nil for none.
	Schema *types.Type
	// DirectoryKeys are the keys that such a loader will find in the names of a storer's directories.
	DirectoryKeys []value.Schema
	// Describe returns the schemas of the files that a loader is to read. It leaves out those that have none.
	Describe func(*files.Systems, []files.File) ([]value.StoredSchema, error)
	// Merge returns the one schema in which a loader reads files of several, or nil for rows without a schema.
	// If the arguments have given a Schema, it only completes Go.
	Merge  func([]value.StoredSchema) (*value.Schema, error)
	Family string
	// Newest says that Describe wants first the file that changed last.
	Newest bool
	// AllFields, if set, is the loader's setting to fail on a field that its schema lacks.
	// The checker turns it on for a script that would have passed such a field on.
	AllFields *bool
	// NeedsSchema says that the loader cannot work without a schema from some source.
	NeedsSchema bool
	// Sampled says that Describe looks at the rows, so a STORE tells it nothing until its batch has run.
	Sampled bool

	Storing fileio.Storing
	// NeedsDeclaredTypes says that a storer writes each field as its schema says, so a function's result must fit that.
	NeedsDeclaredTypes bool

	// Source or Sink is set if the rows are not in files that pigc reads or writes itself. It returns plain data.
	Source func(Access) job.Source
	Sink   func(Access) job.Sink
	// PartitionKeys are the fields on which the source wants the conditions of a FILTER.
	PartitionKeys []string
}

// An Access is what the optimised plan asks of a source or a sink.
type Access struct {
	Path      param.Template
	Directory int // the number of cd commands before the statement

	Prunes bool // the script reads only the Used fields
	Used   []int
	Filter []fileio.Condition
}

// A TimeLoader is a loader whose files may say that a number counts days or parts of a second.
type TimeLoader interface {
	TimeField(place []int) format.TimeField
	AssumeMilliseconds(place []int)
}

// A PartitionLoader is a loader that learns its PartitionKeys from the files.
type PartitionLoader interface{ PartitionKeys() []string }

// describeEach makes a Spec's Describe of a function that looks at one file.
func describeEach(describe func(*files.Systems, files.File) (*value.Schema, error)) func(*files.Systems, []files.File) ([]value.StoredSchema, error) {
	return describeEachStored(func(systems *files.Systems, file files.File) (described value.StoredSchema, err error) {
		described.Schema, err = describe(systems, file)
		return described, err
	})
}

func describeEachStored(describe func(*files.Systems, files.File) (value.StoredSchema, error)) func(*files.Systems, []files.File) ([]value.StoredSchema, error) {
	return func(systems *files.Systems, inputs []files.File) ([]value.StoredSchema, error) {
		stored, err := files.ReadEach(inputs, func(file files.File) (described value.StoredSchema, err error) {
			if file.Size > 0 {
				described, err = describe(systems, file)
			}
			described.Path = file.Path
			return described, err
		})
		return slices.DeleteFunc(stored, func(file value.StoredSchema) bool { return file.Schema == nil }), err
	}
}

// UsesFiles reports whether the rows are in files, and not, for example, on a server.
func (s *Spec) UsesFiles() bool { return s.Source == nil && s.Sink == nil }

// A Format is one entry of the table. Load or Store is nil if it cannot do that.
type Format struct {
	Names       []string // those of org.apache.pig.builtin without that prefix
	Load, Store func(Use) (Spec, error)
	Server      string // the kind of server that its path names, if that is no file system
}

// piggybankStorage starts the names of piggybank's formats.
const piggybankStorage = "org.apache.pig.piggybank.storage."

var table = map[string]*Format{}

// add enters a format. Each has a file of its own, which calls this in its init.
func add(entry Format) {
	for _, name := range entry.Names {
		table[name] = &entry
	}
}

// Lookup returns the format with a name, or nil.
func Lookup(name string) *Format { return table[strings.TrimPrefix(name, "org.apache.pig.builtin.")] }

// Names returns the names of all formats, in order.
func Names() []string { return slices.Sorted(maps.Keys(table)) }
