package command

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"pigc/runtime/files"
)

// changing applies a change to what some words match, and under -R to all that is below.
func (c *call) changing(words []string, change func(item) error) error {
	return eachMatch(func(c *call, root item) error {
		return root.walk(func(it item) error {
			if err := change(it); err != nil {
				return err
			}
			if !c.has("R") {
				return fs.SkipDir
			}
			return c.ctx.Err()
		})
	})(c, words)
}

func (c *call) fsChown(words []string) error {
	user, group, _ := strings.Cut(words[0], ":")
	if user == "" && group == "" {
		return fmt.Errorf("%s names no owner; write USER, USER:GROUP or :GROUP", words[0])
	}
	return c.setOwner(words[1:], user, group)
}

func (c *call) fsChgrp(words []string) error { return c.setOwner(words[1:], "", words[0]) }

func (c *call) setOwner(words []string, user, group string) error {
	return c.changing(words, func(it item) error {
		if system, ok := it.system.(files.Owned); ok {
			return system.SetOwner(it.path, user, group)
		}
		return nil // as in Hadoop, the objects of S3 have none
	})
}

// fsSetrep always goes through directories. Like Hadoop, it reports success on a system that has no replicas.
func (c *call) fsSetrep(words []string) error {
	replicas, err := strconv.ParseUint(words[0], 10, 15)
	if err != nil || replicas == 0 {
		return fmt.Errorf("%s is not a number of replicas", words[0])
	}
	c.flags = append(c.flags, "R")
	var changed []item
	err = c.changing(words[1:], func(it item) error {
		if it.isDirectory() {
			return nil
		}
		if system, ok := it.system.(files.Replicated); ok {
			if err := system.SetReplicas(it.path, int(replicas)); err != nil {
				return err
			}
		}
		c.printf("Replication %d set: %s\n", replicas, it.name)
		changed = append(changed, it)
		return nil
	})
	if !c.has("w") {
		return err
	}
	return errors.Join(err, c.apply(changed, func(c *call, file item) error { return c.awaitReplicas(file, int(replicas)) }))
}

func (c *call) awaitReplicas(file item, replicas int) error {
	c.printf("Waiting for %s ...", file.name)
	system, hasReplicas := file.system.(files.Replicated)
	for hasReplicas {
		done, err := system.HasReplicas(file.path, replicas)
		if err := errors.Join(err, c.stdout.Flush()); err != nil {
			return err
		}
		if done {
			break
		}
		select {
		case <-c.ctx.Done():
			return c.ctx.Err()
		case <-time.After(time.Second):
		}
	}
	c.printf(" done\n")
	return nil
}

func (c *call) fsTouch(file item) error {
	switch {
	case file.exists():
		return file.system.Change(file.path, file.info.Mode(), time.Now())
	case c.has("c"):
		return nil
	}
	return c.fsTouchz(file)
}
