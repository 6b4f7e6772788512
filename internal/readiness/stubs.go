package readiness

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pigc/compiler/survey"
)

// A Stub is the file that stands in for a Java class.
type Stub struct {
	Class   string `json:"class"`
	File    string `json:"file"`
	Written bool   `json:"written"` // otherwise it was there, and is as it was
}

var (
	className = regexp.MustCompile(`^[\w$]+(\.[\w$]+)*$`)
	pigName   = regexp.MustCompile(`(?m)^//pig:name[ \t]+(\S+)`)
)

// A stubDirectory is a Go package, of which the user may have written any part.
type stubDirectory struct {
	path, name string
	classes    map[string]string // each with its file
	taken      names             // of files and of declarations
}

// WriteStubs adds to a directory a file for each Java class that no file there stands in for. It changes no file.
func (r *Report) WriteStubs(path string) error {
	calls := map[string][]survey.Call{}
	for _, s := range r.Scripts {
		for _, call := range s.calls {
			if className.MatchString(call.Class) {
				calls[call.Class] = append(calls[call.Class], call)
			}
		}
	}
	directory, err := openStubs(path)
	if err != nil {
		return err
	}
	for _, class := range slices.Sorted(maps.Keys(calls)) {
		stub := Stub{Class: class, File: directory.classes[class]}
		stub.Written = stub.File == ""
		if stub.Written {
			stub.File, err = directory.add(class, calls[class])
			if err != nil {
				return err
			}
		}
		r.Stubs = append(r.Stubs, stub)
	}
	return nil
}

func openStubs(path string) (*stubDirectory, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	directory := &stubDirectory{path: path, name: "udfs", classes: map[string]string{}, taken: names{}}
	for _, entry := range entries {
		stem, isGo := strings.CutSuffix(strings.ToLower(entry.Name()), ".go")
		if !isGo {
			continue
		}
		directory.taken[stem] = true
		file := filepath.Join(path, entry.Name())
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && !strings.HasSuffix(stem, "_test") {
			if err := directory.read(file); err != nil {
				return nil, err
			}
		}
	}
	return directory, nil
}

var declaration = regexp.MustCompile(`(?m)^(?:func|type|var|const) +(\w+)`)

// read takes what it can from a file, which may be in the middle of an edit.
func (f *stubDirectory) read(file string) error {
	text, err := os.ReadFile(file)
	for _, match := range pigName.FindAllSubmatch(text, -1) {
		f.classes[string(match[1])] = file
	}
	for _, match := range declaration.FindAllSubmatch(text, -1) {
		f.taken[strings.ToLower(string(match[1]))] = true
	}
	if clause, err := parser.ParseFile(token.NewFileSet(), file, text, parser.PackageClauseOnly); err == nil {
		f.name = clause.Name.Name
	}
	return err
}

func (f *stubDirectory) add(class string, calls []survey.Call) (string, error) {
	name := f.taken.exported(class[strings.LastIndexByte(class, '.')+1:], "Function")
	source, err := skeleton(f.name, name, calls, f.taken)
	if err != nil {
		return "", fmt.Errorf("a bug in pigc, for %s: %w", class, err)
	}
	path := filepath.Join(f.path, strings.ToLower(name)+".go")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	_, err = file.Write(source)
	return path, errors.Join(err, file.Close())
}

// names are those of one Go scope, in small letters, since some become the names of files.
type names map[string]bool

var alphanumeric = regexp.MustCompile(`[A-Za-z][A-Za-z0-9]*`)

// exported returns a new name like some text. It has no underscore, which in a file's name could be a build constraint.
func (n names) exported(text, otherwise string) string {
	const longest = 100
	stem := ""
	for _, word := range alphanumeric.FindAllString(text, -1) {
		stem += strings.ToUpper(word[:1]) + word[1:]
	}
	stem = stem[:min(len(stem), longest)]
	if stem == "" {
		stem = otherwise
	}
	name := stem
	for i := 2; n[strings.ToLower(name)]; i++ {
		name = fmt.Sprint(stem, i)
	}
	n[strings.ToLower(name)] = true
	return name
}
