// Package fileio has the source and the sinks of files, which every file format shares.
//
// A [Source] lists files and cuts them into splits. A [Sink] writes a directory of part files, which appears
// whole or not at all. A [Spool] writes files that only the job itself reads.
package fileio

import (
	"encoding/gob"
	"slices"

	"pigc/runtime/files"
	"pigc/runtime/format/codec"
	"pigc/runtime/format/pigschema"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
)

func init() {
	gob.Register(Split{})
	gob.Register(state{})
	gob.Register(receipt{})
}

// A Source is the files of a LOAD.
type Source struct {
	Path      param.Template
	Directory int  // the number of cd commands before the statement
	Whole     bool // its loader cannot read a part of a file

	// ChecksSchema says that the files must have the stored schema that the job was built with: PigSchema, or none if that is "".
	ChecksSchema bool
	PigSchema    string
	// FieldsByName says that the loader matches the fields of that schema by name, and not by position.
	FieldsByName bool

	// Filter leaves out the files whose directories, named key=value, fail it.
	Filter []Condition
}

// Location returns the path as the script gives it.
func (s Source) Location(host *job.Host) string { return host.Params.Text(s.Path) }

// Reads reports whether the path may match files of a sink.
func (s Source) Reads(host *job.Host, sink job.Sink) bool {
	place, hasPath := sink.(Placed)
	return hasPath && host.Directories[s.Directory].Reads(s.Location(host), place.Location(host))
}

// List returns the files that the path matches.
func (s Source) List(host *job.Host, _ job.Upstream) (job.Listing, error) {
	inputs, err := s.inputs(host)
	if err == nil && s.ChecksSchema && len(inputs) > 0 {
		err = pigschema.Check(host.Systems, inputs, s.PigSchema, s.FieldsByName)
	}
	if err != nil {
		return nil, err
	}
	if s.Filter != nil {
		filter := Condition{Sign: "AND", Parts: s.Filter}
		inputs = slices.DeleteFunc(inputs, func(file files.File) bool { return filter.rulesOut(files.DirectoryKeys(file.Path), host.Params) })
	}
	return List(host, inputs, s.Whole)
}

// A Split is the records of a file that start from byte Start up to, and without, End.
type Split struct {
	files.File
	Start, End int64
	First      files.File // of all that the LOAD reads, and so the one that has the header
}

// Bytes returns the length of the split.
func (s Split) Bytes() int64 { return s.End - s.Start }

// Extents makes the split [job.Located].
func (s Split) Extents() []job.Extent {
	return []job.Extent{{Path: s.Path, Start: s.Start, Length: s.Bytes()}}
}

type listing struct {
	files []files.File
	whole bool

	combines    bool  // small files may share a task
	maxCombined int64 // the most bytes of those, or 0
}

// List returns the listing of some files. If whole is set, no file is cut.
func List(host *job.Host, inputs []files.File, whole bool) (job.Listing, error) {
	maxCombined, err := host.Properties.Positive(property.MaxCombinedSplit)
	combines := host.Properties.Bool(property.CombineSplits) && !host.Properties.Bool(property.NoCombinedSplits)
	return &listing{inputs, whole, combines, maxCombined}, err
}

func (l *listing) Bytes() (bytes int64) {
	for _, file := range l.files {
		bytes += file.Size
	}
	return bytes
}

// costOfFile is how much can be read in the time that it takes to open one.
const costOfFile = 4 << 10

// Split shares the files out among map tasks of equal size, in their order.
func (l *listing) Split(sizing job.Sizing) (tasks [][]job.Split) {
	total := l.Bytes() + costOfFile*int64(len(l.files))
	size := sizing.SizeOf(0, total)
	var open []job.Split
	var cost, bytes int64
	endTask := func() {
		if len(open) > 0 {
			tasks = append(tasks, open)
		}
		open, cost, bytes, size = nil, 0, 0, sizing.SizeOf(len(tasks), total)
	}
	var first files.File
	for _, file := range l.files {
		if first.Size == 0 {
			first = file
		}
		if !l.combines || l.maxCombined > 0 && bytes+file.Size > l.maxCombined {
			endTask()
		}
		cost += costOfFile
		mayCut := !l.whole && codec.For(file.Path) == nil
		for start := int64(0); start < file.Size; {
			length, room := file.Size-start, max(size-cost, costOfFile)
			if mayCut && length > room+sizing.Smallest/4 {
				length = room
			}
			open = append(open, Split{File: file, Start: start, End: start + length, First: first})
			start, cost, bytes = start+length, cost+length, bytes+length
			if cost >= size {
				endTask()
			}
		}
	}
	endTask()
	return tasks
}
