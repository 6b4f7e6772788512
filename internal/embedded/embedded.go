// Package embedded runs a Python program that drives Pig scripts through org.apache.pig.scripting.Pig.
//
// The program runs on the Jython among Pig's jars, under driver.py, which stands in for that class.
// The driver sends pigc each script with its bound values, as a line of JSON on a pipe of their own, and reads
// the reply from another. So the standard streams are the program's. pigc compiles and runs the script like any
// other, with the values as parameters, and a loop therefore finds its job in the cache.
package embedded

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"pigc/internal/pipeline"
	"pigc/runtime/files"
	"pigc/runtime/job/exit"
	"pigc/runtime/runner"
	"pigc/runtime/system/scratch"
	"pigc/runtime/udf/jvm"
)

//go:embed driver.py
var driver []byte

// A Program is a Python file with the rest of its command line.
type Program struct {
	Path     string
	Args     []string // for sys.argv
	Options  pipeline.Options
	JobFlags []runner.Flag
}

// patience is how long an interrupted program has for its shutdown hooks.
const patience = 5 * time.Second

// Run runs a program, and returns its exit status. runtime is the source that jobs are built with.
func (p *Program) Run(ctx context.Context, runtime fs.FS) (status int, err error) {
	directory, err := scratch.Directory("")
	if err != nil {
		return 0, err
	}
	defer func() { _ = scratch.Remove(directory) }() // it is in the system's directory for such things
	if err := p.fetch(ctx, directory); err != nil {
		return 0, exit.With(exit.BadFlags, err)
	}
	python, err := p.command(ctx, directory)
	if err != nil {
		return 0, fmt.Errorf("cannot run the Python program %s: %w", p.Path, err)
	}
	requests, replies, err := start(python)
	if err != nil {
		return 0, err
	}
	serving, stop := context.WithCancel(ctx)
	served := make(chan struct{})
	go func() {
		defer close(served)
		s := &server{Program: p, runtime: runtime, warned: map[string]bool{}}
		s.serve(serving, json.NewDecoder(requests), json.NewEncoder(replies))
		_ = replies.Close() // so that the program does not wait for ever
	}()
	err = python.Wait()
	stop() // a thread may have left a job running
	_ = requests.Close()
	<-served
	if ending, ok := errors.AsType[*exec.ExitError](err); ok && ending.Exited() && ctx.Err() == nil {
		return ending.ExitCode(), nil
	}
	return 0, cmp.Or(context.Cause(ctx), err)
}

// fetch checks that the program is there. It copies one from HDFS or S3 to a directory, and changes its Path.
func (p *Program) fetch(ctx context.Context, directory string) error {
	if !files.IsRemote(p.Path) {
		_, err := os.Stat(p.Path)
		return err
	}
	text, err := pipeline.ReadScript(ctx, p.Path, p.Options)
	if err != nil {
		return err
	}
	p.Path = filepath.Join(directory, filepath.Base(p.Path))
	return os.WriteFile(p.Path, []byte(text), 0o600)
}

// command returns the JVM of the program, which keeps its own files in a directory.
func (p *Program) command(ctx context.Context, directory string) (*exec.Cmd, error) {
	classpath, err := jvm.Classpath(p.Options.Classpath)
	if err != nil {
		return nil, err
	}
	if err := requireJython(classpath); err != nil {
		return nil, err
	}
	args, err := (&jvm.JVM{Classpath: classpath, Brief: true}).Command(directory)
	if err != nil {
		return nil, err
	}
	main := filepath.Join(directory, "pigc_driver.py")
	if err := os.WriteFile(main, driver, 0o600); err != nil {
		return nil, err
	}
	args = append(args, "-Dpython.cachedir.skip=true", "-Dpython.console=org.python.core.PlainConsole", "org.python.util.jython", "-B", "-S", main, p.Path)
	python := exec.CommandContext(ctx, args[0], append(args[1:], p.Args...)...)
	python.Stdin, python.Stdout, python.Stderr = os.Stdin, os.Stdout, os.Stderr
	python.Cancel = func() error { return python.Process.Signal(syscall.SIGTERM) }
	python.WaitDelay = patience
	return python, nil
}

// start gives the program the pipe of its requests as file descriptor 3, and that of the replies as 4.
func start(python *exec.Cmd) (requests, replies *os.File, err error) {
	requests, theirRequests, badRequests := os.Pipe()
	theirReplies, replies, badReplies := os.Pipe()
	err = errors.Join(badRequests, badReplies)
	if err == nil {
		python.ExtraFiles = []*os.File{theirRequests, theirReplies}
		err = python.Start()
	}
	_, _ = theirRequests.Close(), theirReplies.Close() // the program has its own copies
	if err != nil {
		_, _ = requests.Close(), replies.Close()
	}
	return requests, replies, err
}
