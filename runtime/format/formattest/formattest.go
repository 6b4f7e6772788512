// Package formattest runs a loader or a storer in a job, as generated code would, for the tests of formats.
//
// This package is pigc's own, and may change in any release.
package formattest

import (
	"context"
	"io"
	"iter"

	"pigc/runtime/format"
	"pigc/runtime/job"
	"pigc/runtime/param"
	"pigc/runtime/value"
)

// Store writes rows to a folder. input is any small file, which gives the job its one task.
func Store(input, folder string, schema value.Schema, store func(*format.Output, iter.Seq[value.Tuple]) error, rows []value.Tuple) error {
	output := &job.Output{Location: job.Location{Path: param.Literal(folder)}}
	return run(input, []*job.Output{output}, func(task *job.Task) {
		w := format.NewWriter(task, task.Sink(output), schema, store)
		for _, row := range rows {
			w.Add(row)
		}
	})
}

// Load returns the rows of a small file as text, reading it in splits that end at each cut and at its end.
func Load(path string, layout format.Layout, load func(*format.Input) iter.Seq2[value.Tuple, error], cuts ...int64) (rows []string, err error) {
	err = run(path, nil, func(task *job.Task) {
		in := format.NewInput(task, layout)
		in.Split.File = task.Splits()[0].File
		defer func() { value.Check(in.File().Close()) }()
		for _, end := range append(cuts, in.Split.Size) {
			in.Split.Start, in.Split.End = in.Split.End, end
			for row, err := range load(in) {
				value.Check(err)
				rows = append(rows, value.Box(value.Of(row)).String())
			}
		}
	})
	return rows, err
}

func run(input string, outputs []*job.Output, work func(*job.Task)) error {
	script := job.Script{NewTask: func(task *job.Task) any { return task }, Steps: []job.Step{job.Batch{{
		Input: &job.Input{Location: job.Location{Path: param.Literal(input)}, Whole: true}, Outputs: outputs, Run: job.Call(work),
	}}}}
	return script.Run(context.Background(), &job.Options{Threads: 1}, io.Discard, io.Discard)
}
