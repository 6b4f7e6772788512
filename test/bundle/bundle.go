// Package bundle builds many jobs as one binary, so that a test of hundreds of
// scripts links once. Each job's generated source becomes a package of its own.
// If PIGC_TEST_RACE is set, the binary has the race detector.
// Jobs with functions in Go, or monitored ones, need a binary to themselves.
package bundle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"pigc"
	"pigc/codegen"
	"pigc/compiler/build"
)

// A Program is one of package pigc or of package pipeline.
type Program interface {
	Files() map[string][]byte
}

// A Bundle is a built set of jobs.
type Bundle struct{ directory string }

const mainSource = `package main

import (
	"os"
	"strconv"
%s)

func main() {
	index, _ := strconv.Atoi(os.Args[1])
	os.Args = os.Args[1:]
	[]func(){
%s	}[index]()
}
`

// mainPackage returns the file that runs the chosen job.
func mainPackage(imports, mains []byte) build.Files {
	return build.Files{build.MainFile: fmt.Appendf(nil, mainSource, imports, mains)}
}

func writeRuntime(directory string) error {
	return build.Module{Files: pigc.Runtime()}.Write(directory, nil)
}

// Package names a program's package, as errors of the Go compiler do. The name
// follows from the source, so Go's build cache serves a job wherever it stands.
func Package(program Program) string {
	return "job" + build.Files(program.Files()).Hash("")[:16]
}

// Build builds programs in an empty directory. Those with the same source are built once.
func Build[P Program](ctx context.Context, directory string, programs []P) (*Bundle, error) {
	if len(programs) == 0 {
		return nil, errors.New("a bundle needs a program")
	}
	if err := writeRuntime(directory); err != nil {
		return nil, err
	}
	var imports, mains []byte
	written := map[string]bool{}
	for _, program := range programs {
		name := Package(program)
		mains = fmt.Appendf(mains, "\t\t%s.Main,\n", name)
		if written[name] {
			continue
		}
		written[name] = true
		files := build.Files(program.Files())
		for _, name := range codegen.FileNames {
			files[name] = bytes.Replace(files[name], []byte("\npackage main\n"), []byte("\npackage job\n"), 1)
		}
		files["export.go"] = []byte("package job\n\n// Main runs the job.\nfunc Main() { main() }\n")
		if err := files.Write(filepath.Join(directory, name)); err != nil {
			return nil, err
		}
		imports = fmt.Appendf(imports, "\t%s \"pigc/%[1]s\"\n", name)
	}
	if err := mainPackage(imports, mains).Write(directory); err != nil {
		return nil, err
	}
	b := &Bundle{directory}
	return b, b.goCommand(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", "jobs", ".")
}

// Vet runs go vet on the generated code.
func (b *Bundle) Vet(ctx context.Context) error {
	return b.goCommand(ctx, "vet", "-trimpath", "./job...")
}

func (b *Bundle) goCommand(ctx context.Context, args ...string) error {
	command := build.Go(ctx, b.directory, args...)
	if os.Getenv("PIGC_TEST_RACE") != "" {
		command.Env = append(command.Env, "CGO_ENABLED=1", "GOFLAGS=-mod=readonly -race")
	}
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", args[0], err, output)
	}
	return nil
}

// Command returns the command that runs program i with a job's flags.
func (b *Bundle) Command(ctx context.Context, i int, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, filepath.Join(b.directory, "jobs"), append([]string{strconv.Itoa(i)}, args...)...)
}
