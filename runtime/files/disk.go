package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"pigc/runtime/system/scratch"
)

// Disk is the local disk.
var Disk System = disk{Staging{disk{}}}

type disk struct{ Staging }

func (disk) Stat(path string) (fs.FileInfo, error)  { return os.Stat(path) }
func (disk) Lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }
func (disk) Mkdir(directory string) error           { return os.Mkdir(directory, 0o777) }
func (disk) MkdirAll(directory string) error        { return os.MkdirAll(directory, 0o777) }
func (disk) Remove(file string) error               { return os.Remove(file) }
func (disk) SyncDirectory(directory string) error   { return SyncLocal(directory) }
func (disk) RemoveAll(path string) error            { return os.RemoveAll(path) }

func (disk) Hold(parent string) (string, error) { return scratch.Hidden(parent, 0o777) }
func (disk) Release(directory string) error     { return scratch.Remove(directory) }

// Begin first removes the drafts that killed runs have left, even if it then finds the output there.
func (d disk) Begin(draft *Draft) error {
	scratch.SweepUp(Dir(draft.Target))
	return d.Staging.Begin(draft)
}

// List, like Hadoop, leaves out Hadoop's checksum files.
func (disk) List(directory string) ([]fs.DirEntry, error) {
	all, err := os.ReadDir(directory)
	entries := all[:0]
	for _, entry := range all {
		name := entry.Name()
		if entry.Type()&fs.ModeSymlink != 0 {
			entries = append(entries, link{entry, filepath.Join(directory, name)})
		} else if !strings.HasPrefix(name, ".") || !strings.HasSuffix(name, ".crc") {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

// A link is an entry that tells of what it leads to.
type link struct {
	fs.DirEntry
	path string
}

func (l link) Info() (fs.FileInfo, error) { return os.Stat(l.path) }

func (disk) Open(file File) (Reader, error) {
	opened, err := os.Open(file.Path)
	if err != nil {
		return nil, err
	}
	reader := listedFile{opened, file}
	if err := reader.check(); err != nil {
		return nil, errors.Join(&fs.PathError{Op: "read", Path: file.Path, Err: Cause(err)}, opened.Close())
	}
	return reader, nil
}

func (disk) CreateNew(path string, durable bool) (NewFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return newDiskFile(file, durable)
}

func (d disk) Write(path string, fill func(io.Writer) error) error {
	if err := d.MkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

func (disk) Rename(from, to string) error {
	err := os.Rename(from, to)
	if errors.Is(err, syscall.EXDEV) {
		return errors.Join(err, errors.ErrUnsupported)
	}
	return err
}

// RemoveEmpty, unlike os.Remove, leaves alone a link to a directory.
func (disk) RemoveEmpty(directory string) error {
	if err := syscall.Rmdir(directory); err != nil {
		return &fs.PathError{Op: "remove", Path: directory, Err: err}
	}
	return nil
}

func (disk) Change(path string, mode fs.FileMode, modified time.Time) error {
	if err := os.Chmod(path, mode); err != nil || modified.IsZero() {
		return err
	}
	return os.Chtimes(path, time.Time{}, modified)
}

func (disk) Append(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// SetOwner, like chown, takes a number that is no name as an id.
func (disk) SetOwner(path, userName, groupName string) error {
	uid, gid := cmp.Or(userName, "-1"), cmp.Or(groupName, "-1")
	if found, err := user.Lookup(uid); err == nil {
		uid = found.Uid
	}
	if found, err := user.LookupGroup(gid); err == nil {
		gid = found.Gid
	}
	userID, err := strconv.Atoi(uid)
	if err != nil {
		return fmt.Errorf("there is no user %s", userName)
	}
	groupID, err := strconv.Atoi(gid)
	if err != nil {
		return fmt.Errorf("there is no group %s", groupName)
	}
	return os.Chown(path, userID, groupID)
}
