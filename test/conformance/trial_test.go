package conformance

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"pigc"
	"pigc/internal/commandline"
	"pigc/internal/pipeline"
	"pigc/internal/testcase"
	"pigc/runtime/runner"
	"pigc/test/bundle"
)

// A trial is one run of a case, in a directory of its own.
type trial struct {
	*testcase.Case
	directory     string
	args, jobArgs []string

	program *pipeline.Program
	refusal error // why there is no program
	fault   error // what Go says against the program

	jobs  *bundle.Bundle
	index int
}

var usesJython = regexp.MustCompile(`(?i)using \S*jython`)

// compile changes the working directory, so no other test may be running.
func compile(t *testing.T, c *testcase.Case, flags []string) *trial {
	if usesJython.MatchString(c.Inputs["script.pig"]) { // the Python 2 of make tools starts far sooner than Jython
		python2, err := filepath.Abs("../../.cache/tools/python2")
		if err != nil {
			t.Fatal(err)
		}
		flags = append([]string{"--python", python2}, flags...)
	}
	r := &trial{Case: c, directory: t.TempDir(), args: c.CommandLine(flags...)}
	home, err := os.Getwd()
	if err := errors.Join(err, c.Unpack(r.directory), os.Chdir(r.directory)); err != nil {
		t.Fatal(err)
	}
	r.refusal = r.compileHere(t.Context())
	if err := os.Chdir(home); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *trial) compileHere(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	line, err := commandline.Parse(r.args)
	if err != nil {
		return err
	}
	r.jobArgs, line.Options.VerifyEachPass = runner.Args(line.JobFlags), true
	r.program, err = pipeline.Compile(ctx, pigc.Runtime(), line.Script, line.Options)
	return err
}

// build builds and vets the trials' jobs. One that Go rejects fails its own case, and no other.
func build(t *testing.T, trials []*trial) {
	trials = slices.DeleteFunc(slices.Clone(trials), func(r *trial) bool { return r.program == nil || r.fault != nil })
	if len(trials) == 0 {
		return
	}
	var programs []*pipeline.Program
	for _, r := range trials {
		programs = append(programs, r.program)
	}
	jobs, err := bundle.Build(t.Context(), t.TempDir(), programs)
	if err != nil {
		blame(t, trials, err)
		build(t, trials)
		return
	}
	if err := jobs.Vet(t.Context()); err != nil {
		blame(t, trials, err)
	}
	for i, r := range trials {
		r.jobs, r.index = jobs, i
	}
}

// blame hands each line of the go command's complaint to the trials whose package it names.
func blame(t *testing.T, trials []*trial, complaint error) {
	blamed := false
	for _, r := range trials {
		name := bundle.Package(r.program)
		for line := range strings.SplitSeq(complaint.Error(), "\n") {
			if strings.Contains(line, name) {
				r.fault, blamed = errors.Join(r.fault, errors.New(line)), true
			}
		}
	}
	if !blamed {
		t.Fatal(complaint)
	}
}

func (r *trial) run(ctx context.Context) error {
	switch {
	case r.refusal != nil:
		return r.Judge(testcase.Outcome{Failed: true, Stderr: r.refusal.Error()}, r.directory)
	case r.fault != nil:
		return fmt.Errorf("the generated code is at fault:\n%w", r.fault)
	case r.jobs == nil:
		return errors.New("the job was not built")
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	job := r.jobs.Command(ctx, r.index, append(r.jobArgs, "--quiet")...) // a word that an error must have could be in the table
	job.Dir = r.directory
	got, err := testcase.Observe(ctx, job)
	if err != nil {
		return err
	}
	got.Stderr = strings.Join(append(r.program.Warnings(), got.Stderr), "\n")
	return r.Judge(got, r.directory)
}
