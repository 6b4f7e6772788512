package command

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"pigc/runtime/files"
)

// landing returns where a source goes: into the target if that is a directory, and else in its place.
func landing(source, target item) (item, error) {
	if target.isDirectory() {
		var err error
		target, err = target.child(path.Base(files.URL(source.path)))
		if err != nil {
			return item{}, err
		}
	}
	if source.isDirectory() && !source.is(target) && files.Within(target.path, source.path) {
		return item{}, source.fault("cannot go into itself, as " + target.name)
	}
	return target, nil
}

// copy copies a file, or merges a directory into the target, and syncs the copy: a later command may remove the source.
func (c *call) copy(source, target item, overwrite bool) error {
	// The list is made first, so that the copy cannot feed on its own results through a link.
	originals, err := c.tree(source)
	if err != nil {
		return err
	}
	above := directoriesAbove(target)
	written, err := c.copyTree(originals, target, overwrite)
	if err != nil {
		return err
	}
	return c.files.Systems.Sync(append(written, above...)...)
}

// tree returns an item, and then all that is under it. Links are followed.
func (c *call) tree(root item) (items []item, err error) {
	err = root.walk(func(it item) error {
		items = append(items, it)
		return c.ctx.Err()
	})
	return items, err
}

// copyTree returns the paths of the copies.
func (c *call) copyTree(originals []item, target item, overwrite bool) (written []string, err error) {
	for _, from := range originals {
		below, err := filepath.Rel(originals[0].path, from.path)
		if err != nil {
			return nil, err
		}
		to, err := target.child(below)
		switch {
		case err != nil:
		case from.isDirectory():
			err = makeDirectories(to)
		case to.exists() && !overwrite:
			err = to.fault("already exists")
		case !from.is(to):
			err = c.copyFile(from, to)
		}
		if err != nil {
			return nil, err
		}
		written = append(written, to.path)
	}
	return written, nil
}

// directoriesAbove returns the local directories that will gain a name when an item is made: its parent, and on up to one that exists.
func directoriesAbove(it item) (directories []string) {
	if !files.IsLocal(it.path) || it.exists() {
		return nil
	}
	for directory := files.Dir(files.Canonical(it.path)); ; directory = files.Dir(directory) {
		directories = append(directories, directory)
		if _, err := os.Stat(directory); err == nil || directory == files.Dir(directory) {
			return directories
		}
	}
}

func (c *call) copyFile(from, to item) error {
	err := write(to, func(w io.Writer) error { return c.send(w, from) })
	if err != nil || !c.has("p") {
		return err
	}
	return to.system.Change(to.path, from.info.Mode().Perm(), from.info.ModTime())
}

// move renames a file or directory. Onto an existing directory, or to another disk or system, it copies and then removes.
func (c *call) move(source, target item) error {
	if source.is(target) {
		return nil
	}
	if err := checkRemovable(source); err != nil {
		return err
	}
	if target.exists() && source.isDirectory() && files.Within(source.path, target.path) {
		return source.fault("cannot be merged into " + target.name + ", which holds it")
	}
	if source.system == target.system && (!target.exists() || !source.isDirectory() && !target.isDirectory()) {
		if err := c.rename(source, target); !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	before, err := c.versions(source)
	if err != nil {
		return err
	}
	if err := c.copy(source, target, true); err != nil {
		return err
	}
	after, err := c.versions(source)
	if err != nil {
		return err
	}
	if !slices.Equal(before, after) {
		return source.fault("changed while it was copied to " + target.name + ", so it stays")
	}
	return remove(source)
}

func (c *call) rename(source, target item) error {
	changed := append(directoriesAbove(target), files.Dir(target.path), files.Dir(source.path))
	if err := target.system.MkdirAll(files.Dir(target.path)); err != nil {
		return err
	}
	if err := source.system.Rename(source.path, target.path); err != nil {
		return err
	}
	return errors.Join(removeChecksum(source), removeChecksum(target), c.files.Systems.Sync(changed...))
}

// versions returns the files at or under an item, as they are now.
func (c *call) versions(root item) (listed []files.File, err error) {
	if !root.isDirectory() {
		root.info, err = root.system.Stat(root.path)
		if err != nil {
			return nil, err
		}
	}
	items, err := c.tree(root)
	for _, it := range slices.DeleteFunc(items, item.isDirectory) {
		listed = append(listed, files.Listed(it.path, it.info))
	}
	return listed, err
}

// writeSynced is write for a command that makes one file.
func (c *call) writeSynced(to item, fill func(io.Writer) error) error {
	above := directoriesAbove(to)
	if err := write(to, fill); err != nil {
		return err
	}
	return c.files.Systems.Sync(append(above, to.path)...)
}

// write creates or replaces a file, and the directories above it.
func write(to item, fill func(io.Writer) error) error {
	if to.isDirectory() {
		return to.fault("is a directory")
	}
	return errors.Join(to.system.Write(to.path, fill), removeChecksum(to))
}

// read opens a file for the length of one use.
func read(from item, use func(files.Reader) error) error {
	if from.isDirectory() {
		return from.fault("is a directory")
	}
	listed := files.Listed(from.path, from.info)
	if files.IsLocal(from.path) { // one descriptor reads it all, so a command may show or copy a log that is growing
		listed.Version = files.Version{}
	}
	file, err := from.system.Open(listed)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// send writes out a whole file.
func (c *call) send(w io.Writer, from item) error {
	return read(from, func(file files.Reader) error { return c.pour(w, file) })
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

func makeDirectories(directory item) error {
	if directory.exists() && !directory.isDirectory() {
		return directory.fault("is not a directory")
	}
	return directory.system.MkdirAll(directory.path)
}

// remove deletes a file or a whole directory. Of a link it deletes only the link.
func remove(it item) error {
	if err := checkRemovable(it); err != nil {
		return err
	}
	if it.isDirectory() {
		return it.system.RemoveAll(it.path)
	}
	if err := it.system.Remove(it.path); err != nil && !errors.Is(err, fs.ErrNotExist) { // a command may name it twice
		return err
	}
	return removeChecksum(it)
}

// checkRemovable protects the directory the job started in and those above it, which is what
// `rmf $out/` or `rmf ./$out` comes to when the parameter is empty.
func checkRemovable(it item) error {
	if root, below := files.SplitRoot(it.path); root != "" && below == "/" {
		return it.fault("is the root of its file system, so it was not removed")
	}
	if info, err := os.Lstat(it.path); err == nil && info.IsDir() && files.Within(".", it.path) {
		return it.fault("contains the job's working directory, so it was not removed")
	}
	return nil
}

// removeChecksum deletes the file that Hadoop keeps beside one it wrote. A stale one makes Hadoop refuse the new content.
func removeChecksum(it item) error {
	directory, name := filepath.Split(it.path)
	checksum := filepath.Join(directory, "."+name+".crc")
	if info, err := os.Lstat(checksum); !files.IsLocal(it.path) || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return os.Remove(checksum)
}
