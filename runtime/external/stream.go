// Package external runs the programs of STREAM and MAPREDUCE.
//
// To the engine both are a STORE and a LOAD with a program in between. A
// command so reads and writes plain files: it cannot hang the job by leaving
// its input unread, and after a shuffle it sees a whole reduce file in order,
// though all cores wrote that.
//
// This package is pigc's own, and may change in any release.
package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	commands "pigc/runtime/command"
	"pigc/runtime/files"
	"pigc/runtime/job"
	"pigc/runtime/param"
	"pigc/runtime/process"
	"pigc/runtime/value"
)

// A Stream is the command of a STREAM.
type Stream struct {
	Command       param.Template
	Input, Output string           // the files that it reads and writes, if not its standard streams
	Ship          []Shipped        // what the job carries for it
	Cache         []param.Template // each PATH or PATH#NAME
	Stderr        string           // the folder under _logs for its standard error
}

// A Shipped is a file or folder of SHIP.
type Shipped struct{ Path, Carried string }

// blockSize is how much of a map side one process gets, as in Pig's local mode.
const blockSize = 32 << 20

// Make runs the command once for each reduce file, or for each block of a map side.
func (s Stream) Make(host *job.Host, from job.Parts, folder *files.Resolver) ([]files.File, error) {
	scratch, err := host.Scratch()
	if err != nil {
		return nil, err
	}
	inputs, fetched := blocks(from), new(value.Store)
	made := make([]files.File, len(inputs))
	group, ctx := errgroup.WithContext(host.Context)
	group.SetLimit(host.Workers)
	for i, input := range inputs {
		group.Go(func() (err error) {
			r := &streaming{s, host, folder, fetched, from.First + i, filepath.Join(scratch, fmt.Sprint("process-", i))}
			if made[i], err = r.run(ctx, input); err != nil {
				return fmt.Errorf("the command `%s` failed: %w", host.Params.Raw(s.Command), err)
			}
			return nil
		})
	}
	return made, group.Wait()
}

// blocks leaves out empty files, for Pig starts a command only when it has a row.
func blocks(from job.Parts) (inputs [][]string) {
	size := int64(blockSize)
	for _, part := range from.Files {
		if part.Size == 0 {
			continue
		}
		if from.Reduced || size >= blockSize {
			inputs, size = append(inputs, nil), 0
		}
		inputs[len(inputs)-1], size = append(inputs[len(inputs)-1], part.Path), size+part.Size
	}
	return inputs
}

// A streaming is one process of a Stream.
type streaming struct {
	Stream
	host    *job.Host
	folder  *files.Resolver
	fetched *value.Store // the remote files of CACHE
	number  int
	private string // a folder for it alone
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
		if err = errors.Join(err, failure); failure == nil {
			opened = append(opened, file)
		}
		return file
	}
	const create = os.O_WRONLY | os.O_CREATE | os.O_TRUNC

	command := process.Command(ctx, "bash", "-c", r.host.Params.Raw(r.Command))
	if r.Input != "" || r.Output != "" || r.Ship != nil || r.Cache != nil {
		if err := r.furnish(command); err != nil {
			return made, err
		}
	}
	var inputs []io.Reader
	for _, part := range parts {
		inputs = append(inputs, open(part, os.O_RDONLY))
	}
	if r.Input != "" {
		_, failure := io.Copy(open(filepath.Join(r.private, r.Input), create), io.MultiReader(inputs...))
		err = errors.Join(err, failure)
	} else if command.Stdin = inputs[0]; len(inputs) > 1 {
		command.Stdin = io.MultiReader(inputs...)
	}
	tail := &process.Tail{To: r.host.Stderr}
	if r.Stderr != "" {
		logs := filepath.Join(r.folder.OnDisk().Dir, "_logs", r.Stderr)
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

// furnish runs a command in its private folder. That has the shipped and cached
// files, as on a cluster, and links to all else that the working folder has, as in local mode.
func (r *streaming) furnish(command *exec.Cmd) error {
	command.Dir = r.private
	command.Env = append(os.Environ(), "PATH="+r.private+string(os.PathListSeparator)+os.Getenv("PATH"))
	links := map[string]string{}
	here, err := os.ReadDir(".")
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	for _, entry := range here {
		links[entry.Name()] = entry.Name()
	}
	for _, shipped := range r.Ship {
		carried, err := r.host.Carried(shipped.Carried)
		if err != nil {
			return err
		}
		links[filepath.Base(shipped.Path)] = carried
		if top, _, nested := strings.Cut(filepath.ToSlash(filepath.Clean(shipped.Path)), "/"); nested && filepath.IsLocal(shipped.Path) &&
			!slices.ContainsFunc(here, func(entry fs.DirEntry) bool { return entry.Name() == top }) {
			links[shipped.Path] = carried
		}
	}
	for _, cached := range r.Cache {
		path, name, named := strings.Cut(r.host.Params.Text(cached), "#")
		if !named {
			name = filepath.Base(path)
		}
		if links[name], err = r.cached(path); err != nil {
			return err
		}
		if _, err := os.Stat(links[name]); err != nil || !filepath.IsLocal(name) {
			return fmt.Errorf("cannot CACHE %s as %s: %w", path, name, cmp.Or(err, errors.New("the name leaves the command's folder")))
		}
	}
	delete(links, r.Input)
	delete(links, r.Output)
	if err := os.Mkdir(r.private, 0o700); err != nil {
		return err
	}
	for name, target := range links {
		link := filepath.Join(r.private, name)
		target, err := filepath.Abs(target)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(target, link)); err != nil {
			return err
		}
	}
	return nil
}

// cached returns the local path of a CACHE. A remote one is fetched once for all the processes.
func (r *streaming) cached(name string) (string, error) {
	path, err := r.folder.Path(name)
	if err != nil || files.IsLocal(path) {
		return path, err
	}
	return value.Shared(r.fetched, path, func() (string, error) {
		scratch, err := r.host.Scratch()
		if err != nil {
			return "", err
		}
		local := filepath.Join(scratch, "cached")
		if err := commands.Fetch(r.host.Context, r.folder, name, local); err != nil {
			return "", fmt.Errorf("cannot CACHE %s: %w", name, err)
		}
		return local, files.Walk(local, func(path string, _ fs.FileInfo) error { return os.Chmod(path, 0o700) }) // it may be a program
	})
}
