package check

import (
	"cmp"
	"strconv"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/plan"
	"pigc/compiler/types"
	"pigc/runtime/files"
)

func (c *checker) load(op *ast.Load) *relation {
	file, schema := c.file(op.Path, op.Using, "pig.default.load.func"), types.OpenTuple
	if op.Schema != nil {
		schema = c.tupleType(op.Schema)
		nameless := 0
		for i, field := range schema.Fields {
			if field.Name == "" {
				schema.Fields[i].Name = "val_" + strconv.Itoa(nameless)
				nameless++
			}
		}
	}
	if file == nil {
		return nil
	}
	for _, store := range c.stores {
		if mayRead(file, store.File) {
			file.After = append(file.After, store.File)
		}
	}
	return c.add(&plan.Node{Kind: plan.Load, File: file, Schema: schema})
}

// mayRead is true unless the paths are known, and apart.
func mayRead(load, store *plan.File) bool {
	from, fromKnown := load.Path.Constant()
	to, toKnown := store.Path.Constant()
	return store.Path != "" && (!fromKnown || !toKnown || load.Folder != store.Folder ||
		strings.Contains(from+to, ":") || new(files.Resolver).Reads(from, to))
}

func (c *checker) store(op *ast.Store) {
	from, file := c.input(op.Input), c.file(op.Path, op.Using, "pig.default.store.func")
	switch {
	case file != nil && file.Lines:
		c.errorf(op.Using, "TextLoader only loads").Notef("STORE with PigStorage()")
	case from != nil && file != nil:
		c.addStore(from, file)
	}
}

func (c *checker) file(path ast.String, using *ast.FuncSpec, defaultProperty string) *plan.File {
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
	switch name := strings.TrimPrefix(spec.Name.Text, "org.apache.pig.builtin."); {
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
