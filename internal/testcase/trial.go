package testcase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pigc"
	"pigc/compiler/diag"
	"pigc/compiler/probe"
	"pigc/internal/commandline"
	"pigc/internal/pipeline"
	"pigc/runtime/system/scratch"
)

// A Trial is one run of a script. Its maps are by alias.
type Trial struct {
	Given    map[string]string // rows, as PigStorage reads them
	Replaced map[string]string // statements
	Wanted   []string          // the aliases whose rows the Outcome has
	Effects  bool              // whether the script stores, prints and runs commands
}

// Run compiles and runs the script of a command line, in the working directory.
// A script that is refused or fails is an Outcome, and no error.
func (t Trial) Run(ctx context.Context, args []string) (Outcome, error) {
	line, err := commandline.Parse(append([]string{"-x", "local"}, args...))
	if err != nil {
		return Outcome{Failed: true, Stderr: err.Error()}, nil
	}
	line.Options.Probe = t.probe()
	program, err := pipeline.Compile(ctx, pigc.Runtime(), line.Script, line.Options)
	if err != nil {
		return Outcome{Failed: true, Stderr: err.Error()}, context.Cause(ctx)
	}
	binary, err := program.Executable(ctx)
	if err != nil {
		return Outcome{}, err
	}
	jobArgs, secrets := program.Invocation(line.JobFlags)
	got, err := t.runJob(ctx, binary, append(jobArgs, "--quiet"), secrets)
	got.Stderr = strings.Join(append(program.Warnings(), got.Stderr), "\n")
	return got, err
}

func (t Trial) probe() *probe.Probe {
	changes := &probe.Probe{Given: slices.Sorted(maps.Keys(t.Given)), Wanted: slices.Sorted(slices.Values(t.Wanted)), Replaced: map[string]*diag.File{}}
	if !t.Effects {
		changes.Muted, changes.PreludeDone = math.MaxInt, true
	}
	for alias, text := range t.Replaced {
		changes.Replaced[alias] = &diag.File{Name: "given/" + alias + ".pig", Text: text + "\n;"}
	}
	return changes
}

func (t Trial) runJob(ctx context.Context, binary string, args, secrets []string) (got Outcome, err error) {
	directory, err := scratch.Directory("")
	if err != nil {
		return got, err
	}
	defer func() { err = errors.Join(err, scratch.Remove(directory)) }()
	given, wanted := filepath.Join(directory, "given"), filepath.Join(directory, "wanted")
	for alias, rows := range t.Given {
		if err := writeFile(filepath.Join(given, alias), rows); err != nil {
			return got, err
		}
	}
	job := exec.CommandContext(ctx, binary, append(args, "--map-path", probe.GivenDirectory+"="+given, "--map-path", probe.WantedDirectory+"="+wanted)...)
	job.Env = append(os.Environ(), secrets...)
	got, err = Observe(ctx, job)
	if err != nil || got.Failed {
		return got, err
	}
	for _, alias := range t.Wanted {
		got.Rows[alias], err = readParts(os.DirFS(filepath.Join(wanted, alias)))
		if err != nil {
			return got, err
		}
	}
	return got, nil
}

// Observe runs the command of a job, which was made with ctx. A job that fails is an Outcome, and one that is stopped an error.
func Observe(ctx context.Context, job *exec.Cmd) (Outcome, error) {
	var stdout, stderr strings.Builder
	job.Stdout, job.Stderr, job.WaitDelay = &stdout, &stderr, time.Second
	job.Cancel = func() error { return job.Process.Signal(os.Interrupt) } // so that it cleans up
	err := job.Run()
	if exit, ofJob := errors.AsType[*exec.ExitError](err); ctx.Err() != nil || err != nil && (!ofJob || !exit.Exited()) {
		return Outcome{}, fmt.Errorf("%w\n%s", cmp.Or(context.Cause(ctx), err), &stderr)
	}
	return Outcome{err != nil, stdout.String(), stderr.String(), map[string]string{}}, nil
}

func readParts(directory fs.FS) (string, error) {
	var rows strings.Builder
	parts, err := fs.Glob(directory, "*-[mr]-[0-9]*") // properties may give them another basename than part, and compress them
	for _, part := range parts {
		data, failure := readDecompressed(directory, part)
		err = errors.Join(err, failure)
		rows.Write(data)
	}
	return rows.String(), err
}
