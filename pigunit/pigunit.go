// Package pigunit tests Pig Latin scripts from go test.
//
// A test loads a script, replaces some of its aliases, and says which rows it
// wants of others:
//
//	func TestTotals(t *testing.T) {
//		script := pigunit.Load(t, "totals.pig", "-p", "least=2")
//		script.Given("sales", "north\t3", "north\t4", "south\t1")
//		script.Want("totals", "(north,7)")
//	}
//
// Only [Script.Run] stores, prints or runs the script's commands. Given rows are
// no part of the job's code, so tests that differ only in those share one binary,
// which the go command builds once. Tests may be parallel.
package pigunit

import (
	"slices"
	"strings"
	"testing"

	"pigc/internal/testcase"
)

// A Script is a script under test. Its methods stop the test if the script
// does not compile, or if its job fails.
type Script struct {
	t               testing.TB
	path            string
	args            []string
	given, replaced map[string]string
}

// Load returns the script in a file. The flags are those of pigc run, such as
// "-p", "day=3". Relative paths, the script's own too, start at the working directory.
func Load(t testing.TB, path string, flags ...string) *Script {
	return &Script{t, path, slices.Concat(flags, []string{"-f", path}), map[string]string{}, map[string]string{}}
}

// Given puts rows in the place of the first statement that assigns an alias,
// whose schema they take. They are written as PigStorage reads them, with tabs
// between the fields. A LOAD that is so replaced reads nothing.
func (s *Script) Given(alias string, rows ...string) { s.given[alias] = lines(rows) }

// Replace puts a statement in the place of the first that assigns an alias. It
// must assign that alias too, and may use the script's parameters and macros.
// If the alias is also Given rows, they take the schema of this statement.
func (s *Script) Replace(alias, statement string) { s.replaced[alias] = statement }

// Want reports a difference between the rows that an alias has at the end of the
// script and the given ones, which are written as DUMP prints them. The order
// of rows, of the tuples in a bag and of the entries in a map does not count.
func (s *Script) Want(alias string, rows ...string) {
	s.t.Helper()
	s.compare(testcase.Comparison{}, alias, rows)
}

// WantOrdered is like Want, but the order of the rows counts.
func (s *Script) WantOrdered(alias string, rows ...string) {
	s.t.Helper()
	s.compare(testcase.Comparison{OrderedRows: true}, alias, rows)
}

// Rows returns the rows that an alias has at the end of the script, as DUMP prints them.
func (s *Script) Rows(alias string) (rows []string) {
	s.t.Helper()
	for row := range strings.Lines(s.try(testcase.Trial{Wanted: []string{alias}}).Rows[alias]) {
		rows = append(rows, strings.TrimSuffix(row, "\n"))
	}
	return rows
}

// Run runs the script with its STOREs, DUMPs and commands, and returns what it prints.
func (s *Script) Run() string {
	s.t.Helper()
	return s.try(testcase.Trial{Effects: true}).Stdout
}

func (s *Script) compare(comparison testcase.Comparison, alias string, want []string) {
	s.t.Helper()
	got := s.try(testcase.Trial{Wanted: []string{alias}})
	if diff := comparison.Diff(lines(want), got.Rows[alias]); diff != "" {
		s.t.Errorf("%s: the rows of %s differ:\n%s", s.path, alias, diff)
	}
}

func (s *Script) try(trial testcase.Trial) testcase.Outcome {
	s.t.Helper()
	trial.Given, trial.Replaced = s.given, s.replaced
	got, err := trial.Run(s.t.Context(), s.args)
	if err != nil {
		s.t.Fatalf("%s: %v", s.path, err)
	} else if got.Failed {
		s.t.Fatalf("%s failed:\n%s", s.path, got.Stderr)
	}
	return got
}

func lines(rows []string) string {
	if len(rows) == 0 {
		return ""
	}
	return strings.Join(rows, "\n") + "\n"
}
