// Package formattest runs a loader or a storer in a job, as generated code would, for the tests of formats.
//
// A test gives the content of a file, which is named "in". It gets rows as text, with | between fields and ∅ for null.
package formattest

import (
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/format"
	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/runner"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// The methods of a format.
type (
	Loader = func(*format.Input) iter.Seq2[value.Tuple, error]
	Storer = func(*format.Output, iter.Seq[value.Tuple]) error
)

// A Result is what a job has made of a file.
type Result struct {
	Rows     []string
	Messages string
	Err      error
}

// Load reads a file as one split.
func Load(t *testing.T, load Loader, layout format.Layout, content string, properties map[string]string) Result {
	return scan(t, layout, content, properties, func(in *format.Input, add func(...value.Any)) {
		for row := range format.Rows(in, load) {
			add(row...)
		}
	})
}

// Scan reads a file as one split, with a loop that the test writes.
func Scan(t testing.TB, layout format.Layout, content string, loop func(in *format.Input, add func(...value.Any))) Result {
	return scan(t, layout, content, nil, loop)
}

func scan(t testing.TB, layout format.Layout, content string, properties map[string]string, loop func(*format.Input, func(...value.Any))) (result Result) {
	dump := &job.Output{Sink: fileio.Spool{}}
	result.Messages, result.Err = inTask(t, content, properties, []*job.Output{dump}, func(base *task.Task) {
		base.Output(dump).Flush = func() {}
		loop(format.NewInput(base, layout), func(row ...value.Any) { result.Rows = append(result.Rows, Spell(row)) })
	})
	return result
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

// LoadCut reads a file in splits that end at each cut, and at its end. An error names the file only if the loader does.
func LoadCut(t *testing.T, load Loader, layout format.Layout, content string, cuts ...int64) (rows []string, err error) {
	_, err = inTask(t, content, nil, nil, func(base *task.Task) {
		in := format.NewInput(base, layout)
		in.Split.File = base.Splits()[0].(fileio.Split).File
		defer func() { value.Check(in.File().Close()) }()
		for _, end := range append(cuts, in.Split.Size) {
			in.Split.Start, in.Split.End = in.Split.End, end
			for row, err := range load(in) {
				value.Check(err)
				rows = append(rows, Spell(row))
			}
		}
	})
	return rows, err
}

// EveryCut checks that two splits give the rows of the whole file, wherever they meet.
func EveryCut(t *testing.T, load Loader, layout format.Layout, content string) {
	t.Helper()
	want, err := LoadCut(t, load, layout, content)
	if err != nil {
		t.Fatal(err)
	}
	for cut := int64(1); cut < int64(len(content)); cut++ {
		if got, err := LoadCut(t, load, layout, content, cut); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q cut at %d: got %q and %v, want %q", content, cut, got, err, want)
		}
	}
}

// Store returns the file that one task makes of some rows.
func Store(t *testing.T, store Storer, schema value.Schema, rows []value.Tuple) string {
	t.Helper()
	directory := filepath.Join(t.TempDir(), "out")
	output := &job.Output{Sink: fileio.Sink{Path: param.Literal(directory)}}
	if _, err := inTask(t, "\n", nil, []*job.Output{output}, func(base *task.Task) {
		w := format.NewWriter(base, base.Output(output), schema, store)
		for _, row := range rows {
			w.Add(row)
		}
	}); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(filepath.Join(directory, "part-m-00000"))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Spell returns a row as text.
func Spell(row value.Tuple) string {
	fields := make([]string, len(row))
	for i, field := range row {
		fields[i] = field.String()
		if field.IsNull() {
			fields[i] = "∅"
		}
	}
	return strings.Join(fields, "|")
}

// inTask runs a job whose one task has a file as its input.
func inTask(t testing.TB, content string, properties map[string]string, outputs []*job.Output, work func(*task.Task)) (messages string, err error) {
	path := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	input := &job.Input{Source: fileio.Source{Path: param.Literal(path), Whole: true}}
	var stderr strings.Builder
	flags := &runner.Flags{Options: job.Options{Threads: 1}, Properties: properties}
	err = runner.Run(t.Context(), Program(job.Batch{{Input: input, Outputs: outputs, Run: job.Call(work)}}), flags, io.Discard, &stderr)
	return stderr.String(), err
}

// Program returns a script whose functions take the bare task.
func Program(steps ...job.Step) *task.Program {
	return &task.Program{Script: job.Script{Steps: steps}, NewState: func(base *task.Task) any { return base }}
}
