package stream

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/shlex"

	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/system/process"
)

// A MapReduce is the source of a MAPREDUCE statement's rows.
type MapReduce struct {
	Program, Args param.Template
	Load          fileio.Source // where it leaves its result
}

// Location returns the path of the result.
func (m MapReduce) Location(host *job.Host) string { return m.Load.Location(host) }

// Reads is false: the program's input is the From of its job.Input.
func (MapReduce) Reads(*job.Host, job.Sink) bool { return false }

// List runs the program, which knows by its arguments where its input is, and lists its result.
func (m MapReduce) List(host *job.Host, from job.Upstream) (job.Listing, error) {
	name := host.Params.Text(m.Program)
	if err := run(host, name, host.Params.Raw(m.Args), host.Directories[m.Load.Directory].OnDisk().Dir); err != nil {
		return nil, fmt.Errorf("the program %s failed: %w", name, err)
	}
	return m.Load.List(host, from)
}

func run(host *job.Host, program, arguments, directory string) error {
	args, err := shlex.Split(arguments)
	if err != nil {
		return fmt.Errorf("its arguments: %w", err)
	}
	isJar := strings.HasSuffix(program, ".jar")
	if _, err = os.Stat(program); err == nil {
		program, err = filepath.Abs(program)
	} else if !isJar {
		program, err = exec.LookPath(program)
	}
	if err != nil {
		return err
	}
	if isJar {
		args = append([]string{"jar", program}, args...)
		program, err = exec.LookPath("hadoop")
		if err != nil {
			return errors.New("a jar runs with `hadoop jar`, and there is no hadoop on the PATH")
		}
	}
	command, tail := process.Command(host.Context, program, args...), &process.Tail{To: host.Stderr}
	command.Dir, command.Stdout, command.Stderr = directory, tail, tail
	if err := command.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%w%s", err, tail)
	}
	return nil
}
