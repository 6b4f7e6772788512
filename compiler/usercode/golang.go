package usercode

import (
	"errors"
	"fmt"
	"go/token"
	gotypes "go/types"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"pigc/compiler/build"
	"pigc/compiler/diag"
	"pigc/compiler/function"
)

// typeCheck loads a package as the job will have it. The go command completes the job's go.mod on the way.
func (l *Library) typeCheck(importPath string, mode packages.LoadMode) (_ *packages.Package, module string, err error) {
	module, err = l.directory()
	if err == nil {
		module, err = filepath.EvalSymlinks(module)
	}
	if err != nil {
		return nil, "", err
	}
	if err := l.Module.Write(module, l.Files); err != nil {
		return nil, "", err
	}
	config := &packages.Config{Context: l.Context, Dir: module, Env: build.Environment(), BuildFlags: []string{"-trimpath"}, Mode: mode | packages.NeedName | packages.NeedTypes}
	if l.Files["go.mod"] != nil {
		config.BuildFlags = append(config.BuildFlags, "-mod=mod")
	}
	loaded, err := packages.Load(config, "pattern="+importPath)
	if err != nil {
		return nil, "", l.Module.BlameGo(l.Context, err)
	}
	if len(loaded) != 1 {
		return nil, "", fmt.Errorf("%s is not one Go package", importPath)
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if l.Files[name] != nil {
			err = errors.Join(err, l.copy(filepath.Join(module, name), name))
		}
	}
	return loaded[0], module, err
}

var errorPlace = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

func (l *Library) loadGo(path string, at diag.Pos, diags *diag.List) (*function.Module, error) {
	placed, err := l.place(path)
	if err != nil {
		return nil, err
	}
	p, module, err := l.typeCheck(placed.importPath, packages.NeedSyntax|packages.NeedImports)
	if err != nil {
		return nil, err
	}
	report := func(place, message string) {
		parts := errorPlace.FindStringSubmatch(place)
		if parts == nil {
			return
		}
		if original := placed.originals[strings.TrimPrefix(parts[1], module+"/")]; original != "" {
			line, _ := strconv.Atoi(parts[2])
			column, _ := strconv.Atoi(parts[3])
			diags.Add(diag.Error, posOf(original, line, column, at), message)
			err = function.ErrReported
		}
	}
	for _, fault := range p.Errors {
		if strings.HasPrefix(fault.Msg, "could not import") {
			fault.Msg, _, _ = strings.Cut(fault.Msg, " (")
			fault.Msg += "; a package that is not Go's own must be a dependency of the file's module"
		}
		report(fault.Pos, fault.Msg)
	}
	if err == nil && len(p.Errors) > 0 {
		err = errors.New(p.Errors[0].Msg)
	}
	if err != nil {
		return nil, err
	}
	borrowed := l.borrowed(module, placed.importPath)
	entry := func(name string) *function.Function {
		object := p.Types.Scope().Lookup(name)
		f := describe(object)
		markBorrowed(f, object, p.Fset, borrowed)
		return f
	}
	source := goSource(p.Syntax, entry, func(place token.Pos, message string) { report(p.Fset.Position(place).String(), message) })
	return source, err
}

// GoFunction returns a function that the job can import, by a name such as net/url.QueryEscape.
func (l *Library) GoFunction(name string) (*function.Function, error) {
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 || strings.Contains(name, "internal/") {
		return nil, errors.New("expected a name such as net/url.QueryEscape or java.lang.Math.pow")
	}
	p, _, err := l.typeCheck(name[:dot], 0)
	if err != nil {
		return nil, err
	}
	if len(p.Errors) > 0 {
		return nil, fmt.Errorf("there is no Go package %s in the standard library, or among the dependencies of the registered Go", name[:dot])
	}
	object, ok := p.Types.Scope().Lookup(name[dot+1:]).(*gotypes.Func)
	if !ok || !object.Exported() {
		err := fmt.Errorf("the package %s has no function %s", name[:dot], name[dot+1:])
		if near, ok := diag.Nearest(name[dot+1:], p.Types.Scope().Names()); ok {
			err = fmt.Errorf("%w; did you mean %s?", err, near)
		}
		return nil, err
	}
	f := describe(object)
	return f, f.Unfit
}
