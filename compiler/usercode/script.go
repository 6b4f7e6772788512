package usercode

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/compiler/types"
	"pigc/runtime/udf/javascript"
	"pigc/runtime/udf/python"
	"pigc/runtime/value"
)

// scripted returns a function of a scripting language. Nothing says that it keeps no state.
func scripted(script function.Script) *function.Function {
	form := function.Form{Params: []*types.Type{types.Any}, Variadic: true, Result: types.Any, Script: &script}
	return &function.Function{Name: script.Entry, Forms: []function.Form{form}, Volatile: true}
}

func (l *Library) loadJavaScript(file string, _ diag.Pos, _ *diag.List) (*function.Module, error) {
	carried, err := l.Carry(file)
	if err != nil {
		return nil, err
	}
	loaded, err := javascript.Load(l.Context, filepath.Base(file), string(l.Files[carried]), os.Stderr)
	if err != nil {
		return nil, errors.New(strings.Replace(err.Error(), "SyntaxError: SyntaxError", "SyntaxError", 1))
	}
	source, schemas := new(function.Module), loaded.Schemas()
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		declare := func([]types.Field) (string, error) { return schemas[name], nil }
		source.Functions = append(source.Functions, scripted(function.Script{Language: function.JavaScript, Carried: carried, Entry: name, Declare: declare}))
	}
	return source, nil
}

func pythonLoader(language function.Language) loader {
	return func(l *Library, file string, at diag.Pos, diags *diag.List) (*function.Module, error) {
		scratch, err := l.directory()
		if err != nil {
			return nil, err
		}
		launch := python.Launch{Program: l.Python, SiteProgram: l.SitePython, Classpath: l.Classpath, Jython: language == function.Jython}
		p, err := python.Start(l.Context, os.Stderr, launch, file, scratch)
		if err != nil {
			return nil, err
		}
		l.workers = append(l.workers, p)
		carried, err := l.Carry(file)
		if err != nil {
			return nil, err
		}
		list := func(question string) (items []value.Any) {
			answer, failure := p.Call(question)
			if failure != nil {
				err = failure
				return nil
			}
			for row := range answer.Bag().All() {
				items = append(items, row.At(0))
			}
			return items
		}
		for _, module := range list("pigc.imports") {
			if failure := l.copy(filepath.Join(filepath.Dir(file), module.Text()), path.Join(path.Dir(carried), module.Text())); failure != nil {
				return nil, failure
			}
		}
		for _, line := range list("pigc.divisions") {
			if language == function.Jython {
				diags.Add(diag.Warning, posOf(file, int(line.Long()), 1, at), "this runs under Python 3, where 7 / 2 is 3.5; under Jython it is 3").
					Notef("write // for whole numbers, add `from __future__ import division` if you mean 3.5, or choose Python 2 with --python")
			}
		}
		source, program := new(function.Module), python.File{Carried: carried, Jython: launch.Jython}
		for _, name := range list("pigc.functions") {
			declare := func(args []types.Field) (string, error) {
				schema, err := p.Call("pigc.schema", name, fieldsValue(args))
				return schema.Text(), err
			}
			source.Functions = append(source.Functions, scripted(function.Script{Language: language, Program: program, Entry: name.Text(), Declare: declare}))
		}
		return source, err
	}
}

// fieldsValue describes fields for a worker: each as its name, Pig's code for its type, that type's text, and its parts.
func fieldsValue(fields []types.Field) value.Any {
	var rows []value.Tuple
	for _, field := range fields {
		parts := field.Type.Fields
		if field.Type.Elem != nil {
			parts = []types.Field{{Name: field.Type.RowName, Type: field.Type.Elem}}
		}
		rows = append(rows, value.Tuple{
			value.Box(value.Chararray{V: field.Name, Valid: field.Name != ""}),
			value.Box(value.Of(field.Type.Schema().Kind.Code())),
			value.Box(value.Of(field.Type.String())),
			fieldsValue(parts),
		})
	}
	return value.Box(value.Of(value.BagOf(rows...)))
}
