package jvm

import (
	"encoding/gob"
	"fmt"
	"io/fs"
	"iter"
	"math/rand/v2"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/job"
	"pigc/runtime/job/exit"
	"pigc/runtime/job/param"
	"pigc/runtime/udf/worker"
	"pigc/runtime/value"
)

func init() { gob.Register(state{}) }

// A Sink is the OutputFormat of a Java storer. Its own OutputCommitter decides what a commit and an abort do.
type Sink struct {
	Class
	Path      param.Template
	Directory int // the number of cd commands before the statement
}

// Location returns the path as the script gives it.
func (s Sink) Location(host *job.Host) string { return host.Params.Text(s.Path) }

// HasPath says that a LOAD of files may read what the storer writes.
func (Sink) HasPath() {}

// WritesInPlace makes the sink [job.InPlace], since a storer may send its rows straight to a database.
func (Sink) WritesInPlace() {}

// Begin has the storer check its schema and its output. Nothing is created yet. As in Pig, a check that fails stops the script.
func (s Sink) Begin(host *job.Host, output *job.Output, _ []job.Draft) (job.Draft, error) {
	location, directory, err := host.Directories[s.Directory].ForHadoop(s.Location(host))
	if err != nil {
		return nil, err
	}
	d, err := s.check(host, output, location, directory)
	if err != nil {
		d, err = s.beginReplacement(host, output, directory, err)
	}
	if err != nil {
		return nil, exit.With(exit.Refused, err)
	}
	return d, nil
}

func (s Sink) check(host *job.Host, output *job.Output, location, directory string) (*draft, error) {
	answer, err := s.ask(host, s.step("store.check", value.BoxOf(location), value.BoxOf(directory)))
	if err != nil {
		return nil, err
	}
	checked := state{Setting: answer.Tuple()[0].Text(), Location: answer.Tuple()[1].Text(), Job: fmt.Sprint("local", rand.Uint32())}
	d := &draft{Class: s.Class, host: host, statement: output.Statement, state: checked, coordinates: true}
	if path, isTaken := s.existing(host); !isTaken {
		d.newPath = path
	}
	return d, nil
}

// Resume lets a task write. A repeat drops its rows, since those of the first attempt have been committed.
func (s Sink) Resume(host *job.Host, output *job.Output, given job.State, repeat bool) (job.Draft, error) {
	return &draft{Class: s.Class, host: host, statement: output.Statement, state: given.(state), repeat: repeat || given.(state).Kept}, nil
}

// Replaces is false without --overwrite: a storer that overwrites does so in its checks, as under Pig.
func (s Sink) Replaces(host *job.Host, source job.Source) bool {
	return host.Options.Overwrite && source.Reads(host, s)
}

// A state is what every step of a storer starts from.
type state struct {
	Setting, Location, Job string
	Partitions             int  // that have been assigned
	Kept                   bool // the output of an earlier run stays, so all rows are dropped
}

type draft struct {
	Class
	state
	host      *job.Host
	statement string

	coordinates bool // this process sets the job up, and commits or aborts it
	repeat      bool
	isOpen      bool // it has been set up, and neither committed nor aborted

	newPath     string       // of the directory that it makes, if its location is a path
	replacement *files.Draft // in which it writes, if that path is taken
	origin      files.Origin

	reduced     bool
	partitionOf map[int][]int // by stage, the number of each task's partition
	unwritten   []int         // the partitions that have no task
}

func (d *draft) State() job.State { return d.state }

// Directory returns the location if it is a local directory that the committer has made.
func (d *draft) Directory() string {
	path, isLocal := strings.CutPrefix(d.Location, "file:")
	if !isLocal || !d.host.Systems.Exists(path) {
		return ""
	}
	return path
}

func (d *draft) jobStep(name string, more ...value.Any) worker.Question {
	return d.step(name, append(value.Tuple{value.BoxOf(d.Setting), value.BoxOf(d.Job)}, more...)...)
}

