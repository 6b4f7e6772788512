package files

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// An Inside is an input that lies in a directory.
type Inside struct {
	Path string // as the LOAD reaches it
	Name string // its name if it is a file directly in the directory, and "" if it is a subdirectory or in one
}

// InputsInside returns what a LOAD of location picks from inside a directory, which is a resolved path.
// That is nothing if the LOAD reads the directory as a whole, or if its input is missing.
func (r *Resolver) InputsInside(location, directory string) (found []Inside) {
	within := containment{Canonical(directory), map[string]string{}}
	visit := func(path string, info fs.FileInfo) error {
		name := within.nameOf(absolute(path))
		switch {
		case isHidden(filepath.Base(path)) || name == ".":
		case name != "" && (info.IsDir() || filepath.Base(name) != name):
			found = append(found, Inside{Path: path})
		case name != "":
			found = append(found, Inside{Path: path, Name: name})
		case IsLocal(path): // a link further down may lead into the directory
			return nil
		}
		return fs.SkipDir
	}
	for _, glob := range globsOf(location) {
		matches, _ := r.Glob(glob) // the LOAD reports its own faults
		for _, match := range matches {
			_ = match.Walk(visit)
		}
	}
	return found
}

// A containment finds out which paths are in a canonical directory.
type containment struct {
	directory string
	known     map[string]string
}

// nameOf returns an absolute path as seen from the directory, or "" if it is outside.
// A link counts both where it leads and where it is.
func (c containment) nameOf(path string) string {
	if name, ok := c.known[path]; ok {
		return name
	}
	name, err := filepath.Rel(c.directory, Canonical(path))
	if err != nil || !filepath.IsLocal(name) {
		name = ""
	}
	if name == "" && path != Dir(path) {
		if above := c.nameOf(Dir(path)); above != "" {
			name = filepath.Join(above, filepath.Base(path))
		}
	}
	c.known[path] = name
	return name
}

// OtherThan returns the path of something in a directory that is not hidden and not among some inputs, or "".
func (s *Systems) OtherThan(inputs []Inside, directory string) (string, error) {
	system, err := s.Of(directory)
	if err != nil {
		return "", err
	}
	entries, err := system.List(directory)
	if err != nil {
		return "", err
	}
	read := map[string]bool{}
	for _, input := range inputs {
		read[input.Name] = true
	}
	i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return !isHidden(entry.Name()) && !read[entry.Name()] })
	if i < 0 {
		return "", nil
	}
	return Join(directory, entries[i].Name()), nil
}

// Without returns the files that a removal of a resolved path would leave.
func Without(listed []File, removed string) []File {
	within := containment{ownPlace(removed), map[string]string{}}
	return slices.DeleteFunc(slices.Clone(listed), func(file File) bool {
		path := absolute(file.Path)
		return within.nameOf(path) != "" || strings.HasPrefix(path+"/", absolute(removed)+"/") // the second is for a link
	})
}
