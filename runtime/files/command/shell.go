package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// runShell runs sh in the process's directory: as in Pig, cd does not move it.
func runShell(ctx context.Context, words []string, stdout, stderr io.Writer) error {
	if len(words) == 0 {
		return errors.New("sh: expected sh COMMAND")
	}
	line := shellLine(words)
	out := &lineWriter{to: stdout, last: '\n'}
	shell := exec.CommandContext(ctx, "sh", "-c", line)
	shell.Stdout, shell.Stderr = out, stderr
	if sameWriter(stdout, stderr) {
		shell.Stderr = out // so that one goroutine writes to it
	}
	// A process left in the background holds the pipes open, and must not hold up the script.
	shell.WaitDelay = time.Second
	err := shell.Run()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	if err = errors.Join(err, out.endLine()); err != nil {
		return fmt.Errorf("sh %s: %w", line, err)
	}
	return nil
}

func sameWriter(a, b io.Writer) (same bool) {
	defer func() { _ = recover() }() // writers that cannot be compared are not the same
	return a == b
}

// shellLine joins words as Pig does, which takes single quotes away before the shell sees them.
// That would cut the program of `bash -c '...'` down to its first word, so the word after -c is quoted again.
func shellLine(words []string) string {
	unescape := strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\n`, "\n", `\t`, "\t", `\r`, "\r", `\b`, "\b", `\f`, "\f")
	parts := make([]string, len(words))
	for i, word := range words {
		if quotedLength(word) == len(word) {
			word = unescape.Replace(word[1 : len(word)-1])
			if i > 0 && words[i-1] == "-c" {
				word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
		}
		parts[i] = word
	}
	return strings.Join(parts, " ")
}

// A lineWriter ends every line with one newline, because Pig copies a command's output line by line.
type lineWriter struct {
	to     io.Writer
	last   byte
	buffer []byte
}

func (w *lineWriter) Write(text []byte) (int, error) {
	w.buffer = w.buffer[:0]
	for _, c := range text {
		if c == '\r' {
			w.buffer = append(w.buffer, '\n')
		} else if c != '\n' || w.last != '\r' {
			w.buffer = append(w.buffer, c)
		}
		w.last = c
	}
	if _, err := w.to.Write(w.buffer); err != nil {
		return 0, err
	}
	return len(text), nil
}

func (w *lineWriter) endLine() error {
	if w.last == '\n' || w.last == '\r' {
		return nil
	}
	_, err := io.WriteString(w.to, "\n")
	return err
}
