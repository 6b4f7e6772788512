package diag

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxShown keeps a flood of messages from burying the first.
const maxShown = 50

// endlessWord is a name or a value that would bury the rest of its message.
var endlessWord = regexp.MustCompile(`(\S{500})\S+`)

// A List gathers the diagnostics of one script. As an error it prints them all.
type List struct {
	// Locate maps an offset in the expanded script to its source.
	Locate func(offset int) Pos
	Items  []*Diagnostic
}

// Errorf adds an error at an offset in the expanded script.
func (l *List) Errorf(offset int, format string, args ...any) *Diagnostic {
	return l.addAt(Error, offset, fmt.Sprintf(format, args...))
}

// Warnf adds a warning at an offset in the expanded script.
func (l *List) Warnf(offset int, format string, args ...any) *Diagnostic {
	return l.addAt(Warning, offset, fmt.Sprintf(format, args...))
}

func (l *List) addAt(severity Severity, offset int, message string) *Diagnostic {
	d := l.Add(severity, l.Locate(offset), message)
	d.offset = offset
	return d
}

// Add adds a diagnostic at a place in a source file.
func (l *List) Add(severity Severity, pos Pos, message string) *Diagnostic {
	d := &Diagnostic{Severity: severity, Pos: pos, Message: endlessWord.ReplaceAllString(message, "$1...")}
	l.Items = append(l.Items, d)
	return d
}

// Failed reports whether the list holds an error.
func (l *List) Failed() bool {
	return slices.ContainsFunc(l.Items, func(d *Diagnostic) bool { return d.Severity == Error })
}

func (l *List) Error() string { return strings.Join(l.Messages(), "\n") }

// Messages returns the text of the diagnostics in the script's order, without repeats.
func (l *List) Messages() []string {
	var lines []string
	for i, d := range slices.SortedStableFunc(slices.Values(l.Items), func(a, b *Diagnostic) int { return a.offset - b.offset }) {
		if len(lines) == maxShown {
			lines = append(lines, fmt.Sprintf("and %d more", len(l.Items)-i))
			break
		}
		if text := d.String(); !slices.Contains(lines, text) {
			lines = append(lines, text)
		}
	}
	return lines
}
