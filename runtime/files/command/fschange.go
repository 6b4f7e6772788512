package command

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"pigc/runtime/files"
)

// removable is glob, but under -f a word may match nothing.
func (c *call) removable(word string) ([]item, error) {
	items, err := c.glob(word)
	if _, absent := errors.AsType[missing](err); absent && c.has("f") {
		return nil, nil
	}
	return items, err
}

func (c *call) fsRemove(it item) error {
	if it.isDirectory() && !c.has("r") && !c.has("R") {
		return it.fault("is a directory; use -rm -r to remove it")
	}
	if trashed, err := c.trash(it); trashed || err != nil {
		return err
	}
	if err := remove(it); err != nil {
		return err
	}
	c.printf("Deleted %s\n", it.name)
	return nil
}

// trash reports whether it has moved an item to the trash. As in Hadoop, an item that cannot go there is not removed.
func (c *call) trash(it item) (bool, error) {
	system, ok := it.system.(files.Trasher)
	if !ok || c.has("skipTrash") {
		return false, nil
	}
	if err := checkRemovable(it); err != nil {
		return false, err
	}
	place, err := system.Trash(it.path)
	if err != nil {
		return false, fmt.Errorf("cannot move %s to the trash: %w; -skipTrash deletes it permanently", it.name, err)
	}
	if place != "" {
		_, _ = fmt.Fprintf(c.stderr, "Moved: '%s' to trash at: %s\n", it.path, place) // Hadoop logs this, so it is not output
	}
	return place != "", nil
}

func (c *call) fsRmdir(directory item) error {
	if !directory.isDirectory() {
		return directory.fault("is not a directory")
	}
	return files.RemoveEmpty(directory.system, directory.path)
}

func (c *call) fsMkdir(directory item) error {
	if !c.has("p") {
		if directory.exists() {
			return directory.fault("already exists")
		}
		if err := checkParent(directory); err != nil {
			return err
		}
	}
	return makeDirectories(directory)
}

func (c *call) fsTouchz(file item) error {
	if file.exists() && !file.isDirectory() && file.info.Size() > 0 {
		return file.fault("is not empty")
	}
	if err := checkParent(file); err != nil {
		return err
	}
	return c.writeSynced(file, func(io.Writer) error { return nil })
}

// checkParent is for the fs commands, which unlike Pig's own make no directories on the way.
// S3 has none to make.
func checkParent(it item) error {
	if strings.HasPrefix(files.Canonical(it.path), "s3://") {
		return nil
	}
	if info, err := it.system.Stat(files.Dir(it.path)); err != nil || !info.IsDir() {
		return it.fault("is in a directory that does not exist")
	}
	return nil
}

// transferring makes a command that takes each source to the last word, or with only one word, to the current directory.
func transferring(find finder, transfer func(c *call, source, target item) error) func(*call, []string) error {
	return func(c *call, words []string) error {
		last := "."
		if len(words) > 1 {
			words, last = words[:len(words)-1], words[len(words)-1]
		}
		targets, err := c.target().globOrPlace(last)
		if err != nil {
			return err
		}
		if len(targets) > 1 {
			return fmt.Errorf("the target %s matches %d paths", last, len(targets))
		}
		target := targets[0]
		sources, findErr := c.findAll(find, words)
		if (len(sources) > 1 || strings.HasSuffix(last, "/")) && !target.isDirectory() {
			return errors.Join(findErr, target.fault("must be an existing directory"))
		}
		if err := checkParent(target); err != nil {
			return errors.Join(findErr, err)
		}
		return errors.Join(findErr, c.apply(sources, func(c *call, source item) error {
			place, err := landing(source, target)
			if err != nil {
				return err
			}
			return transfer(c, source, place)
		}))
	}
}

func (c *call) fsCopy(source, target item) error {
	return c.copy(source, target, c.has("f"))
}

func (c *call) fsMove(source, target item) error {
	if target.exists() {
		return target.fault("already exists")
	}
	return c.move(source, target)
}

// fsGetmerge joins files, and those directly in directories, hidden ones too.
func (c *call) fsGetmerge(words []string) error {
	target, err := c.target().place(words[len(words)-1])
	if err != nil {
		return err
	}
	var parts []item
	err = eachMatch(func(_ *call, source item) error {
		contents, err := source.fileContents()
		parts = append(parts, contents...)
		return err
	})(c, words[:len(words)-1])
	if err != nil {
		return err
	}
	for _, part := range parts {
		if part.is(target) {
			return target.fault("is one of the files to merge")
		}
	}
	return c.writeSynced(target, func(w io.Writer) error {
		return c.apply(parts, func(c *call, part item) error {
			err := c.send(w, part)
			if err == nil && c.has("nl") && (part.info.Size() > 0 || !c.has("skip-empty-file")) {
				_, err = io.WriteString(w, "\n")
			}
			return err
		})
	})
}

// fsAppend adds local files to the end of a file, which it makes if there is none.
func (c *call) fsAppend(words []string) error {
	target, err := c.target().place(words[len(words)-1])
	if err != nil {
		return err
	}
	sources, err := c.findAll((*call).glob, words[:len(words)-1])
	if err != nil {
		return err
	}
	for _, source := range append(sources, target) {
		if source.isDirectory() {
			return source.fault("is a directory")
		}
	}
	if slices.ContainsFunc(sources, target.is) {
		return target.fault("cannot be appended to itself")
	}
	fill := func(w io.Writer) error {
		return c.apply(sources, func(c *call, source item) error { return c.send(w, source) })
	}
	if !target.exists() {
		return c.writeSynced(target, fill)
	}
	system, ok := target.system.(files.Appender)
	if !ok {
		return target.fault("is on a file system that cannot append")
	}
	return errors.Join(system.Append(target.path, fill), removeChecksum(target), c.files.Systems.Sync(target.path))
}
