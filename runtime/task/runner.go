package task

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"pigc/runtime/job"
	"pigc/runtime/shuffle"
	"pigc/runtime/system/spill"
	"pigc/runtime/value"
)

// A Runner runs the tasks of one Set in this process.
type Runner struct {
	host     *job.Host
	program  *Program
	set      *Set
	shuffles *Shuffles

	stages     job.Batch
	feeds      []*job.Shuffle
	partitions map[*job.Shuffle]int32
	stores     []store
	read       value.Store // the files that functions have read
}

// A store is an output of the set, as the first of its stages to write it has it.
type store struct {
	*job.Output
	draft  job.Draft
	stage  int
	memory int
}

// NewRunner prepares a set of a batch. The drafts must have had its Assignments.
func NewRunner(host *job.Host, program *Program, batch job.Batch, set *Set, shuffles *Shuffles, drafts map[*job.Output]job.Draft) *Runner {
	r := &Runner{host: host, program: program, set: set, shuffles: shuffles, stages: set.Stages(batch), partitions: map[*job.Shuffle]int32{}}
	r.feeds = r.stages.Feeds()
	for i, feed := range r.feeds {
		r.partitions[feed] = set.Partitions[i]
	}
	seen := map[*job.Output]bool{}
	for _, s := range set.Stores {
		outputs := batch[s.Stage].Outputs
		output := outputs[s.Output]
		if !seen[output] {
			r.stores = append(r.stores, store{output, drafts[output], s.Stage, host.Budget.Working() / (2 * len(outputs))})
		}
		seen[output] = true
	}
	for _, scalar := range r.stages.Scalars() {
		shuffles.Of(scalar).Seal()
	}
	if read := r.stages[0].Shuffle; read != nil {
		shuffles.Of(read).Seal()
	}
	return r
}

// Run runs one task. It keeps in progress how much of its input it has read, in bytes of splits or records of a shuffle.
func (r *Runner) Run(ctx context.Context, spec Spec, progress *atomic.Int64) (Result, error) {
	began := time.Now()
	t := r.newTask(ctx, spec, progress)
	err := catch(t.run, t.locate)
	t.release()
	t.measured()
	t.result.Seconds = max(time.Since(began), 1).Seconds()
	return t.result, err
}

// Alone gives work a task that belongs to no stage, for a process that only calls functions.
func Alone(host *job.Host, program *Program, work func(state any, env *value.Env)) error {
	r := &Runner{host: host, program: program, set: &Set{Seed: host.Seed}}
	t := r.newTask(host.Context, Spec{}, new(atomic.Int64))
	defer t.release()
	return Catch(func() { work(program.NewState(t), &t.Env) })
}

func (r *Runner) newTask(ctx context.Context, spec Spec, progress *atomic.Int64) *Task {
	t := &Task{
		runner: r, spec: spec, ctx: ctx, progress: progress,
		writers: map[*job.Shuffle]*shuffle.Writer{}, outputs: map[*job.Output]*Output{}, values: map[any]any{},
		result: Result{Counters: map[string]int64{}, Published: Published{}},
	}
	t.Env = value.Env{
		Zone:     r.host.Zone,
		Now:      r.host.Began.UnixMilli(),
		Seed:     r.set.Seed + uint64(spec.Number),
		Task:     spec.Number,
		Files:    r.host.Directories[len(r.host.Directories)-1],
		Read:     &r.read,
		Spill:    spill.New(r.host.Options.Tmp),
		BagLimit: r.host.Budget.Working() / 4,
		Locate:   t.locate,
	}
	return t
}

func (t *Task) run() {
	r, first := t.runner, t.runner.stages[0]
	t.WorkFor("")
	t.open()
	var state any
	for i := range r.set.Joins {
		t.probe(i, &state)
	}
	state = r.program.NewState(t)
	if first.Shuffle == nil {
		first.Run(state)
	} else {
		t.reduce(state)
	}
	t.Position = nil
	for _, s := range r.stages { // each may still pass rows on to those after it
		if s != first {
			t.workForShuffle(s.Shuffle)
			t.writers[s.Shuffle].Close()
		}
		if s.Finish != nil {
			s.Finish(state)
		}
	}
	t.close()
}

func (t *Task) open() {
	r := t.runner
	for _, feed := range r.feeds {
		t.writers[feed] = r.shuffles.Of(feed).NewWriter(r.set.Order(t.Task), r.host.Budget.Working()/len(r.feeds), feed.Keys)
	}
	for _, s := range r.stores {
		writer, err := s.draft.Open(job.Attempt{Context: t.ctx, Env: &t.Env, Stage: s.stage, Task: t.Task, Memory: s.memory})
		value.Check(err)
		t.outputs[s.Output] = &Output{Statement: s.Statement, Writer: writer}
	}
}

// probe makes the task's writer of a join look its rows up in the hash table, and run the join's stage on the matches.
func (t *Task) probe(join int, state *any) {
	stage := t.runner.stages[1+join]
	table, side := t.runner.shuffles.held[stage.Shuffle].table, t.runner.set.Joins[join].ProbeSide
	mayBeOuter := !slices.Contains(stage.Shuffle.BuildSides, side)
	t.writers[stage.Shuffle].Probe(table, byte(side), mayBeOuter, func(matches *shuffle.Reader) {
		t.Poll() // one block of input may join to very many rows
		position := t.Position
		t.groups, t.Position = matches, nil // the loader is past these rows
		stage.Run(*state)
		t.Position = position
	})
}

func (t *Task) reduce(state any) {
	stage := t.runner.stages[0]
	groups := t.runner.shuffles.Of(stage.Shuffle).Read(t.spec.Keys)
	groups.Poll = func() {
		t.Poll()
		t.progress.Store(groups.Records())
	}
	if stage.Shuffle.Partitioned {
		groups.Prefix = job.PartitionBytes
	}
	t.groups = groups
	stage.Run(state)
	t.Rows, t.result.Records = groups.Groups, groups.Records()
	if t.runner.set.Folds {
		t.result.Folded = groups.Folded()
	}
	t.progress.Store(groups.Records())
}

// close ends the writers of a task that has succeeded.
func (t *Task) close() {
	var sent []Sent
	var stored []Written
	for _, feed := range t.runner.feeds {
		t.workForShuffle(feed)
		writer := t.writers[feed]
		writer.Close()
		sent = append(sent, Sent{writer.Combined, writer.Limit()})
	}
	for _, s := range t.runner.stores {
		t.Position = func() value.Place { return value.Place{Statement: s.Statement} }
		t.WorkFor(s.Statement)
		output := t.outputs[s.Output]
		output.Flush()
		receipt, err := output.Writer.Close(output.Rows)
		value.Check(err)
		stored = append(stored, Written{output.Rows, receipt})
	}
	for _, v := range t.values {
		if ender, ok := v.(interface{ EndTask() }); ok {
			ender.EndTask()
		}
	}
	t.result.Sent, t.result.Stored = sent, stored
}

// release frees what the task holds, whether or not it has succeeded.
func (t *Task) release() {
	for _, writer := range t.writers {
		writer.Abandon()
	}
	for _, output := range t.outputs {
		output.Writer.Release()
	}
	t.result.Rows, t.result.Spilled, t.result.Warnings = t.Rows, t.Spill.Size(), t.Warnings
	for _, v := range t.values {
		if closer, ok := v.(interface{ Close() }); ok {
			closer.Close()
		}
	}
	t.Spill.Close()
}
