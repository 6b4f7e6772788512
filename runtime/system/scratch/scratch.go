// Package scratch makes the temporary directories of pigc and its jobs, and removes those of processes that were killed.
//
// Beside each directory NAME is an empty file NAME.lock, which its maker keeps locked. The system frees the lock
// however the process ends. The file is made before the directory and removed after it, so there is no moment at which
// a kill leaves something that cannot be found. A process that first makes a directory somewhere does a [Sweep] there.
package scratch

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

const (
	prefix     = "pigc-"
	lockSuffix = ".lock"
)

// machine is in each name, after the prefix.
var machine = sync.OnceValue(func() string {
	name, _ := os.Hostname()
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name)))
})

// held has the open lock of each directory of this process, by its path.
var held sync.Map

// Directory makes a private directory in parent, or in the system's directory for such things if that is "".
// It returns an absolute path, which is for [Remove].
func Directory(parent string) (string, error) { return makeDirectory(parent, prefix, 0o700) }

// Hidden is Directory for a place where a LOAD may look, and must skip it.
func Hidden(parent string, mode fs.FileMode) (string, error) {
	return makeDirectory(parent, "."+prefix, mode)
}

// File opens a private file that has no name.
func File(parent string) (*os.File, error) {
	// Until it is removed it looks like a free lock, so that a sweep takes it.
	file, err := create(cmp.Or(parent, os.TempDir()), prefix)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Remove removes a directory and all in it. If it cannot, it leaves the rest to a later sweep.
func Remove(directory string) error {
	err := os.RemoveAll(directory)
	if lock, ok := held.LoadAndDelete(directory); ok {
		_ = lock.(*os.File).Close() // it is empty
		if err == nil {
			_ = os.Remove(directory + lockSuffix) // a sweep may have, or will
		}
	}
	return err
}

func makeDirectory(parent, start string, mode fs.FileMode) (string, error) {
	parent, err := filepath.Abs(cmp.Or(parent, os.TempDir()))
	if err != nil {
		return "", err
	}
	directory, err := claim(parent, start)
	if err == nil {
		if err = os.Mkdir(directory, mode); err != nil {
			_ = Remove(directory)
		}
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return "", &fs.PathError{Op: "create a directory in", Path: parent, Err: cause.Err}
	}
	return directory, err
}

// claim returns the path for a directory, whose lock this process holds.
func claim(parent, start string) (string, error) {
	for {
		file, err := create(parent, start)
		if err != nil {
			return "", err
		}
		directory := strings.TrimSuffix(file.Name(), lockSuffix)
		locked, err := tryLock(file)
		if err != nil { // the disk has no locks, so nothing may say that the directory is free
			return directory, errors.Join(file.Close(), os.Remove(file.Name()))
		}
		if _, err := os.Lstat(file.Name()); locked && !errors.Is(err, fs.ErrNotExist) {
			held.Store(directory, file)
			return directory, nil
		}
		_ = file.Close() // a sweep came between the file and its lock
	}
}

func create(parent, start string) (*os.File, error) {
	sweepOnce(parent)
	name := start + machine() + "-" + rand.Text()[:16] + lockSuffix
	return os.OpenFile(filepath.Join(parent, name), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
}
