package command

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"pigc/runtime/files"
)

// landing returns where a source goes: into the target if that is a folder, and else in its place.
func landing(source, target item) (item, error) {
	if target.isFolder() {
		path, err := filepath.Abs(source.local)
		if err != nil {
			return item{}, err
		}
		if target, err = target.child(filepath.Base(path)); err != nil {
			return item{}, err
		}
	}
	if source.isFolder() && !source.is(target) && isWithin(target.local, source.local) {
		return item{}, source.fault("cannot go into itself, as " + target.name)
	}
	return target, nil
}

// isWithin reports whether a local path is at or under a folder, once links are followed.
func isWithin(path, folder string) bool {
	below, err := filepath.Rel(files.Canonical(folder), files.Canonical(path))
	return err == nil && filepath.IsLocal(below)
}

// copy copies a file, or merges a folder into the target. Links are followed.
func (c *call) copy(source, target item, overwrite bool) error {
	// The list is made first, so that the copy cannot feed on its own results through a link.
	var originals []item
	if err := source.walk(func(it item) error { originals = append(originals, it); return c.ctx.Err() }); err != nil {
		return err
	}
	for _, from := range originals {
		below, err := filepath.Rel(source.local, from.local)
		if err != nil {
			return err
		}
		to, err := target.child(below)
		switch {
		case err != nil:
		case from.isFolder():
			err = makeFolders(to)
		case to.exists() && !overwrite:
			err = to.fault("already exists")
		case !from.is(to):
			err = c.copyFile(from, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *call) copyFile(from, to item) error {
	err := write(to, func(w io.Writer) error { return c.send(w, from) })
	if err != nil || !c.has("p") {
		return err
	}
	return errors.Join(os.Chmod(to.local, from.info.Mode().Perm()), os.Chtimes(to.local, time.Time{}, from.info.ModTime()))
}

// move renames a file or folder. Onto an existing folder, or to another disk, it copies and then removes.
func (c *call) move(source, target item) error {
	if source.is(target) {
		return nil
	}
	if err := checkRemovable(source); err != nil {
		return err
	}
	if target.exists() && source.isFolder() && isWithin(source.local, target.local) {
		return source.fault("cannot be merged into " + target.name + ", which holds it")
	}
	if !target.exists() || !source.isFolder() && !target.isFolder() {
		if err := os.MkdirAll(filepath.Dir(target.local), 0o777); err != nil {
			return err
		}
		err := os.Rename(source.local, target.local)
		if err == nil {
			return errors.Join(removeChecksum(source), removeChecksum(target))
		}
		if !errors.Is(err, syscall.EXDEV) {
			return err
		}
	}
	if err := c.copy(source, target, true); err != nil {
		return err
	}
	return remove(source)
}

// write creates or replaces a file, and the folders above it.
func write(to item, fill func(io.Writer) error) error {
	if to.isFolder() {
		return to.fault("is a folder")
	}
	if err := os.MkdirAll(filepath.Dir(to.local), 0o777); err != nil {
		return err
	}
	file, err := os.Create(to.local)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close(), removeChecksum(to))
}

// read opens a file for the length of one use.
func read(from item, use func(*os.File) error) error {
	if from.isFolder() {
		return from.fault("is a folder")
	}
	file, err := os.Open(from.local)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// send writes out a whole file.
func (c *call) send(w io.Writer, from item) error {
	return read(from, func(file *os.File) error { return c.pour(w, file) })
}

// pour is io.Copy in steps, between which it can be cancelled.
func (c *call) pour(w io.Writer, r io.Reader) error {
	for c.ctx.Err() == nil {
		if _, err := io.CopyN(w, r, 32<<20); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
	return c.ctx.Err()
}

func makeFolders(folder item) error {
	if folder.exists() && !folder.isFolder() {
		return folder.fault("is not a folder")
	}
	return os.MkdirAll(folder.local, 0o777)
}

// remove deletes a file or a whole folder. Of a link it deletes only the link.
func remove(it item) error {
	if err := checkRemovable(it); err != nil {
		return err
	}
	if err := os.RemoveAll(it.local); err != nil || it.isFolder() {
		return err
	}
	return removeChecksum(it)
}

// checkRemovable protects the folder the job started in and those above it, which is what
// `rmf $out/` or `rmf ./$out` comes to when the parameter is empty.
func checkRemovable(it item) error {
	if info, err := os.Lstat(it.local); err == nil && info.IsDir() && isWithin(".", it.local) {
		return it.fault("holds the folder that the job runs in, so it stays")
	}
	return nil
}

// removeEmptyFolder, unlike os.Remove, leaves alone a link to a folder.
func removeEmptyFolder(folder item) error {
	if err := syscall.Rmdir(folder.local); err != nil {
		return &fs.PathError{Op: "remove", Path: folder.name, Err: err}
	}
	return nil
}

// removeChecksum deletes the file that Hadoop keeps beside one it wrote. A stale one makes Hadoop refuse the new content.
func removeChecksum(it item) error {
	folder, name := filepath.Split(it.local)
	checksum := filepath.Join(folder, "."+name+".crc")
	if info, err := os.Lstat(checksum); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return os.Remove(checksum)
}
