package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// A Tree is a system with true directories, which it renames in one step.
type Tree interface {
	Lstat(path string) (fs.FileInfo, error)
	List(directory string) ([]fs.DirEntry, error)
	// Mkdir and CreateNew make no directory above the path. The error is an [fs.ErrExist] if it is taken.
	Mkdir(directory string) error
	CreateNew(path string, durable bool) (NewFile, error)
	MkdirAll(directory string) error
	Rename(from, to string) error
	RemoveAll(path string) error
	// SyncDirectory waits until the names in a directory would survive a power cut.
	SyncDirectory(directory string) error
}

// A NewFile is a file of a Tree that is being written.
type NewFile interface {
	io.WriteCloser
	// Sync waits until the content would survive a power cut. It is only for a file that was created as durable.
	Sync() error
}

// Staging is the [Drafter] of a Tree. Files grow in a hidden directory, which takes the name of the
// output when they are complete. The first attempt at a file has its true name, so it needs no rename of its own.
type Staging struct{ Tree Tree }

// The hidden directory is sealed, by another name, before it is committed: an attempt that still runs can then add nothing.
const (
	stagingPrefix = ".pigc-"
	sealedSuffix  = "-sealed"
)

// Begin makes the hidden directory. The directories above the output are made only when it is complete.
func (s Staging) Begin(draft *Draft) error {
	if _, err := s.Tree.Lstat(draft.Target); err == nil && !draft.Overwrite && draft.Keys == "" {
		return fs.ErrExist
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot store there: %w", err)
	}
	parent := Dir(draft.Target)
	_, err := s.Tree.Lstat(parent)
	for ; errors.Is(err, fs.ErrNotExist) && parent != Dir(parent); _, err = s.Tree.Lstat(parent) {
		parent = Dir(parent)
	}
	if err == nil {
		err = s.makeStaging(draft, parent)
	}
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", parent, Cause(err))
	}
	return nil
}

func (s Staging) makeStaging(draft *Draft, parent string) (err error) {
	keeper, ok := s.Tree.(Keeper)
	if !ok {
		draft.Staging = Join(parent, stagingPrefix+draft.ID)
		return s.Tree.Mkdir(draft.Staging)
	}
	draft.Held, err = keeper.Hold(parent)
	if err != nil {
		return err
	}
	draft.Staging = Join(draft.Held, "draft")
	if err = s.Tree.Mkdir(draft.Staging); err != nil {
		_ = keeper.Release(draft.Held) // the first error is the cause
	}
	return err
}

// Create starts a file in the hidden directory.
func (s Staging) Create(draft Draft, name string) (Attempt, error) {
	receipt := Receipt{Name: name}
	file, err := s.Tree.CreateNew(Join(draft.Staging, name), draft.Durable)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(name, "/") {
		if err = s.makeDirectory(draft, path.Dir(name)); err == nil {
			file, err = s.Tree.CreateNew(Join(draft.Staging, name), draft.Durable)
		}
	}
	if errors.Is(err, fs.ErrExist) {
		receipt.Temp = stagingPrefix + rand.Text()
		file, err = s.Tree.CreateNew(Join(draft.Staging, receipt.Temp), draft.Durable)
	}
	if err != nil {
		return nil, err
	}
	return &stagedFile{file, draft.Durable, receipt}, nil
}

