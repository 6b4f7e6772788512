package fileio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"pigc/runtime/files"
	"pigc/runtime/job"
)

// A pipe is copied to a scratch file before any task reads it. So every loader can read one, on all cores, and any number of LOADs can.

// inputs returns the files that the source's path matches, with copies in the place of pipes.
func (s Source) inputs(host *job.Host) (inputs []files.File, err error) {
	directory := &host.Directories[s.Directory]
	choices := directory.Choices(s.Location(host))
	if !slices.ContainsFunc(choices, func(c files.Choice) bool { return c.Pipe != "" }) {
		return directory.Inputs(s.Location(host))
	}
	s.startPipesOfBatch(host)
	for _, choice := range choices {
		var found []files.File
		if choice.Pipe == "" {
			found, err = directory.Inputs(choice.Glob)
		} else {
			found = make([]files.File, 1)
			found[0], err = copyOf(host, choice.Pipe)()
		}
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, found...)
	}
	return inputs, nil
}

// startPipesOfBatch reads all pipes of the source's batch at once, since one program may be writing to several in turn, as tee does.
func (s Source) startPipesOfBatch(host *job.Host) {
	for _, batch := range host.Script.Batches() {
		inputs := batch.Inputs()
		if !slices.ContainsFunc(inputs, func(in *job.Input) bool {
			other, isFiles := in.Source.(Source)
			return isFiles && reflect.DeepEqual(other, s)
		}) {
			continue
		}
		for _, in := range inputs {
			if other, isFiles := in.Source.(Source); isFiles && other.Directory < len(host.Directories) {
				other.startPipes(host)
			}
		}
		return
	}
}

func (s Source) startPipes(host *job.Host) {
	for _, choice := range host.Directories[s.Directory].Choices(s.Location(host)) {
		if choice.Pipe != "" {
			copyOf(host, choice.Pipe)
		}
	}
}

type pipeKey string

// copyOf starts to copy a pipe, unless the run has. It returns what waits for the copy.
func copyOf(host *job.Host, pipe string) func() (files.File, error) {
	key := pipeKey(files.Canonical(pipe))
	wait, _ := job.Shared(host, key, func() (func() (files.File, error), error) {
		var copied files.File
		directory, err := host.Scratch()
		if err != nil {
			return func() (files.File, error) { return copied, err }, nil
		}
		copied.Path = filepath.Join(directory, filepath.Base(pipe)) // its extension tells how it is compressed
		done := start(host.Context, func() (err error) {
			copied.Size, err = readPipe(host, pipe, copied.Path)
			return err
		})
		return func() (files.File, error) {
			if err := done(); err != nil {
				return files.File{}, fmt.Errorf("cannot read the input %s: %w", pipe, err)
			}
			return copied, nil
		}, nil
	})
	return wait
}

// start runs work that may wait for ever for the other end of a pipe. It returns what waits for the work, or for the end of the run.
func start(ctx context.Context, work func() error) (wait func() error) {
	done := make(chan error, 1)
	go func() { done <- work() }()
	return sync.OnceValue(func() error {
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	})
}

var errPipeOnCluster = errors.New("the tasks of a cluster cannot reach a pipe; use a file")

func readPipe(host *job.Host, pipe, target string) (size int64, err error) {
	from := host.Stdin
	switch {
	case host.Properties.Mode() == "spark":
		return 0, errPipeOnCluster
	case !files.IsStdin(pipe):
		opened, err := os.Open(pipe)
		if err != nil {
			return 0, files.Cause(err)
		}
		defer func() { _ = opened.Close() }() // it was only read
		from = opened
	case from == nil:
		return 0, errors.New("a job that pigc.Run starts has no standard input")
	}
	to, err := os.Create(target)
	if err != nil {
		return 0, err
	}
	size, err = io.Copy(to, from)
	return size, errors.Join(err, to.Close())
}
