// Package plan is the logical plan of a script: what it computes, with every
// name resolved and every cast explicit.
//
// A Script is a list of Steps, of which a Batch is a graph of Nodes that ends
// in STOREs. A Node is a relation. It has a variable, Row, that stands for any
// one of its rows, and the Nodes that read it say what they want as Exprs of
// that variable: a condition, keys, and the Value that they pass on.
//
// Exprs never change, and may be shared: two uses of one pointer are one
// computation. A nested block is an Expr too, made of operators on bags, so
// the passes need know only one language. Nodes do change, by the passes.
package plan

import (
	"fmt"
	"slices"
	"strings"

	"pigc/compiler/diag"
	"pigc/compiler/storage"
	"pigc/compiler/types"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
)

// A Script is a checked script.
type Script struct {
	Name  string
	Steps []Step

	Defaults []Set // the properties of the command line, which the job's own override
	Shape    property.Shape
	Drivers  []string // of the remote file systems that it names
}

// A Step is a *Batch, a Command, a Directory, a Set, a Print, a Show, a Dump, an Explain, a SavePlan or an *Illustrate.
type Step any

// A Command is a shell or file command.
type Command struct {
	Statement *Statement
	Name      string
	Args      param.Template
}

// A Directory is the arguments of a cd that only moves later paths. The directory need not exist.
type Directory param.Template

// A Set gives a property a value.
type Set struct {
	Key   string
	Value param.Template
}

// A Print writes text that is known at compile time.
type Print string

// A Show prints the property of that name, or all of them if it is empty.
type Show string

// A Dump prints the rows that an earlier Batch stored in a File without a path.
type Dump struct{ File *File }

// An Explain shows the plans of some Batches, which are not run. Once they are planned, it becomes a Print or a SavePlan.
type Explain struct {
	Batches []*Batch
	Out     param.Template // where to save them, or ""
}

// A SavePlan writes the text of an Explain to a local file or directory.
type SavePlan struct {
	Path param.Template
	Text string
}

// A Statement is the source of a Node.
type Statement struct {
	File string
	Line int
	Text string // on one line, as the user wrote it

	Start, End diag.Pos // of its first and last bytes
}

// String returns FILE:LINE: text, cut to a length that a message can bear.
func (s *Statement) String() string {
	const longest = 400
	text := s.Text
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + " ..."
	}
	return fmt.Sprintf("%s:%d: %s", s.File, s.Line, text)
}

// A File is where and how a LOAD reads or a STORE writes.
type File struct {
	Purpose   Purpose
	Path      param.Template // unless it is spooled
	Directory int            // the number of cd commands before the statement
	Row       *types.Type    // as the loader or storer sees it, before any pass

	storage.Spec
	Using     string      // the name of the loader or storer
	Call      *Call       // if that is a user's
	Caster    *Call       // casts the loader's bytearrays, if Pig's default does not. It takes a value, and the text of a type
	Described bool        // the Schema came from the data
	Stored    *types.Type // the schema in the data, of which an AS may keep only the first fields

	Turn, RemovedAt int // of a STORE, as job.Output has them

	After []*File // the STOREs above a LOAD whose results it may be
	Maker any     // the stream.Stream or MapReduce that makes the files of a LOAD
}

// A Purpose says why a plan has a Load or a Store.
type Purpose uint8

// The purposes. The job spools the rows of the last three, so they have no Path.
const (
	Written   Purpose = iota // the script has the LOAD or STORE
	Supplied                 // a test or an ILLUSTRATE supplies the rows, or wants them
	Dumped                   // they are for a DUMP
	Streamed                 // they go to the command of a STREAM, or come from it
	Tabulated                // they fill a table of an ILLUSTRATE
)

// IsSpooled reports whether only the job itself reads the rows.
func (f *File) IsSpooled() bool { return f.Purpose >= Dumped }

// IsText reports whether the file is of delimited text.
func (f *File) IsText() bool { return f.Go == nil && f.Call == nil }

// IsUnboxed reports whether a Typed format passes values of a type as they are. It passes the others as Any.
func IsUnboxed(t *types.Type) bool {
	return slices.Contains([]types.Kind{types.KindBoolean, types.KindInt, types.KindLong, types.KindFloat, types.KindDouble, types.KindChararray}, t.Kind)
}

// ForStorer returns a row as the storer takes it, if that is one of pigc's formats.
func (f *File) ForStorer(row *Expr) *Expr {
	if !f.Typed || row.Type.Unknown {
		return Concat(row)
	}
	fields := Fields(row)
	for i, field := range fields {
		if !IsUnboxed(field.Type) {
			fields[i] = Cast(field, types.Any)
		}
	}
	return Tuple(nil, fields...)
}

// StoredSchema returns what a job must find in the .pig_schema of a LOAD, or ""
// for no such file. checks is false if the program does not depend on that.
func (f *File) StoredSchema() (schema string, checks bool) {
	switch {
	case f.Describe == nil || f.Family != storage.PigSchema:
		return "", false
	case f.Described:
		return f.Stored.Schema().String(), true
	}
	return "", f.Row.Open || slices.ContainsFunc(f.Row.Fields, func(field types.Field) bool { return field.Type.Untyped() })
}
