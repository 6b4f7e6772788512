package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pigc/runtime/files"
)

// fsCommands are the commands of Hadoop's file system shell that pigc provides.
func fsCommands() []command {
	const (
		copyFlags = "f p d"
		getFlags  = "f p ignoreCrc crc"
		listFlags = "C d h R t S r"
		duFlags   = "s h v x"
	)
	glob, literal := (*call).glob, (*call).literal
	cp := transferring(glob, (*call).fsCopy)
	get, put := toDisk(cp), fromDisk(transferring(literal, (*call).fsCopy))
	return []command{
		{"-appendToFile", "", "SOURCE... FILE", 2, many, fromDisk((*call).fsAppend)},
		{"-cat", "ignoreCrc", "PATH...", 1, many, eachMatch((*call).fsCat)},
		{"-chgrp", "R", "GROUP PATH...", 2, many, (*call).fsChgrp},
		{"-chmod", "R", "MODE PATH...", 2, many, (*call).fsChmod},
		{"-chown", "R", "[USER][:GROUP] PATH...", 2, many, (*call).fsChown},
		{"-copyFromLocal", copyFlags, "SOURCE... [TARGET]", 1, many, put},
		{"-copyToLocal", getFlags, "SOURCE... [TARGET]", 1, many, get},
		{"-count", "q h v", "PATH...", 1, many, (*call).fsCount},
		{"-cp", copyFlags, "SOURCE... TARGET", 2, many, cp},
		{"-du", duFlags, "[PATH...]", 0, many, (*call).fsDu},
		{"-dus", duFlags, "[PATH...]", 0, many, implying("s", (*call).fsDu)},
		{"-get", getFlags, "SOURCE... [TARGET]", 1, many, get},
		{"-getmerge", "nl skip-empty-file", "SOURCE... FILE", 2, many, toDisk((*call).fsGetmerge)},
		{"-head", "", "FILE", 1, 1, eachMatch((*call).fsHead)},
		{"-ls", listFlags, "[PATH...]", 0, many, eachMatch((*call).fsList)},
		{"-lsr", listFlags, "[PATH...]", 0, many, implying("R", eachMatch((*call).fsList))},
		{"-mkdir", "p", "DIR...", 1, many, each((*call).globOrPlace, (*call).fsMkdir)},
		{"-moveFromLocal", "", "SOURCE... TARGET", 2, many, fromDisk(transferring(literal, (*call).fsMove))},
		{"-mv", "", "SOURCE... TARGET", 2, many, transferring(glob, (*call).fsMove)},
		{"-put", copyFlags, "SOURCE... [TARGET]", 1, many, put},
		{"-rm", "f r R skipTrash safely", "PATH...", 1, many, each((*call).removable, (*call).fsRemove)},
		{"-rmdir", "", "DIR...", 1, many, eachMatch((*call).fsRmdir)},
		{"-rmr", "f skipTrash safely", "PATH...", 1, many, implying("r", each((*call).removable, (*call).fsRemove))},
		{"-setrep", "R w", "REPLICAS PATH...", 2, many, (*call).fsSetrep},
		{"-stat", "", "[FORMAT] PATH...", 1, many, (*call).fsStat},
		{"-tail", "", "FILE", 1, 1, eachMatch((*call).fsTail)},
		{"-test", "d e f s z", "PATH", 1, 1, eachMatch((*call).fsTest)},
		{"-text", "ignoreCrc", "PATH...", 1, many, eachMatch((*call).fsText)},
		{"-touch", "c m", "FILE...", 1, many, each((*call).globOrPlace, (*call).fsTouch)},
		{"-touchz", "", "FILE...", 1, many, each((*call).globOrPlace, (*call).fsTouchz)},
	}
}

// fs runs one of Hadoop's commands.
func (c *call) fs(words []string) error {
	cmd, flags, lack := findFS(words)
	if lack != nil {
		return lack
	}
	c.flags = flags
	return c.invoke(cmd, words[1+len(flags):])
}

// An Unsupported is the error for a command of fs, or a flag of one, that pigc lacks.
type Unsupported struct{ Feature, message string }

func (u *Unsupported) Error() string { return u.message }

// CheckSupport looks only at the command and the flags of an fs, so args may be just their first words.
func CheckSupport(name, args string) *Unsupported {
	words, _ := split(args) // Run reports that
	if !strings.EqualFold(name, "fs") || len(words) == 0 || files.FindLogins(args) != nil {
		return nil
	}
	_, _, lack := findFS(words)
	return lack
}

// findFS returns the command that some words start with, and its flags. These come before its operands, each with its own dash.
func findFS(words []string) (cmd command, flags []string, lack *Unsupported) {
	commands := fsCommands()
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == words[0] })
	if i < 0 {
		return cmd, nil, &Unsupported{"fs " + words[0], fmt.Sprintf("%s is not supported; pigc has %s", words[0], strings.Join(namesOf(commands), " "))}
	}
	cmd = commands[i]
	for _, word := range words[1:] {
		flag, isFlag := strings.CutPrefix(word, "-")
		if !isFlag {
			break
		}
		if !slices.Contains(strings.Fields(cmd.flags), flag) {
			return cmd, nil, &Unsupported{"fs " + cmd.name + " " + word, fmt.Sprintf("the flag %s is not supported; expected %s", word, cmd.usage())}
		}
		flags = append(flags, flag)
	}
	return cmd, flags, nil
}

func (c *call) has(flag string) bool { return slices.Contains(c.flags, flag) }

// implying makes an older command out of a newer one and a flag.
func implying(flag string, run func(*call, []string) error) func(*call, []string) error {
	return func(c *call, words []string) error {
		c.flags = append(c.flags, flag)
		return run(c, words)
	}
}

// A finder says which items a word stands for.
type finder func(c *call, word string) ([]item, error)

func (c *call) literal(word string) ([]item, error) {
	it, err := c.existing(word)
	if err != nil {
		return nil, err
	}
	return []item{it}, nil
}

// globOrPlace finds what a word matches, and failing that, the place for something of that name.
func (c *call) globOrPlace(word string) ([]item, error) {
	items, err := c.glob(word)
	if _, absent := errors.AsType[missing](err); !absent {
		return items, err
	}
	it, err := c.place(word)
	if err != nil {
		return nil, err
	}
	return []item{it}, nil
}

// findAll finds the items of every word that it can, and reports the others.
func (c *call) findAll(find finder, words []string) ([]item, error) {
	var items []item
	var faults []error
	for _, word := range orCurrentDirectory(words) {
		found, err := find(c, word)
		items, faults = append(items, found...), append(faults, err)
	}
	return items, errors.Join(faults...)
}

// each applies an action to every item of every word, and reports all the faults at the end.
func each(find finder, action func(*call, item) error) func(*call, []string) error {
	return func(c *call, words []string) error {
		items, err := c.findAll(find, words)
		return errors.Join(err, c.apply(items, action))
	}
}

func eachMatch(action func(*call, item) error) func(*call, []string) error {
	return each((*call).glob, action)
}

func (c *call) apply(items []item, action func(*call, item) error) error {
	var faults []error
	for _, it := range items {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		faults = append(faults, action(c, it))
	}
	return errors.Join(faults...)
}
