// Package stream runs the programs of STREAM and MAPREDUCE.
//
// To the engine both are a STORE and a LOAD with a program in between. A
// command so reads and writes plain files: it cannot hang the job by leaving
// its input unread, and after a shuffle it sees a whole reduce file in order,
// though all cores wrote that.
package stream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"pigc/runtime/files"
	"pigc/runtime/format/fileio"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
	"pigc/runtime/system/process"
	"pigc/runtime/udf/workdir"
)

// A Stream is the source of a STREAM's rows: its command, run on a spool.
type Stream struct {
	Command       param.Template
	Directory     int              // the number of cd commands before the statement
	Input, Output string           // the files that it reads and writes, if not its standard streams
	Ship          []Shipped        // what the job carries for it
	Cache         []param.Template // each PATH or PATH#NAME
	Stderr        string           // the directory under _logs for its standard error
}

// A Shipped is a file or directory of SHIP.
type Shipped struct{ Path, Carried string }

// blockSize is how much of a map side one process gets, as in Pig's local mode.
const blockSize = 32 << 20

// Location returns the command.
func (s Stream) Location(host *job.Host) string { return host.Params.Raw(s.Command) }

// Reads is false: the spool is the From of its job.Input.
func (Stream) Reads(*job.Host, job.Sink) bool { return false }

// List runs the command once for each reduce file, or for each block of a map side.
func (s Stream) List(host *job.Host, from job.Upstream) (job.Listing, error) {
	directory := &host.Directories[s.Directory]
	scratch, err := host.Scratch()
	if err != nil {
		return nil, err
	}
	var entries []string
	for _, entry := range s.Cache {
		entries = append(entries, host.Params.Text(entry))
	}
	inputs := blocks(fileio.Spooled(from.Draft))
	cached := sync.OnceValues(func() (workdir.Links, error) { return (&workdir.Cache{Host: host, Resolver: directory}).Links(entries) })
	made := make([]files.File, len(inputs))
	group, ctx := errgroup.WithContext(host.Context)
	group.SetLimit(host.Budget.Workers())
	for i, input := range inputs {
		group.Go(func() (err error) {
			r := &streaming{s, host, directory, cached, from.FirstTask + i, filepath.Join(scratch, fmt.Sprint("process-", i))}
			made[i], err = r.run(ctx, input)
			if err != nil {
				return fmt.Errorf("the command `%s` failed: %w", host.Params.Raw(s.Command), err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return fileio.List(host, made, false)
}

// blocks leaves out empty files, for Pig starts a command only when it has a row.
func blocks(parts []files.File, reduced bool) (inputs [][]string) {
	size := int64(blockSize)
	for _, part := range parts {
		if part.Size == 0 {
			continue
		}
		if reduced || size >= blockSize {
			inputs, size = append(inputs, nil), 0
		}
		inputs[len(inputs)-1], size = append(inputs[len(inputs)-1], part.Path), size+part.Size
	}
	return inputs
}

// A streaming is one process of a Stream.
type streaming struct {
	Stream
	host      *job.Host
	directory *files.Resolver
	cached    func() (workdir.Links, error)
	number    int
	private   string // a directory for it alone
}

func (r *streaming) run(ctx context.Context, parts []string) (made files.File, err error) {
	var opened []*os.File
	defer func() {
		for _, file := range opened {
			err = errors.Join(err, file.Close())
		}
	}()
	open := func(path string, flags int) *os.File {
		file, failure := os.OpenFile(path, flags, 0o666)
		err = errors.Join(err, failure)
		if failure == nil {
			opened = append(opened, file)
		}
		return file
	}
	const create = os.O_WRONLY | os.O_CREATE | os.O_TRUNC

	command := process.Command(ctx, "bash", "-c", r.host.Params.Raw(r.Command))
	command.Env = r.environment()
	cached, err := r.cached()
	if err != nil {
		return made, err
	}
	if r.Input != "" || r.Output != "" || r.Ship != nil || len(cached) > 0 {
		if err := r.furnish(command, cached); err != nil {
			return made, err
		}
	}
	line := &command.Args[len(command.Args)-1]
	*line = interpreterFor(*line, command.Dir) + *line
	var inputs []io.Reader
	for _, part := range parts {
		inputs = append(inputs, open(part, os.O_RDONLY))
	}
	if r.Input != "" {
		_, failure := io.Copy(open(filepath.Join(r.private, r.Input), create), io.MultiReader(inputs...))
		err = errors.Join(err, failure)
	} else {
		command.Stdin = inputs[0]
		if len(inputs) > 1 {
			command.Stdin = io.MultiReader(inputs...)
		}
	}
	tail := &process.Tail{To: r.host.Stderr}
	if r.Stderr != "" {
		logs := filepath.Join(r.directory.OnDisk().Dir, "_logs", r.Stderr)
		err = errors.Join(err, os.MkdirAll(logs, 0o777))
		tail.To = open(filepath.Join(logs, fmt.Sprintf("stderr-%05d", r.number)), create)
	}
	made.Path, command.Stdout, command.Stderr = filepath.Join(r.private, r.Output), tail, tail
	if r.Output == "" {
		made.Path = r.private + ".output"
		command.Stdout = open(made.Path, create)
	}
	if err != nil {
		return made, err
	}
	if err := command.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return made, fmt.Errorf("%w%s", err, tail)
	}
	info, err := os.Stat(made.Path)
	if err != nil {
		return made, fmt.Errorf("it did not write its OUTPUT, %s%s", r.Output, tail)
	}
	made.Size = info.Size()
	return made, nil
}

// environment returns the job's own, with the properties that pig.streaming.environment lists.
func (r *streaming) environment() []string {
	variables := os.Environ()
	for _, key := range r.host.Properties.List(property.StreamEnvironment) {
		if _, isSet := r.host.Properties[key]; isSet {
			variables = append(variables, key+"="+r.host.Properties.Text(key))
		}
	}
	return variables
}

// furnish runs a command in its private directory, which has the shipped and cached files.
func (r *streaming) furnish(command *exec.Cmd, cached workdir.Links) error {
	command.Dir = r.private
	command.Env = append(command.Env, "PATH="+r.private+string(os.PathListSeparator)+os.Getenv("PATH"))
	here, err := workdir.Here()
	if err != nil {
		return err
	}
	links := maps.Clone(here)
	for _, shipped := range r.Ship {
		carried, err := r.host.Carried(shipped.Carried)
		if err != nil {
			return err
		}
		links[filepath.Base(shipped.Path)] = carried
		top, _, nested := strings.Cut(filepath.Clean(shipped.Path), "/")
		if nested && filepath.IsLocal(shipped.Path) && here[top] == "" {
			links[shipped.Path] = carried
		}
	}
	maps.Copy(links, cached)
	delete(links, r.Input)
	delete(links, r.Output)
	return links.Create(r.private)
}
