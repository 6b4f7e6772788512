package files

import (
	"errors"
	"fmt"
	"path"
	"strings"
)

// maxExpansion bounds the text that the braces of one glob expand to, since each pair multiplies it.
const maxExpansion = 64 << 20

// A pattern is a glob without braces, resolved against a directory.
type pattern struct {
	base     string
	segments []segment
}

// A segment is the part of a pattern between two slashes.
type segment struct {
	text string // a name, or if wild a pattern in the syntax of path.Match
	wild bool
}

func (s segment) matches(name string) bool {
	if !s.wild {
		return s.text == name
	}
	matched, _ := path.Match(s.text, name) // parseSegment has checked the syntax
	return matched
}

// parseGlob expands a glob into groups of patterns. A file counts once for each group that matches it,
// because Hadoop takes {a/x,a/x} for two globs, and a/{x,x} for one.
func (r *Resolver) parseGlob(glob string) ([][]pattern, error) {
	braces := expander{budget: maxExpansion}
	alternatives, err := braces.expand(nil, glob, func(body string) bool { return strings.Contains(body, "/") })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", glob, err)
	}
	groups := make([][]pattern, len(alternatives))
	for i, alternative := range alternatives {
		texts, err := braces.expand(nil, alternative, func(string) bool { return true })
		if err != nil {
			return nil, fmt.Errorf("%s: %w", glob, err)
		}
		for _, text := range texts {
			parsed, err := r.parsePattern(text)
			if err != nil {
				return nil, err
			}
			groups[i] = append(groups[i], parsed)
		}
	}
	return groups, nil
}

// parsePattern moves the names before the first wildcard into the base, so that no directory is listed for them.
func (r *Resolver) parsePattern(text string) (pattern, error) {
	base, rest, err := r.locate(text)
	if err != nil {
		return pattern{}, err
	}
	var names []string
	var segments []segment
	for part := range strings.SplitSeq(path.Clean(rest), "/") {
		next, err := parseSegment(part)
		switch {
		case err != nil:
			return pattern{}, fmt.Errorf("%s: %w", text, err)
		case next.wild || len(segments) > 0:
			segments = append(segments, next)
		default:
			names = append(names, next.text)
		}
	}
	return pattern{Join(base, names...), segments}, nil
}

// parseSegment translates Hadoop's syntax, in which ! also negates a class and a class may start or end with a dash.
func parseSegment(text string) (segment, error) {
	var name, glob []byte
	wild := false
	classStart := -1 // where the members of the open class start in text
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch inClass := classStart >= 0; {
		case c == '\\':
			i++
			if i == len(text) {
				return segment{}, errors.New("a backslash escapes nothing")
			}
			c = text[i]
			glob = append(glob, '\\')
		case c == '[' && !inClass:
			wild, classStart = true, i+1
			if strings.HasPrefix(text[i:], "[!") || strings.HasPrefix(text[i:], "[^") {
				glob = append(glob, '[')
				c, i, classStart = '^', i+1, i+2
			}
		case c == ']':
			classStart = -1
		case c == '-' && inClass && (i == classStart || strings.HasPrefix(text[i:], "-]")):
			glob = append(glob, '\\')
		case c == '*' || c == '?':
			wild = true
		}
		name, glob = append(name, c), append(glob, c)
	}
	if !wild {
		return segment{text: string(name)}, nil
	}
	if _, err := path.Match(string(glob), ""); err != nil {
		return segment{}, errors.New("a [ starts no valid set of characters")
	}
	return segment{text: string(glob), wild: true}, nil
}

// An expander multiplies out braces, within a budget of bytes.
type expander struct {
	budget int
}

// expand appends to texts what glob stands for, opening only the braces whose body is wanted.
func (e *expander) expand(texts []string, glob string, wanted func(body string) bool) ([]string, error) {
	e.budget -= len(glob) + 1
	if e.budget < 0 {
		return nil, fmt.Errorf("the braces expand to more than %d MB of paths", maxExpansion>>20)
	}
	for from := 0; ; {
		open := from + indexOutsideBraces(glob[from:], '{')
		if open == len(glob) {
			return append(texts, glob), nil
		}
		end := open + 1 + indexOutsideBraces(glob[open+1:], '}')
		if end == len(glob) {
			return nil, errors.New("a { is not closed")
		}
		from = end + 1
		body := glob[open+1 : end]
		if !wanted(body) {
			continue
		}
		for _, choice := range splitAtCommas(body) {
			var err error
			texts, err = e.expand(texts, glob[:open]+choice+glob[from:], wanted)
			if err != nil {
				return nil, err
			}
		}
		return texts, nil
	}
}

// splitAtCommas splits a list of paths, or the body of a pair of braces.
func splitAtCommas(list string) []string {
	var items []string
	for {
		end := indexOutsideBraces(list, ',')
		items = append(items, list[:end])
		if end == len(list) {
			return items
		}
		list = list[end+1:]
	}
}

// indexOutsideBraces finds the first c that is neither escaped nor inside braces, or returns len(text).
func indexOutsideBraces(text string, c byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == c && depth == 0:
			return i
		case text[i] == '{':
			depth++
		case text[i] == '}' && depth > 0:
			depth--
		}
	}
	return len(text)
}
