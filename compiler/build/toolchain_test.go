package build

import (
	"os"
	"path/filepath"
	"testing"
)

func TestUnfitGoIsNamed(t *testing.T) {
	newCache(t)
	for script, want := range map[string]string{
		`test $1 = version && echo go version go1.20.14 linux/amd64`:   "needs Go 1.26 or later, and the go on the PATH is go1.20.14; install it",
		`echo go: download go1.26.0: toolchain not available; exit 1`:  "needs Go 1.26 or later, and the go on the PATH is older or does not work; install it",
		`test $1 = version && echo go version go1.100.1 linux/amd64`:   "go build failed",
		`echo go: downloading example.com/m v1.0.0; test $1 = version`: "could not fetch them",
	} {
		directory := t.TempDir()
		must(t, os.WriteFile(filepath.Join(directory, "go"), []byte("#!/bin/sh\n"+script), 0o777))
		t.Setenv("PATH", directory)
		wantError(t, toy("one").Build(t.Context(), Files{"main.go": []byte(source)}, filepath.Join(directory, "job")), want)
	}
}
