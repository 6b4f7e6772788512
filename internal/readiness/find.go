package readiness

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pigc/compiler/survey"
	"pigc/internal/embedded"
)

// extensions are those of the files that are taken from a directory.
var extensions = []string{".pig", ".macro"}

// A found is a file to check, or a directory that cannot be read.
type found struct {
	path        string
	directories []string // its own, and those above it as far as the one that was asked for
	err         error
}

// find lists each file once. Under a directory it leaves out what is hidden, and follows no link to another directory.
func find(paths []string) (files []found, err error) {
	seen := map[string]bool{}
	add := func(path, top string, err error) {
		file := found{path: path, directories: survey.DirectoriesUpTo(top, path), err: err}
		if key, _ := filepath.Abs(path); !seen[key] {
			seen[key], files = true, append(files, file)
		}
	}
	for _, top := range paths {
		if _, err := os.Lstat(top); err != nil {
			return nil, fmt.Errorf("%s: %w", top, err.(*fs.PathError).Err)
		}
		if !isDirectory(top) {
			add(top, filepath.Dir(top), nil)
			continue
		}
		// The separator makes the walk enter a link.
		_ = filepath.WalkDir(top+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			path = filepath.Clean(path)
			switch {
			case err != nil:
				add(path, filepath.Clean(top), err)
			case path != filepath.Clean(top) && strings.HasPrefix(entry.Name(), "."):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) && !isDirectory(path), embedded.DrivesPig(path):
				add(path, filepath.Clean(top), nil)
			}
			return nil
		})
	}
	if files == nil {
		return nil, fmt.Errorf("there is no .pig file under %s", strings.Join(paths, " or "))
	}
	return files, nil
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
