package job

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"pigc/runtime/files"
)

// A Dataset is a loader or storer of rows that a server keeps, and not files,
// such as a table. Its tasks read and write there themselves. So its Output has
// no folder and no commit, and what a failed run has written stays.
type Dataset interface {
	// Name is the same for all spellings of a location.
	Name(location string) string
	// Open checks a location before any work is done there. A loader returns the keys of each map task.
	// It adds to the properties what its tasks must know of this machine's configuration.
	Open(host *Host, properties Properties, location string) ([]KeyRange, error)
}

// A KeyRange is the keys from From up to, and without, To. An empty To is past all keys.
type KeyRange struct{ From, To []byte }

// openDataset returns the map tasks. Their sizes are unknown, so each counts as one step of progress.
func (b *batch) openDataset(l Location) (tasks []work, err error) {
	location := b.values.Text(l.Path)
	ranges, err := l.Dataset.Open(b.host, b.properties, location)
	for _, keys := range ranges {
		tasks = append(tasks, work{Splits: []Split{{File: files.File{Path: location}, End: 1, Keys: keys}}})
	}
	if tasks == nil {
		tasks = []work{{}} // so that an empty input still stores a file
	}
	return tasks, err
}

// reads reports whether an input is what an output stores.
func (b *batch) reads(in *Input, out *Output) bool {
	from, to := b.values.Text(in.Path), b.values.Text(out.Path)
	if in.Dataset == nil || out.Dataset == nil {
		return in.Dataset == nil && out.Dataset == nil && b.folders[in.Folder].Reads(from, to)
	}
	return in.Dataset.Name(from) == out.Dataset.Name(to)
}

// shownPath names an output in the statistics.
func (b *batch) shownPath(o *output) string {
	if o.Dataset != nil {
		return b.values.Text(o.Path)
	}
	return o.path
}

// Properties returns the settings of the running batch.
func (t *Task) Properties() Properties { return t.pass.properties }

// Location returns where a sink stores.
func (t *Task) Location(s *Sink) string { return t.Params().Text(s.output.Path) }

// Repeated reports whether a task of a cluster runs again only for its shuffles, so that its sink is scratch.
func (s *Sink) Repeated() bool { return s.output.Dataset != nil && s.output.pending }

// writtenTo starts the names of the counters of Written.
const writtenTo = "rows written to "

// Written counts rows that a Dataset has taken. A counter outlasts the failure of its task.
func (t *Task) Written(s *Sink, rows int64) { t.Count(writtenTo+t.Location(s), rows) }

// tellWritten adds to the failure of a run or a task what it leaves in Datasets.
func tellWritten(err error, who string, counters map[string]int64) error {
	for _, name := range slices.Sorted(maps.Keys(counters)) {
		if location, ok := strings.CutPrefix(name, writtenTo); ok && err != nil {
			err = fmt.Errorf("%w\n  %s had written %s to %s, and cannot undo that", err, who, english.Plural(int(counters[name]), "row", ""), location)
		}
	}
	return err
}
