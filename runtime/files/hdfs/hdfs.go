// Package hdfs is the driver for hdfs:// paths. A job links it by importing it.
//
// It speaks Hadoop's own protocols, through github.com/colinmarc/hdfs, which goes from one name node
// of a name service to the next. Each question is repeated until one of them answers. A file that
// is being written cannot be resumed, so losing its last data node fails the job. Outputs commit by rename.
// On a cluster with Kerberos, the driver logs in to each connection to a name node before the library gets it.
package hdfs

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall"
	"time"

	"github.com/colinmarc/hdfs/v2"

	"pigc/runtime/files"
	"pigc/runtime/files/remote"
)

type system struct {
	files.Staging
	ctx    context.Context
	link   *remote.Link
	client *hdfs.Client
	secure *secureDialer // nil without Kerberos
	room   files.Room

	umask               fs.FileMode
	replicas, blockSize int64
	durable             bool // whether Write syncs
	trash               trashSettings
}

func (s *system) SetRoom(room files.Room) { s.room = room }

func (s *system) Close() error {
	if s.secure != nil {
		s.secure.login.Close()
	}
	if s.client == nil {
		return nil
	}
	return s.client.Close()
}

// ask repeats a question about the path of a URL, and puts the URL in its error.
func (s *system) ask(op, url string, question func(path string) error) error {
	_, path := files.SplitRoot(url)
	return s.fault(op, url, s.link.Retry(s.ctx, func() error { return question(path) }))
}

func (s *system) fault(op, url string, err error) error {
	if err = files.Cause(err); err == nil {
		return nil
	}
	if answer, ok := errors.AsType[exception](err); ok { // its message goes on with Java's stack
		reason, _, _ := strings.Cut(answer.Message(), "\n")
		err = errors.New(cmp.Or(reason, answer.Exception()))
	} else if errors.Is(err, fs.ErrPermission) {
		err = fmt.Errorf("%w to the user %s", err, s.client.User())
	}
	return &fs.PathError{Op: op, Path: url, Err: cmp.Or(loginError(err), err)}
}

func (s *system) Stat(url string) (fs.FileInfo, error) {
	var info fs.FileInfo
	err := s.ask("stat", url, func(path string) (err error) {
		info, err = s.client.Stat(path)
		return err
	})
	if err != nil {
		return nil, err
	}
	return status{info.(*hdfs.FileInfo)}, nil
}

// A status is what the name node knows of a file.
type status struct{ *hdfs.FileInfo }

// Version stays the same while a writer that has the file open appends to it. Closing or truncating the file changes it.
func (s status) Version() files.Version {
	return files.Version{Inode: s.Sys().(*hdfs.FileStatus).GetFileId(), Modified: s.ModTime().UnixNano()}
}

func (s *system) Lstat(url string) (fs.FileInfo, error) { return s.Stat(url) }

func (s *system) List(url string) (entries []fs.DirEntry, err error) {
	var infos []fs.FileInfo
	err = s.ask("list", url, func(path string) error {
		directory, err := s.client.Open(path)
		if err == nil && !directory.Stat().IsDir() {
			err = syscall.ENOTDIR
		}
		if err == nil {
			infos, err = directory.Readdir(0)
		}
		return err
	})
	for _, info := range infos {
		entries = append(entries, fs.FileInfoToDirEntry(status{info.(*hdfs.FileInfo)}))
	}
	return entries, err
}

func (s *system) Mkdir(url string) error {
	return s.ask("mkdir", url, func(path string) error { return s.client.Mkdir(path, fs.ModePerm&^s.umask) })
}

func (s *system) MkdirAll(url string) error {
	return s.ask("mkdir", url, func(path string) error { return s.client.MkdirAll(path, fs.ModePerm&^s.umask) })
}

func (s *system) Rename(from, to string) error {
	_, target := files.SplitRoot(to)
	repeated := false
	return s.ask("rename", from, func(path string) error {
		_, err := s.client.Stat(path)
		if err != nil && !repeated {
			return err
		}
		if errors.Is(err, fs.ErrNotExist) { // it was done, and the answer was lost
			_, err = s.client.Stat(target)
			return err
		}
		repeated = true
		return s.client.Rename(path, target)
	})
}

// SyncDirectory has nothing to do: a name node syncs its log before it answers.
func (s *system) SyncDirectory(string) error { return nil }

func (s *system) Remove(url string) error    { return s.RemoveAll(url) }
func (s *system) RemoveAll(url string) error { return s.ask("remove", url, s.client.RemoveAll) }

func (s *system) RemoveEmpty(url string) error {
	return s.ask("remove", url, func(path string) error {
		if info, err := s.client.Stat(path); err != nil || !info.IsDir() {
			return cmp.Or(err, error(syscall.ENOTDIR))
		}
		return s.client.Remove(path)
	})
}

func (s *system) Change(url string, mode fs.FileMode, modified time.Time) error {
	bits := mode.Perm()
	if mode&fs.ModeSticky != 0 {
		bits |= 0o1000
	}
	return s.ask("chmod", url, func(path string) error {
		if err := s.client.Chmod(path, bits); err != nil || modified.IsZero() {
			return err
		}
		return s.client.Chtimes(path, modified, modified)
	})
}

// Write fills a file of another name first, as Hadoop's shell does, so that a failure leaves no short one.
func (s *system) Write(url string, fill func(io.Writer) error) error {
	if err := s.MkdirAll(files.Dir(url)); err != nil {
		return err
	}
	if err := s.checkDirectory(files.Dir(url)); err != nil {
		return s.fault("create", url, err)
	}
	growing := files.Join(files.Dir(url), ".pigc-"+rand.Text())
	file, err := s.CreateNew(growing, s.durable)
	if err != nil {
		return s.fault("create", url, err)
	}
	err = fill(file)
	if err == nil && s.durable {
		err = file.Sync()
	}
	err = errors.Join(err, file.Close())
	if err == nil {
		err = s.Rename(growing, url)
	}
	if err != nil {
		_ = s.RemoveAll(growing) // a leftover is hidden
	}
	return err
}

func (s *system) Begin(draft *files.Draft) error {
	if err := s.Staging.Begin(draft); err != nil {
		return err
	}
	if err := s.checkDirectory(draft.Staging); err != nil {
		return errors.Join(s.fault("store", draft.Target, err), s.Discard(*draft))
	}
	return nil
}

// Discard does not wait long for a cluster whose loss is what failed the job.
func (s *system) Discard(draft files.Draft) error {
	hasty := *s
	ctx, cancel := remote.ForCleanUp(s.ctx)
	defer cancel()
	hasty.ctx = ctx
	return files.Staging{Tree: &hasty}.Discard(draft)
}
