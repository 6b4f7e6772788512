package job

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"pigc/runtime/codec"
	"pigc/runtime/files"
)

// An output is the state of an Output. Its files grow in a hidden folder
// beside it, which takes its name when they are complete.
type output struct {
	*Output
	writers []*stage
	parts   map[*stage][]*part
	ofTask  map[*stage][]*part // in the running pass
	before  map[*stage]int     // how many tasks had been given a file before that pass
	tasks   int
	rows    atomic.Int64

	path      string // "" for scratch
	canonical string
	staging   string
	codec     *codec.Codec
}

func (o *output) stageFor(path string, compression *codec.Codec) error {
	if o.path = path; o.Extension == "" && !o.OwnFiles && !o.Plain {
		o.codec = cmp.Or(codec.For(filepath.Clean(path)), compression)
	}
	if here := files.Canonical(".") + string(filepath.Separator); o.Overwrite && strings.HasPrefix(here, o.canonical) {
		return fmt.Errorf("will not overwrite %s, since the job runs in it", path)
	}
	if _, err := os.Lstat(path); err == nil && !o.Overwrite {
		return fmt.Errorf("the output %s already exists; remove it, or put rmf above the STORE", path)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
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

// create makes the files of a stage, unless an earlier pass has, and gives each task its own.
func (o *output) create(s *stage, count int, fileOf []int, inOrder bool) error {
	first := 0
	if o.Whole {
		first = len(o.parts[s])
	}
	for i := len(o.parts[s]); i < first+count; i++ {
		firstTask, _ := slices.BinarySearch(fileOf, i-first)
		p := newPart(o.partPath(s, i), firstTask, inOrder || o.Whole)
		if err := os.WriteFile(p.path, nil, 0o666); err != nil {
			return err
		}
		o.parts[s] = append(o.parts[s], p)
	}
	o.ofTask[s], o.before[s], o.tasks = nil, o.tasks, o.tasks+len(fileOf)
	for _, file := range fileOf {
		o.ofTask[s] = append(o.ofTask[s], o.parts[s][first+file])
	}
	return nil
}

// partPath names a growing file. Where the data names files too, it is a name that the data cannot have.
func (o *output) partPath(s *stage, i int) string {
	name := fmt.Sprintf("%d-%d", s.index, i)
	if o.OwnFiles {
		name += filepath.Base(o.staging)
	}
	return filepath.Join(o.staging, name)
}

func (o *output) sink(s *stage, task, allowance int) *Sink {
	return &Sink{output: o, part: o.ofTask[s][task], task: task, number: o.before[s] + task, allowance: allowance}
}

// reduced reports whether the files are those of a reduce side.
func (o *output) reduced() bool {
	from := o.writers[0].from
	return len(o.writers) == 1 && from != nil && !from.Replicated
}

func (o *output) scratchParts() (Parts, error) {
	parts := Parts{Reduced: o.reduced()}
	for _, p := range o.allParts() {
		info, err := os.Stat(p.path)
		if err != nil {
			return parts, err
		}
		parts.Files = append(parts.Files, files.File{Path: p.path, Size: info.Size()})
	}
	return parts, nil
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
	side, extension := "m", o.Extension
	if o.reduced() {
		side = "r"
	}
	if o.codec != nil {
		extension = o.codec.Extension
	}
	for i, p := range o.allParts() {
		if err := o.finishPart(p, fmt.Sprintf("part-%s-%05d%s", side, i, extension)); err != nil {
			return err
		}
	}
	for _, file := range o.Beside {
		if err := os.WriteFile(filepath.Join(o.staging, file.Name), []byte(file.Content), 0o666); err != nil {
			return err
		}
	}
	target := filepath.Clean(o.canonical)
	if err := errors.Join(os.WriteFile(filepath.Join(o.staging, "_SUCCESS"), nil, 0o666), os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return err
	}
	// What is overwritten stays until the new data is complete, and comes back if that cannot take its place.
	old := o.staging + "-old"
	replaces := o.Overwrite && os.Rename(target, old) == nil
	if err := os.Rename(o.staging, target); err != nil {
		if replaces {
			err = fmt.Errorf("%w", errors.Join(errors.Unwrap(err), os.Rename(old, target)))
		}
		return fmt.Errorf("cannot finish the output %s: %w", o.path, errors.Unwrap(err))
	}
	if o.staging = ""; replaces {
		o.staging = old // to be discarded
	}
	return nil
}

func (o *output) finishPart(p *part, name string) error {
	if o.OwnFiles {
		return os.Remove(p.path)
	}
	if info, err := os.Stat(p.path); err == nil && info.Size() == 0 { // other tools refuse a file without a header or a member
		empty := []byte(o.Empty)
		if o.codec != nil {
			empty, err = o.codec.Member(empty)
		}
		if err := errors.Join(err, os.WriteFile(p.path, empty, 0o666)); err != nil {
			return err
		}
	}
	return os.Rename(p.path, filepath.Join(o.staging, name))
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
