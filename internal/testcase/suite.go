package testcase

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"pigc/runtime/system/scratch"
)

// Find lists the given files, and the txtar files under the given directories. It skips hidden directories.
func Find(paths []string) (files []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, root)
			continue
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && name != "." && entry.Name()[0] == '.':
				return fs.SkipDir
			case !entry.IsDir() && filepath.Ext(name) == ".txtar":
				files = append(files, filepath.Join(root, name))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("there is no .txtar file under %s", root)
		}
	}
	return files, nil
}

// A Result is what became of the case in a file.
type Result struct {
	File    string
	Fault   error // nil if it passed, or was updated
	Updated bool
	Took    time.Duration
}

// Test runs the case in a file. With update, it rewrites the want/ files that
// differ, unless the script fails. It changes the working directory meanwhile,
// since that is where a script's IMPORT and REGISTER look.
func Test(ctx context.Context, file string, update bool) Result {
	result, began := Result{File: file}, time.Now()
	c, err := Read(file)
	if err == nil {
		err = c.run(ctx)
	}
	if differs, ok := errors.AsType[mismatch](err); ok && update {
		err = c.update(differs.outputs)
		result.Updated = err == nil
	}
	result.Fault, result.Took = err, time.Since(began)
	return result
}

func (c *Case) run(ctx context.Context) (err error) {
	home, err := os.Getwd()
	if err != nil {
		return err
	}
	directory, err := scratch.Directory("")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.Chdir(home), scratch.Remove(directory)) }()
	if err := errors.Join(c.Unpack(directory), os.Chdir(directory)); err != nil {
		return err
	}
	got, err := c.trial.Run(ctx, c.CommandLine())
	if err != nil {
		return err
	}
	return c.Judge(got, ".")
}

// update leaves what agrees as it was written. It keeps a want/ file that has
// become empty, since that file may be what asks for the output.
func (c *Case) update(outputs map[string]string) error {
	files := slices.Clone(c.archive.Files)
	for i, file := range files {
		if name, wanted := strings.CutPrefix(file.Name, "want/"); wanted && c.comparison.Diff(c.want[name], outputs[name]) != "" {
			files[i].Data = []byte(outputs[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		if _, known := c.want[name]; !known && outputs[name] != "" {
			files = append(files, txtar.File{Name: "want/" + name, Data: []byte(outputs[name])})
		}
	}
	text := txtar.Format(&txtar.Archive{Comment: c.archive.Comment, Files: files})
	switch {
	case len(c.want) == 0 && len(files) == len(c.archive.Files):
		return errors.New("the script printed and stored nothing; add an empty want/ALIAS.rows for an alias to compare")
	case len(txtar.Parse(text).Files) != len(files):
		return errors.New("a row looks like a txtar file marker, -- name --, so a txtar file cannot hold it")
	}
	return os.WriteFile(c.file, text, 0o666)
}
