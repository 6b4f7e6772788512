// Package contract is the one test suite that every source and sink passes.
//
// It plays the engine's part by hand, so that it can do what only a cluster does: run a task in another
// process, lose an attempt, and repeat one. All that would cross between processes goes through encoding/gob.
package contract

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync/atomic"
	"testing"

	"pigc/compiler/check"
	"pigc/compiler/physical"
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/runtime/format"
	"pigc/runtime/format/text"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// A Pair is a storer, and a loader of what that stores. Each is a name in the table of formats, and then its arguments.
type Pair struct {
	Storer, Loader []string
	Properties     property.Values

	// Location returns a new place, which holds no rows.
	Location func(t *testing.T) string
	// Through, if set, makes the source of what the storer spools, in the place of a Location.
	Through any
	// Publishes says that rows appear as they are written, and that no abort takes them back.
	Publishes bool
}

const (
	tasks       = 3
	rowsPerTask = 700
)

var row = check.ParseSchema("key:chararray, text:chararray")

// Run runs the suite.
func Run(t *testing.T, pair Pair) {
	t.Run("one process", func(t *testing.T) {
		e := begin(t, pair)
		set := e.assign(true)
		for number := range tasks {
			e.draft.Accept(e.write(set, e.draft, number))
		}
		e.wantAllRows()
	})
	if pair.Through != nil { // a cluster carries a spool's bytes, and not its receipts
		t.Run("carried", func(t *testing.T) { testCarried(t, pair) })
		return
	}
	t.Run("attempts in other processes", func(t *testing.T) {
		e := begin(t, pair)
		set := e.assign(false)
		for _, number := range []int{2, 0, 1} {
			e.writeApart(set, number, false) // an attempt whose receipt is lost
			e.draft.Accept(e.writeApart(set, number, false))
		}
		e.writeApart(set, 1, true)
		e.wantAllRows()
	})
	t.Run("abort", func(t *testing.T) {
		e := begin(t, pair)
		e.draft.Accept(e.write(e.assign(false), e.draft, 0))
		e.draft.Abort()
		if _, err := e.input.Source.List(e.host, job.Upstream{}); (err == nil) != pair.Publishes {
			t.Errorf("listing what was aborted gives %v", err)
		}
	})
	t.Run("dependence", func(t *testing.T) {
		e, other := begin(t, pair), begin(t, pair)
		if !e.input.Source.Reads(e.host, e.output.Sink) || e.input.Source.Reads(e.host, other.output.Sink) {
			t.Error("a source must read the sink of its own location, and no other")
		}
	})
}

func testCarried(t *testing.T, pair Pair) {
	e := begin(t, pair)
	set := e.assign(false)
	for number := range tasks {
		draft := e.resume(set, false)
		draft.Accept(e.write(set, draft, number))
		var carried bytes.Buffer
		_, err := draft.(job.Spool).WriteTo(&carried)
		e.must(err)
		e.must(e.draft.(job.Spool).Append(0, number, carried.Bytes()))
	}
	e.wantAllRows()
}

// An engine drives one output, and then the input that reads it.
type engine struct {
	*testing.T
	pair           Pair
	host           *job.Host
	storer, loader *plan.File
	output         *job.Output
	input          *job.Input
	draft          job.Draft
}

func begin(t *testing.T, pair Pair) *engine {
	e := &engine{T: t, pair: pair}
	e.host = e.newHost()
	e.storer = e.configure(storage.Lookup(pair.Storer[0]).Store, pair.Storer[1:])
	e.loader = e.configure(storage.Lookup(pair.Loader[0]).Load, pair.Loader[1:])
	if pair.Through != nil {
		e.storer.Purpose, e.loader.Purpose, e.loader.Maker = plan.Streamed, plan.Streamed, pair.Through
	} else {
		e.storer.Path = param.Literal(pair.Location(t))
		e.loader.Path = e.storer.Path
	}
	e.loader.Describe = nil // the loaders here are given their schemas
	e.output = new(physical.OutputOf(&plan.Node{File: e.storer, Statement: new(plan.Statement)}))
	e.input = new(physical.InputOf(&plan.Node{File: e.loader, Schema: row, Statement: new(plan.Statement)}))
	var err error
	e.draft, err = e.output.Sink.Begin(e.host, e.output, nil)
	e.must(err)
	t.Cleanup(e.draft.Abort)
	return e
}

func (e *engine) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *engine) newHost() *job.Host {
	host := job.NewHost(e.Context(), new(job.Script), job.Options{Tmp: e.TempDir()}, io.Discard)
	e.Cleanup(host.Close)
	host.Properties.Merge(e.pair.Properties)
	e.must(host.ApplyProperties())
	return host
}

func (e *engine) configure(entry func(storage.Use) (storage.Spec, error), args []string) *plan.File {
	use := storage.Use{Args: args, Row: row, Alias: "rows", Properties: property.Track(e.host.Properties), Files: &e.host.Directories[0], ParseSchema: check.ParseSchema}
	spec, err := entry(use)
	e.must(err)
	return &plan.File{Spec: spec, Row: row}
}

// assign gives each task its own partition, or if the storer allows it lets all share one.
func (e *engine) assign(share bool) *task.Set {
	assignment := job.Assignment{Partitions: tasks, PartitionOf: []int{0, 1, 2}, InOrder: true}
	if share && !e.output.Whole {
		assignment.Partitions, assignment.PartitionOf = 1, make([]int, tasks)
	}
	set := &task.Set{Stores: []task.Store{{Assignment: assignment, State: e.draft.State()}}}
	e.draft.Assign(assignment)
	return set
}

