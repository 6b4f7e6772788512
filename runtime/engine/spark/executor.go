package spark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"pigc/runtime/engine"
	"pigc/runtime/engine/spark/bridge"
	"pigc/runtime/files"
	"pigc/runtime/job"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// TaskFlag is the flag with which an executor starts the job's binary. Serve takes its value.
const TaskFlag = bridge.TaskFlag

// An executor is the process of one task.
type executor struct {
	link    *bridge.Task
	program *task.Program
	repeat  bool // the task has had its effects, and runs again only to make lost blocks anew

	*orders
	work
	host     *job.Host
	batch    job.Batch
	stages   job.Batch
	channels channels
	listed   []*job.Shuffle // in the order of their channels
	shuffles *task.Shuffles
	upstream job.Spool // the task's part of what its input is made from
}

// Serve runs the task that Spark has started this process for.
func Serve(ctx context.Context, program *task.Program, flag string) error {
	link := os.Stdout
	os.Stdout = os.Stderr // for what the user's functions print
	return bridge.Serve(ctx, os.Stdin, link, func(ctx context.Context, link *bridge.Task) error {
		e := &executor{link: link, program: program, repeat: flag == bridge.Again}
		err := task.Catch(func() {
			value.Check(link.Receive(func(block bridge.Block) error { return e.receive(ctx, block) }))
			e.perform()
		})
		if e.host != nil {
			e.host.Close()
		}
		return explainMissing(err)
	})
}

func (e *executor) receive(ctx context.Context, block bridge.Block) error {
	switch index := block.Channel - firstDataChannel; {
	case block.Channel == ordersChannel:
		e.orders = fromBlock[orders](block)
		return e.begin(ctx)
	case block.Channel == workChannel:
		e.work = *fromBlock[work](block)
		return e.buildTables() // before the input takes their memory
	case index < len(e.listed):
		e.shuffles.Of(e.listed[index]).Import(block.Data)
		return nil
	}
	return e.spool(block.Data)
}

// begin makes the process ready for its orders.
func (e *executor) begin(ctx context.Context) error {
	if e.Fingerprint != e.program.Fingerprint {
		return errors.New("the file of --executor-binary is another job; build it from this script, with the same parameters and the same pigc")
	}
	for _, variable := range e.Environment {
		name, text, _ := strings.Cut(variable, "=")
		value.Check(os.Setenv(name, text))
	}
	tmp, err := filepath.Abs(cmp.Or(e.Options.Tmp, bridge.LocalDirectory(), os.TempDir()))
	if err := errors.Join(err, os.MkdirAll(tmp, 0o777)); err != nil {
		return fmt.Errorf("--tmp: %w", err)
	}
	e.Options.Tmp, e.Options.Classpath = tmp, bridge.Classpath()
	_ = os.Chdir(e.Here) // without a shared disk there is no such directory, and a job that needs none still works

	e.host = job.NewHost(ctx, &e.program.Script, e.Options, os.Stderr)
	e.host.Params, e.host.Began, e.host.Remote, e.host.Directories = e.Params, e.Began, true, nil
	e.host.Properties.Merge(e.Properties)
	for _, directory := range e.Directories {
		e.host.Directories = append(e.host.Directories, files.Resolver{Dir: directory, Mappings: e.Options.Mappings, Systems: e.host.Systems})
	}
	e.batch = e.program.Batches()[e.Batch]
	e.stages, e.channels, e.listed = e.Set.Stages(e.batch), channelsOf(e.batch), e.batch.Shuffles()
	e.shuffles = task.NewShuffles(e.host, e.batch)
	e.host.AtEnd(e.shuffles.Close)
	return e.host.ApplyProperties()
}

func (e *executor) buildTables() error {
	for _, s := range e.stages[1:] {
		if e.Chore == runTask && !e.shuffles.BuildTable(s.Shuffle) {
			return errors.New("a task has no room for the table of a join; raise --memory")
		}
	}
	return nil
}

