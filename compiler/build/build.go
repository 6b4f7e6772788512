// Package build turns a job's source into a binary, with the go command.
//
// pigc carries its runtime as source. A job is that module with a main.go of
// its own, so an installed pigc needs no checkout. With -trimpath, Go's build
// cache holds the compiled runtime for all jobs wherever they are built, and a
// new job costs one small compile and a link.
//
// Binaries are cached by the hash of all that they are made from, the generated
// source and the runtime, so none can be stale.
package build

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"pigc/runtime/system/process"
	"pigc/runtime/system/scratch"
)

// A Module is the source that jobs are built with.
type Module struct{ Files fs.FS }

// Files are a job's own files, by their paths in its module. They may replace the Module's.
type Files map[string][]byte

// The names that a job has for its module, its generated files, and the directories of its user's code.
const (
	ModulePath       = "pigc"
	MainFile         = "main.go"
	SupportFile      = "support.go"
	AboutFile        = "about.go"
	GoDirectory      = "usercode/go"
	CarriedDirectory = "usercode/files"
)

// Read returns a file as a job has it.
func (m Module) Read(job Files, name string) []byte {
	content, own := job[name]
	if !own {
		content, _ = fs.ReadFile(m.Files, name)
	}
	return content
}

// Environment returns that of a go command which builds a job.
func Environment() []string {
	return append(slices.Concat(os.Environ(), archiveProxy()), "GOWORK=off", "GO111MODULE=on", "CGO_ENABLED=0",
		"GOFLAGS=-mod=readonly") // an empty one would fall back to the user's go env file
}

// Go returns a go command for the module of a job.
func Go(ctx context.Context, directory string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Env = directory, Environment()
	return command
}

// shared returns the files that every job needs.
func (m Module) shared() (Files, error) {
	files := Files{}
	return files, fs.WalkDir(m.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "/testdata/") {
			files[path], err = fs.ReadFile(m.Files, path)
		}
		return err
	})
}

// Write writes a job with the whole runtime, to a directory that is pigc's own.
func (m Module) Write(directory string, job Files) error {
	files, err := m.shared()
	if err != nil {
		return err
	}
	maps.Copy(files, job)
	return files.Write(directory)
}

// Write writes the files alone to a directory.
func (job Files) Write(directory string) error {
	for _, name := range slices.Sorted(maps.Keys(job)) {
		if err := writeFile(filepath.Join(directory, name), job[name]); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o666)
}

// Build writes a job's binary, for the GOOS and GOARCH of the environment.
func (m Module) Build(ctx context.Context, job Files, binary string) error {
	if system := cmp.Or(os.Getenv("GOOS"), runtime.GOOS); system != "linux" && system != "darwin" {
		return fmt.Errorf("GOOS is %s, and a job runs only on linux and darwin", system)
	}
	if info, err := os.Stat(binary); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a directory; choose another name for the binary", binary)
	}
	c, err := m.openCache()
	if err != nil {
		return err
	}
	return c.build(ctx, job, binary)
}

// build puts a job's files into the cached module by an overlay, so that concurrent builds share it.
func (c *cache) build(ctx context.Context, job Files, binary string, env ...string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	module, err := c.runtime()
	if err != nil {
		return err
	}
	work, err := scratch.Directory("")
	if err != nil {
		return err
	}
	defer func() { _ = scratch.Remove(work) }()
	overlay, places := filepath.Join(work, "overlay.json"), map[string]string{}
	for name := range job {
		places[filepath.Join(module, name)] = filepath.Join(work, "job", name)
	}
	replace, err := json.Marshal(map[string]any{"Replace": places})
	if err := errors.Join(err, job.Write(filepath.Join(work, "job")), writeFile(overlay, replace)); err != nil {
		return err
	}
	inline, err := c.inlineFlags(job)
	if err != nil {
		return err
	}
	flags := append(inline, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", binary)
	command := process.Command(ctx, "go", slices.Concat([]string{"build"}, flags, []string{"."})...)
	command.Dir = module
	command.Env = slices.Concat(Environment(), env, []string{
		"PWD=" + module,
		"GOTMPDIR=" + work, // a go that is killed does not clean up
	})
	output, err := command.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return c.module.BlameGo(ctx, buildFailure(err, output))
	}
	return nil
}
