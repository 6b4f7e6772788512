package rules

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pigc"
	"pigc/test/bundle"
)

// A script is one job of the bundle. It reads its working directory, and stores into $out.
type script struct {
	text    string
	off     []string
	index   int
	program *pigc.Program
}

var (
	scripts []*script
	jobs    *bundle.Bundle
)

// declare adds a script that ends with the alias c.
func declare(text string, off ...string) *script {
	s := &script{text: text, off: off, index: len(scripts)}
	scripts = append(scripts, s)
	return s
}

func TestMain(m *testing.M) {
	directory, err := os.MkdirTemp("", "pigc-rules")
	if err != nil {
		log.Fatal(err)
	}
	if err = build(directory); err == nil {
		m.Run()
	}
	if err := errors.Join(err, os.RemoveAll(directory)); err != nil {
		log.Fatal(err)
	}
}

func build(directory string) (err error) {
	programs := make([]*pigc.Program, len(scripts))
	for i, s := range scripts {
		options := pigc.Options{Text: s.text + "\nstore c into '$out';\n", RulesOff: s.off}
		s.program, err = pigc.Compile(context.Background(), "script.pig", options)
		if err != nil {
			return fmt.Errorf("%s\n%w", s.text, err)
		}
		programs[i] = s.program
	}
	jobs, err = bundle.Build(context.Background(), directory, programs)
	return err
}

func (s *script) wantRule(t *testing.T, rule string) {
	t.Helper()
	if plan := s.program.Explain(); !strings.Contains(plan, "rule "+rule+":") {
		t.Errorf("the rule %s did not fire:\n%s", rule, plan)
	}
}

// A result is what a run left behind.
type result struct {
	pigc.Stats
	json  []byte
	names []string   // of the part files
	files [][]string // their rows
}

// run fails the test unless the job succeeds.
func (s *script) run(t *testing.T, directory string, args ...string) *result {
	t.Helper()
	r, err := s.try(t, directory, args...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// try fixes the number of workers, since that of map tasks follows from it.
func (s *script) try(t *testing.T, directory string, args ...string) (*result, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	scratch := t.TempDir()
	out, stats := filepath.Join(scratch, "out"), filepath.Join(scratch, "stats.json")
	usual := []string{"-p", "out=" + out, "--stats", stats, "--tmp", scratch, "--threads", "4", "--memory", "512MB"}
	command := jobs.Command(ctx, s.index, append(usual, args...)...)
	command.Dir = directory
	output, failure := command.CombinedOutput()
	if failure != nil {
		failure = fmt.Errorf("%w\n%s", failure, output)
	}
	r := new(result)
	var err error
	r.json, err = os.ReadFile(stats)
	if err != nil {
		t.Fatal(errors.Join(failure, err))
	}
	must(t, json.Unmarshal(r.json, &r.Stats))
	parts, err := filepath.Glob(filepath.Join(out, "part-*"))
	must(t, err)
	for _, part := range parts {
		text, err := os.ReadFile(part)
		must(t, err)
		rows := strings.Split(string(text), "\n")
		r.names, r.files = append(r.names, filepath.Base(part)), append(r.files, rows[:len(rows)-1])
	}
	return r, failure
}

func (r *result) rows() []string { return slices.Concat(r.files...) }

func (r *result) sortedRows() []string { return slices.Sorted(slices.Values(r.rows())) }

// shuffled counts over all jobs, so that no shuffle hides behind another.
func (r *result) shuffled() (records int64) {
	for _, j := range r.Jobs {
		records += j.ShuffleRecords
	}
	return records
}

// write makes a file of count rows.
func write(t *testing.T, path string, count int, row func(i int) string) {
	t.Helper()
	var text []byte
	for i := range count {
		text = append(append(text, row(i)...), '\n')
	}
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, text, 0o666))
}

func wantRows(t *testing.T, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("row %d is %.200q, want %.200q", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got %d rows, want %d", len(got), len(want))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
