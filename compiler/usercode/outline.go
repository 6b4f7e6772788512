package usercode

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	gotypes "go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	jsparser "github.com/dop251/goja/parser"

	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/compiler/types"
	"pigc/runtime/job/param"
)

// declaring returns functions whose results have the given schemas, or for a nil one an unknown schema.
func declaring(schemas map[string]*string) *function.Module {
	source := new(function.Module)
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		f := &function.Function{Name: name, Unfit: function.ErrUnknown}
		if schema := schemas[name]; schema != nil {
			f = scripted(function.Script{Entry: name, Declare: func([]types.Field) (string, error) { return *schema, nil }})
		}
		source.Functions = append(source.Functions, f)
	}
	return source
}

var (
	word = regexp.MustCompile(`[\pL_$][\pL\d_$]*`)

	pythonBinding  = regexp.MustCompile(`(?m)^[ \t]*def[ \t]+(\w+)|^[ \t]*(?:from[ \t]+\S+[ \t]+)?import[ \t]+(\([^)]*|(?:.*\\\n)*.*)|^([\w, \t]+)=`)
	pythonFunction = regexp.MustCompile(`(?m)^@(?:pig_util\.)?outputSchema\(\s*(?:"([^"\\\n]*)"|'([^'\\\n]*)')\s*\)(?:\s|#.*)*\ndef[ \t]+(\w+)`)
	pythonStar     = regexp.MustCompile(`(?m)^[ \t]*from[ \t]+(\S+)[ \t]+import[ \t]+\*`)

	javaScriptSchema = regexp.MustCompile(`(?m)^\s*([\w$]+)\.outputSchema\s*=\s*(?:"([^"\\\n]*)"|'([^'\\\n]*)')\s*(?:;|$)`)
)

// readPython knows the schema of a function that has a plain @outputSchema. Any other name that the file binds may be a function.
func readPython(_ *Library, path string, _ diag.Pos, _ *diag.List) (*function.Module, error) {
	text, err := param.ReadFile(path)
	if err != nil {
		return nil, err
	}
	schemas, bound := map[string]*string{}, map[string]int{}
	for _, match := range pythonBinding.FindAllStringSubmatch(text, -1) {
		for _, name := range word.FindAllString(strings.Join(match[1:], " "), -1) {
			schemas[name] = nil
			bound[name] += min(len(match[1]), 1)
		}
	}
	for _, match := range pythonFunction.FindAllStringSubmatch(text, -1) {
		if bound[match[3]] == 1 {
			schemas[match[3]] = new(match[1] + match[2])
		}
	}
	source := declaring(schemas)
	source.Partial = slices.ContainsFunc(pythonStar.FindAllStringSubmatch(text, -1), func(match []string) bool { return match[1] != "pig_util" })
	return source, nil
}

var javaScriptBinding = regexp.MustCompile(`function\s+([\w$]+)|([\w$]+)\s*=[^=]`)

func readJavaScript(_ *Library, path string, _ diag.Pos, _ *diag.List) (*function.Module, error) {
	text, err := param.ReadFile(path)
	if err == nil {
		_, err = jsparser.ParseFile(nil, filepath.Base(path), text, 0, jsparser.WithDisableSourceMaps)
	}
	if err != nil {
		return nil, err
	}
	schemas := map[string]*string{}
	for _, match := range javaScriptBinding.FindAllStringSubmatch(text, -1) {
		schemas[match[1]+match[2]] = nil
	}
	for _, match := range javaScriptSchema.FindAllStringSubmatch(text, -1) {
		schemas[match[1]] = new(match[2] + match[3])
	}
	return declaring(schemas), nil
}

// outlines are as much of some packages as gives a signature its meaning.
var outlines = map[string]string{
	"io":       "package io; type Reader interface{}; type Writer interface{}",
	"iter":     "package iter; type Seq[V any] func(func(V) bool); type Seq2[K, V any] func(func(K, V) bool)",
	"time":     "package time; type Time struct{}",
	"math/big": "package big; type Int struct{}",
	"pigc/udf": "package udf; type Task " + udfTask,
}

type outlineImporter struct{ files *token.FileSet }

func (i outlineImporter) Import(path string) (*gotypes.Package, error) {
	file, err := parser.ParseFile(i.files, path, outlines[path], 0)
	if err != nil {
		return nil, err
	}
	return new(gotypes.Config).Check(path, i.files, []*ast.File{file}, nil)
}

// readGo checks signatures without the go command. One with a type of another package is unknown.
func readGo(_ *Library, path string, at diag.Pos, diags *diag.List) (*function.Module, error) {
	directory, names, err := goFiles(path)
	if err != nil {
		return nil, err
	}
	report := func(place token.Position, message string) {
		diags.Add(diag.Error, posOf(place.Filename, place.Line, place.Column, at), message)
		err = function.ErrReported
	}
	files, syntax := token.NewFileSet(), []*ast.File(nil)
	for _, name := range names {
		text, failure := os.ReadFile(filepath.Join(directory, name))
		if failure != nil {
			return nil, failure
		}
		file, failure := parser.ParseFile(files, filepath.Join(directory, name), text, parser.ParseComments)
		if faults, ok := errors.AsType[scanner.ErrorList](failure); ok {
			report(faults[0].Pos, faults[0].Msg)
		}
		syntax = append(syntax, file)
	}
	if err != nil {
		return nil, err
	}
	config := gotypes.Config{Importer: outlineImporter{files}, IgnoreFuncBodies: true, Error: func(error) {}}
	p, _ := config.Check("udfs", files, syntax, nil) // what is not outlined gives errors
	entry := func(name string) *function.Function {
		object := p.Scope().Lookup(name)
		if object == nil || strings.Contains(object.Type().Underlying().String(), "invalid type") {
			return &function.Function{Name: name, Unfit: function.ErrUnknown}
		}
		f := describe(object)
		if f.Unfit != nil && strings.Contains(f.Unfit.Error(), "invalid type") {
			f.Unfit = function.ErrUnknown
		}
		return f
	}
	source := goSource(syntax, entry, func(place token.Pos, message string) { report(files.Position(place), message) })
	return source, err
}