// Assign sets the job up only now. An abort has the storer remove its output, which is not for a job that never ran.
func (d *draft) Assign(a job.Assignment) {
	if d.partitionOf == nil && d.coordinates {
		d.isOpen = true
		if _, err := d.ask(d.host, d.jobStep("store.setup")); err != nil {
			value.Check(job.At(err, d.statement))
		}
	}
	if d.partitionOf == nil {
		d.partitionOf = map[int][]int{}
	}
	written := map[int]bool{}
	d.partitionOf[a.Stage] = nil
	for _, partition := range a.PartitionOf {
		d.partitionOf[a.Stage], written[partition] = append(d.partitionOf[a.Stage], d.Partitions+partition), true
	}
	for partition := range a.Partitions {
		if !written[partition] {
			d.unwritten = append(d.unwritten, d.Partitions+partition)
		}
	}
	d.Partitions, d.reduced = d.Partitions+a.Partitions, a.Reduced
}

func (d *draft) Open(a job.Attempt) (job.Writer, error) {
	return attempt{d, d.partitionOf[a.Stage][a.Task]}, nil
}

// opening starts an attempt. On a cluster each has a number of its own, so that two at one partition do not meet.
func (d *draft) opening(partition int) worker.Question {
	number := int32(0)
	if d.host.Remote {
		number = rand.Int32()
	}
	return d.jobStep("store.open", value.BoxOf(d.reduced), value.BoxOf(int32(partition)), value.BoxOf(number))
}

func (d *draft) Accept(job.Receipt) {}

func (d *draft) Commit() (job.Stored, error) {
	var steps []worker.Question
	for _, partition := range d.unwritten { // Pig has a task, and so a file, for each
		end := worker.Question{Function: "pigc.end", Args: value.Tuple{value.BoxOf(d.entry("store.put"))}}
		steps = append(steps, d.opening(partition), d.step("store.close"), end)
	}
	if _, err := d.ask(d.host, append(steps, d.jobStep("store.commit"))...); err != nil {
		return job.Stored{}, err
	}
	d.isOpen = false
	bytes, err := d.sync()
	if err == nil {
		err = d.publish()
	}
	return job.Stored{Location: d.Location, Bytes: bytes}, err
}

// sync makes an output on the local disk survive a power cut, which Hadoop does not, and returns its size.
func (d *draft) sync() (bytes int64, err error) {
	directory, isLocal := strings.CutPrefix(d.Location, "file:")
	if !isLocal {
		return 0, nil
	}
	var paths []string
	_ = files.Walk(directory, func(path string, info fs.FileInfo) error { // the location may be no path at all
		paths = append(paths, path)
		if !info.IsDir() && !strings.HasPrefix(info.Name(), ".") {
			bytes += info.Size()
		}
		return nil
	})
	if paths == nil {
		return 0, nil
	}
	return bytes, d.host.Systems.Sync(append(paths, files.Dir(directory))...)
}

func (d *draft) Abort() {
	defer d.dropReplacement()
	if !d.isOpen {
		return
	}
	d.isOpen = false
	if err := worker.AskAfterFailure(d.host, d.Program, d.questions(d.host, d.jobStep("store.abort"))...); err != nil {
		_, _ = fmt.Fprintf(d.host.Stderr, "warning: %s could not clean up %s: %v\n", d.Name, d.Location, err)
	}
}

// An attempt has nothing to close. Its worker commits it when the task ends, and aborts it if the task fails.
type attempt struct {
	*draft
	partition int
}

func (attempt) Close(int64) (job.Receipt, error) { return nil, nil }
func (attempt) Release()                         {}

// A Storer gives the rows of a task to a Sink's class.
type Storer struct{ Class }

// Store sends the rows in batches.
func (s Storer) Store(out *format.Output, rows iter.Seq[value.Tuple]) error {
	a := out.Attempt.(attempt)
	if a.repeat {
		for range rows {
		}
		return nil
	}
	caller, opening := s.caller(out.Task, "store.put", a.statement), a.opening(a.partition)
	if err := caller.Control(opening.Function, opening.Args...); err != nil {
		return s.failure(err)
	}
	send := func() {
		for caller.Next() {
		}
	}
	for row := range rows {
		caller.Add(row...)
		if caller.Full() {
			send()
		}
	}
	if out.Abandoned {
		return nil
	}
	send()
	if err := caller.Control(s.entry("store.close")); err != nil {
		return s.failure(err)
	}
	return nil
}