// spool keeps bytes that the input is to be made from.
func (e *executor) spool(data []byte) error {
	if e.upstream == nil {
		from := e.stages[0].Input.From
		draft, err := from.Sink.Begin(e.host, from, nil)
		if err != nil {
			return err
		}
		e.host.AtEnd(draft.Abort)
		draft.Assign(job.Assignment{Partitions: 1, PartitionOf: []int{0}, InOrder: true})
		e.upstream = draft.(job.Spool)
	}
	return e.upstream.Append(0, 0, data)
}

func (e *executor) send(block bridge.Block) { value.Check(e.link.Send(block)) }

func (e *executor) perform() {
	if e.Chore == runTask {
		e.runTask()
		return
	}
	read := e.stages[0].Shuffle
	records := e.shuffles.Of(read)
	records.Seal()
	switch {
	case e.Chore == countRange:
		e.send(asBlock(reportChannel, report{Count: records.ReadAll().Count()}))
	case !e.Unwanted:
		records.ExportRanges(e.Ranges, func(index int, piece []byte) {
			e.send(bridge.Block{Channel: e.channels.shuffles[read], Partition: index, Data: piece})
		})
	}
}

func (e *executor) runTask() {
	value.Check(e.checkSharedDisk())
	drafts := e.resumeDrafts()
	if e.upstream != nil {
		e.listUpstream()
	}
	e.Spec.Keys = e.Spec.Keys.Received()
	runner := task.NewRunner(e.host, e.program, e.batch, &e.Set, e.shuffles, drafts)
	result, err := runner.Run(e.host.Context, e.Spec, new(atomic.Int64))
	value.Check(result.Published.Explain(err, "the task that failed"))

	e.sendReport(result)
	for _, feed := range e.stages.Feeds() {
		e.shuffles.Of(feed).Export(func(piece []byte) { e.send(bridge.Block{Channel: e.channels.shuffles[feed], Data: piece}) })
	}
	for i, output := range e.stages.Outputs() {
		if spool, ok := drafts[output].(job.Spool); ok {
			spool.Accept(result.Stored[i].Receipt)
			_, err := spool.WriteTo(blockWriter{e.link, e.channels.outputs[output], e.Spec.Number})
			value.Check(err)
		}
	}
}

func (e *executor) resumeDrafts() map[*job.Output]job.Draft {
	drafts := map[*job.Output]job.Draft{}
	for _, store := range e.Set.Stores {
		output := e.batch[store.Stage].Outputs[store.Output]
		if drafts[output] == nil {
			draft, err := output.Sink.Resume(e.host, output, store.State, e.repeat)
			value.Check(err)
			e.host.AtEnd(draft.Abort)
			drafts[output] = draft
		}
		drafts[output].Assign(store.Assignment)
	}
	return drafts
}

// listUpstream gives the task all that the source makes of its part of a spool.
func (e *executor) listUpstream() {
	input := e.stages[0].Input
	_, err := e.upstream.Commit()
	value.Check(err)
	listing, err := input.Source.List(e.host, job.Upstream{Draft: e.upstream, FirstTask: e.Spec.Number})
	if err != nil {
		value.Check(job.At(err, input.Statement))
	}
	e.Spec.Splits = slices.Concat(listing.Split(job.Sizing{Workers: 1, Smallest: 1 << 60, Largest: 1 << 60, MostTasks: 1})...)
}

func (e *executor) sendReport(result task.Result) {
	for i, warning := range result.Warnings {
		result.Warnings[i].Place.Row = warning.Place.Line()
	}
	done := report{Result: result}
	phase := rand.New(rand.NewPCG(0, uint64(e.Spec.Number))).Float64()
	for _, feed := range e.stages.Feeds() {
		records := e.shuffles.Of(feed)
		done.Shuffled = append(done.Shuffled, shuffled{engine.VolumeOf(records), records.Sample(e.Marks, phase)})
	}
	e.send(asBlock(reportChannel, done))
}

// A blockWriter sends the bytes of a spool.
type blockWriter struct {
	link          *bridge.Task
	channel, task int
}

func (w blockWriter) Write(data []byte) (int, error) {
	return len(data), w.link.Send(bridge.Block{Channel: w.channel, Partition: w.task, Data: data})
}
