package stats

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/system/scratch"
)

// HistoryVersion rises when a name in a Record goes, or changes its meaning. A new name leaves it alone.
const HistoryVersion = 1

// A Record is what --history keeps of one run, as a file of one line.
type Record struct {
	Version int               `json:"version"`
	ID      string            `json:"id"`
	Name    string            `json:"name,omitempty"` // from SET job.name
	Params  map[string]string `json:"params"`
	Run
}

// WriteHistory adds a Record to a directory, with the secrets left out.
func (r *Recorder) WriteHistory(directory, name string, params map[string]string, secrets Secrets) error {
	hide := secrets.hider()
	record := Record{
		Version: HistoryVersion,
		ID:      r.Started.UTC().Format("20060102T150405.000Z-") + strings.ToLower(rand.Text()[:8]),
		Name:    hide(name),
		Params:  map[string]string{},
		Run:     r.rewritten(hide),
	}
	for name, text := range params {
		if !LooksSecret(name) {
			record.Params[name] = hide(text)
		}
	}
	text, err := json.Marshal(record)
	if err == nil {
		err = writeWhole(directory, record.ID+".json", append(text, '\n'))
	}
	if err != nil {
		return fmt.Errorf("--history: cannot write in %s: %w", directory, files.Cause(err))
	}
	return nil
}

// writeWhole fills the file in a hidden directory, which a LOAD skips, so that it never meets half a record,
// even after a power cut.
func writeWhole(directory, name string, content []byte) error {
	hidden, err := scratch.Hidden(directory, 0o700)
	if err != nil {
		return err
	}
	defer func() { _ = scratch.Remove(hidden) }()
	if err := os.WriteFile(filepath.Join(hidden, name), content, 0o666); err != nil {
		return err
	}
	if err := files.SyncLocal(filepath.Join(hidden, name)); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(hidden, name), filepath.Join(directory, name)); err != nil {
		return err
	}
	return files.SyncLocal(directory)
}

// rewritten returns a copy with a change to each text that a parameter can reach.
func (r Run) rewritten(change func(string) string) Run {
	paths := func(files []File) []File {
		changed := []File{}
		for _, file := range files {
			changed = append(changed, File{change(file.Path), file.Records, file.Bytes})
		}
		return changed
	}
	old := r
	r.Error, r.Inputs, r.Jobs, r.Warnings, r.Counters = change(r.Error), paths(r.Inputs), []*Job{}, []*Warning{}, map[string]int64{}
	for _, job := range old.Jobs {
		changed := *job
		changed.Outputs = paths(job.Outputs)
		r.Jobs = append(r.Jobs, &changed)
	}
	for _, w := range old.Warnings {
		r.Warnings = append(r.Warnings, &Warning{w.Kind, w.Count, change(w.Example), change(w.Statement)})
	}
	r.Outputs = []Output{}
	for _, o := range old.Outputs {
		r.Outputs = append(r.Outputs, Output{change(o.Path), o.Status})
	}
	r.Build.Params = map[string]string{}
	for name, text := range old.Build.Params {
		r.Build.Params[name] = change(text)
	}
	r.Findings = slices.Clone(old.Findings)
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Text, f.Advice = change(f.Text), change(f.Advice)
	}
	r.Calls = nil
	for _, calls := range old.Calls {
		changed := *calls
		changed.Statement = change(calls.Statement)
		r.Calls = append(r.Calls, &changed)
	}
	for name, n := range old.Counters {
		r.Counters[change(name)] += n
	}
	return r
}
