// Package testcase runs a script under test, and judges what it gives.
//
// A [Trial] is one run of a script, with some aliases replaced and the rows of
// others kept. Package pigunit makes Trials from Go, and pigc test makes them from
// Cases. A [Case] is a txtar archive of a script, its inputs and what it must
// give; docs/testing.md has the format. The cases recorded from Apache Pig are
// read and judged here too.
package testcase

import (
	"cmp"
	"errors"
	"fmt"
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

// A Case is a script with its inputs, and what it must give.
type Case struct {
	Inputs map[string]string // the files of its directory

	file       string
	archive    *txtar.Archive
	script     string
	args       []string
	mentions   []string
	comparison Comparison
	trial      Trial
	want       map[string]string
}

const rowsSuffix = ".rows"

var directive = regexp.MustCompile(`(?m)^(script|files|args|rows|bags|floats|mentions):(.*)$`)

// Read reads a case, and the files that its header names.
func Read(file string) (*Case, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	text := strings.TrimPrefix(string(data), "\uFEFF")
	if strings.Count(text, "\r\n") == strings.Count(text, "\n") { // it was saved so; otherwise a CR is data
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	archive := txtar.Parse([]byte(text))
	c := &Case{
		Inputs: map[string]string{}, file: file, archive: archive, want: map[string]string{},
		trial: Trial{Given: map[string]string{}, Replaced: map[string]string{}},
	}
	for _, match := range directive.FindAllStringSubmatch(string(archive.Comment), -1) {
		if err := c.obey(match[1], strings.TrimSpace(match[2])); err != nil {
			return nil, fmt.Errorf("%s: %w", strings.TrimSpace(match[0]), err)
		}
	}
	seen := map[string]bool{}
	for _, file := range archive.Files {
		if seen[file.Name] {
			return nil, fmt.Errorf("the case has two files named %s", file.Name)
		}
		seen[file.Name] = true
		if err := c.add(file.Name, string(file.Data)); err != nil {
			return nil, err
		}
	}
	c.script = cmp.Or(c.script, "script.pig")
	if _, ok := c.Inputs[c.script]; !ok {
		return nil, errors.New("the case has no script: add the file script.pig, or the header line script: PATH")
	}
	c.trial.Effects = len(c.trial.Wanted) == 0 || len(c.want) > len(c.trial.Wanted)
	if err := c.checkSlips(text); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Case) obey(key, value string) error {
	choose := func(flag *bool, no, yes string) error {
		*flag = value == yes
		if !*flag && value != no {
			return fmt.Errorf("expected %s or %s", yes, no)
		}
		return nil
	}
	switch key {
	case "rows":
		return choose(&c.comparison.OrderedRows, "unordered", "ordered")
	case "bags":
		return choose(&c.comparison.OrderedBags, "unordered", "ordered")
	case "floats":
		return choose(&c.comparison.ApproximateFloats, "exact", "approximate")
	case "script":
		c.script = filepath.Base(value)
		return c.include(value)
	}
	words, err := shlex.Split(value)
	switch key {
	case "args":
		c.args = append(c.args, words...)
	case "mentions":
		c.mentions = append(c.mentions, words...)
	case "files":
		for _, word := range words {
			err = errors.Join(err, c.include(word))
		}
	}
	return err
}

// beside returns the path of a file that the header names.
func (c *Case) beside(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(c.file), name)
}

// include adds a file or directory from outside the archive, under the last part of its name.
func (c *Case) include(name string) error {
	name, err := filepath.Abs(c.beside(name))
	if err != nil {
		return err
	}
	parent := os.DirFS(filepath.Dir(name))
	return fs.WalkDir(parent, filepath.Base(name), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(parent, name)
		c.Inputs[name] = string(data)
		return err
	})
}

func (c *Case) add(name, text string) error {
	directory, rest, _ := strings.Cut(name, "/")
	extension := path.Ext(rest)
	switch alias := strings.TrimSuffix(rest, extension); {
	case !filepath.IsLocal(name):
		return fmt.Errorf("the file %s would be outside the test's directory", name)
	case directory == "want":
		c.want[rest] = text
		if extension == rowsSuffix {
			c.trial.Wanted = append(c.trial.Wanted, alias)
		}
	case directory != "given":
		c.Inputs[path.Clean(name)] = text
	case extension == rowsSuffix:
		c.trial.Given[alias] = text
	case extension == ".pig":
		c.trial.Replaced[alias] = text
	default:
		return fmt.Errorf("expected given/ALIAS.rows or given/ALIAS.pig, and got %s", name)
	}
	return nil
}

// CommandLine returns the arguments of pigc, or of Pig, in the directory of the case.
func (c *Case) CommandLine(flags ...string) []string {
	return slices.Concat(c.args, flags, []string{"-x", "local", c.script})
}

// Unpack writes the script and its inputs to a directory.
func (c *Case) Unpack(directory string) error {
	for name, text := range c.Inputs {
		if err := writeFile(filepath.Join(directory, name), text); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(file, text string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(text), 0o666)
}
