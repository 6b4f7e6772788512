//go:build integration

package integration

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// buildWatched builds a script with a file beside its main.go that lets a test step in at each call to the disk.
func buildWatched(t *testing.T, script string) (binary string) {
	watcher, err := os.ReadFile("testdata/faults/watched.go")
	f := newDirectory(t, "script.pig", script)
	f.must(err)
	f.run(pigc, "gen", "--module", "pigc", "-o", "module", "script.pig")
	f.write("module/watched.go", string(watcher))
	f.with("CGO_ENABLED=0").run("go", "-C", "module", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", "../job")
	return filepath.Join(f.path, "job")
}

// A call is one to the disk, which a watched job is about to make.
type call struct {
	number     int // from 0
	name, path string
	job        *os.Process
}

func (c call) is(name, ending string) bool {
	return c.name == name && strings.HasSuffix(c.path, ending)
}

// An ending is how a job ended.
type ending struct {
	err            error
	stdout, stderr string
	calls          []call
}

// watch runs a job. Each call to the disk waits for decide, and fails with its result unless that is 0.
func (f *directory) watch(command *exec.Cmd, decide func(call) syscall.Errno) (end ending) {
	f.Helper()
	questions, asks, first := os.Pipe()
	hears, answers, second := os.Pipe()
	f.must(errors.Join(first, second))
	var stdout, stderr strings.Builder
	command.Env = append(command.Environ(), "WATCHED=1")
	command.ExtraFiles, command.Stdout, command.Stderr = []*os.File{asks, hears}, &stdout, &stderr
	f.must(errors.Join(command.Start(), asks.Close(), hears.Close()))
	for lines := bufio.NewScanner(questions); lines.Scan(); {
		name, path, _ := strings.Cut(lines.Text(), " ")
		c := call{len(end.calls), name, path, command.Process}
		end.calls = append(end.calls, c)
		_, _ = answers.Write([]byte{byte(decide(c))}) // it may be dead
	}
	end.err = command.Wait()
	end.stdout, end.stderr = stdout.String(), stderr.String()
	f.must(errors.Join(questions.Close(), answers.Close()))
	return end
}

// once returns a decide for watch that acts before the first call that fits, and fails none.
func once(fits func(call) bool, act func(call)) func(call) syscall.Errno {
	done := false
	return func(c call) syscall.Errno {
		if !done && fits(c) {
			done = true
			act(c)
		}
		return 0
	}
}

// failed checks that a job ended with an error of its own, which has all the parts.
func (f *directory) failed(end ending, parts ...string) {
	f.Helper()
	if exit, ok := errors.AsType[*exec.ExitError](end.err); !ok || !slices.Contains([]int{2, 3, 6}, exit.ExitCode()) || strings.Contains(end.stderr, "goroutine ") {
		f.Errorf("want a clean failure, got %v\n%s", end.err, end.stderr)
	}
	f.has(end.stderr, parts...)
}

// leftovers returns the drafts, scratch directories and locks anywhere in the directory.
func (f *directory) leftovers() (left []string) {
	f.Helper()
	f.must(fs.WalkDir(os.DirFS(f.path), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.Contains(entry.Name(), "pigc-") {
			left = append(left, path)
		}
		return err
	}))
	return left
}

func (f *directory) remove(names ...string) {
	f.Helper()
	for _, name := range names {
		f.must(os.RemoveAll(filepath.Join(f.path, name)))
	}
}

// awaitFile waits until a glob matches.
func (f *directory) awaitFile(glob string) {
	f.Helper()
	for deadline := time.Now().Add(5 * time.Minute); len(f.list(glob)) == 0; time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("%s did not appear", glob)
		}
	}
}
