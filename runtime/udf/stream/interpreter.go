package stream

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// interpreterFor returns what must stand before a command whose first word is a script without its run bit, or "".
// Pig sets that bit, and pigc leaves the user's file as it is.
func interpreterFor(command, directory string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(command), " ")
	if _, err := exec.LookPath(word); err == nil {
		return ""
	}
	if !filepath.IsAbs(word) {
		word = filepath.Join(directory, word)
	}
	if info, err := os.Stat(word); err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 != 0 {
		return ""
	}
	file, err := os.Open(word)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	line, _, _ := bufio.NewReader(file).ReadLine()
	if interpreter, isNamed := strings.CutPrefix(string(line), "#!"); isNamed {
		return interpreter + " "
	}
	return "bash "
}
