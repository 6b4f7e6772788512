package check

import (
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

func (c *checker) load(op *ast.Load) *relation {
	file := c.loadFile(op)
	if file == nil && op.Schema != nil { // the AS still names the fields
		quiet := &checker{source: c.source, diags: &diag.List{Locate: c.diags.Locate}}
		return c.standIn(adopt(types.Invalid, quiet.declaredRow(op.Schema), true))
	}
	for _, store := range c.stores {
		if file != nil && c.mayRead(file, store.File) {
			file.After = append(file.After, store.File)
		}
	}
	return c.loaded(file, op.Schema)
}

// mayRead is true unless the paths are known, and apart.
func (c *checker) mayRead(load, store *plan.File) bool {
	from, fromKnown := load.Path.Constant()
	to, toKnown := store.Path.Constant()
	return !store.IsSpooled() && (!fromKnown || !toKnown || load.Directory != store.Directory ||
		strings.Contains(from, ":") || strings.Contains(to, ":") || c.catalog.Paths().ReadsAsWritten(from, to))
}

func (c *checker) loadFile(op *ast.Load) *plan.File {
	file := c.file(op.Path, op.Using, function.Loads, c.declaredRow(op.Schema), "")
	if file == nil || file.Describe == nil {
		return file
	}
	if file.Schema != nil { // the loader only learns from the files, and the job reports what is wrong with them
		_, _ = c.storedSchema(op.Path, file, nil)
		return file
	}
	if op.Schema != nil {
		file.AllFields = nil
	}
	var err error
	file.Schema, err = c.storedSchema(op.Path, file, op.Schema)
	if err != nil {
		c.errorf(op.Path, "%s", err)
		return nil
	}
	if file.Schema == types.Unknown {
		file.Schema = nil
		if op.Schema == nil || file.NeedsSchema {
			return nil
		}
	}
	if file.Schema == nil && file.NeedsSchema && op.Schema == nil {
		c.errorf(op.Path, "%s takes its schema from the data, and there is none at %s", file.Using, c.source.Source(op.Path.Span)).
			Notef("compile the script on a machine that can read the files, or give the schema with AS")
		return nil
	}
	file.Described = file.Schema != nil
	return file
}

// loaded adds a LOAD. If its loader has a schema, an AS names and casts those fields.
func (c *checker) loaded(file *plan.File, as []ast.Field) *relation {
	if file == nil {
		return nil
	}
	declared := file.Row
	if file.Schema != nil {
		file.Row = file.Schema
		if file.Tag != "" {
			tag := types.Field{Name: "INPUT_FILE_" + map[string]string{"File": "NAME", "Path": "PATH"}[file.Tag], Type: types.Chararray}
			file.Row = types.Tuple(append([]types.Field{tag}, file.Row.Fields...)...)
		}
	}
	read := file.Row
	if file.Go != nil && !read.Open { // the scan casts only to scalars
		fields := slices.Clone(read.Fields)
		for i, field := range fields {
			if field.Type.Complex() || field.Type.Untyped() {
				fields[i].Type = types.Any
			}
		}
		read = types.Tuple(fields...)
	}
	loaded := c.add(&plan.Node{Kind: plan.Load, File: file, Schema: read})
	columns := spread(loaded.node.Row, "")
	changed := false
	for i, field := range file.Row.Fields {
		if file.Go != nil && field.Type.Complex() {
			columns[i].expr, changed = plan.Cast(columns[i].expr, adopt(types.Any, field.Type, false)), true
		}
	}
	if file.Schema != nil && as != nil {
		columns, changed = c.rename(ast.Item{As: as}, declared.Fields, columns), true
	}
	if !changed {
		return loaded
	}
	return c.derive(plan.Foreach, loaded, rowOf(columns))
}
