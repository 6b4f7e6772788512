package hostile

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"pigc"
	"pigc/compiler/build"
	"pigc/test/bundle"
)

// imports holds every package that a job may import.
type imports map[string]*types.Package

var known = imports{}

func (known imports) Import(path string) (*types.Package, error) {
	if known[path] == nil {
		return nil, errors.New("no job should import it")
	}
	return known[path], nil
}

// compileVerb makes the test's binary compile a script, as a process whose memory can be capped.
const compileVerb = "compile"

// bundleDirectory holds the jobs, once a test has asked for one.
var bundleDirectory string

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == compileVerb {
		if _, err := pigc.Compile(context.Background(), os.Args[2], pigc.Options{}); err != nil {
			log.Fatal(err)
		}
		return
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		"pigc/runtime/...", "embed", "io", "iter", "math", "math/big", "time", "time/tzdata")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		log.Fatal("cannot load the runtime: ", err)
	}
	for _, p := range loaded {
		known[p.PkgPath] = p.Types
	}
	m.Run()
	if err := os.RemoveAll(bundleDirectory); err != nil {
		log.Fatal(err)
	}
}

// A job is a script that a test runs. All are built as one binary.
type job struct {
	text  string
	index int
}

var jobs []*job

func declare(text string) *job {
	jobs = append(jobs, &job{text, len(jobs)})
	return jobs[len(jobs)-1]
}

var buildJobs = sync.OnceValues(func() (_ *bundle.Bundle, err error) {
	programs := make([]*pigc.Program, len(jobs))
	for i, j := range jobs {
		programs[i], err = pigc.Compile(context.Background(), "s.pig", pigc.Options{Text: j.text})
		if err != nil {
			return nil, err
		}
	}
	bundleDirectory, err = os.MkdirTemp("", "pigc-hostile")
	if err != nil {
		return nil, err
	}
	return bundle.Build(context.Background(), bundleDirectory, programs)
})

func (j *job) command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	built, err := buildJobs()
	must(t, err)
	return built.Command(t.Context(), j.index, args...)
}

// run gives the job a file named in, and returns all that it prints.
func (j *job) run(t *testing.T, directory, input string, args ...string) (string, error) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(directory, "in"), []byte(input), 0o666))
	command := j.command(t, args...)
	command.Dir = directory
	output, err := command.CombinedOutput()
	return string(output), err
}

// typeCheck judges a job's source as the Go compiler does, in a hundredth of the time.
func typeCheck(program *pigc.Program) ([]*ast.File, error) {
	files := token.NewFileSet()
	var parsed []*ast.File
	for _, name := range []string{build.MainFile, build.SupportFile} {
		file, err := parser.ParseFile(files, name, program.Files()[name], parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, fmt.Errorf("the generated code is not valid Go: %w", err)
		}
		parsed = append(parsed, file)
	}
	if _, err := (&types.Config{Importer: known}).Check("main", files, parsed, nil); err != nil {
		return nil, fmt.Errorf("the generated code is not valid Go: %w", err)
	}
	return parsed, nil
}

func compile(t testing.TB, name string, options pigc.Options) *pigc.Program {
	t.Helper()
	program, err := pigc.Compile(t.Context(), name, options)
	if err != nil {
		t.Fatalf("%.2000s", err)
	}
	return program
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
