package usercode

import (
	"cmp"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/packages"

	"pigc/compiler/build"
)

// A placement is where a user's package stands in the job's module.
type placement struct {
	importPath string
	originals  map[string]string // of its files, by their names in the job
}

// place copies a Go file, or the package in a directory, into the job. If that
// imports from its module, the packages that are on this machine come too, and
// the job requires the others at the versions that the module has.
func (l *Library) place(source string) (*placement, error) {
	written, names, err := goFiles(source)
	if err != nil {
		return nil, err
	}
	directory, err := filepath.Abs(written)
	if err != nil {
		return nil, err
	}
	roots, err := packages.Load(&packages.Config{
		Context: l.Context, Dir: directory, Env: append(os.Environ(), "CGO_ENABLED=0"),
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedEmbedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
	}, names...)
	if err != nil {
		return nil, l.Module.BlameGo(l.Context, err)
	}
	if len(roots) != 1 {
		return nil, errors.New("the go command finds no package there")
	}
	root := roots[0]
	var imported []*packages.Package
	for p := range packages.Postorder(roots) {
		if p != root && p.Module != nil && p.Module.Path != build.ModulePath {
			imported = append(imported, p)
		}
	}
	placed := &placement{originals: map[string]string{}}
	target := l.freeDirectory(root.Name)
	placed.importPath = path.Join(build.ModulePath, target)
	if imported != nil {
		placed.importPath, target, err = l.require(directory, imported)
		if err != nil {
			return nil, err
		}
	}
	for i, name := range names {
		names[i] = filepath.Join(directory, name)
		placed.originals[path.Join(target, name)] = filepath.Join(written, name)
	}
	if err := l.copyAll(directory, target, slices.Concat(names, root.EmbedFiles)); err != nil {
		return nil, err
	}
	for name := range placed.originals {
		l.Files[name] = importable(l.Files[name])
	}
	return placed, nil
}

// goFiles returns the directory of a file or a package, and the names in it.
func goFiles(source string) (directory string, names []string, err error) {
	if strings.HasSuffix(source, ".go") {
		return filepath.Dir(source), []string{filepath.Base(source)}, nil
	}
	names, err = fs.Glob(os.DirFS(source), "*.go")
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if len(names) == 0 {
		err = errors.New("it is neither a .go file nor a directory that contains one")
	}
	return source, names, err
}

// importable renames the package main, which nothing can import. No line moves.
func importable(source []byte) []byte {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly)
	if err != nil || file.Name.Name != "main" {
		return source
	}
	return slices.Concat(source[:file.Name.Pos()-1], []byte("udfs"), source[file.Name.End()-1:])
}

// freeDirectory returns a new directory for a package, from which the job can import it.
func (l *Library) freeDirectory(name string) string {
	if name == "" || name == "main" || name == "internal" {
		name = "udfs"
	}
	for i := 1; ; i++ {
		directory, taken := path.Join(build.GoDirectory, name), false
		if i > 1 {
			directory += fmt.Sprint(i)
		}
		for file := range l.Files {
			taken = taken || strings.HasPrefix(file, directory+"/")
		}
		if !taken {
			return directory
		}
	}
}

func (l *Library) copyAll(from, to string, files []string) error {
	for _, file := range files {
		below, err := filepath.Rel(from, file)
		if err != nil {
			return err
		}
		if err := l.copy(file, path.Join(to, below)); err != nil {
			return err
		}
	}
	return nil
}

// require adds the modules of some packages to the job's go.mod. It returns the
// import path of a directory of the user's module, and its place in the job.
func (l *Library) require(directory string, imported []*packages.Package) (importPath, target string, err error) {
	mod, err := modfile.Parse("go.mod", l.Module.Read(l.Files, "go.mod"), nil)
	if err != nil {
		return "", "", err
	}
	own, err := enclosingModule(directory)
	if err != nil {
		return "", "", err
	}
	sums, _ := os.ReadFile(filepath.Join(own.Dir, "go.sum")) // a module without requirements has none
	l.Files["go.sum"] = slices.Concat(l.Module.Read(l.Files, "go.sum"), sums)
	err = l.requireLocal(mod, own)
	for _, p := range imported {
		switch m := p.Module; {
		case m.Main || m.Replace != nil && m.Replace.Version == "":
			err = errors.Join(err, l.requireLocal(mod, m), l.copyAll(m.Dir, localDirectory(m), slices.Concat(p.GoFiles, p.IgnoredFiles, p.OtherFiles, p.EmbedFiles)))
		case m.Replace != nil:
			err = errors.Join(err, mod.AddRequire(m.Path, m.Version), mod.AddReplace(m.Path, "", m.Replace.Path, m.Replace.Version))
		case !slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool {
			return r.Mod.Path == m.Path && semver.Compare(r.Mod.Version, m.Version) > 0
		}):
			err = errors.Join(err, mod.AddRequire(m.Path, m.Version))
		}
	}
	if err != nil {
		return "", "", err
	}
	l.Files["go.mod"] = modfile.Format(mod.Syntax)
	below, err := filepath.Rel(own.Dir, directory)
	// The job cannot import from a directory named internal. One beside it has the same rights to import.
	below = internalDirectory.ReplaceAllString(below, "${1}pigc-internal$2")
	return path.Join(own.Path, below), path.Join(localDirectory(own), below), err
}

var internalDirectory = regexp.MustCompile(`(^|/)internal(/|$)`)

func enclosingModule(directory string) (*packages.Module, error) {
	for ; directory != filepath.Dir(directory); directory = filepath.Dir(directory) {
		if text, err := os.ReadFile(filepath.Join(directory, "go.mod")); err == nil {
			mod, err := modfile.ParseLax("go.mod", text, nil)
			if err != nil || mod.Module == nil || mod.Go == nil {
				return nil, cmp.Or(err, errors.New("its go.mod must name the module and its version of Go"))
			}
			return &packages.Module{Path: mod.Module.Mod.Path, Dir: directory, GoVersion: mod.Go.Version}, nil
		}
	}
	return nil, errors.New("it imports other modules, and so needs a go.mod")
}

func localDirectory(m *packages.Module) string {
	return path.Join(build.GoDirectory, strings.ReplaceAll(m.Path, "/", "_"))
}

func (l *Library) requireLocal(mod *modfile.File, m *packages.Module) error {
	if m.Path == build.ModulePath {
		return errors.New("a function in pigc's own module can import only the standard library and pigc/udf")
	}
	_, major, _ := module.SplitPathVersion(m.Path)
	l.Files[path.Join(localDirectory(m), "go.mod")] = fmt.Appendf(nil, "module %s\n\ngo %s\n", m.Path, cmp.Or(m.GoVersion, "1.16"))
	return errors.Join(
		mod.AddRequire(m.Path, module.ZeroPseudoVersion(module.PathMajorPrefix(major))),
		mod.AddReplace(m.Path, "", "./"+localDirectory(m), ""))
}
