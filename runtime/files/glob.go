package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
)

// An Entry is a file or directory that has been found.
type Entry struct {
	System System
	Path   string
	Info   fs.FileInfo
}

// Glob returns the files and directories that one Hadoop glob matches, in name order, hidden ones included.
// Matching nothing is not an error. Commas outside braces are ordinary characters.
func (r *Resolver) Glob(glob string) ([]Entry, error) { return r.glob(glob, passOver) }

// An onAbsent decides what becomes of a path that leads to nothing, such as a broken link.
type onAbsent func(path string) error

func passOver(string) error { return nil }

// handle returns any other error as it is.
func (absent onAbsent) handle(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP) {
		return absent(path)
	}
	return err
}

func (r *Resolver) glob(glob string, absent onAbsent) ([]Entry, error) {
	groups, err := r.parseGlob(glob)
	if err != nil {
		return nil, err
	}
	var all []Entry
	search := search{map[string][]fs.DirEntry{}, absent}
	for _, group := range groups {
		var found []Entry
		for _, p := range group {
			system, err := r.Systems.Of(p.base)
			if err != nil {
				return nil, err
			}
			found, err = search.match(found, system, p.base, nil, p.segments)
			if err != nil {
				return nil, err
			}
		}
		slices.SortFunc(found, byPath)
		all = append(all, slices.CompactFunc(found, func(a, b Entry) bool { return byPath(a, b) == 0 })...)
	}
	slices.SortFunc(all, byPath)
	return all, nil
}

// byPath puts a file before a directory of the same name, as a bucket may have.
func byPath(a, b Entry) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Info.Mode().Type(), b.Info.Mode().Type()))
}

// A search matches the patterns of one glob.
type search struct {
	listings map[string][]fs.DirEntry // of directories, which many patterns would list again and again
	absent   onAbsent
}

// match appends whatever segments match below base. If base comes from a listing, that spares a question to a server.
func (s search) match(found []Entry, system System, base string, listed fs.DirEntry, segments []segment) (_ []Entry, err error) {
	if len(segments) == 0 {
		var info fs.FileInfo
		if listed != nil {
			info, err = listed.Info()
		} else {
			info, err = system.Stat(base)
		}
		if err != nil {
			return found, s.absent.handle(base, err)
		}
		return append(found, Entry{system, base, info}), nil
	}
	if listed != nil && listed.Type().IsRegular() {
		return found, nil
	}
	next, rest := segments[0], segments[1:]
	if !next.wild {
		return s.match(found, system, Join(base, next.text), nil, rest)
	}
	entries, ok := s.listings[base]
	if !ok {
		entries, err = system.List(base)
		if err := s.absent.handle(base, err); err != nil {
			return nil, err
		}
		s.listings[base] = entries
	}
	for _, entry := range entries {
		if next.matches(entry.Name()) && !isMark(entry.Name()) {
			found, err = s.match(found, system, Join(base, entry.Name()), entry, rest)
			if err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// Walk is [Entry.Walk] from a local path.
func Walk(path string, visit func(path string, info fs.FileInfo) error) error {
	info, err := Disk.Stat(path)
	if err != nil {
		return err
	}
	return Entry{Disk, path, info}.Walk(visit)
}

// Walk calls visit for the entry and, if it is a directory, for all that is under it, in name order.
// It follows symbolic links, but passes over those that lead nowhere or back to a directory it is inside.
// Visit returns [fs.SkipDir] to leave out what is under the path it was given.
func (e Entry) Walk(visit func(path string, info fs.FileInfo) error) error {
	return e.walk(nil, visit, passOver)
}

func (e Entry) walk(ancestors []fs.FileInfo, visit func(string, fs.FileInfo) error, absent onAbsent) error {
	if e.Info.IsDir() && slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, e.Info) }) {
		return nil
	}
	switch err := visit(e.Path, e.Info); {
	case errors.Is(err, fs.SkipDir):
		return nil
	case err != nil || !e.Info.IsDir():
		return err
	}
	entries, err := e.System.List(e.Path)
	if err != nil {
		return err
	}
	ancestors = append(ancestors, e.Info)
	for _, entry := range entries {
		if isMark(entry.Name()) {
			continue
		}
		path := Join(e.Path, entry.Name())
		info, err := entry.Info()
		if err == nil {
			err = Entry{e.System, path, info}.walk(ancestors, visit, absent)
		} else {
			err = absent.handle(path, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
