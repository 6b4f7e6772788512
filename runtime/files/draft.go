package files

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"pigc/runtime/job/property"
	"pigc/runtime/system/scratch"
)

// A Draft is an output directory that is not finished. It is plain data: any process that
// holds it can create its files, and the one that began it commits or discards it.
type Draft struct {
	ID        string // random
	Target    string // the directory that it will be, in canonical form
	Overwrite bool
	Keys      string // if it is partitioned, the names of its keys, with commas. Overwrite is then about each partition
	Durable   bool   // its files and directories are synced before it appears
	Staging   string // where its files grow, on a system that can rename
	Held      string // the directory around that, on a [Keeper]
}

// A Receipt is the proof that one attempt wrote a whole file of a Draft. It is plain data.
type Receipt struct {
	Name  string // below the Target, with slashes
	Size  int64
	Temp  string   `json:",omitempty"` // its name in the Staging directory if that is another, or the id of its upload
	Parts []string `json:",omitempty"` // the tags of an upload's parts
}

// An Attempt writes one file of a Draft, from its start. One call of Finish or Abandon ends it.
type Attempt interface {
	io.Writer
	Finish() (Receipt, error)
	Abandon()
}

// A SideFile is a small file whose content is known to the process that commits.
type SideFile struct{ Name, Content string }

// A Drafter is the part of a System that makes outputs appear whole or not at all.
type Drafter interface {
	// Begin completes a new draft. Its error is an [fs.ErrExist] if the Target is there, must not be overwritten, and has no Keys.
	Begin(draft *Draft) error
	// Create starts a file. Attempts at one name do not disturb each other.
	Create(draft Draft, name string) (Attempt, error)
	// Commit publishes the files of the receipts, and then the side files in their order. It leaves nothing
	// of other attempts. What the draft overwrites stays until the new files are complete.
	Commit(draft Draft, receipts []Receipt, side []SideFile) error
	// Discard removes all that any attempt wrote, even when the run has been cancelled.
	Discard(draft Draft) error
}

// Success is the file that marks a complete output. It is the last side file.
const Success = "_SUCCESS"

// Begin starts a draft of the directory at a resolved path.
func (s *Systems) Begin(path string, overwrite bool) (Draft, error) {
	return s.begin(Draft{Target: Canonical(path), Overwrite: overwrite})
}

// BeginAnew starts a draft whose commit does what a removal of the path and a new output would. So it replaces a link, and not what that leads to.
func (s *Systems) BeginAnew(path string) (Draft, error) {
	return s.begin(Draft{Target: ownPlace(path), Overwrite: true})
}

// ownPlace is [Canonical], but does not follow a link at the end of the path.
func ownPlace(path string) string {
	path = absolute(path)
	return Join(Canonical(Dir(path)), filepath.Base(path))
}

func (s *Systems) begin(draft Draft) (Draft, error) {
	draft.ID, draft.Durable = rand.Text(), s.Properties().Bool(property.SyncOutput)
	system, err := s.Of(draft.Target)
	if err != nil {
		return Draft{}, err
	}
	if err := system.Begin(&draft); err != nil {
		return Draft{}, err
	}
	return draft, nil
}

// Scratch starts a private draft in a local directory, or in the system's if that is "".
// It is never synced or committed: its files are read where they grew.
func Scratch(parent string) (Draft, error) {
	directory, err := scratch.Hidden(parent, 0o700)
	if err != nil {
		return Draft{}, fmt.Errorf("cannot write in %s: %w", cmp.Or(parent, os.TempDir()), Cause(err))
	}
	return Draft{ID: rand.Text(), Target: directory, Staging: directory, Held: directory}, nil
}

// Create starts an attempt at a file of a draft. The name may have directories.
func (s *Systems) Create(draft Draft, name string) (Attempt, error) {
	system, err := s.Of(draft.Target)
	if err != nil {
		return nil, err
	}
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%q cannot name a file of an output", name)
	}
	return system.Create(draft, name)
}

// Commit publishes exactly the files of the receipts, then the side files, and [Success] last.
// If it fails, the draft is still to be discarded.
func (s *Systems) Commit(draft Draft, receipts []Receipt, side []SideFile) error {
	system, err := s.Of(draft.Target)
	if err != nil {
		return err
	}
	if s.Properties().Bool(property.MarkSuccess) {
		side = append(slices.Clip(side), SideFile{Name: Success})
	}
	return system.Commit(draft, receipts, side)
}

// Discard removes all that was written for a draft, by lost attempts too.
func (s *Systems) Discard(draft Draft) error {
	system, err := s.Of(draft.Target)
	if err != nil {
		return err
	}
	return system.Discard(draft)
}

// InParallel does something for each item, with as many at once as hide the delay of a server. It stops at an error.
func InParallel[T any](items []T, do func(T) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(16)
	for i := 0; i < len(items) && failed.Err() == nil; i++ {
		group.Go(func() error { return do(items[i]) })
	}
	return group.Wait()
}

// Cause strips an error of the path that it names, for a message that should not show a temporary one.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	if inner, ok := errors.AsType[*os.LinkError](err); ok {
		return inner.Err
	}
	return err
}
