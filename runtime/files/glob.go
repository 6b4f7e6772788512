package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Glob returns the local files and folders that one Hadoop glob matches, in name order, hidden ones included.
// Matching nothing is not an error. Commas outside braces are ordinary characters.
func (r *Resolver) Glob(glob string) ([]string, error) {
	groups, err := r.parseGlob(glob)
	if err != nil {
		return nil, err
	}
	var all []string
	listed := listings{}
	for _, group := range groups {
		var paths []string
		for _, p := range group {
			if paths, err = listed.match(paths, p.base, p.segments); err != nil {
				return nil, err
			}
		}
		slices.Sort(paths)
		all = append(all, slices.Compact(paths)...)
	}
	slices.Sort(all)
	return all, nil
}

// listings remembers the names in folders, which the many patterns of one glob would list again and again.
type listings map[string][]string

// match appends to paths whatever segments match below base.
func (l listings) match(paths []string, base string, segments []segment) ([]string, error) {
	if len(segments) == 0 {
		// A link that leads nowhere is no match.
		if _, err := os.Stat(base); err != nil {
			return paths, unlessAbsent(err)
		}
		return append(paths, base), nil
	}
	next, rest := segments[0], segments[1:]
	if !next.wild {
		return l.match(paths, filepath.Join(base, next.text), rest)
	}
	names, ok := l[base]
	var err error
	if !ok {
		if names, err = List(base); unlessAbsent(err) != nil {
			return nil, err
		}
		l[base] = names
	}
	for _, name := range names {
		if next.matches(name) {
			if paths, err = l.match(paths, filepath.Join(base, name), rest); err != nil {
				return nil, err
			}
		}
	}
	return paths, nil
}

// List returns the names in a local folder, in order. Like Hadoop, it leaves out Hadoop's checksum files.
func List(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	names := make([]string, 0, len(entries))
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") || !strings.HasSuffix(name, ".crc") {
			names = append(names, name)
		}
	}
	return names, nil
}

// unlessAbsent drops an error that only says that a path leads to nothing.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP) {
		return nil
	}
	return err
}

// Walk calls visit for a local path and, if it is a folder, for all that is under it, in name order.
// It follows symbolic links, but passes over those that lead nowhere or back to a folder it is inside.
// Visit returns [fs.SkipDir] to leave out what is under the path it was given.
func Walk(path string, visit func(path string, info fs.FileInfo) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return walk(path, info, nil, visit)
}

func walk(path string, info fs.FileInfo, ancestors []fs.FileInfo, visit func(string, fs.FileInfo) error) error {
	if info.IsDir() && slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return nil
	}
	switch err := visit(path, info); {
	case errors.Is(err, fs.SkipDir):
		return nil
	case err != nil || !info.IsDir():
		return err
	}
	names, err := List(path)
	if err != nil {
		return err
	}
	ancestors = append(ancestors, info)
	for _, name := range names {
		child := filepath.Join(path, name)
		if info, err := os.Stat(child); err == nil {
			if err := walk(child, info, ancestors, visit); err != nil {
				return err
			}
		} else if unlessAbsent(err) != nil {
			return err
		}
	}
	return nil
}
