//go:build integration

package integration

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// pigc is the path of the installed command.
var pigc string

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "pigc-integration")
	if err != nil {
		log.Fatal(err)
	}
	if err = install(home); err == nil {
		m.Run()
		stopServers()
	}
	if err := errors.Join(err, os.RemoveAll(home)); err != nil {
		log.Fatal(err)
	}
}

func copySource(clone string) error {
	return fs.WalkDir(os.DirFS("../.."), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (path == "bin" || path == "dist" || path == "test" || len(path) > 1 && path[0] == '.'):
			return fs.SkipDir
		case entry.Type() == fs.ModeSymlink: // such as a .cache that checkouts share
			return nil
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(clone, path), 0o777)
		}
		content, err := os.ReadFile(filepath.Join("../..", path))
		return errors.Join(err, os.WriteFile(filepath.Join(clone, path), content, 0o666))
	})
}

func install(home string) error {
	clone := filepath.Join(home, "clone")
	if err := copySource(clone); err != nil {
		return err
	}
	command := exec.Command("go", "install", "-trimpath", "-buildvcs=false", "./cmd/pigc")
	command.Dir, command.Env = clone, append(os.Environ(), "GOBIN="+home)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go install: %w\n%s", err, output)
	}
	pigc = filepath.Join(home, "pigc")
	return os.RemoveAll(clone)
}

// A directory is where a test works. It has a cache of jobs of its own.
type directory struct {
	*testing.T
	path string
	env  []string
}

// newDirectory takes the names and contents of files in turn.
func newDirectory(t *testing.T, files ...string) *directory {
	f := &directory{t, t.TempDir(), append(os.Environ(), "GOPROXY=off", "PIGC_CACHE="+t.TempDir(), "TZ=UTC")}
	for i := 0; i < len(files); i += 2 {
		f.write(files[i], files[i+1])
	}
	return f
}

// with returns the directory with more of an environment.
func (f *directory) with(env ...string) *directory {
	return &directory{f.T, f.path, append(f.env[:len(f.env):len(f.env)], env...)}
}

func (f *directory) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *directory) write(name, content string) {
	f.Helper()
	path := filepath.Join(f.path, name)
	f.must(os.MkdirAll(filepath.Dir(path), 0o777))
	f.must(os.WriteFile(path, []byte(content), 0o666))
}

// read joins the files that a glob matches.
func (f *directory) read(glob string) string {
	f.Helper()
	var text strings.Builder
	for _, name := range f.list(glob) {
		content, err := os.ReadFile(filepath.Join(f.path, name))
		f.must(err)
		text.Write(content)
	}
	return text.String()
}

func (f *directory) list(glob string) []string {
	f.Helper()
	names, err := fs.Glob(os.DirFS(f.path), glob)
	f.must(err)
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "/.pigc_origin_") }) // as pigc's own globs do
}

func (f *directory) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(f.Context(), program, args...)
	command.Dir, command.Env = f.path, f.env
	return command
}

// run returns the standard output of a program, which must succeed.
func (f *directory) run(program string, args ...string) string {
	f.Helper()
	output, err := f.command(program, args...).Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		f.Fatalf("%s %s: %v\n%s", program, args, err, exit.Stderr)
	}
	f.must(err)
	return string(output)
}

// fails checks that pigc or a job fails, with a message that has all the parts.
func (f *directory) fails(command *exec.Cmd, parts ...string) {
	f.Helper()
	output, err := command.CombinedOutput()
	if err == nil || strings.Contains(string(output), "goroutine ") {
		f.Errorf("%s: want a clean failure, got %v\n%s", command.Args, err, output)
	}
	f.has(string(output), parts...)
}

func (f *directory) has(text string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.Errorf("want %q in\n%s", part, text)
		}
	}
}

func (f *directory) equal(got, want any) {
	f.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		f.Errorf("got %.500q, want %.500q", fmt.Sprint(got), fmt.Sprint(want))
	}
}
