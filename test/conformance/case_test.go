package conformance

import (
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"
	"golang.org/x/tools/txtar"
)

// A testCase is a script with its inputs, and what Pig gave for it.
type testCase struct {
	header         map[string]string
	args, mentions []string
	inputs, want   map[string]string
}

var directive = regexp.MustCompile(`(?m)^(args|rows|bags|floats|mentions):(.*)$`)

func readCase(file string) (*testCase, error) {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		return nil, err
	}
	c := &testCase{header: map[string]string{}, inputs: map[string]string{}, want: map[string]string{}}
	for _, match := range directive.FindAllStringSubmatch(string(archive.Comment), -1) {
		c.header[match[1]] = strings.TrimSpace(match[2])
	}
	for _, file := range archive.Files {
		if name, wanted := strings.CutPrefix(file.Name, "want/"); wanted {
			c.want[name] = string(file.Data)
		} else {
			c.inputs[name] = string(file.Data)
		}
	}
	if len(c.want) == 0 {
		return nil, errors.New("the case has no want/ files; make record writes them")
	}
	if c.args, err = shlex.Split(c.header["args"]); err != nil {
		return nil, err
	}
	c.mentions, err = shlex.Split(c.header["mentions"])
	return c, err
}

func (c *testCase) unpack(folder string) error {
	for name, text := range c.inputs {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// An outcome is how the command ended.
type outcome struct {
	failed         bool
	stdout, stderr string
}

var goLeak = regexp.MustCompile(`(?m)^goroutine \d+ \[|^panic: |\.go:\d+:\d+: |a bug in pigc`)

// judge says how an outcome, and the files that it left in folder, differ from Pig's.
func (c *testCase) judge(got outcome, folder string) error {
	reason, mustFail := c.want["failure"]
	switch {
	case goLeak.MatchString(got.stderr):
		return fmt.Errorf("crashed:\n%s", got.stderr)
	case got.failed && !mustFail:
		return fmt.Errorf("failed:\n%s", got.stderr)
	case mustFail && !got.failed:
		return fmt.Errorf("succeeded; Pig fails with: %s", reason)
	case mustFail:
		for _, word := range c.mentions {
			if !strings.Contains(strings.ToLower(got.stderr), strings.ToLower(word)) {
				return fmt.Errorf("the error does not mention %q:\n%s", word, got.stderr)
			}
		}
		return nil
	}
	outputs, err := c.stored(os.DirFS(folder))
	if err != nil {
		return err
	}
	outputs["stdout"] = got.stdout
	return c.compare(outputs)
}

// stored returns each folder's new visible files, joined in name order.
func (c *testCase) stored(root fs.FS) (map[string]string, error) {
	outputs := map[string]string{}
	return outputs, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		parts := strings.Split(name, "/")
		hidden := slices.ContainsFunc(parts, func(part string) bool { return part[0] == '.' || part[0] == '_' })
		if _, isInput := c.inputs[name]; hidden || isInput || len(parts) == 1 || strings.HasPrefix(name, "tmp") {
			return nil
		}
		text, err := readDecompressed(root, name)
		if len(text) > 0 {
			outputs[path.Dir(name)] += strings.TrimSuffix(string(text), "\n") + "\n"
		}
		return err
	})
}

func readDecompressed(root fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(root, name)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	var reader io.Reader = bytes.NewReader(data)
	switch path.Ext(name) {
	case ".gz":
		if reader, err = gzip.NewReader(reader); err != nil {
			return nil, err
		}
	case ".bz2", ".bz":
		reader = bzip2.NewReader(reader)
	}
	return io.ReadAll(reader)
}
