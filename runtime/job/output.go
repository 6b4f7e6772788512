package job

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"pigc/runtime/codec"
)

// An output is the state of an Output. Its files grow in a hidden folder
// beside it, which takes its name when they are complete.
type output struct {
	*Output
	writers []*stage
	parts   map[*stage][]*part
	rows    atomic.Int64

	path      string // "" for a DUMP
	canonical string
	staging   string
	codec     *codec.Codec
}

func (o *output) stageFor(path string) error {
	o.path, o.codec = path, codec.For(filepath.Clean(path))
	if o.codec != nil && o.codec.NewWriter == nil {
		return fmt.Errorf("pigc cannot write %s files yet", o.codec.Extension)
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("the output %s already exists; remove it, or put rmf above the STORE", path)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot store there: %w", err)
	}
	// The folders above the output are made only when it is complete.
	parent := filepath.Dir(filepath.Clean(o.canonical))
	for _, err := os.Stat(parent); errors.Is(err, fs.ErrNotExist); _, err = os.Stat(parent) {
		parent = filepath.Dir(parent)
	}
	return o.stageIn(parent)
}

func (o *output) stageIn(parent string) error {
	mode := fs.FileMode(0o777)
	if o.path == "" {
		mode = 0o700
	}
	if parent == "" {
		parent = os.TempDir()
	}
	staging := filepath.Join(parent, ".pigc-"+rand.Text())
	if err := os.Mkdir(staging, mode); err != nil {
		return fmt.Errorf("cannot write in %s: %w", parent, errors.Unwrap(err))
	}
	o.staging = staging
	return nil
}

// create makes the files of a stage, unless an earlier pass has.
func (o *output) create(s *stage, count, tasks int, inOrder bool) error {
	for i := len(o.parts[s]); i < count; i++ {
		firstTask := (i*tasks + count - 1) / count
		p := newPart(filepath.Join(o.staging, fmt.Sprintf("%d-%d", s.index, i)), firstTask, inOrder)
		if err := os.WriteFile(p.path, nil, 0o666); err != nil {
			return err
		}
		o.parts[s] = append(o.parts[s], p)
	}
	return nil
}

// sink shares a stage's files out among its tasks, in their order.
func (o *output) sink(s *stage, task, tasks, allowance int) *Sink {
	parts := o.parts[s]
	return &Sink{output: o, part: parts[task*len(parts)/tasks], task: task, allowance: allowance}
}

func (o *output) allParts() (parts []*part) {
	for _, s := range o.writers {
		parts = append(parts, o.parts[s]...)
	}
	return parts
}

func (o *output) commit() error {
	if o.path == "" {
		return nil
	}
	side, extension := "m", ""
	if from := o.writers[0].from; len(o.writers) == 1 && from != nil && !from.Replicated {
		side = "r"
	}
	if o.codec != nil {
		extension = o.codec.Extension
	}
	for i, p := range o.allParts() {
		if err := os.Rename(p.path, filepath.Join(o.staging, fmt.Sprintf("part-%s-%05d%s", side, i, extension))); err != nil {
			return err
		}
	}
	target := filepath.Clean(o.canonical)
	if err := errors.Join(os.WriteFile(filepath.Join(o.staging, "_SUCCESS"), nil, 0o666), os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return err
	}
	if err := os.Rename(o.staging, target); err != nil {
		return fmt.Errorf("cannot finish the output %s: %w", o.path, errors.Unwrap(err))
	}
	o.staging = ""
	return nil
}

func (o *output) copyTo(to io.Writer) error {
	for _, p := range o.allParts() {
		file, err := os.Open(p.path)
		if err != nil {
			return err
		}
		_, err = io.Copy(to, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) discard() {
	if o.staging != "" {
		_ = os.RemoveAll(o.staging) // a leftover is hidden, and harms no later run
		o.staging = ""
	}
}
