package command

import (
	"fmt"
	"slices"
	"strings"

	"pigc/runtime/job/param"
)

// CheckRemovals refuses a command that would remove or move away a whole directory because a parameter is empty,
// as rmf days/$day would. Other faults of the command are left for Run to report.
func CheckRemovals(name string, args param.Marked) error {
	words, _ := split(string(args))
	// An empty parameter that is a word by itself, such as an optional flag, is no path.
	words = slices.DeleteFunc(words, func(word string) bool { return param.Marked(word).Text() == "" })
	for _, path := range removedPaths(strings.ToLower(name), words) {
		if err := param.Marked(path).CheckRemoval(); err != nil {
			return fmt.Errorf("%s: %w; nothing was removed", name, err)
		}
	}
	return nil
}

// Paths returns the words of a command that name what it takes data from, and those that name what it takes away.
// Any word of sh may be of the first kind. Flags may be among them.
func Paths(name, args string) (read, removed []string) {
	words, _ := split(args) // Run reports that
	name = strings.ToLower(name)
	return readPaths(name, words), removedPaths(name, words)
}

func readPaths(name string, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	switch name {
	case "fs":
		return readPaths(words[0], words[1:])
	case "sh", "cat", "-cat", "-text", "-head", "-tail", "-test":
		return words
	case "cp", "mv", "copyfromlocal", "copytolocal",
		"-cp", "-mv", "-get", "-put", "-getmerge", "-copyFromLocal", "-copyToLocal", "-moveFromLocal", "-appendToFile":
		return words[:max(len(words)-1, 1)]
	}
	return nil
}

// removedPaths returns the words that name what a command takes away. Flags may be among them.
func removedPaths(name string, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	switch name {
	case "fs":
		return removedPaths(param.Marked(words[0]).Text(), words[1:])
	case "rm", "rmf", "-rm", "-rmr":
		return words
	case "mv", "-mv", "-moveFromLocal":
		return words[:len(words)-1]
	}
	return nil
}
