//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestArchive(t *testing.T) {
	const unpacked = "pigc-v0.0.0-test-" + runtime.GOOS + "-" + runtime.GOARCH
	f := newDirectory(t)
	f.path = filepath.Join(f.path, "my tools, 100%") // which a GOPROXY has to escape
	checkout := &directory{T: t, path: "../.."}
	makeDist := func(into string) {
		checkout.run("make", "dist", "VERSION=v0.0.0-test", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH, "DIST="+into)
	}
	makeDist(f.path)
	again := newDirectory(t)
	makeDist(again.path)
	f.equal(again.read("SHA256SUMS"), f.read("SHA256SUMS"))

	home, buildCache := t.TempDir(), strings.TrimSpace(f.run("go", "env", "GOCACHE"))
	f = f.with("HOME="+home, "GOCACHE="+buildCache).withNoModules()
	f.follow("docs/installing.md", "docs/tutorial.md")

	linked := filepath.Join(home, ".local/bin/pigc")
	f.has(f.run(linked, "-version"), "pigc v0.0.0-test ")
	for _, name := range []string{"README.md", "CHANGELOG.md", "docs/tutorial.md", "examples/wordcount/ferry.txt", "completion/_pigc", "licences/go/LICENSE", "licences/golang.org/x/text/LICENSE"} {
		if f.read(unpacked+"/"+name) == "" {
			t.Errorf("the archive lacks %s", name)
		}
	}

	generated := f.withNoModules()
	generated.run(linked, "gen", "-o", "generated", "totals.pig")
	generated.run("go", "build", "-C", "generated", "-o", "job")
	f.run("generated/job", "-p", "day=tuesday", "-p", "least=10")
	f.equal(f.read("out/tuesday/part-*"), "")

	f.write("mine/go.mod", "module example.com/mine\n\ngo 1.26\n")
	f.write("mine/words/words.go", "package words\n\nconst Suffix = `!`\n")
	f.write("mine/udfs.go", "package mine\n\nimport \"example.com/mine/words\"\n\nfunc Shout(s string) string { return s + words.Suffix }\n")
	f.equal(f.run(linked, "-e", "REGISTER 'mine' USING go AS u; a = LOAD 'tuesday.csv' AS (s:chararray); b = FOREACH a GENERATE u.Shout(s); DUMP b;"), "(east,tea,9!)\n")

	f.fails(f.command(linked, "-e", "a = LOAD 'monday.csv' AS (s:chararray); STORE a INTO 'columns' USING ParquetStorer();"), "could not fetch them", "parquet-go")
	noGo := f.with("PATH=" + os.DevNull)
	noGo.fails(noGo.command(linked, "-e", "a = LOAD 'monday.csv'; DUMP a;"), "needs Go 1.26 or later", "https://go.dev/dl")
	noGo.fails(noGo.command(linked, "build", "totals.pig"), "needs Go 1.26 or later", "https://go.dev/dl")
}

// withNoModules returns the directory with an empty module cache.
func (f *directory) withNoModules() *directory {
	cache := f.TempDir()
	empty := f.with("GOMODCACHE="+cache, "GOFLAGS=-trimpath", "CGO_ENABLED=0")
	f.Cleanup(func() { // its files are read-only
		f.must(filepath.WalkDir(cache, func(path string, _ os.DirEntry, _ error) error { return os.Chmod(path, 0o700) }))
	})
	return empty
}
