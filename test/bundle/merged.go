package bundle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"

	"pigc"
	"pigc/codegen"
	"pigc/compiler/build"
)

// BuildMerged is Build for a great many small jobs that each run once, and carry no code of a user.
// Most of what Go compiles for such a job is the runtime's generic code. So here the jobs are files of
// one package, which share that, and Go does not optimise them. Their errors name no statement.
func BuildMerged(ctx context.Context, directory string, programs []*pigc.Program) (*Bundle, error) {
	if len(programs) == 0 {
		return nil, errors.New("a bundle needs a program")
	}
	files, mains := build.Files{}, []byte(nil)
	for _, program := range programs {
		name := Package(program)
		sources, err := suffixed(program.Files(), "_"+name)
		if err != nil {
			return nil, err
		}
		for file, source := range sources {
			files[name+file] = source
		}
		mains = fmt.Appendf(mains, "\t\tmain_%s,\n", name)
	}
	maps.Copy(files, mainPackage(nil, mains))
	if err := errors.Join(writeRuntime(directory), files.Write(directory)); err != nil {
		return nil, err
	}
	b := &Bundle{directory}
	return b, b.goCommand(ctx, "build", "-trimpath", "-buildvcs=false", "-gcflags=-N -l -e -dwarf=false", "-ldflags=-s -w", "-o", "jobs", ".")
}

// suffixed adds a suffix to each name that the generated files declare for their package.
func suffixed(sources build.Files, suffix string) (build.Files, error) {
	parsed, declared := map[string]*ast.File{}, map[string]bool{}
	for _, name := range codegen.FileNames {
		file, err := parser.ParseFile(token.NewFileSet(), name, sources[name], 0)
		if err != nil {
			return nil, err
		}
		parsed[name] = file
		for global := range file.Scope.Objects { //nolint:staticcheck // generated code needs no type checker
			declared[global] = true
		}
	}
	renamed := build.Files{}
	for name, file := range parsed {
		var pieces [][]byte
		from := 0
		for _, end := range append(endsOfGlobals(file, declared), len(sources[name])) {
			pieces, from = append(pieces, sources[name][from:end]), end
		}
		renamed[name] = bytes.Join(pieces, []byte(suffix))
	}
	return renamed, nil
}

// endsOfGlobals returns the offset after each use of a name of the package, in order.
//
//nolint:staticcheck // generated code needs no type checker
func endsOfGlobals(file *ast.File, declared map[string]bool) (ends []int) {
	fields, unresolved := map[ast.Expr]bool{}, map[*ast.Ident]bool{}
	for _, name := range file.Unresolved {
		unresolved[name] = true
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.KeyValueExpr:
			fields[node.Key] = true
		case *ast.Ident:
			isGlobal := unresolved[node] || node.Obj != nil && node.Obj == file.Scope.Lookup(node.Name)
			if isGlobal && declared[node.Name] && !fields[node] {
				ends = append(ends, int(node.End()-file.FileStart))
			}
		}
	}
	slices.Sort(ends)
	return ends
}
