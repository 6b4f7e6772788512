package check

import (
	"cmp"
	"strconv"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/types"
	"pigc/runtime/files"
)

func (c *checker) load(op *ast.Load) *relation {
	file := c.loadFile(op)
	for _, store := range c.stores {
		if file != nil && mayRead(file, store.File) {
			file.After = append(file.After, store.File)
		}
	}
	return c.loaded(file, op.Schema)
}

func (c *checker) loadFile(op *ast.Load) *plan.File {
	return c.file(op.Path, op.Using, function.Loads, "pig.default.load.func")
}

// loaded adds a LOAD. If its loader has a schema, an AS names and casts those fields.
func (c *checker) loaded(file *plan.File, as []ast.Field) *relation {
	schema, nameless := c.tupleType(as), 0
	for i, field := range schema.Fields {
		if field.Name == "" {
			schema.Fields[i].Name = "val_" + strconv.Itoa(nameless)
			nameless++
		}
	}
	if file == nil {
		return nil
	}
	if file.Call == nil {
		return c.add(&plan.Node{Kind: plan.Load, File: file, Schema: schema})
	}
	own := file.Call.Form.Result
	if own.Kind != types.KindTuple {
		own = types.Tuple(types.Field{Type: own})
	}
	loaded := c.add(&plan.Node{Kind: plan.Load, File: file, Schema: own})
	if as == nil {
		return loaded
	}
	return c.derive(plan.Foreach, loaded, rowOf(c.rename(ast.Item{As: as}, schema.Fields, spread(loaded.node.Row, ""))))
}

// mayRead is true unless the paths are known, and apart.
func mayRead(load, store *plan.File) bool {
	from, fromKnown := load.Path.Constant()
	to, toKnown := store.Path.Constant()
	return store.Path != "" && (!fromKnown || !toKnown || load.Folder != store.Folder ||
		strings.Contains(from+to, ":") || new(files.Resolver).Reads(from, to))
}

func (c *checker) store(op *ast.Store) {
	from := c.input(op.Input)
	if file := c.storeFile(op, from); from != nil && file != nil {
		c.addStore(from, file)
	}
}

func (c *checker) storeFile(op *ast.Store, from *relation) *plan.File {
	file := c.file(op.Path, op.Using, function.Stores, "pig.default.store.func")
	switch {
	case file != nil && file.Lines:
		c.errorf(op.Using, "TextLoader only loads").Notef("STORE with PigStorage()")
	case file != nil && file.Call != nil && from != nil && !passes(from.rowType(), storedRow(file.Call)):
		c.errorf(op, "%s stores rows of %s, and these are %s", file.Call.Name, storedRow(file.Call), from.rowType())
	default:
		return file
	}
	return nil
}

func storedRow(storer *plan.Call) *types.Type {
	if row := storer.Form.Params[0]; row.Kind == types.KindTuple {
		return row
	}
	return types.Tuple(types.Field{Type: storer.Form.Params[0]})
}

func (c *checker) storeNode(from *relation, file *plan.File) *plan.Node {
	in := plan.From(cmp.Or(from.ragged, from.node))
	if file.Call != nil {
		in = &plan.Input{From: from.node, Value: plan.Cast(from.node.Row, storedRow(file.Call))}
	}
	return c.add(&plan.Node{Kind: plan.Store, Alias: from.node.Alias, File: file, Inputs: []*plan.Input{in}}).node
}

// userFile gives a file a user's loader or storer.
func (c *checker) userFile(file *plan.File, at ast.Node, f *callee, role function.Role, args []string) *plan.File {
	if f.Unfit != nil {
		c.errorf(at, "a script cannot use %s: %s", f.name, f.Unfit)
		return nil
	}
	if native := f.Forms[0].Native; native == nil || native.Role != role {
		c.errorf(at, "%s is not %s", f.name, role)
		return nil
	}
	if file.Call = (&plan.Call{Name: f.name, Form: &f.Forms[0], Constructor: args}); !c.constructs(at, file.Call) {
		return nil
	}
	return file
}

func (c *checker) file(path ast.String, using *ast.FuncSpec, role function.Role, defaultProperty string) *plan.File {
	file := &plan.File{Path: c.source.LateString(path.Span), Folder: c.folder, Delimiter: '\t'}
	if file.Path == "" {
		c.errorf(path, "the path is empty")
		return nil
	}
	if using == nil {
		using = &ast.FuncSpec{Span: path.Span, Name: ast.Name{Span: path.Span, Text: cmp.Or(c.properties[defaultProperty], "PigStorage")}}
	}
	spec := using
	if defined := c.defines[using.Name.Text]; defined != nil && len(using.Args) == 0 {
		spec = defined
	}
	if f := c.find(spec.Name.Text); f != nil && !f.Syntax {
		return c.userFile(file, using, f, role, values(spec.Args))
	}
	namespace, _, _ := strings.Cut(spec.Name.Text, ".")
	switch name := strings.TrimPrefix(spec.Name.Text, "org.apache.pig.builtin."); {
	case c.lacking[namespace]:
		return nil
	case name == "TextLoader":
		file.Lines, file.Delimiter = true, '\n'
	case name != "PigStorage":
		c.lacks(using, "the loader or storer "+name).Suggest(name, []string{"PigStorage", "TextLoader"})
		return nil
	case len(spec.Args) > 2:
		c.errorf(spec.Args[2], "PigStorage takes a delimiter and options, and no more")
	case len(spec.Args) > 1 && !isBlankOr(spec.Args[1].Value, "-noschema"):
		c.lacks(spec.Args[1], "the options of PigStorage")
	case len(spec.Args) > 0:
		file.Delimiter = c.delimiter(spec.Args[0])
	}
	return file
}

func isBlankOr(text, word string) bool {
	text = strings.TrimSpace(text)
	return text == "" || text == word
}

// delimiter reads a character, or an escape that a second backslash has kept
// from the parser. As in Pig, only its low byte counts, and the digits of
// \\u are decimal.
func (c *checker) delimiter(arg ast.String) byte {
	text := arg.Value
	if characters := []rune(text); len(characters) == 1 {
		return byte(characters[0])
	}
	if text == `\t` {
		return '\t'
	}
	for prefix, base := range map[string]int{`\x`: 16, `\u`: 10} {
		if digits, ok := strings.CutPrefix(text, prefix); ok {
			if code, err := strconv.ParseUint(digits, base, 31); err == nil {
				return byte(code)
			}
		}
	}
	c.errorf(arg, "the delimiter of PigStorage must be a single character, not '%s'", text).
		Notef("load whole lines with TextLoader(), and cut them with STRSPLIT")
	return 0
}
