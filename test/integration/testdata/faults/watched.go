// This file joins the main.go of a job. Before each call to the disk, the job
// names it on descriptor 3, and waits on 4 for the number of an error, or 0.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"sync"
	"syscall"

	"pigc/runtime/files"
)

func init() {
	if os.Getenv("WATCHED") != "" {
		disk := watchedTree{files.Disk.(files.Keeper)}
		files.Disk = watchedDisk{files.Disk, files.Staging{Tree: disk}}
	}
}

var (
	asking             sync.Mutex
	questions, answers = os.NewFile(3, "questions"), os.NewFile(4, "answers")
)

func ask(call, path string) error {
	asking.Lock()
	defer asking.Unlock()
	var answer [1]byte
	fmt.Fprintln(questions, call, path)
	if _, err := answers.Read(answer[:]); err != nil || answer[0] == 0 {
		return err
	}
	return &fs.PathError{Op: call, Path: path, Err: syscall.Errno(answer[0])}
}

func do(call, path string, work func(string) error) error {
	if err := ask(call, path); err != nil {
		return err
	}
	return work(path)
}

func get[T any](call, path string, work func(string) (T, error)) (none T, err error) {
	if err := ask(call, path); err != nil {
		return none, err
	}
	return work(path)
}

type watchedTree struct{ files.Keeper }

func (t watchedTree) Lstat(p string) (fs.FileInfo, error)  { return get("lstat", p, t.Keeper.Lstat) }
func (t watchedTree) List(p string) ([]fs.DirEntry, error) { return get("list", p, t.Keeper.List) }
func (t watchedTree) Hold(p string) (string, error)        { return get("hold", p, t.Keeper.Hold) }
func (t watchedTree) Release(p string) error               { return do("release", p, t.Keeper.Release) }
func (t watchedTree) Mkdir(p string) error                 { return do("mkdir", p, t.Keeper.Mkdir) }
func (t watchedTree) MkdirAll(p string) error              { return do("mkdirs", p, t.Keeper.MkdirAll) }
func (t watchedTree) SyncDirectory(p string) error         { return do("sync", p, t.Keeper.SyncDirectory) }
func (t watchedTree) RemoveAll(p string) error             { return do("remove", p, t.Keeper.RemoveAll) }

func (t watchedTree) Rename(from, to string) error {
	return do("rename", to, func(string) error { return t.Keeper.Rename(from, to) })
}

func (t watchedTree) Exchange(a, b string) error {
	return do("exchange", b, func(string) error { return t.Keeper.Exchange(a, b) })
}

func (t watchedTree) CreateNew(path string, durable bool) (files.NewFile, error) {
	file, err := get("create", path, func(string) (files.NewFile, error) { return t.Keeper.CreateNew(path, durable) })
	if err != nil {
		return nil, err
	}
	return watchedWriter{file, path}, nil
}

type watchedWriter struct {
	file files.NewFile
	path string
}

func (w watchedWriter) Write(data []byte) (int, error) {
	if err := ask("write", w.path); err != nil {
		n, _ := w.file.Write(data[:len(data)/2])
		return n, err
	}
	return w.file.Write(data)
}

func (w watchedWriter) Sync() error {
	return do("sync", w.path, func(string) error { return w.file.Sync() })
}

func (w watchedWriter) Close() error {
	return do("close", w.path, func(string) error { return w.file.Close() })
}

type watchedDisk struct {
	files.System
	staging files.Staging
}

func (d watchedDisk) Stat(p string) (fs.FileInfo, error)   { return get("stat", p, d.System.Stat) }
func (d watchedDisk) List(p string) ([]fs.DirEntry, error) { return get("list", p, d.System.List) }
func (d watchedDisk) Begin(draft *files.Draft) error       { return d.staging.Begin(draft) }
func (d watchedDisk) Discard(draft files.Draft) error      { return d.staging.Discard(draft) }

func (d watchedDisk) Create(draft files.Draft, name string) (files.Attempt, error) {
	return d.staging.Create(draft, name)
}

func (d watchedDisk) Commit(draft files.Draft, receipts []files.Receipt, side []files.SideFile) error {
	return d.staging.Commit(draft, receipts, side)
}

func (d watchedDisk) Open(file files.File) (files.Reader, error) {
	reader, err := get("open", file.Path, func(string) (files.Reader, error) { return d.System.Open(file) })
	if err != nil {
		return nil, err
	}
	return watchedReader{reader, file.Path}, nil
}

type watchedReader struct {
	files.Reader
	path string
}

func (r watchedReader) Read(data []byte) (int, error) {
	return get("read", r.path, func(string) (int, error) { return r.Reader.Read(data) })
}

func (r watchedReader) ReadAt(data []byte, offset int64) (int, error) {
	return get("read", r.path, func(string) (int, error) { return r.Reader.ReadAt(data, offset) })
}
