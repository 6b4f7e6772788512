package command

import (
	"errors"
	"fmt"

	"pigc/runtime/files"
)

// pigCommands are the commands that Pig itself provides, sh aside.
func pigCommands() []command {
	return []command{
		{name: "cat", operands: "PATH...", min: 1, max: many, run: inTurn((*call).cat)},
		{name: "cd", operands: "[DIR]", max: 1, run: (*call).cd},
		{name: "copyFromLocal", operands: "SOURCE TARGET", min: 2, max: 2, run: fromDisk((*call).cp)},
		{name: "copyToLocal", operands: "SOURCE TARGET", min: 2, max: 2, run: toDisk((*call).cp)},
		{name: "cp", operands: "SOURCE TARGET", min: 2, max: 2, run: (*call).cp},
		{name: "fs", operands: "-COMMAND ...", min: 1, max: many, run: (*call).fs},
		{name: "ls", operands: "[PATH]", max: 1, run: inTurn((*call).ls)},
		{name: "mkdir", operands: "DIR", min: 1, max: 1, run: inTurn((*call).mkdir)},
		{name: "mv", operands: "SOURCE TARGET", min: 2, max: 2, run: (*call).mv},
		{name: "pwd", run: inTurn((*call).pwd)},
		{name: "rm", operands: "PATH...", min: 1, max: many, run: inTurn((*call).rm)},
		{name: "rmf", operands: "PATH...", min: 1, max: many, run: inTurn((*call).rmf)},
	}
}

// inTurn applies an action to each word, until one fails.
func inTurn(action func(c *call, word string) error) func(*call, []string) error {
	return func(c *call, words []string) error {
		for _, word := range orCurrentDirectory(words) {
			if err := action(c, word); err != nil {
				return err
			}
		}
		return nil
	}
}

func orCurrentDirectory(words []string) []string {
	if len(words) == 0 {
		return []string{"."}
	}
	return words
}

func (c *call) cat(word string) error {
	it, err := c.existing(word)
	if err != nil {
		return err
	}
	parts, err := it.fileContents()
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err := c.send(c.stdout, part); err != nil {
			return err
		}
	}
	return nil
}

// Follow moves r.Dir as cd would, whether or not the directory exists.
func Follow(r *files.Resolver, args string) error {
	words, err := split(args)
	if err != nil {
		return err
	}
	target, err := targetOfCd(r, words)
	if err == nil {
		r.Dir, err = r.Path(target)
	}
	return err
}

func targetOfCd(r *files.Resolver, words []string) (string, error) {
	if len(words) == 0 {
		return r.Home()
	}
	return words[0], nil
}

func (c *call) cd(words []string) error {
	target, err := targetOfCd(c.files, words)
	if err != nil {
		return err
	}
	directory, err := c.existing(target)
	if err != nil {
		return err
	}
	if !directory.isDirectory() {
		return directory.fault("is not a directory")
	}
	c.files.Dir = directory.path
	return nil
}

func (c *call) pwd(word string) error {
	directory, err := c.place(word)
	if err != nil {
		return err
	}
	c.printf("%s\n", files.URL(directory.path))
	return nil
}

func (c *call) ls(word string) error {
	it, err := c.existing(word)
	if err != nil {
		return err
	}
	entries, err := it.contents()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		detail := "\t<dir>"
		if !entry.isDirectory() {
			detail = fmt.Sprintf("<r %d>\t%d", entry.replicas(), entry.info.Size())
		}
		c.printf("%s%s\n", files.URL(entry.path), detail)
	}
	return nil
}

func (c *call) mkdir(word string) error {
	directory, err := c.place(word)
	if err != nil {
		return err
	}
	return makeDirectories(directory)
}

func (c *call) rm(word string) error {
	it, err := c.existing(word)
	if err != nil {
		return err
	}
	return remove(it)
}

// rmf is silent about a missing path, unless it looks as if the script meant something else by it.
func (c *call) rmf(word string) error {
	err := c.rm(word)
	absent, ok := errors.AsType[missing](err)
	if !ok {
		return err
	}
	if absent.hint != "" {
		_, _ = fmt.Fprintf(c.stderr, "warning: rmf removed nothing: %v\n", absent)
	}
	return nil
}

func (c *call) cp(words []string) error {
	source, target, err := c.sourceAndTarget(words)
	if err != nil {
		return err
	}
	target, err = landing(source, target)
	if err != nil {
		return err
	}
	return c.copy(source, target, true)
}

func (c *call) mv(words []string) error {
	source, target, err := c.sourceAndTarget(words)
	if err != nil || source.is(target) {
		return err
	}
	// Pig first tries the system's rename, by which a directory takes the place of an empty one.
	if source.isDirectory() && target.isDirectory() && !files.Within(target.path, source.path) && files.RemoveEmpty(target.system, target.path) == nil {
		target.info = nil
	}
	target, err = landing(source, target)
	if err != nil {
		return err
	}
	return c.move(source, target)
}

func (c *call) sourceAndTarget(words []string) (source, target item, err error) {
	source, err = c.existing(words[0])
	if err == nil {
		target, err = c.target().place(words[1])
	}
	return source, target, err
}
