// Package job has what generated code declares about a script, as plain data.
//
// A [Script] is a list of Steps, and the steps that move data are Batches. A [Batch] is a set of Stages.
// A [Stage] reads one Input or one Shuffle, runs one generated function on the rows, and writes to Outputs
// and to other Shuffles. So the reduce side of one MapReduce job and the map side of the next are one Stage,
// and nothing is stored between them.
//
// An Input has a [Source], and an Output has a [Sink]. The engine knows no more of files, tables and programs than those two contracts.
package job

import (
	"io/fs"

	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
)

// A Script is a whole compiled script.
type Script struct {
	Name        string
	Lines       LineTable
	Fingerprint string // the same for all builds whose tasks run the same code
	About       About
	Outline     Outline
	Files       fs.FS // the sources of its functions, and what STREAM ships
	Workers     []Worker
	Params      param.Table
	Defaults    []Set // the properties that it was built with, which its own flags override
	Shape       property.Shape
	Steps       []Step
}

// Batches returns the steps that are Batches.
func (s *Script) Batches() (batches []Batch) {
	for _, step := range s.Steps {
		if batch, ok := step.(Batch); ok {
			batches = append(batches, batch)
		}
	}
	return batches
}

// A Step is a Batch, or one of the types below.
type Step interface{ isStep() }

func (Batch) isStep()      {}
func (Command) isStep()    {}
func (Directory) isStep()  {}
func (Set) isStep()        {}
func (Print) isStep()      {}
func (Show) isStep()       {}
func (SavePlan) isStep()   {}
func (Dump) isStep()       {}
func (Illustrate) isStep() {}

// A Command is a shell or file command.
type Command struct {
	Statement string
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

// A Print writes text to standard output.
type Print string

// A Show prints the property of that name, or all of them if it is empty.
type Show string

// A SavePlan writes the text of an EXPLAIN to a local file or directory.
type SavePlan struct {
	Path param.Template
	Text string
}

// A Dump prints the rows that an earlier Batch wrote to a [Spool].
type Dump struct{ Rows *Output }

// An Illustrate prints a few rows at each step of a plan.
type Illustrate struct {
	Trial  Batch // a copy of the plan that reads a sample, and writes the Tables
	Loads  int   // how many the Trial samples
	Tables []Table
}

// A Table is the rows of one step of an Illustrate.
type Table struct {
	Rows    *Output
	Title   string   // "" if its rows are only counted
	Columns []string // none without a schema
	Within  []int    // other tables, which should have more rows together than it has
}

// CellEnd stands between the fields in the Rows of a Table.
const CellEnd = '\x1f'

// A Trial reads its sample from the files in SampleDirectory. The file that is named after the
// index of a LOAD has the numbers of its chosen rows, from 1.
const (
	SampleDirectory = "illustrate:/sample"
	SampleSize      = "size" // the file with the greatest of those numbers
)
