// Package xml cuts the elements of one name out of a file, as piggybank's XMLLoader does.
//
// It parses no XML. It looks for that name's tags in each line, counts how deep
// they nest, and joins the lines of an outermost element. Since they may nest,
// a split could not tell where it stands, and one task reads a whole file.
//
// This package is pigc's own, and may change in any release.
package xml

import (
	"iter"
	"strings"

	"pigc/runtime/format"
	"pigc/runtime/regex"
	"pigc/runtime/value"
)

// DroppedElement is the warning that an element gave no row.
const DroppedElement = "DROPPED_XML_ELEMENT"

// A Loader makes a row of one field from each element with a name.
type Loader struct{ Name string }

// tags matches an empty element, a start tag or an end tag. As in Pig, the name of the first need only start alike.
func (l Loader) tags() string {
	return strings.ReplaceAll(`<(?:\s*NAME(?:[^>]*/|\s[^>]*|)|/\s*NAME\s*)>`, "NAME", `\Q`+l.Name+`\E`)
}

// Load yields the elements of a file.
func (l Loader) Load(in *format.Input) iter.Seq2[value.Tuple, error] {
	return func(yield func(value.Tuple, error) bool) {
		s := scanner{in: in, yield: yield}
		value.Check(s.tags.Use(l.tags(), regex.Anywhere))
		for line := range in.Lines() {
			if !s.scan(format.Text(&in.Env, line)) {
				return
			}
		}
		if s.depth > 0 {
			in.Place.Row = s.firstLine
			in.Warn(DroppedElement, "the file ends inside %.80q, which was dropped; is it cut short?", s.element)
		}
	}
}

type scanner struct {
	in    *format.Input
	yield func(value.Tuple, error) bool
	tags  regex.Matcher
	row   [1]value.Any

	depth            int
	element          []byte // what earlier lines had of the open one
	lines, firstLine int64
}

// scan yields the elements that end in a line, and reports whether more are wanted.
func (s *scanner) scan(line string) bool {
	s.lines++
	from := 0
	for found := s.tags.Match(line); found; found = s.tags.Next() {
		start, end := s.tags.Bounds()
		switch tag := line[start:end]; {
		case strings.HasSuffix(tag, "/>"):
			if s.depth > 0 {
				s.warn("%.80q is inside an element, and Pig loads it in that one's place", tag)
			}
			if !s.emit(tag) {
				return false
			}
		case tag[1] != '/':
			if s.depth++; s.depth == 1 {
				from, s.firstLine = start, s.lines
			}
		case s.depth == 0:
			s.warn("%.80q ends an element that was dropped; Pig finds a start tag only if it is all on one line", tag)
		case s.depth > 1:
			s.depth--
		default:
			if s.element = append(s.element, line[from:end]...); !s.emit(value.View(s.element)) {
				return false
			}
		}
	}
	if value.Check(s.tags.Err()); s.depth > 0 {
		if s.element = append(s.element, line[from:]...); len(s.element) > s.in.MaxRecord() {
			value.Fail("the element that starts on line %d is longer than %d bytes; -Dpigc.max.record.bytes=N raises the limit", s.firstLine, s.in.MaxRecord())
		}
	}
	return true
}

func (s *scanner) emit(element string) bool {
	s.row[0], s.depth, s.element = format.Bytes(element), 0, s.element[:0]
	return s.yield(s.row[:], nil)
}

func (s *scanner) warn(message, tag string) {
	if !s.in.Counted(DroppedElement) {
		s.in.Warn(DroppedElement, message, tag)
	}
}
