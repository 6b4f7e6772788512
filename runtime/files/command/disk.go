package command

import (
	"cmp"
	"context"

	"pigc/runtime/files"
)

// fromDisk makes a command whose sources are local, whatever the default file system.
func fromDisk(run func(*call, []string) error) func(*call, []string) error {
	return func(c *call, words []string) error {
		c.files, c.targets = c.files.OnDisk(), c.files
		return run(c, words)
	}
}

// toDisk makes a command whose target is local.
func toDisk(run func(*call, []string) error) func(*call, []string) error {
	return func(c *call, words []string) error {
		c.targets = c.files.OnDisk()
		return run(c, words)
	}
}

// target returns the call as it finds the target of a copy.
func (c *call) target() *call {
	finding := *c
	finding.files = cmp.Or(c.targets, c.files)
	return &finding
}

// Fetch copies a file or directory that a script names to a new local path. That is scratch, so it is not synced.
func Fetch(ctx context.Context, r *files.Resolver, name, local string) error {
	c := &call{ctx: ctx, files: r}
	source, err := c.existing(name)
	if err != nil {
		return err
	}
	originals, err := c.tree(source)
	if err != nil {
		return err
	}
	_, err = c.copyTree(originals, item{name: local, system: files.Disk, path: local}, true)
	return err
}
