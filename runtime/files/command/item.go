package command

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"pigc/runtime/files"
)

// globCharacters are those that make a path a pattern.
const globCharacters = `*?[{\`

// An item is a file or directory that a command names, or the place for one.
type item struct {
	name   string // as the script would write it, for output and messages
	system files.System
	path   string      // resolved
	info   fs.FileInfo // nil if nothing is there
}

func newItem(name string, system files.System, path string) (item, error) {
	info, err := system.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		err = nil
	}
	return item{name, system, path, info}, err
}

func (it item) exists() bool      { return it.info != nil }
func (it item) isDirectory() bool { return it.exists() && it.info.IsDir() }

// is reports whether two items are one file, under whatever names.
func (it item) is(other item) bool {
	return it.exists() && other.exists() && (os.SameFile(it.info, other.info) || !files.IsLocal(it.path) && files.Canonical(it.path) == files.Canonical(other.path))
}

// fault makes an error about the item, from a phrase such as "is a directory".
func (it item) fault(phrase string) error {
	return fmt.Errorf("%s %s", it.name, phrase)
}

func (it item) child(name string) (item, error) {
	return newItem(joinName(it.name, name), it.system, files.Join(it.path, name))
}

// contents returns what is directly in a directory, in name order. A file stands for itself.
func (it item) contents() ([]item, error) {
	if !it.isDirectory() {
		return []item{it}, nil
	}
	var children []item
	err := it.walk(func(child item) error {
		if child.path == it.path {
			return nil
		}
		children = append(children, child)
		return fs.SkipDir
	})
	return children, err
}

// fileContents is contents without the directories.
func (it item) fileContents() ([]item, error) {
	items, err := it.contents()
	return slices.DeleteFunc(items, item.isDirectory), err
}

// walk visits the item and all that is under it, as [files.Entry.Walk] does.
func (it item) walk(visit func(item) error) error {
	return files.Entry{System: it.system, Path: it.path, Info: it.info}.Walk(func(path string, info fs.FileInfo) error {
		return visit(item{it.nameOf(path), it.system, path, info})
	})
}

// nameOf spells a resolved path under the item in the way that the script spelled the item.
func (it item) nameOf(resolved string) string {
	below, err := filepath.Rel(it.path, resolved)
	if err != nil {
		return resolved
	}
	return joinName(it.name, below)
}

// joinName is path.Join, but keeps the two slashes of a URL.
func joinName(directory, below string) string {
	if scheme, rest, ok := strings.Cut(directory, "://"); ok {
		return scheme + "://" + path.Join(rest, below)
	}
	return path.Join(directory, below)
}

// place takes a word literally, as a path at which there may be nothing yet.
func (c *call) place(word string) (item, error) {
	resolved, err := c.files.Path(word)
	if err != nil {
		return item{}, err
	}
	system, err := c.files.Systems.Of(resolved)
	if err != nil {
		return item{}, err
	}
	return newItem(joinName(word, ""), system, resolved)
}

// existing takes a word literally, as the path of something that is there.
func (c *call) existing(word string) (item, error) {
	it, err := c.place(word)
	if err == nil && !it.exists() {
		err = missing{word, literalHint(word)}
	}
	return it, err
}

// glob returns what a word matches, which must be something.
func (c *call) glob(word string) ([]item, error) {
	matches, err := c.files.Glob(word)
	if err != nil {
		return nil, err
	}
	if len(matches) == 0 {
		return nil, missing{word, quoteHint(word)}
	}
	fixed := word
	if wild := strings.IndexAny(word, globCharacters); wild >= 0 {
		fixed, _ = path.Split(word[:wild])
		if fixed == "" {
			fixed = "."
		}
	}
	root, rootErr := c.place(fixed)
	items := make([]item, len(matches))
	for i, match := range matches {
		items[i] = item{match.Path, match.System, match.Path, match.Info}
		if rootErr == nil { // braces may choose among mapped paths whose common directory has no mapping
			items[i].name = root.nameOf(match.Path)
		}
	}
	return items, nil
}

// missing is the error for a word that names nothing.
type missing struct{ word, hint string }

func (m missing) Error() string { return m.word + " does not exist" + m.hint }

func quoteHint(word string) string {
	if strings.ContainsAny(word, `'"`) {
		return " (as in Pig, quotes are part of the name)"
	}
	return ""
}

func literalHint(word string) string {
	if strings.ContainsAny(word, globCharacters) {
		return " (as in Pig, this command takes no globs)"
	}
	return quoteHint(word)
}
