package files

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Reads reports whether a LOAD of location could read anything at or under the directory output, which need not exist yet.
// Both are as the script wrote them. It is false for a path that [Resolver.Inputs] or [Resolver.Path] would refuse.
func (r *Resolver) Reads(location, output string) bool {
	return new(Overlaps).Reads(r, location, output)
}

// Overlaps answers [Resolver.Reads] for many pairs, and looks each path up on the disk only once.
// Its Resolvers must have the same Mappings.
type Overlaps struct {
	locations map[written][]reach
	outputs   map[written]*spellings[string]
}

type written struct{ dir, path string }

// Links may make two paths meet, or, where a wildcard stands for a link, part them. So the
// names in a path are tried both as they are written, and with links followed.
type spellings[Name any] [2][]Name

// A reach is a pattern with its base among its segments.
type reach struct {
	spellings[segment]
	wild bool
}

// Reads is r.Reads(location, output).
func (o *Overlaps) Reads(r *Resolver, location, output string) bool {
	if o.locations == nil {
		o.locations, o.outputs = map[written][]reach{}, map[written]*spellings[string]{}
	}
	reaches, known := o.locations[written{r.Dir, location}]
	if !known {
		reaches = r.reachesOf(location)
		o.locations[written{r.Dir, location}] = reaches
	}
	directory, known := o.outputs[written{r.Dir, output}]
	if !known {
		if path, err := r.Path(output); err == nil {
			directory = new(spell(path))
		}
		o.outputs[written{r.Dir, output}] = directory
	}
	return directory != nil && slices.ContainsFunc(reaches, func(p reach) bool { return p.leadsTo(directory, 0) || p.leadsTo(directory, 1) })
}

// ReadsDirectly is [Resolver.Reads] for an output that will have part files and no subdirectories.
func (r *Resolver) ReadsDirectly(location, output string) bool {
	path, err := r.Path(output)
	if err != nil {
		return false
	}
	directory := spell(path)
	return slices.ContainsFunc(r.reachesOf(location), func(p reach) bool {
		return p.leadsToParts(&directory, 0) || p.leadsToParts(&directory, 1)
	})
}

func (p reach) leadsToParts(output *spellings[string], spelling int) bool {
	depth := len(p.spellings[spelling]) - len(output[spelling])
	if depth > 1 || !p.leadsTo(output, spelling) {
		return false
	}
	if depth < 1 {
		return true
	}
	last := p.spellings[spelling][len(output[spelling])]
	return last.wild || partName().MatchString(last.text)
}

var partName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-[mr]-\d{5,}(\.|$)`) })

func spell(path string) spellings[string] {
	isSlash := func(c rune) bool { return c == filepath.Separator || c == '/' }
	return spellings[string]{strings.FieldsFunc(absolute(path), isSlash), strings.FieldsFunc(Canonical(path), isSlash)}
}

func (r *Resolver) reachesOf(location string) (reaches []reach) {
	for _, glob := range globsOf(location) {
		groups, _ := r.parseGlob(glob) // a bad one reaches nothing
		for _, p := range slices.Concat(groups...) {
			whole := reach{wild: len(p.segments) > 0}
			for i, names := range spell(p.base) {
				for _, name := range names {
					whole.spellings[i] = append(whole.spellings[i], segment{text: name})
				}
				whole.spellings[i] = append(whole.spellings[i], p.segments...)
			}
			reaches = append(reaches, whole)
		}
	}
	return reaches
}

// leadsTo reports whether the pattern leads into a directory, or to one from which LOAD descends to it.
func (p reach) leadsTo(output *spellings[string], spelling int) bool {
	segments, directory := p.spellings[spelling], output[spelling]
	for i := range min(len(segments), len(directory)) {
		if !segments[i].matches(directory[i]) {
			return false
		}
	}
	if len(segments) > len(directory) {
		return true
	}
	// The last name of a literal base is checked by Inputs as it is written, which may be "." or a link.
	unchecked := len(segments)
	if p.wild {
		unchecked--
	}
	return !slices.ContainsFunc(directory[unchecked:], isHidden)
}