// makeDirectory never makes the hidden directory itself, which would bring a finished draft back.
func (s Staging) makeDirectory(draft Draft, below string) error {
	directory := draft.Staging
	for name := range strings.SplitSeq(below, "/") {
		directory = Join(directory, name)
		if err := s.Tree.Mkdir(directory); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

type stagedFile struct {
	file    NewFile
	durable bool
	receipt Receipt
}

func (f *stagedFile) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	f.receipt.Size += int64(n)
	return n, err
}

// Finish syncs in the process that wrote, since no other machine can do that for it.
func (f *stagedFile) Finish() (_ Receipt, err error) {
	if f.durable {
		err = f.file.Sync()
	}
	return f.receipt, cmp.Or(err, f.file.Close())
}

func (f *stagedFile) Abandon() { _ = f.file.Close() }

// Staged returns a finished file of a draft that has a Staging directory, where it is until the commit.
func (d Draft) Staged(r Receipt) File {
	return File{Path: Join(d.Staging, cmp.Or(r.Temp, r.Name)), Size: r.Size}
}

// Commit renames the hidden directory.
func (s Staging) Commit(draft Draft, receipts []Receipt, side []SideFile) error {
	sealed := draft
	sealed.Staging += sealedSuffix
	if err := s.Tree.Rename(draft.Staging, sealed.Staging); err != nil {
		return err
	}
	if err := s.keepOnly(sealed, receipts); err != nil {
		return err
	}
	for _, file := range side {
		if err := s.writeSide(sealed, file); err != nil {
			return err
		}
	}
	if err := s.syncDirectories(sealed, directoriesOf(sealed, receipts)); err != nil {
		return err
	}
	if err := s.Tree.MkdirAll(Dir(draft.Target)); err != nil {
		return err
	}
	var err error
	if draft.Keys == "" {
		err = s.publish(draft, sealed.Staging)
	} else {
		err = s.publishPartitions(draft, sealed.Staging, receipts, side)
	}
	if err != nil {
		return err
	}
	if draft.Held != "" {
		_ = s.Discard(draft) // the output is whole, and a later run sweeps what is left
	}
	return nil
}

func (s Staging) writeSide(draft Draft, side SideFile) error {
	created, err := s.Tree.CreateNew(Join(draft.Staging, side.Name), draft.Durable)
	if err != nil {
		return err
	}
	file := &stagedFile{file: created, durable: draft.Durable}
	if _, err := io.WriteString(file, side.Content); err != nil {
		file.Abandon()
		return err
	}
	_, err = file.Finish()
	return err
}

// directoriesOf returns the hidden directory, and those in it that lead to the files of the receipts.
func directoriesOf(draft Draft, receipts []Receipt) []string {
	directories := map[string]bool{draft.Staging: true}
	for _, receipt := range receipts {
		for name := path.Dir(receipt.Name); name != "."; name = path.Dir(name) {
			directories[Join(draft.Staging, name)] = true
		}
	}
	return slices.Collect(maps.Keys(directories))
}

func (s Staging) syncDirectories(draft Draft, directories []string) error {
	if !draft.Durable {
		return nil
	}
	return InParallel(directories, s.Tree.SyncDirectory)
}

// keepOnly gives the files of the receipts their names, and removes all others.
func (s Staging) keepOnly(draft Draft, receipts []Receipt) error {
	var retried []Receipt
	wanted := map[string]bool{}
	for _, receipt := range receipts {
		if receipt.Temp != "" {
			retried = append(retried, receipt)
		}
		for name := receipt.Name; name != "."; name = path.Dir(name) {
			wanted[name] = true
		}
	}
	err := InParallel(retried, func(r Receipt) error { return s.Tree.Rename(draft.Staged(r).Path, Join(draft.Staging, r.Name)) })
	if err != nil {
		return err
	}
	strays, err := s.strays(draft, ".", wanted)
	if err != nil {
		return err
	}
	for name := range wanted { // it is lost, or the disk spells it otherwise, as one that ignores case may
		info, err := s.Tree.Lstat(Join(draft.Staging, name))
		if err != nil {
			return fmt.Errorf("its file %s: %w", name, Cause(err))
		}
		strays = slices.DeleteFunc(strays, func(stray Entry) bool { return os.SameFile(stray.Info, info) })
	}
	return InParallel(strays, func(stray Entry) error { return s.Tree.RemoveAll(stray.Path) })
}

// strays returns what is not wanted under a directory of the draft, and takes all that it finds off that list.
func (s Staging) strays(draft Draft, directory string, wanted map[string]bool) (strays []Entry, err error) {
	entries, err := s.Tree.List(Join(draft.Staging, directory))
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name, more := path.Join(directory, entry.Name()), []Entry(nil)
		if !wanted[name] {
			more = []Entry{{Path: Join(draft.Staging, name)}}
			more[0].Info, err = entry.Info()
		} else if entry.IsDir() {
			more, err = s.strays(draft, name, wanted)
		}
		if err != nil {
			return nil, err
		}
		strays = append(strays, more...)
		delete(wanted, name)
	}
	return strays, nil
}

// Discard removes the hidden directory.
func (s Staging) Discard(draft Draft) error {
	if keeper, ok := s.Tree.(Keeper); ok {
		return keeper.Release(draft.Held)
	}
	return errors.Join(s.Tree.RemoveAll(draft.Staging), s.Tree.RemoveAll(draft.Staging+sealedSuffix))
}
