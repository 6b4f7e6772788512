// Package trial runs a loader of lines inside a job, for the tests of formats.
//
// This package is pigc's own, and may change in any release.
package trial

import (
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/job"
	"pigc/runtime/param"
	"pigc/runtime/value"
)

// A Loader is the method Load of a format.
type Loader = func(*format.Input) iter.Seq2[value.Tuple, error]

// A Result is what a job has made of a file.
type Result struct {
	Rows     []string // with | between fields, and ∅ for null
	Messages string
	Err      error
}

// Load reads a file as one split.
func Load(t *testing.T, load Loader, layout format.Layout, content string, properties map[string]string) (result Result) {
	result.Messages, result.Err = inTask(t, content, properties, func(task *job.Task, _ files.File) {
		for row := range format.Rows(format.NewInput(task, layout), load) {
			result.Rows = append(result.Rows, spell(row))
		}
	})
	return result
}

// EveryCut checks that two splits give the rows of the whole file, wherever they meet.
func EveryCut(t *testing.T, load Loader, layout format.Layout, content string) {
	t.Helper()
	_, err := inTask(t, content, nil, func(task *job.Task, file files.File) {
		in := format.NewInput(task, layout)
		read := func(start, end int64) (rows []string) {
			in.Split = job.Split{File: file, Start: start, End: end}
			for row, err := range load(in) {
				value.Check(err)
				rows = append(rows, spell(row))
			}
			return rows
		}
		want := read(0, file.Size)
		for cut := int64(1); cut < file.Size; cut++ {
			if got := append(read(0, cut), read(cut, file.Size)...); !slices.Equal(got, want) {
				t.Errorf("%q cut at %d: got %q, want %q", content, cut, got, want)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func inTask(t *testing.T, content string, properties map[string]string, run func(*job.Task, files.File)) (messages string, err error) {
	file := files.File{Path: filepath.Join(t.TempDir(), "in"), Size: int64(len(content))}
	if err := os.WriteFile(file.Path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	rows := new(job.Output)
	script := job.Script{NewTask: func(task *job.Task) any { return task }, Steps: []job.Step{
		job.Batch{{
			Input:   &job.Input{Location: job.Location{Path: param.Literal(file.Path)}, Whole: true},
			Outputs: []*job.Output{rows},
			Run: job.Call(func(task *job.Task) {
				task.Sink(rows).Flush = func() {}
				run(task, file)
			}),
		}},
	}}
	var stderr strings.Builder
	err = script.Run(t.Context(), &job.Options{Properties: properties}, io.Discard, &stderr)
	return stderr.String(), err
}

func spell(row value.Tuple) string {
	fields := make([]string, len(row))
	for i, field := range row {
		if fields[i] = field.String(); field.IsNull() {
			fields[i] = "∅"
		}
	}
	return strings.Join(fields, "|")
}

// Check compares the rows, and looks for parts of the warnings. Without parts there must be no warning.
func (r Result) Check(t *testing.T, rows []string, warnings ...string) {
	t.Helper()
	if r.Err != nil || !slices.Equal(r.Rows, rows) {
		t.Errorf("got %.200q, %v; want %.200q", r.Rows, r.Err, rows)
	}
	if len(warnings) == 0 && strings.Contains(r.Messages, "warning") {
		t.Errorf("want no warning, got %s", r.Messages)
	}
	for _, part := range warnings {
		if !strings.Contains(r.Messages, part) {
			t.Errorf("want %q in %s", part, r.Messages)
		}
	}
}
