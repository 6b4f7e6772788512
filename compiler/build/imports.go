package build

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
)

// ownImports returns the imports of a file that name packages of pigc's module. A file that the job only carries has none.
func ownImports(name string, source []byte) (own []*ast.BasicLit, err error) {
	if path.Ext(name) != ".go" || strings.HasPrefix(name, CarriedDirectory+"/") {
		return nil, nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	for _, spec := range file.Imports {
		if strings.HasPrefix(spec.Path.Value[1:], ModulePath+"/") {
			own = append(own, spec.Path)
		}
	}
	return own, nil
}

// withImported returns a job's files with go.mod, go.sum and the shared packages that it imports, directly or not, on any platform.
func withImported(job, shared Files) (Files, error) {
	byDirectory := map[string][]string{}
	for name := range shared {
		byDirectory[path.Dir(name)] = append(byDirectory[path.Dir(name)], name)
	}
	files := Files{"go.mod": shared["go.mod"], "go.sum": shared["go.sum"]}
	maps.Copy(files, job)
	for unread := slices.Collect(maps.Keys(job)); len(unread) > 0; unread = unread[1:] {
		imports, err := ownImports(unread[0], files[unread[0]])
		if err != nil {
			return nil, err
		}
		for _, imported := range imports {
			directory := imported.Value[len(`"`+ModulePath+"/") : len(imported.Value)-1]
			for _, name := range byDirectory[directory] {
				if _, isOwn := job[name]; !isOwn {
					files[name], unread = shared[name], append(unread, name)
				}
			}
			delete(byDirectory, directory)
		}
	}
	return files, nil
}

// rename makes the files import pigc's packages from a module of another name. No line moves, but within a list of imports.
func rename(files Files, module string) error {
	for name, source := range files {
		imports, err := ownImports(name, source)
		if err != nil {
			return err
		}
		if imports == nil {
			continue
		}
		for _, imported := range slices.Backward(imports) {
			start := int(imported.Pos()) // positions count from 1, so this is after the quote
			source = slices.Concat(source[:start], []byte(module), source[start+len(ModulePath):])
		}
		if files[name], err = format.Source(source); err != nil { // which sorts the imports anew
			return err
		}
	}
	return nil
}
