// Package pigc compiles Apache Pig Latin scripts to native programs.
//
// Compile turns a script into the Go source of a job. The Program that it
// returns can explain its plan, write that source as a module, or build it with
// the go command, which must be on the PATH:
//
//	program, err := pigc.Compile(ctx, "totals.pig", pigc.Options{})
//	if err != nil {
//		return err // with the place and the cause of each error in the script
//	}
//	return program.Build(ctx, "totals")
//
// This package, pigc/pigunit and pigc/udf are the API. Any other package of the module may change in any release.
package pigc

import (
	"context"
	"embed"
	"errors"
	"io/fs"

	"pigc/compiler/build"
	"pigc/internal/pipeline"
)

//go:embed go.mod go.sum runtime udf
var runtime embed.FS

// Runtime returns the source of the Go module that each job is built in.
func Runtime() fs.FS { return runtime }

// Options are the flags of the compiler: Params and ParamFiles (-p, -m), Properties (-D), RulesOff (-t), UDFs, Python,
// Classpath, MapPaths and With. Text is the script, if it is not to be read. Cached leaves the parameters and
// properties out of the job where it can, because the job will be given them again when it runs.
type Options = pipeline.Flags

// A Program is a compiled script.
type Program struct{ own *pipeline.Program }

// Compile compiles the script in a file.
func Compile(ctx context.Context, path string, options Options) (*Program, error) {
	program, err := pipeline.Compile(ctx, runtime, path, pipeline.Options{Flags: options})
	if err != nil {
		return nil, err
	}
	return &Program{program}, nil
}

// Warnings returns what is doubtful in the script, each with its place.
func (p *Program) Warnings() []string { return p.own.Warnings() }

// Source returns the job's main.go.
func (p *Program) Source() []byte { return p.own.Source() }

// Files returns the job's own files, by their paths in its module: main.go,
// support.go, and the user's code that it carries. Their contents must not be changed.
func (p *Program) Files() map[string][]byte { return p.own.Files() }

// Explain describes the script's MapReduce jobs, the optimiser's rules that
// fired, and why a GROUP has no combiner.
func (p *Program) Explain() string { return p.own.Explain() }

// Generate writes the job to a directory as a Go module that `go build` builds. The module
// keeps the name that it has there, or else is named after the directory. It is tidied if the go command can do that.
func (p *Program) Generate(directory string) error {
	generated, err := p.own.AsModule(directory, "")
	if err == nil {
		err = generated.Write(context.Background())
	}
	if errors.Is(err, build.ErrNotTidy) {
		return nil
	}
	return err
}

// Build writes the job as a static binary. It honours GOOS and GOARCH.
func (p *Program) Build(ctx context.Context, binary string) error { return p.own.Build(ctx, binary) }

// Executable returns the path of a binary of the job for this machine, which it
// builds unless the cache has it.
func (p *Program) Executable(ctx context.Context) (string, error) { return p.own.Executable(ctx) }

// Environment returns the keys that the script sets, which the job does not hold, each as
// NAME=VALUE. Add them to the environment of a process that runs the job.
func (p *Program) Environment() []string { return p.own.Environment() }

// A View says what Explain shows.
type View struct {
	Format string // text, which is the default, dot, json or html
	Alias  string // if given, the plan is that of a DUMP of this alias alone
	Stats  string // if given, the file that --stats wrote in a run of the script
}

// Explain compiles a script and describes it as `pigc explain` does: its logical
// plan, what each pass of the optimiser changed, and its stages and jobs.
func Explain(ctx context.Context, path string, options Options, view View) (text []byte, warnings []string, err error) {
	return pipeline.Explain(ctx, runtime, path, pipeline.Options{Flags: options}, pipeline.View(view))
}

// Expand returns the files that Pig's -dryrun writes, by name: the script with
// its parameters replaced and, if it has macros, with those expanded too.
func Expand(ctx context.Context, path string, options Options) (map[string]string, error) {
	return pipeline.Expand(ctx, path, pipeline.Options{Flags: options})
}
