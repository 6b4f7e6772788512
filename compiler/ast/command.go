package ast

import (
	"cmp"
	"slices"
	"strings"
)

var (
	// InspectWords are the Verbs of an Inspect.
	InspectWords = []string{"dump", "describe", "explain", "illustrate"}

	// CommandWords make the rest of their line a command, which needs no semicolon, and where `/*` may be a glob.
	CommandWords = slices.Concat(InspectWords, strings.Fields(`set register fs sh cat cd pwd ls cp mv rm rmf mkdir
		copyfromlocal copytolocal exec run quit kill help history aliases clear sql`))
)

// shortcuts are Grunt's abbreviations of commands.
var shortcuts = map[string]string{`\d`: "dump", `\de`: "describe", `\e`: "explain", `\i`: "illustrate", `\q`: "quit"}

// FullWord returns the first word of a statement in small letters, and spelt out if it is a shortcut.
func FullWord(written string) string {
	word := strings.ToLower(written)
	return cmp.Or(shortcuts[word], word)
}
