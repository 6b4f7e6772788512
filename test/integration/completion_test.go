//go:build integration

package integration

import (
	"strings"
	"testing"
)

func TestCompletionInBash(t *testing.T) {
	f := newDirectory(t, "build all.pig", "")
	f.write("pigc.bash", f.run(pigc, "completion", "bash"))
	const complete = `. ./pigc.bash; COMP_WORDS=(pigc "$@") COMP_CWORD=$#; _pigc; IFS=,; echo "${COMPREPLY[*]}"`
	for typed, want := range map[string]string{
		"bu":           "build,build all.pig",
		"ru":           "run",
		"lsp --st":     "--stdio",
		"--memo":       "--memory",
		"run -param":   "-param,-param_file",
		"test --":      "--help,--junit,--update",
		"check --st":   "--strict,--stubs",
		"compare --to": "--tolerance",
		"completion f": "fish",
		"run bu":       "", // which leaves files to bash
	} {
		f.equal(f.run("bash", append([]string{"-c", complete, "bash"}, strings.Fields(typed)...)...), want+"\n")
	}
	f.fails(f.command(pigc, "completion", "tcsh"), "bash|zsh|fish")
}
