package compare

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"pigc/runtime/files"
)

// wholeInput is the name of the output that a path itself stands for.
const wholeInput = "."

// A pair is one output on both sides.
type pair struct {
	name   string // its directory, below the two paths
	places [2]place
}

// A place is where one side has an output.
type place struct {
	path     string // for the report
	location string // for a LOAD; "" if there is nothing to read
	sample   files.File
	missing  bool
}

// A directory is one of a tree.
type directory struct {
	path      string
	files     []files.File // directly in it, and not hidden
	succeeded bool         // it has a _SUCCESS
	hasMore   bool         // there are directories in it
}

// findPairs returns a pair for each directory that holds an output. Unless both paths are directories, there is one pair.
func (s *session) findPairs(paths [2]string) ([]pair, error) {
	whole := pair{name: wholeInput}
	var trees [2]map[string]*directory
	for side, location := range paths {
		inputs, err := s.resolver.Inputs(location)
		switch {
		case err == nil:
			whole.places[side] = placeOf(location, location, inputs)
		case len(s.Using) > 0: // it may name a table, and otherwise the loader will say what is wrong
			whole.places[side] = place{path: location, location: location}
			continue
		default:
			return nil, err
		}
		trees[side], err = s.treeAt(location, inputs)
		if err != nil {
			return nil, err
		}
	}
	names := outputsIn(trees)
	if trees[oldSide] == nil || trees[newSide] == nil || len(names) == 0 {
		return []pair{whole}, nil
	}
	var pairs []pair
	for _, name := range names {
		p := pair{name: name}
		for side, tree := range trees {
			p.places[side] = tree[name].place(files.Join(paths[side], name))
		}
		pairs = append(pairs, p)
	}
	return pairs, nil
}

// treeAt returns the directories at and under a location, by their names below it. It returns nil for a file, a glob or a list.
func (s *session) treeAt(location string, inputs []files.File) (map[string]*directory, error) {
	if strings.ContainsAny(location, "*?[{,") {
		return nil, nil
	}
	matches, err := s.resolver.Glob(strings.TrimSpace(location))
	if err != nil || len(matches) != 1 || !matches[0].Info.IsDir() {
		return nil, err
	}
	root := matches[0]
	byPath, byName := map[string]*directory{}, map[string]*directory{}
	names := map[string]string{root.Path: wholeInput}
	err = root.Walk(func(at string, info fs.FileInfo) error {
		base := path.Base(at)
		switch parent := byPath[files.Dir(at)]; {
		case at == root.Path:
		case strings.HasPrefix(base, "_") || strings.HasPrefix(base, "."):
			parent.succeeded = parent.succeeded || base == "_SUCCESS"
			return fs.SkipDir
		case !info.IsDir():
			return nil
		default:
			parent.hasMore = true
			names[at] = path.Join(names[parent.path], base)
		}
		byPath[files.Join(at)] = &directory{path: at}
		byName[names[at]] = byPath[files.Join(at)]
		return nil
	})
	for _, file := range inputs {
		holder := byPath[files.Dir(file.Path)]
		if holder == nil {
			return nil, cmp.Or(err, fmt.Errorf("%s was removed while it was listed", file.Path))
		}
		holder.files = append(holder.files, file)
	}
	return byName, err
}

// outputsIn returns the names of the directories that hold an output in either tree. An empty output may have only its _SUCCESS.
func outputsIn(trees [2]map[string]*directory) []string {
	names := map[string]bool{}
	for _, tree := range trees {
		for name, f := range tree {
			if len(f.files) > 0 || f.succeeded && !f.hasMore {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func (f *directory) place(shown string) place {
	if f == nil {
		return place{path: shown, missing: true}
	}
	globs := []string{literalGlob(f.path)}
	if f.hasMore { // which a LOAD of the directory would read too
		globs = nil
		for _, file := range f.files {
			globs = append(globs, literalGlob(file.Path))
		}
	}
	return placeOf(shown, strings.Join(globs, ","), f.files)
}

func placeOf(shown, location string, inputs []files.File) place {
	first := slices.IndexFunc(inputs, func(file files.File) bool { return file.Size > 0 })
	if first < 0 {
		return place{path: shown}
	}
	return place{path: shown, location: location, sample: inputs[first]}
}

var globEscapes = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `{`, `\{`, `}`, `\}`, `,`, `\,`)

// literalGlob returns the glob that matches only a resolved path, whatever the default file system is.
func literalGlob(resolved string) string {
	glob := globEscapes.Replace(files.URL(resolved))
	if trimmed, ok := strings.CutSuffix(glob, " "); ok { // a LOAD drops the blanks around a glob
		return trimmed + "[ ]"
	}
	return glob
}
