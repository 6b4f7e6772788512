package jvm

import (
	"os"
	"path/filepath"
	"strings"

	"pigc/runtime/job"
	"pigc/runtime/udf/workdir"
)

// workingDirectory has the files that the functions have asked for, which they find there by their names.
func workingDirectory(host *job.Host, carried string) (string, error) {
	cached, _ := os.ReadFile(filepath.Join(carried, Cache)) // either is missing if no function has such files
	entries, _ := os.ReadDir(filepath.Join(carried, Ship))
	shipped := workdir.Links{}
	for _, entry := range entries {
		shipped[entry.Name()] = filepath.Join(carried, Ship, entry.Name())
	}
	return workdir.ForWorker(host, shipped, strings.FieldsFunc(string(cached), func(c rune) bool { return c == '\n' }))
}
