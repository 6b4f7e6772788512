package random

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/txtar"

	"pigc"
	"pigc/test/bundle"
)

// A way is one way to run a script. The others are compared with the first.
type way struct {
	program int // 0 has the rules off, and 1 has them on
	flags   string
}

var ways = []way{
	{0, "--threads 1"},
	{1, "--threads 1"},
	{1, "--threads 5 -Dpig.noSplitCombination=true"},
	{1, "--threads 2 --memory 16MB"},
	{0, "--threads 2 --memory 16MB -Dpig.noSplitCombination=true"},
}

func (w way) String() string { return []string{"-t All ", ""}[w.program] + w.flags }

// A trial is all the runs of one script.
type trial struct {
	files    *txtar.Archive
	programs []*pigc.Program
	jobs     *bundle.Bundle
	index    int // of the first program in jobs

	fault   error
	rows    int
	spilled bool
}

// compile makes a program for each list of rules to turn off.
func compile(ctx context.Context, files *txtar.Archive, rulesOff ...[]string) (r *trial) {
	r = &trial{files: files}
	defer func() {
		if cause := recover(); cause != nil {
			r.fault = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	for _, off := range rulesOff {
		program, err := pigc.Compile(ctx, scriptName, pigc.Options{Text: string(files.Files[0].Data), RulesOff: off})
		r.programs, r.fault = append(r.programs, program), err
		if err != nil {
			break
		}
	}
	return r
}

// build builds the trials' jobs. One that Go rejects fails its own trial, and no other.
func build(t *testing.T, trials []*trial, builder func(context.Context, string, []*pigc.Program) (*bundle.Bundle, error)) {
	trials = where(trials, func(r *trial) bool { return r.fault == nil })
	if len(trials) == 0 {
		return
	}
	var programs []*pigc.Program
	for _, r := range trials {
		r.index, programs = len(programs), append(programs, r.programs...)
	}
	jobs, err := builder(t.Context(), t.TempDir(), programs)
	for _, r := range trials {
		r.jobs = jobs
	}
	if err == nil {
		return
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		for _, r := range trials {
			if slices.ContainsFunc(r.programs, func(p *pigc.Program) bool { return strings.Contains(line, bundle.Package(p)) }) {
				r.fault = errors.Join(r.fault, errors.New(line))
			}
		}
	}
	if all(trials, func(r *trial) bool { return r.fault == nil }) {
		t.Fatal(err)
	}
	build(t, trials, builder)
}

func prepare(t *testing.T, cases []*txtar.Archive) (trials []*trial) {
	for _, files := range cases {
		trials = append(trials, compile(t.Context(), files, []string{"All"}, nil))
	}
	build(t, trials, builderFor(int(*seeds)))
	return trials
}

// builderFor returns the quicker way to build for a long run, which is mostly the time of Go's compiler.
func builderFor(scripts int) func(context.Context, string, []*pigc.Program) (*bundle.Bundle, error) {
	if scripts > perBinary {
		return bundle.BuildMerged
	}
	return bundle.Build
}

func try(t *testing.T, cases []*txtar.Archive) []*trial {
	trials := prepare(t, cases)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, r := range trials {
		group.Go(func() error {
			r.run(t.Context())
			return nil
		})
	}
	_ = group.Wait() // faults are in the trials
	return trials
}

// run runs the script in every way, and sets the trial's fault.
func (r *trial) run(ctx context.Context) {
	var want outputs
	for i, w := range ways {
		if r.fault != nil {
			return
		}
		got, err := r.runOne(ctx, w)
		if i == 0 {
			want, r.rows = got, got.rows()
		} else if err == nil {
			err = want.compare(got)
		}
		if err != nil {
			r.fault = fmt.Errorf("with %s: %w", w, err)
		}
	}
}

func unpack(archive *txtar.Archive, directory string) error {
	files, err := txtar.FS(archive)
	if err != nil {
		return err
	}
	return os.CopyFS(directory, files)
}

func (r *trial) runOne(ctx context.Context, w way) (_ outputs, err error) {
	directory, err := os.MkdirTemp("", "pigc-random")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(directory)) }()
	if err := unpack(r.files, directory); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	var messages strings.Builder
	job := r.jobs.Command(ctx, r.index+w.program, strings.Fields(w.flags+" --stats stats.json --tmp tmp -Dpigc.output.sync=false")...)
	job.Dir, job.Stderr = directory, &messages
	job.Env = append(os.Environ(), "TZ=UTC")
	stdout, err := job.Output()
	if err := errors.Join(err, os.WriteFile(filepath.Join(directory, printed), stdout, 0o666)); err != nil {
		return nil, fmt.Errorf("%w\n%s", errors.Join(err, ctx.Err()), &messages)
	}
	var stats struct {
		Jobs []struct {
			Spilled int64 `json:"spilled_bytes"`
		}
	}
	text, err := os.ReadFile(filepath.Join(directory, "stats.json"))
	if err := errors.Join(err, json.Unmarshal(text, &stats)); err != nil {
		return nil, err
	}
	for _, job := range stats.Jobs {
		r.spilled = r.spilled || job.Spilled > 0
	}
	written, err := readWritten(directory)
	return outputsOf(written), err
}
