package fileio

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"pigc/runtime/files"
	"pigc/runtime/format/codec"
	"pigc/runtime/job"
	"pigc/runtime/job/property"
)

// A draft is the part files of a Sink or a Spool, while they grow.
type draft struct {
	Storing
	systems *files.Systems
	tmp     string
	fault   func(error) error // says what could not be written

	path      string // "" for a spool
	canonical string // the path with links followed, and a slash after it
	files     files.Draft
	owned     bool // this process must commit or discard the files
	kept      bool // the output of an earlier run stays, so the files are scratch
	origin    files.Origin
	finished  *finishedDirectories
	codec     *codec.Codec
	basename  string
	lazy      bool // a part without rows is left out

	reduced bool
	parts   map[int][]*part // by stage
	partOf  map[int][]*part // each task of a stage's last Assignment
	before  map[int]int     // how many tasks had been assigned before that
	named   int             // how many parts there are
	tasks   int
	spares  sync.Pool

	lock     sync.Mutex
	receipts map[string]files.Receipt // by name
}

// A state is what another process needs to add to a draft.
type state struct {
	Path         string
	Files        files.Draft
	Named, Tasks int
	Kept         bool
}

// A receipt has the files that a task has finished: its own, or its part if it was the last to write it.
type receipt struct{ Files []files.Receipt }

func newDraft(host *job.Host) *draft {
	return &draft{
		systems: host.Systems, tmp: host.Options.Tmp, basename: "part",
		parts: map[int][]*part{}, partOf: map[int][]*part{}, before: map[int]int{}, receipts: map[string]files.Receipt{},
	}
}

// newDraft settles the names and the compression of the files.
func (s Sink) newDraft(host *job.Host, path string) (*draft, error) {
	d := newDraft(host)
	d.Storing, d.path, d.finished = s.Storing, path, finishedIn(host)
	d.Overwrite = s.overwrites(host)
	d.fault = func(err error) error { return fmt.Errorf("cannot write the output %s: %w", path, files.Cause(err)) }
	d.basename, d.lazy = host.Properties.Text(property.OutputBasename), host.Properties.Bool(property.LazyOutput)
	if strings.Contains(d.basename, "/") {
		return nil, fmt.Errorf("the property %s is %q, but a file's name cannot hold a slash", property.OutputBasename, d.basename)
	}
	asked, err := codec.Asked(host.Properties)
	if s.Extension == "" && !s.OwnFiles && !s.Plain {
		d.codec = cmp.Or(asked, codec.ForOutput(path))
	}
	return d, err
}

func (d *draft) beginScratch() (err error) {
	d.files, err = files.Scratch(d.tmp)
	d.owned = err == nil
	return err
}

func (d *draft) State() job.State { return state{d.path, d.files, d.named, d.tasks, d.kept} }

func (d *draft) Directory() string {
	if d.kept || d.path == "" { // each process has its own scratch
		return ""
	}
	return d.files.Staging
}

func (d *draft) SetOrigin(origin files.Origin) { d.origin = origin }

// Assign names a file for each partition. If a stage that is not InOrder has one, all its assignments share that.
func (d *draft) Assign(a job.Assignment) {
	d.reduced = a.Reduced
	parts := d.parts[a.Stage]
	lasting := !a.InOrder && a.Partitions == 1
	if !lasting || len(parts) == 0 || !parts[len(parts)-1].lasting {
		for i := range a.Partitions {
			firstTask, _ := slices.BinarySearch(a.PartitionOf, i)
			p := d.newPart(d.nextName(), firstTask, a.InOrder)
			p.lasting = lasting
			parts = append(parts, p)
		}
	}
	d.parts[a.Stage], d.partOf[a.Stage] = parts, nil
	d.before[a.Stage] = d.tasks
	d.tasks += len(a.PartitionOf)
	for _, partition := range a.PartitionOf {
		p := parts[len(parts)-a.Partitions+partition]
		p.tasks++
		d.partOf[a.Stage] = append(d.partOf[a.Stage], p)
	}
}

// nextName numbers parts in the order in which their stages run, since an upload needs its name from the start.
func (d *draft) nextName() string {
	side, extension := "m", d.Extension
	if d.reduced {
		side = "r"
	}
	if d.codec != nil {
		extension = d.codec.Extension
	}
	d.named++
	return fmt.Sprintf("%s-%s-%05d%s", d.basename, side, d.named-1, extension)
}

// Open creates the file now, so that a task that cannot write fails before its work.
func (d *draft) Open(a job.Attempt) (job.Writer, error) {
	w := &Writer{draft: d, part: d.partOf[a.Stage][a.Task], task: a.Task, number: d.before[a.Stage] + a.Task, allowance: a.Memory}
	w.chunkSize = min(max(a.Memory/4, smallestChunk), largestChunk)
	if err := w.part.write(nil); err != nil {
		w.Release()
		return nil, d.fault(err)
	}
	named := codec.For(d.path)
	if w.number == 0 && named != nil && codec.ForOutput(d.path) == nil && d.codec == nil {
		a.Env.Warn("OUTPUT_NOT_COMPRESSED", "%s is named like a %s file, but as in Pig its files are not compressed that way; .gz, .bz2 or .zst would compress them", d.path, named.Extension)
	}
	return w, nil
}

func (d *draft) Accept(given job.Receipt) {
	finished, _ := given.(receipt)
	d.lock.Lock()
	defer d.lock.Unlock()
	for _, file := range finished.Files {
		d.receipts[file.Name] = file
	}
}

func (d *draft) allParts() (parts []*part) {
	for _, stage := range slices.Sorted(maps.Keys(d.parts)) {
		parts = append(parts, d.parts[stage]...)
	}
	return parts
}

// finishParts finishes those that no task has.
func (d *draft) finishParts() error {
	unfinished := slices.DeleteFunc(d.allParts(), func(p *part) bool {
		_, isAccepted := d.receipts[p.name]
		return isAccepted
	})
	if err := files.InParallel(unfinished, d.finish); err != nil {
		return d.fault(err)
	}
	return nil
}

func (d *draft) finish(p *part) error {
	finished, err := p.finish()
	d.Accept(receipt{finished})
	return err
}

func (d *draft) Commit() (job.Stored, error) {
	if err := d.finishParts(); err != nil {
		return job.Stored{}, err
	}
	byName := func(a, b files.Receipt) int { return strings.Compare(a.Name, b.Name) }
	receipts, side := slices.SortedFunc(maps.Values(d.receipts), byName), d.Beside
	contents := receipts
	if d.files.Keys != "" {
		kept, err := d.systems.KeptPartitions(d.files, receipts)
		if err != nil {
			return job.Stored{}, fmt.Errorf("cannot add to the output %s: %w", d.path, err)
		}
		contents = slices.Concat(kept, receipts)
	}
	if d.origin != (files.Origin{}) {
		side = append(slices.Clip(side), d.origin.Mark(contents))
	}
	if err := d.systems.Commit(d.files, receipts, side); err != nil {
		return job.Stored{}, fmt.Errorf("cannot finish the output %s: %w", d.path, files.Cause(err))
	}
	d.owned = false
	d.finished.add(d.path)
	return job.Stored{Location: d.path, Bytes: d.size()}, nil
}

// size returns the bytes of the files that hold rows.
func (d *draft) size() (bytes int64) {
	for _, file := range d.receipts {
		bytes += file.Size
	}
	return bytes
}

func (d *draft) Abort() {
	if !d.owned {
		return
	}
	for _, p := range d.allParts() {
		p.abandon()
	}
	_ = d.systems.Discard(d.files) // a leftover is hidden, and harms no later run
	d.owned = false
}
