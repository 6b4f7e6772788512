package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"pigc/runtime/files"
	"pigc/runtime/job/param"
	"pigc/runtime/job/property"
	"pigc/runtime/lib/datetime"
	"pigc/runtime/system/memory"
	"pigc/runtime/system/scratch"
	"pigc/runtime/system/workers"
	"pigc/runtime/value"
)

// Options are the flags that a run's tasks obey, in whichever process they run.
type Options struct {
	Memory    int64 // 0 for the default
	Threads   int   // 0 for the default
	Tmp       string
	Mappings  []files.Mapping
	Python    string
	Classpath string
	Quiet     bool
	Strict    bool
	Analyze   bool // tasks sample their keys, and label their time
	Overwrite bool // each output replaces what is at its path
	Resume    bool // an output that an equal run has made is kept
}

// A Host is what one process of a run offers to the engine, and to sources, sinks and functions.
type Host struct {
	Context context.Context
	Script  *Script
	Options Options
	Stdin   io.Reader // nil if it is not the script's to read
	Stdout  io.Writer // nil in the process of a task
	Stderr  io.Writer
	Budget  *memory.Budget
	Workers *workers.Pool
	Systems *files.Systems
	Began   time.Time
	Seed    uint64
	Remote  bool // the process is one task of a cluster
	Drives  bool // the process sends its tasks to a cluster

	Params      *param.Values
	Properties  property.Values  // as the SETs so far have left them
	Directories []files.Resolver // where the job started, and where each cd so far has led

	// ApplyProperties sets these two for a batch.
	Zone      datetime.Zone
	MaxRecord int // the size of the longest record that a loader accepts

	*resources
}

// resources last as long as the run. The copies of a Host share them.
type resources struct {
	shared  value.Store
	lock    sync.Mutex
	endings []func()
}

// NewHost returns a Host without parameters or properties. It sets the process's memory limit.
func NewHost(ctx context.Context, script *Script, options Options, stderr io.Writer) *Host {
	h := &Host{
		Context: ctx, Script: script, Options: options, Stderr: stderr,
		Budget: memory.ForProcess(options.Memory, options.Threads), Began: time.Now(), Seed: rand.Uint64(),
		Params: new(param.Values), Properties: property.Values{}, resources: new(resources),
	}
	h.Systems = files.NewSystems(ctx, h.Properties)
	h.Systems.Room = files.Room{Budget: h.Budget, Tmp: options.Tmp}
	h.Directories = []files.Resolver{{Mappings: options.Mappings, Systems: h.Systems}}
	h.Budget.Enforce()
	h.Workers = workers.New(h.Budget.Workers())
	return h
}

// ApplyProperties reads the properties that every task needs.
func (h *Host) ApplyProperties() error {
	maxRecord, badSize := h.Properties.Positive(property.MaxRecordBytes)
	zone, badZone := defaultZone(h.Properties)
	h.MaxRecord, h.Zone = int(maxRecord), zone
	return errors.Join(badSize, badZone)
}

func defaultZone(properties property.Values) (datetime.Zone, error) {
	id := properties.Zone()
	if id == "" {
		return datetime.LocalZone(), nil
	}
	zone, err := datetime.LoadZone(id)
	if err != nil {
		return zone, fmt.Errorf("the property %s, or the JVM option -Duser.timezone: %w", property.TimeZone, err)
	}
	return zone, nil
}

// Shared returns the run's one value for a key, which create makes when it is first asked for.
func Shared[T any](h *Host, key any, create func() (T, error)) (T, error) {
	return value.Shared(&h.shared, key, create)
}

// AtEnd has Close call a function, before those that were given earlier.
func (h *Host) AtEnd(ending func()) {
	h.lock.Lock()
	defer h.lock.Unlock()
	h.endings = append(h.endings, ending)
}

// Close frees all that the run holds.
func (h *Host) Close() {
	for _, ending := range slices.Backward(h.endings) {
		ending()
	}
	h.Systems.Close()
}

// Scratch returns a new private directory, which lasts as long as the run.
func (h *Host) Scratch() (string, error) {
	directory, err := scratch.Directory(h.Options.Tmp)
	if err != nil {
		return "", fmt.Errorf("cannot create a temporary directory (--tmp sets where): %w", err)
	}
	h.AtEnd(func() { _ = scratch.Remove(directory) })
	return directory, nil
}

// Carried returns the path of a file that the job carries inside itself.
func (h *Host) Carried(name string) (string, error) {
	directory, err := Shared(h, "carried", func() (string, error) {
		directory, err := h.Scratch()
		if err != nil {
			return "", err
		}
		if err := os.CopyFS(directory, h.Script.Files); err != nil {
			return "", err
		}
		// An embedded file has no mode, and a shipped one may be a program.
		return directory, files.Walk(directory, func(path string, _ fs.FileInfo) error { return os.Chmod(path, 0o700) })
	})
	return filepath.Join(directory, name), err
}
