package files

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"pigc/runtime/job/property"
)

// Sync is [SyncLocal] for each path that is on the disk, unless [property.SyncOutput] is off.
// A remote system has made a change safe by the time it confirms it.
func (s *Systems) Sync(paths ...string) error {
	if !s.Properties().Bool(property.SyncOutput) {
		return nil
	}
	return InParallel(paths, func(path string) error {
		if !IsLocal(path) {
			return nil
		}
		return SyncLocal(path)
	})
}

// syncing bounds the files that all tasks together hold open for a sync, so that a low ulimit does not fail a job.
var syncing = make(chan struct{}, 8)

// SyncLocal waits until the content of a file, or the names in a directory, would survive a power cut.
func SyncLocal(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() && !info.Mode().IsRegular() { // a pipe or a device, such as /dev/stdout
		return nil
	}
	syncing <- struct{}{}
	defer func() { <-syncing }()
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrPermission) { // a drop box, whose users may write but not read, and so cannot sync
		return nil
	}
	if err != nil {
		return err
	}
	return errors.Join(syncFile(file), file.Close())
}

// syncFile accepts the answer of a disk that has no way to sync, as some network mounts have none for directories.
func syncFile(file *os.File) error {
	err := file.Sync()
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}

// writeBackStep is how much is written before the disk is told to start on it.
const writeBackStep = 4 << 20

// writeBack starts the disk on each whole step that a file has gained by growing from one size to another.
// The disk then works while the job does, and the sync at the end has little to wait for.
func writeBack(file *os.File, from, to int64) {
	start, end := from-from%writeBackStep, to-to%writeBackStep
	if start < end {
		startWriting(file, start, end-start)
	}
}
