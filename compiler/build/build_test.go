package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

const source = generatedMark + "\npackage main\n\nimport \"pigc/runtime\"\n\nfunc main() { print(runtime.Word) }\n"

// toy returns a module whose runtime is one file, with the word that source prints.
func toy(word string) Module {
	return Module{fstest.MapFS{
		"go.mod":                  {Data: []byte("module pigc\n\ngo 1.26\n")},
		"runtime/" + word + ".go": {Data: fmt.Appendf(nil, "package runtime\n\nconst Word = %q\n", word)},
		"runtime/word_test.go":    {},
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

func newCache(t *testing.T) *cache {
	t.Setenv("PIGC_CACHE", t.TempDir())
	c, err := toy("one").openCache()
	must(t, err)
	return c
}

func TestNewRuntimeMakesNewBinary(t *testing.T) {
	newCache(t)
	for _, word := range []string{"one", "two", "one"} {
		binary, err := toy(word).Cached(t.Context(), Files{"main.go": []byte(source)})
		must(t, err)
		if got, err := exec.Command(binary).CombinedOutput(); err != nil || string(got) != word {
			t.Errorf("got %q and %v, want %s", got, err, word)
		}
	}
}

func TestDamagedRuntimeIsWrittenAgain(t *testing.T) {
	c := newCache(t)
	directory, err := c.runtime()
	must(t, err)
	must(t, os.Remove(filepath.Join(directory, "go.mod")))
	directory, err = c.runtime()
	if err != nil || !exists(directory, "go.mod") {
		t.Errorf("go.mod is still missing, with the error %v", err)
	}
}

func TestTrim(t *testing.T) {
	const month = 30 * 24 * time.Hour
	c := newCache(t)
	c.limit = 250
	name := func(kind string, n int) string { return fmt.Sprintf("%s-%032x", kind, n) }
	entries := []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{name("job", 1), time.Minute, true},
		{name("job", 2), time.Hour, true},
		{name("job", 3), 2 * time.Hour, false},
		{name("runtime", 1), time.Hour, true},
		{name("runtime", 2), month, false},
		{name("draft", 1), time.Minute, true},
		{name("draft", 2), month, false},
		{"job-notes.txt", month, true},
		{"draft-letter", month, true},
	}
	for _, entry := range entries {
		path, then := filepath.Join(c.directory, entry.name), time.Now().Add(-entry.age)
		must(t, errors.Join(writeFile(path, make([]byte, 100)), os.Chtimes(path, then, then)))
	}
	c.trim("")
	for _, entry := range entries {
		if exists(c.directory, entry.name) != entry.kept {
			t.Errorf("%s: want kept to be %v", entry.name, entry.kept)
		}
	}
}

func TestGenerateReplacesOnlyAJob(t *testing.T) {
	directory := t.TempDir()
	write := func(word string) error {
		generated, err := toy(word).Generate(directory, "", Files{"main.go": []byte(source)})
		must(t, err)
		return generated.Write(t.Context())
	}
	must(t, write("one"))
	must(t, write("two"))
	for file, want := range map[string]bool{"one.go": false, "two.go": true, "word_test.go": false} {
		if exists(directory, "runtime", file) != want {
			t.Errorf("%s: want its presence to be %v", file, want)
		}
	}
	must(t, writeFile(filepath.Join(directory, "go.mod"), []byte("module mine\n")))
	wantError(t, write("one"), "go.mod exists")
}

func TestBuildErrors(t *testing.T) {
	newCache(t)
	module, binary := toy("one"), filepath.Join(t.TempDir(), "job")
	wantError(t, module.Build(t.Context(), Files{"main.go": []byte(source)}, t.TempDir()), "is a directory")
	wantError(t, module.Build(t.Context(), Files{"main.go": []byte(source + "var _ = module\n")}, binary), "a bug in pigc")

	cancelled, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("interrupted"))
	wantError(t, module.Build(cancelled, Files{"main.go": []byte(source)}, binary), "interrupted")

	t.Setenv("PATH", "")
	wantError(t, module.Build(t.Context(), Files{"main.go": []byte(source)}, binary), "not on the PATH")
	t.Setenv("PIGC_CACHE_SIZE", "plenty")
	wantError(t, module.Build(t.Context(), Files{"main.go": []byte(source)}, binary), "PIGC_CACHE_SIZE")
}

func TestCacheIsPrivate(t *testing.T) {
	directory := t.TempDir()
	t.Setenv("PIGC_CACHE", directory)
	must(t, os.Chmod(directory, 0o755))
	_, err := toy("one").Cached(t.Context(), Files{"main.go": []byte(source)})
	must(t, err)
	entries, err := os.ReadDir(directory)
	if err != nil || len(entries) != 3 {
		t.Fatalf("got %v (%v), want a job, a profile and a runtime", entries, err)
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("others can read %s (%v)", entry.Name(), err)
		}
	}
	must(t, os.Chmod(directory, 0o777))
	_, err = toy("one").Cached(t.Context(), Files{"main.go": []byte(source)})
	wantError(t, err, "is writable by any user")
}
