package statistics

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pigc"
)

// twoGroups counts the visits of each user, and then the users of each count.
const twoGroups = `visits = LOAD '$in' AS (user:chararray, spent:int);
by_user = GROUP visits BY user;
counts = FOREACH by_user GENERATE group AS user, COUNT(visits) AS n, MAX(visits.spent) AS most;
by_count = GROUP counts BY n;
sizes = FOREACH by_count { users = ORDER counts BY user; GENERATE group AS n, users; }
sorted = ORDER sizes BY n DESC;
STORE sorted INTO '$out';
`

const visits = "ann\t1\nbob\t2\nann\t3\ncy\t4\nann\t5\n"

// endless runs for longer than any test waits.
const endless = `a = LOAD 'numbers' AS (x:long); b = LOAD 'numbers' AS (y:long);
pairs = CROSS a, b;
none = FILTER pairs BY x + y < 0;
STORE none INTO 'out';
`

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "pigc-statistics")
	if err = errors.Join(err, os.Setenv("PIGC_CACHE", cache)); err == nil {
		m.Run()
	}
	if err := errors.Join(err, os.RemoveAll(cache)); err != nil {
		log.Fatal(err)
	}
}

// enter moves the test to a new directory with files, whose names and contents it takes in turn.
func enter(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		must(t, os.WriteFile(files[i], []byte(files[i+1]), 0o666))
	}
}

func lines(count int, line func(i int) any) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintln(&text, line(i))
	}
	return text.String()
}

func enterEndless(t *testing.T) {
	enter(t, "script.pig", endless, "numbers", lines(1_000_000, func(i int) any { return i }))
}

// built returns the command of script.pig's job, with parameters that are given to the compiler too.
func built(t *testing.T, params []string, args ...string) *exec.Cmd {
	t.Helper()
	program, err := pigc.Compile(t.Context(), "script.pig", pigc.Options{Params: params, Cached: true})
	must(t, err)
	binary, err := program.Executable(t.Context())
	must(t, err)
	for _, param := range params {
		args = append(args, "-p", param)
	}
	return exec.CommandContext(t.Context(), binary, args...)
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return string(text)
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	must(t, err)
	return names
}

// read joins the files that a glob matches.
func read(t *testing.T, pattern string) (text string) {
	t.Helper()
	for _, name := range glob(t, pattern) {
		content, err := os.ReadFile(name)
		must(t, err)
		text += string(content)
	}
	return text
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in\n%s", part, text)
		}
	}
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
