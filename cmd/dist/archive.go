package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

// An archive is files by their paths in it.
type archive map[string]file

type file struct {
	content []byte
	mode    int64
}

// add copies a file in. Of its mode it keeps only whether it is a program, since the rest depends on a umask.
func (a archive) add(name, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	added := file{mode: 0o644}
	if info.Mode()&0o100 != 0 {
		added.mode = 0o755
	}
	added.content, err = os.ReadFile(source)
	a[name] = added
	return err
}

// addManual leaves out what running an example stores, and the tests of the examples.
func (a archive) addManual() (err error) {
	for _, root := range []string{"README.md", "CHANGELOG.md", "docs", "examples"} {
		err = errors.Join(err, fs.WalkDir(os.DirFS("."), root, func(name string, entry fs.DirEntry, err error) error {
			isTest, _ := path.Match("examples/*.go", name)
			switch {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == "out":
				return fs.SkipDir
			case entry.IsDir() || isTest || strings.HasPrefix(entry.Name(), "."):
				return nil
			}
			return a.add(name, name)
		}))
	}
	return err
}

// pack returns a .tar.gz of one directory, with no owner and one fixed time.
func (a archive) pack(directory string) ([]byte, error) {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	tape := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(a)) {
		err := tape.WriteHeader(&tar.Header{
			Name: path.Join(directory, name), Mode: a[name].mode, Size: int64(len(a[name].content)),
			ModTime: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC),
		})
		if err == nil {
			_, err = tape.Write(a[name].content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(tape.Close(), zipped.Close())
	return packed.Bytes(), err
}
