package physical

import (
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
	"pigc/runtime/udf/stream"
)

// sourceOf returns what lists the splits of a Load.
func sourceOf(load *plan.Node) job.Source {
	file := load.File
	if file.Source != nil {
		return file.Source(accessOf(load))
	}
	files := fileio.Source{Path: file.Path, Directory: file.Directory, Whole: needsWholeFiles(file), Filter: load.Conditions}
	files.PigSchema, files.ChecksSchema = file.StoredSchema()
	files.FieldsByName = files.ChecksSchema && !file.IsText()
	switch maker := file.Maker.(type) {
	case stream.Stream:
		maker.Directory = file.Directory
		return maker
	case stream.MapReduce:
		maker.Load = files
		return maker
	}
	return files
}

func accessOf(load *plan.Node) storage.Access {
	access := storage.Access{Path: load.File.Path, Directory: load.File.Directory, Filter: load.Conditions}
	if load.Schema.Open {
		return access
	}
	if used := load.Schema.UsedFields(); load.File.Row.Open || len(used) < len(load.File.Row.Fields) {
		access.Prunes, access.Used = true, used
	}
	return access
}

// sinkOf returns what takes the rows of a Store.
func sinkOf(file *plan.File) job.Sink {
	switch {
	case file.Sink != nil:
		return file.Sink(storage.Access{Path: file.Path, Directory: file.Directory})
	case file.IsSpooled():
		return fileio.Spool{}
	}
	return fileio.Sink{Path: file.Path, Directory: file.Directory, Removed: file.RemovedAt > 0, Storing: file.Storing}
}

func needsWholeFiles(file *plan.File) bool { return !file.Splits && !file.IsText() }

// InputOf declares a Load to the runtime, but for its links to outputs.
func InputOf(load *plan.Node) job.Input {
	return job.Input{Statement: load.Statement.String(), Source: sourceOf(load), Internal: load.File.Purpose != plan.Written}
}

// OutputOf declares a Store to the runtime.
func OutputOf(store *plan.Node) job.Output {
	file := store.File
	return job.Output{Statement: store.Statement.String(), Sink: sinkOf(file), Whole: needsWholeFiles(file), Turn: file.Turn, RemovedAt: file.RemovedAt}
}

// opensFiles reports whether the rows of a Load are made by a program that is given files of its own. The file may be nil.
func opensFiles(file *plan.File) bool {
	if file == nil || file.Maker == nil {
		return false
	}
	command, isStream := file.Maker.(stream.Stream)
	return !isStream || command.Cache != nil
}
