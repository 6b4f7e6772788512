package fileio

import (
	"errors"
	"fmt"
	"io/fs"

	"pigc/runtime/files"
	"pigc/runtime/job"
)

// finishedDirectories are the outputs that this run has stored or kept so far.
type finishedDirectories struct{ paths []string }

func finishedIn(host *job.Host) *finishedDirectories {
	finished, _ := job.Shared(host, finishedKey{}, func() (*finishedDirectories, error) { return new(finishedDirectories), nil })
	return finished
}

type finishedKey struct{}

func (f *finishedDirectories) add(path string) { f.paths = append(f.paths, path) }

// NoteFinished tells [CheckFlagOverwrite] of an output that another kind of sink has stored.
func NoteFinished(host *job.Host, path string) { finishedIn(host).add(path) }

// CheckFlagOverwrite refuses what --overwrite must not replace: the inputs that any overwrite spares, and a result of this very run.
// Without the flag such a script would fail, so it has a wrong path.
func CheckFlagOverwrite(host *job.Host, output *job.Output, path string) error {
	for _, earlier := range finishedIn(host).paths {
		if files.Within(earlier, path) && host.Systems.Exists(earlier) {
			return fmt.Errorf("will not overwrite %s, since this run has stored %s; put rmf above the STORE if that is meant", path, earlier)
		}
	}
	return checkOverwrite(host, output, path)
}

// KeepDirectory reports whether a directory is a whole output with the origin. If it is there and is not, the error says why.
func KeepDirectory(host *job.Host, path string, origin files.Origin) (kept bool, err error) {
	err = host.Systems.CheckOrigin(path, origin)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err == nil {
		NoteFinished(host, path)
	}
	return err == nil, err
}

// Stamp makes the listing [job.Stamped].
func (l *listing) Stamp() string { return files.Stamp(l.files) }

// Without makes the listing [job.Narrowable].
func (l *listing) Without(host *job.Host, removed job.Sink) (job.Listing, error) {
	sink := removed.(Sink) // no other is left an rmf
	path, err := host.Directories[sink.Directory].Path(sink.Location(host))
	if err != nil {
		return nil, err
	}
	narrowed := *l
	narrowed.files = files.Without(l.files, path)
	if len(narrowed.files) == 0 && len(l.files) > 0 {
		return nil, fmt.Errorf("the input is in %s, which an rmf removes before it is read; nothing was removed", path)
	}
	return &narrowed, nil
}
