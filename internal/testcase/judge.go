package testcase

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"pigc/runtime/format/codec"
)

// An Outcome is how a script ended.
type Outcome struct {
	Failed         bool
	Stdout, Stderr string
	Rows           map[string]string // of the aliases that were asked for, as DUMP prints them
}

var goLeak = regexp.MustCompile(`(?m)^goroutine \d+ \[|^panic: |\.go:\d+:\d+: |a bug in pigc`)

// A mismatch is the fault of a script that ran well, but gave other rows.
type mismatch struct {
	error
	outputs map[string]string
}

// Judge says how an outcome, and the files that it left in directory, differ from what the case wants.
func (c *Case) Judge(got Outcome, directory string) error {
	reason, mustFail := c.want["failure"]
	switch {
	case goLeak.MatchString(got.Stderr):
		return fmt.Errorf("crashed:\n%s", got.Stderr)
	case got.Failed && !mustFail:
		return fmt.Errorf("failed:\n%s", got.Stderr)
	case mustFail && !got.Failed:
		return fmt.Errorf("succeeded, but must fail: %s", reason)
	case mustFail:
		for _, word := range c.mentions {
			if !strings.Contains(strings.ToLower(got.Stderr), strings.ToLower(word)) {
				return fmt.Errorf("the error does not mention %q:\n%s", word, got.Stderr)
			}
		}
		return nil
	}
	if err := c.checkWanted(os.DirFS(directory)); err != nil {
		return err
	}
	outputs, err := c.stored(os.DirFS(directory))
	if err != nil {
		return err
	}
	outputs["stdout"] = got.Stdout
	for alias, rows := range got.Rows {
		outputs[alias+rowsSuffix] = rows
	}
	if err := c.compare(outputs); err != nil {
		if strings.Contains(got.Stderr, "warning:") { // dirty data is the usual cause of rows that nobody expected
			err = fmt.Errorf("%s\n%s", strings.TrimSuffix(err.Error(), "\n"), strings.TrimSpace(got.Stderr))
		}
		return mismatch{err, outputs}
	}
	return nil
}

func (c *Case) compare(outputs map[string]string) (err error) {
	if len(c.want) == 0 {
		return errors.New("the case has no want/ files; pigc test --update writes them")
	}
	names := maps.Clone(outputs)
	maps.Copy(names, c.want)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if diff := c.comparison.Diff(c.want[name], outputs[name]); diff != "" {
			err = errors.Join(err, fmt.Errorf("want/%s differs:\n%s", name, diff))
		}
	}
	return err
}

// stored returns each directory's new visible files, joined in name order.
func (c *Case) stored(root fs.FS) (map[string]string, error) {
	outputs := map[string]string{}
	return outputs, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if _, isInput := c.Inputs[name]; isInput || isIgnored(name) || !strings.Contains(name, "/") {
			return nil
		}
		text, err := readDecompressed(root, name)
		if len(text) > 0 {
			outputs[path.Dir(name)] += strings.TrimSuffix(string(text), "\n") + "\n"
		}
		return err
	})
}

// isIgnored reports whether a path is hidden or temporary, and so is not compared.
func isIgnored(name string) bool {
	isHidden := func(part string) bool { return part[0] == '.' || part[0] == '_' }
	return strings.HasPrefix(name, "tmp") || slices.ContainsFunc(strings.Split(name, "/"), isHidden)
}

func readDecompressed(root fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(root, name)
	compression := codec.For(name)
	if err != nil || compression == nil {
		return data, err
	}
	reader, err := compression.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
