package job

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

const usualWidth = 80

// terminalWidth returns 0 for what is no terminal.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return cmp.Or(width, usualWidth) // nobody may have told it its size
}

// A statusLine is the last line of a terminal. It is redrawn with blanks and
// carriage returns alone, which every terminal knows.
type statusLine struct {
	to    io.Writer
	shown int // its length
}

// show replaces the line. An empty text clears it.
func (l *statusLine) show(text string) {
	if text == "" && l.shown == 0 {
		return
	}
	room := max(terminalWidth(l.to)-1, 0) // some terminals wrap at the last column
	_, _ = fmt.Fprintf(l.to, "\r%-*.*s\r", min(l.shown, room), room, printable(text))
	l.shown = len(text)
}

// printable keeps the name of a file or a counter from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}
