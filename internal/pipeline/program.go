package pipeline

import (
	"context"
	"maps"
	"slices"
	"strings"

	"pigc/codegen"
	"pigc/compiler/build"
	"pigc/compiler/check"
	"pigc/compiler/diag"
	"pigc/compiler/explain"
	"pigc/compiler/physical"
	"pigc/compiler/secret"
	"pigc/runtime/runner"
)

// A Program is a compiled script.
type Program struct {
	module   build.Module
	files    build.Files
	plans    []*physical.Plan
	lines    codegen.LineTable // of main.go
	warnings []string
	sources  []*diag.File
	script   *diag.File // nil for the shell and for tests, whose jobs need not say what they are
	sha256   string     // of the script
	stores   []check.Store
	secrets  []string // as the job's environment has them

	secretNames []string // of parameters
}

// Warnings returns what is doubtful in the script, each with its place.
func (p *Program) Warnings() []string { return slices.Clone(p.warnings) }

// Stores returns the script's STOREs.
func (p *Program) Stores() []check.Store { return slices.Clone(p.stores) }

// Source returns the job's main.go.
func (p *Program) Source() []byte { return slices.Clone(p.files[build.MainFile]) }

// Files returns the generated Go and the user's code, by their paths in the module.
func (p *Program) Files() map[string][]byte { return maps.Clone(p.files) }

// Explain describes the MapReduce jobs.
func (p *Program) Explain() string {
	var text strings.Builder
	for _, stages := range p.plans {
		text.WriteString(stages.Explain())
	}
	if text.Len() == 0 {
		return explain.NoJobs
	}
	return text.String()
}

// AsModule returns the job as a Go module for a directory. If the name is "", the directory decides it.
func (p *Program) AsModule(directory, name string) (*build.Generated, error) {
	files, err := p.describedFiles()
	if err != nil {
		return nil, err
	}
	return p.module.Generate(directory, name, files)
}

// Build writes the job as a static binary. It honours GOOS and GOARCH.
func (p *Program) Build(ctx context.Context, binary string) error {
	files, err := p.describedFiles()
	if err != nil {
		return err
	}
	return p.module.Build(ctx, files, binary)
}

// Executable returns a binary for this machine, from the cache.
func (p *Program) Executable(ctx context.Context) (string, error) {
	files, err := p.describedFiles()
	if err != nil {
		return "", err
	}
	return p.module.Cached(ctx, files)
}

// Environment returns the secrets that the job must be started with.
func (p *Program) Environment() []string { return slices.Clone(p.secrets) }

// Invocation returns the arguments to start the job with, and what to add to its environment. All secrets are in the second.
func (p *Program) Invocation(flags []runner.Flag) (args, environment []string) {
	flags, environment = secret.HideArguments(flags, p.secretNames)
	return runner.Args(flags), append(environment, p.secrets...)
}
