// Package python runs the functions of a Python file in workers.
//
// The worker is one source for Python 2.7, Jython and Python 3, and the file is
// run as it is. The compiler starts a worker too, to ask which functions there
// are and what they return.
package python

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/job"
	"pigc/runtime/job/property"
	"pigc/runtime/udf/jvm"
	"pigc/runtime/udf/workdir"
	"pigc/runtime/udf/worker"
)

//go:embed worker.py
var source []byte

// A File is a Python file that a job carries.
type File struct {
	Carried string
	Jython  bool // it was written for Python 2
}

// Start starts a worker.
func (f File) Start(host *job.Host) (*worker.Process, error) {
	path, err := host.Carried(f.Carried)
	if err != nil {
		return nil, err
	}
	scratch, err := host.Scratch()
	if err != nil {
		return nil, err
	}
	directory, err := workdir.ForWorker(host, nil, nil)
	if err != nil {
		return nil, err
	}
	launch := Launch{
		Program: host.Options.Python, SiteProgram: host.Properties.Get(property.PythonCommand), Classpath: host.Options.Classpath,
		Jython: f.Jython, Directory: directory,
	}
	return Start(host.Context, host.Stderr, launch, path, scratch)
}

// Needs makes the file a [job.Worker]. Python's memory has no bound, so this is an allowance, and a larger need goes in Spark's own overhead.
func (f File) Needs(host *job.Host) (job.Needs, error) {
	needs := job.Needs{Memory: 512 << 20}
	if jar := jythonJar(host.Options.Classpath); f.Jython && jar != "" {
		needs.Classpath = []string{jar}
	}
	return needs, nil
}

// A Launch says which interpreter runs a file, and where.
type Launch struct {
	Program     string // of --python
	SiteProgram string // of the property PythonCommand, which Pig applies only to streaming_python
	Classpath   string // of --classpath
	Jython      bool   // the file was written for Python 2
	Directory   string // the working directory, or "" for the job's
}

// Start starts a worker for a file, with the chosen interpreter or else the first that starts.
// Only the user's own choice runs a file for Jython under Python 3, where it would give other rows.
func Start(ctx context.Context, stderr io.Writer, launch Launch, path, scratch string) (*worker.Process, error) {
	program := filepath.Join(scratch, "pigc_worker.py")
	err := os.WriteFile(program, source, 0o600)
	if err != nil {
		return nil, err
	}
	interpreters, needed := [][]string{{"python3"}, {"python"}}, "python3 or python on the PATH, or another interpreter given with --python"
	args := []string{program, path}
	switch {
	case launch.Program != "":
		interpreters, needed = [][]string{{launch.Program}}, launch.Program+", which --python chooses"
	case launch.Jython:
		interpreters = append([][]string{{"jython"}, {"python2"}, {"python2.7"}, {"python"}}, jythonOfPig(launch.Classpath)...)
		args = append(args, "--only-python-2")
	case launch.SiteProgram != "":
		interpreters, needed = [][]string{strings.Fields(launch.SiteProgram)}, launch.SiteProgram+", which "+property.PythonCommand+" chooses"
	}
	for _, interpreter := range interpreters {
		var p *worker.Process
		p, err = worker.Start(ctx, stderr, worker.Command{
			Args: slices.Concat(interpreter, args), Dir: launch.Directory, Env: []string{"PYTHONDONTWRITEBYTECODE=1", "PYTHONIOENCODING=utf-8"},
		})
		if !errors.Is(err, worker.ErrDied) {
			return p, err
		}
	}
	if launch.Jython && launch.Program == "" {
		return nil, errNoPython2
	}
	return nil, fmt.Errorf("it needs %s: %w", needed, err)
}

var errNoPython2 = errors.New(`USING jython needs Jython or Python 2, and neither would start
  put jython or python2 on the PATH, name one with --python, or set PIG_HOME to a Pig that has Jython's jar
  --python python3 runs the file too, but there round, str, / and bytes can give other rows`)

// jythonOfPig returns the command of the Jython that comes with Pig, if Pig's jars are here.
func jythonOfPig(classpath string) [][]string {
	jar := jythonJar(classpath)
	program, err := jvm.Java()
	if jar == "" || err != nil {
		return nil
	}
	return [][]string{{program, "-XX:-UsePerfData", "-XX:+UseSerialGC", "-Dpython.cachedir.skip=true", "-jar", jar}}
}

func jythonJar(classpath string) string {
	jars, _ := jvm.Classpath(classpath) // Pig need not be installed
	for _, jar := range jars {
		if strings.HasPrefix(filepath.Base(jar), "jython-standalone") {
			return jar
		}
	}
	return ""
}
