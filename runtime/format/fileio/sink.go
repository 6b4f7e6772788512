package fileio

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/job"
	"pigc/runtime/job/exit"
	"pigc/runtime/job/param"
)

// A Sink is the directory of a STORE.
type Sink struct {
	Path      param.Template
	Directory int // the number of cd commands before the statement
	// Removed says that an rmf above the STORE names the path. The commit then replaces all that is there, whatever the storer would keep.
	Removed bool
	Storing
}

// Storing is what a storer asks of its Sink.
type Storing struct {
	Overwrite bool
	Extension string           // of its files. A format that has one compresses them itself
	Plain     bool             // its files are never compressed
	OwnFiles  bool             // it names its files, in the Writer's Append, and writes no parts
	Keys      []string         // of the partitions that those files are in. The output may exist, and keeps its other partitions
	Empty     string           // a file without rows, for a part that no task writes
	Beside    []files.SideFile // the data
}

// A Placed is a sink that may write files.
type Placed interface {
	job.Sink
	// HasPath marks a sink whose Location is a path.
	HasPath()
}

// HasPath makes the sink [Placed].
func (Sink) HasPath() {}

// Location returns the path as the script gives it.
func (s Sink) Location(host *job.Host) string { return host.Params.Text(s.Path) }

// Begin refuses a directory that exists, unless it may be overwritten, and one that overlaps another output.
func (s Sink) Begin(host *job.Host, output *job.Output, earlier []job.Draft) (job.Draft, error) {
	if err := host.Params.Marked(s.Path).CheckRemoval(); s.overwrites(host) && err != nil {
		return nil, exit.With(exit.Refused, fmt.Errorf("will not overwrite: %w", err))
	}
	path, err := host.Directories[s.Directory].Path(host.Params.Text(s.Path))
	if err != nil {
		return nil, exit.With(exit.Refused, err)
	}
	d, err := s.newDraft(host, path)
	if err != nil {
		return nil, err
	}
	if files.IsPipe(path) { // which nothing overwrites or removes
		return d.beginPiped(host, output)
	}
	if err := d.checkPath(earlier); err != nil {
		return nil, exit.With(exit.Refused, err)
	}
	switch {
	case s.Removed:
		d.files, err = host.Systems.BeginAnew(path)
	case s.Keys != nil:
		d.files, err = host.Systems.BeginPartitions(path, s.Keys, d.Overwrite)
	default:
		d.files, err = host.Systems.Begin(path, d.Overwrite)
	}
	if errors.Is(err, files.ErrPartitioned) {
		return nil, exit.With(exit.Refused, err)
	}
	if errors.Is(err, fs.ErrExist) {
		return nil, exit.With(exit.Refused, fmt.Errorf("the output %s %w", path, job.ErrExists))
	}
	if err != nil {
		return nil, err
	}
	d.owned = true
	switch {
	case s.Removed: // the script has said that all of it may go
	case s.Overwrite:
		err = checkOverwrite(host, output, path)
	case d.Overwrite:
		err = CheckFlagOverwrite(host, output, path)
	}
	if err != nil {
		d.Abort()
		return nil, exit.With(exit.Refused, err)
	}
	return d, nil
}

// overwrites reports whether the storer, an rmf or the job's flag lets the commit replace what is at the path.
func (s Sink) overwrites(host *job.Host) bool {
	return s.Overwrite || s.Removed || host.Options.Overwrite
}

// Keep makes the sink [job.Resumable].
func (s Sink) Keep(host *job.Host, output *job.Output, origin files.Origin) (job.Draft, error) {
	path, err := host.Directories[s.Directory].Path(s.Location(host))
	if err != nil {
		return nil, err
	}
	if kept, err := KeepDirectory(host, path, origin); !kept {
		if s.Keys != nil { // it may have other runs' partitions, and the commit refuses only those that are written again
			err = nil
		}
		return nil, err
	}
	return s.Resume(host, output, state{Path: path, Kept: true}, true)
}

func (d *draft) checkPath(earlier []job.Draft) error {
	d.canonical = strings.TrimSuffix(files.Canonical(d.path), "/") + "/"
	for _, other := range earlier {
		directory, isDirectory := other.(*draft)
		if isDirectory && (strings.HasPrefix(d.canonical, directory.canonical) || strings.HasPrefix(directory.canonical, d.canonical)) {
			return fmt.Errorf("the output %s overlaps %s, which the script also stores; put exec between the two STOREs if that is meant", d.path, directory.path)
		}
	}
	if d.Overwrite && files.Within(".", d.path) {
		return fmt.Errorf("will not overwrite %s, since it contains the job's working directory", d.path)
	}
	if root, below := files.SplitRoot(d.path); root != "" && below == "/" {
		return fmt.Errorf("will not store in %s, which is the root of its file system; name a directory", d.path)
	}
	return nil
}

// Resume lets a task add files to the draft. Those of a repeat go to scratch.
func (s Sink) Resume(host *job.Host, _ *job.Output, given job.State, repeat bool) (job.Draft, error) {
	from := given.(state)
	d, err := s.newDraft(host, from.Path)
	if err != nil {
		return nil, err
	}
	d.files, d.named, d.tasks, d.kept = from.Files, from.Named, from.Tasks, from.Kept
	if repeat || from.Kept {
		err = d.beginScratch()
	}
	return d, err
}

// Replaces reports whether the sink overwrites files that a source may read.
func (s Sink) Replaces(host *job.Host, source job.Source) bool {
	return s.overwrites(host) && source.Reads(host, s)
}
