package files

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Inputs returns the files that a LOAD of location reads: for each glob of the comma-separated list in turn,
// the files it matches and those under the directories it matches, in name order. Hidden names are skipped.
// Each glob must match something, if only an empty directory; otherwise the error is an [fs.ErrNotExist].
// So is that for a broken link, since the rows behind it would be missing.
func (r *Resolver) Inputs(location string) (inputs []File, err error) {
	err = r.eachInput(location, func(path string, info fs.FileInfo) { inputs = append(inputs, Listed(path, info)) })
	if err != nil {
		return nil, err
	}
	return inputs, nil
}

func (r *Resolver) eachInput(location string, visit func(path string, info fs.FileInfo)) error {
	collect := func(path string, info fs.FileInfo) error {
		switch {
		case isHidden(filepath.Base(path)):
			return fs.SkipDir
		case info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0:
			return fmt.Errorf("input %s is a pipe or a socket; LOAD reads a pipe only if the path names it without a glob", path)
		case !info.IsDir():
			visit(path, info)
		}
		return nil
	}
	if FindLogins(location) != nil { // before any message quotes it
		return ErrLogin
	}
	for _, glob := range globsOf(location) {
		if glob == "" {
			return fmt.Errorf("input '%s': %w", location, errEmptyPath)
		}
		matches, err := r.glob(glob, refuseBrokenLink)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(matches, func(match Entry) bool { return !isHidden(filepath.Base(match.Path)) }) {
			return r.noInput(glob, len(matches) > 0)
		}
		for _, match := range matches {
			if err := match.walk(nil, collect, refuseVanished); err != nil {
				return err
			}
		}
	}
	return nil
}

// refuseBrokenLink takes a path that leads to nothing, and fails if a link on the way is the cause.
func refuseBrokenLink(path string) error {
	if !IsLocal(path) {
		return nil
	}
	for ; path != filepath.Dir(path) && !isHidden(filepath.Base(path)); path = filepath.Dir(path) {
		if _, err := os.Stat(path); err == nil {
			break
		}
		if target, err := os.Readlink(path); err == nil {
			return missingInput(fmt.Sprintf("input %s is a broken link to %s", path, target))
		}
	}
	return nil
}

// refuseVanished takes a path that was in a directory's listing, and leads to nothing.
func refuseVanished(path string) error {
	if isHidden(filepath.Base(path)) {
		return nil
	}
	return cmp.Or(refuseBrokenLink(path), error(missingInput("input "+path+" was removed while it was listed")))
}

// missingInput says why a glob gave a LOAD nothing to read.
type missingInput string

func (m missingInput) Error() string { return string(m) }
func (missingInput) Unwrap() error   { return fs.ErrNotExist }

func (r *Resolver) noInput(glob string, onlyHidden bool) error {
	name := glob
	if path, err := r.Path(glob); err == nil && path != Join(glob) {
		name = fmt.Sprintf("%s (%s)", glob, path)
	}
	switch {
	case onlyHidden:
		return missingInput("input " + name + " matches only names that start with _ or a dot, which LOAD skips")
	case strings.ContainsAny(glob, "*?[{"):
		return missingInput("input " + name + " matches no file")
	}
	return missingInput("input " + name + " does not exist")
}

func globsOf(location string) []string {
	globs := splitAtCommas(location)
	for i, glob := range globs {
		globs[i] = strings.TrimSpace(glob)
	}
	return globs
}

// isHidden reports whether LOAD skips a name. It looks at the last name of a match and at the names below it,
// so a/*/x does read a/_b/x.
func isHidden(name string) bool {
	return name != "." && name != ".." && (strings.HasPrefix(name, "_") || strings.HasPrefix(name, "."))
}
