package check

import (
	"cmp"
	"errors"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/catalog"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/compiler/survey"
	"pigc/compiler/symbol"
	"pigc/compiler/types"
	"pigc/runtime/job/property"
)

// file reads the path and the USING of a LOAD or a STORE. row is the LOAD's AS, or the STORE's relation.
func (c *checker) file(path ast.String, using *ast.FuncSpec, role function.Role, row *types.Type, alias string) *plan.File {
	file := &plan.File{Path: c.source.LateString(path.Span), Directory: c.directory, Row: row}
	if file.Path == "" {
		c.errorf(path, "the path is empty")
		return nil
	}
	c.link(path.Value)
	c.reruns.paths[file] = path.Value
	if using == nil {
		key := map[function.Role]string{function.Loads: property.DefaultLoader, function.Stores: property.DefaultStorer}[role]
		using = &ast.FuncSpec{Span: path.Span, Name: ast.Name{Span: path.Span, Text: cmp.Or(c.properties.Get(key), "PigStorage")}}
	} else {
		c.recordFunction(using.Name)
		c.reachCursor(using.Name, symbol.StorageRole)
	}
	spec := using
	if defined := c.defines[using.Name.Text]; defined != nil {
		spec = &ast.FuncSpec{Span: defined.Span, Name: defined.Name, Args: defined.Args}
		if len(using.Args) > 0 {
			spec.Span, spec.Args = using.Span, using.Args
		}
	}
	if c.hole(spec.Name) {
		return nil
	}
	if f := c.find(spec.Name.Text); f != nil && !f.Syntax {
		if c.hole(spec) {
			return nil
		}
		return c.userFile(file, using, f, role, values(spec.Args))
	}
	format, name := c.format(spec.Name.Text), spec.Name.Text[strings.LastIndexByte(spec.Name.Text, '.')+1:]
	if format == nil {
		return c.javaFile(file, path, using, spec, role)
	}
	configure := map[function.Role]func(storage.Use) (storage.Spec, error){function.Loads: format.Load, function.Stores: format.Store}[role]
	if configure == nil {
		c.errorf(using.Name, "%s is not %s", name, role)
		return nil
	}
	if format.Server != "" {
		c.catalog.Need(c.site(path), survey.Server, format.Server, "the script uses %s", name)
	} else {
		c.catalog.CheckPath(c.site(path), path.Value)
		c.usePaths(path, path.Value)
	}
	c.usePaths(using, strings.Join(values(spec.Args), " "))
	if c.hole(spec) {
		return nil
	}
	use := storage.Use{Args: values(spec.Args), Row: row, Alias: alias, Properties: c.properties, ParseSchema: ParseSchema}
	var err error
	if row.Vague() {
		err = c.faultOfAnyRow(configure, use)
	} else {
		file.Spec, err = c.catalog.Configure(configure, use)
	}
	if err != nil {
		doubt(c.errorf(using, "%s: %s", name, err), errors.Is(err, catalog.ErrUnknown))
	}
	if err != nil || row.Vague() {
		return nil
	}
	file.Using = name
	return file
}

// format returns the entry of a built-in loader or storer, or nil. It wins over a Java class of the same name.
func (c *checker) format(name string) *storage.Format {
	for _, prefix := range c.importPrefixes() {
		if format := storage.Lookup(prefix + name); format != nil {
			return format
		}
	}
	return nil
}

// userFile gives a file a user's loader or storer.
func (c *checker) userFile(file *plan.File, at ast.Node, f *callee, role function.Role, args []string) *plan.File {
	if f.Unfit != nil {
		if !errors.Is(f.Unfit, function.ErrUnknown) {
			c.errorf(at, "a script cannot use %s: %s", f.name, f.Unfit)
		}
		return nil
	}
	if f.Spec != nil || f.Forms[0].Native == nil || f.Forms[0].Native.Role != role {
		c.errorf(at, "%s is not %s", f.name, role)
		return nil
	}
	file.Using, file.Call = f.name, (&plan.Call{Name: f.name, Form: &f.Forms[0], Constructor: args})
	if !c.constructs(at, file.Call) {
		return nil
	}
	if role == function.Loads {
		file.Schema = asRow(file.Call.Form.Result)
	}
	return file
}

// asRow makes a row of one field of a type that is not a tuple.
func asRow(t *types.Type) *types.Type {
	if t.Kind == types.KindTuple {
		return t
	}
	return types.Tuple(types.Field{Type: t})
}

func (c *checker) store(op *ast.Store) {
	from := c.input(op.Input)
	c.recordOutput(from)
	if file := c.storeFile(op, from); file != nil {
		c.addStore(from, file)
		c.noteStore(op, from)
	}
}

func (c *checker) storeFile(op *ast.Store, from *relation) *plan.File {
	file := c.file(op.Path, op.Using, function.Stores, c.storedNames(op, from.rowType()), from.name)
	if file != nil && file.Call != nil && !passes(file.Row, asRow(file.Call.Form.Params[0])) {
		c.errorf(op, "%s stores rows of %s, and these are %s", file.Using, asRow(file.Call.Form.Params[0]), file.Row)
		return nil
	}
	c.written = append(c.written, written{c.catalog.Paths().Canonical(op.Path.Value), cmp.Or(file, &plan.File{Path: c.source.LateString(op.Path.Span), Row: types.Unknown})})
	return file
}

func (c *checker) storeNode(from *relation, file *plan.File) *plan.Node {
	in := plan.From(from.node)
	switch {
	case file.Call != nil:
		in.Value = plan.Cast(in.Value, asRow(file.Call.Form.Params[0]))
	case file.Go != nil:
		in.Value = file.ForStorer(in.Value)
	case from.stored != nil:
		in = plan.From(from.stored)
	}
	return c.asItRuns(c.add(&plan.Node{Kind: plan.Store, Alias: from.node.Alias, File: file, Inputs: []*plan.Input{in}}).node)
}