func (e *engine) resume(set *task.Set, repeat bool) job.Draft {
	store := carry(e, *set).Stores[0]
	draft, err := e.output.Sink.Resume(e.newHost(), e.output, store.State, repeat)
	e.must(err)
	e.Cleanup(draft.Abort)
	draft.Assign(store.Assignment)
	return draft
}

func (e *engine) writeApart(set *task.Set, number int, repeat bool) job.Receipt {
	return carry(e, task.Written{Receipt: e.write(set, e.resume(set, repeat), number)}).Receipt
}

func carry[T any](e *engine, sent T) (received T) {
	var wire bytes.Buffer
	e.must(gob.NewEncoder(&wire).Encode(sent))
	e.must(gob.NewDecoder(&wire).Decode(&received))
	return received
}

func (e *engine) runTask(stage *job.Stage, set *task.Set, draft job.Draft, spec task.Spec) task.Result {
	batch, program := job.Batch{stage}, &task.Program{NewState: func(t *task.Task) any { return t }}
	runner := task.NewRunner(e.host, program, batch, set, task.NewShuffles(e.host, batch), map[*job.Output]job.Draft{e.output: draft})
	result, err := runner.Run(e.Context(), spec, new(atomic.Int64))
	e.must(err)
	return result
}

func rowsOf(number int) (rows [][2]string) {
	for i := range rowsPerTask {
		rows = append(rows, [2]string{fmt.Sprintf("k%d%04d", number, i), fmt.Sprintf("text%08x", uint32(i)*2654435761)})
	}
	return rows
}

type (
	storer interface {
		Store(*format.Output, iter.Seq[value.Tuple]) error
	}
	loader interface {
		Load(*format.Input) iter.Seq2[value.Tuple, error]
	}
)

// write runs one attempt of a task, as generated code would.
func (e *engine) write(set *task.Set, draft job.Draft, number int) job.Receipt {
	stage := &job.Stage{Input: e.input, Outputs: []*job.Output{e.output}, Run: job.Call(func(t *task.Task) {
		if e.storer.IsText() {
			w := text.NewWriter(t.Output(e.output), e.storer.Delimiter)
			for _, fields := range rowsOf(number) {
				w.Chararray(value.Of(fields[0]))
				w.Chararray(value.Of(fields[1]))
				w.EndRow()
			}
			return
		}
		w := format.NewWriter(t, t.Output(e.output), *row.Schema(), e.storer.Go.(storer).Store)
		for _, fields := range rowsOf(number) {
			w.Add(value.Tuple{value.BoxOf(fields[0]), value.BoxOf(fields[1])})
		}
	})}
	written := e.runTask(stage, set, draft, task.Spec{Number: number}).Stored[0]
	if written.Rows != rowsPerTask {
		e.Errorf("the task counts %d rows", written.Rows)
	}
	return written.Receipt
}

func (e *engine) read(splits []job.Split) (rows []string) {
	stage := &job.Stage{Input: e.input, Run: job.Call(func(t *task.Task) {
		if e.loader.IsText() {
			for in := text.NewReader(t, text.Layout{Delimiter: e.loader.Delimiter, Used: 2}); in.Next(); {
				rows = append(rows, fmt.Sprint(in.Chararray(0).V, " ", in.Chararray(1).V))
			}
			return
		}
		for fields := range format.Rows(format.NewInput(t, format.Layout{Schema: *row.Schema()}), e.loader.Go.(loader).Load) {
			rows = append(rows, fmt.Sprint(fields.At(0).String(), " ", fields.At(1).String()))
		}
	})}
	// A task that feeds nothing may stop early, so this one has an output.
	unused := &job.Output{Sink: discarded{}}
	stage.Outputs, e.output = []*job.Output{unused}, unused
	set := &task.Set{Stores: []task.Store{{}}}
	stage.Finish = job.Call(func(t *task.Task) { t.Output(unused).Flush = func() {} })
	e.runTask(stage, set, discarded{}, carry(e, task.Spec{Splits: splits}))
	return rows
}

// discarded is an output that takes no rows.
type discarded struct {
	job.Sink
	job.Draft
}

func (d discarded) Open(job.Attempt) (job.Writer, error) { return d, nil }
func (discarded) Close(int64) (job.Receipt, error)       { return nil, nil }
func (discarded) Release()                               {}

// wantAllRows commits, and checks that each row is in exactly one split, however the input is cut.
func (e *engine) wantAllRows() {
	_, err := e.draft.Commit()
	e.must(err)
	var want []string
	for number := range tasks {
		for _, fields := range rowsOf(number) {
			want = append(want, fields[0]+" "+fields[1])
		}
	}
	listing, err := e.input.Source.List(e.host, job.Upstream{Draft: e.draft})
	e.must(err)
	for _, bytesPerTask := range []int64{1 << 30, 9000, 1} {
		var got []string
		for _, splits := range listing.Split(job.Sizing{Workers: 2, Smallest: bytesPerTask, Largest: bytesPerTask, MostTasks: 1000}) {
			got = append(got, e.read(splits)...)
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			e.Errorf("in tasks of %d bytes there are %d rows, which start %q; want %d", bytesPerTask, len(got), got[:min(len(got), 2)], len(want))
		}
	}
}
