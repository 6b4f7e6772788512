package usercode

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/module"

	"pigc/compiler/build"
	"pigc/compiler/function"
	"pigc/runtime/job/param"
)

// An importSyntax says how the files of a language name one another.
type importSyntax struct {
	extension string
	imports   *regexp.Regexp // matches the text in which a module may be named
}

var importSyntaxes = map[function.Language]importSyntax{
	function.Jython: {".py", regexp.MustCompile(`(?m)^[^#\n]*(\bimport|__import__)(\s*\([^)]*|(.*\\\n)*.*)`)},
	function.JRuby:  {".rb", regexp.MustCompile(`(?m)^[^#\n]*\b(require|require_relative|load)\b.*`)},
	function.Groovy: {".groovy", regexp.MustCompile(`(\w+\.)*\b\p{Lu}\w*`)}, // a class needs no import
}

var moduleName = regexp.MustCompile(`\w[\w./-]*`)

// withModules returns a file, and the modules that it imports directly or not, by their paths from its directory.
// They may lie beside it, or as in Pig in the working directory. They are found in the text, since a function may import when it is called.
func withModules(language function.Language, file string) (build.Files, error) {
	m := &moduleSearch{importSyntax: importSyntaxes[language], roots: []string{filepath.Dir(file), "."}, found: build.Files{}}
	return m.found, m.add(filepath.Dir(file), filepath.Base(file))
}

type moduleSearch struct {
	importSyntax
	roots []string
	found build.Files
}

func (m *moduleSearch) add(root, name string) error {
	if _, seen := m.found[name]; seen {
		return nil
	}
	file := filepath.Join(root, name)
	if module.CheckFilePath(name) != nil { // which go:embed obeys
		return fmt.Errorf("a job's binary cannot embed a file named %q; rename it", file)
	}
	text, err := param.ReadFile(file) // for its limit of size
	if err != nil {
		return err
	}
	m.found[name], err = os.ReadFile(file)
	if err != nil {
		return err
	}
	for _, statement := range m.imports.FindAllString(text, -1) {
		for _, imported := range moduleName.FindAllString(statement, -1) {
			if err := m.follow(imported, path.Dir(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// follow adds the files that a name may stand for. from is the directory of the file that has the name.
func (m *moduleSearch) follow(imported, from string) error {
	stem := strings.ReplaceAll(strings.TrimSuffix(imported, m.extension), ".", "/")
	for _, root := range m.roots {
		names := append(packageFiles(root, stem), path.Clean(stem)+m.extension, path.Join(from, stem)+m.extension)
		for _, name := range names {
			if !isRegular(filepath.Join(root, name)) {
				continue
			}
			if err := m.add(root, name); err != nil {
				return err
			}
		}
	}
	return nil
}

// packageFiles returns all the modules of the Python package that a name starts with, if there is one.
func packageFiles(root, stem string) (names []string) {
	top, _, _ := strings.Cut(stem, "/")
	if !isRegular(filepath.Join(root, top, "__init__.py")) {
		return nil
	}
	_ = fs.WalkDir(os.DirFS(root), top, func(name string, _ fs.DirEntry, _ error) error { // Python could not read it either
		if path.Ext(name) == ".py" {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
