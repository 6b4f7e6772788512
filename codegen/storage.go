package codegen

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"pigc/compiler/physical"
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

func formatName(name string) *jen.Statement { return jen.Qual(formatPackage, name) }

// scanFormat writes the loop of a LOAD that is not of delimited text.
func (f *function) scanFormat(scan *physical.Scan) {
	n := scan.Node
	layout := []jen.Code{keyed("Schema", schemaOf(n.File.Row))}
	if !n.Schema.Open && n.File.Call == nil {
		var used []jen.Code
		for _, field := range n.Schema.Fields {
			used = append(used, jen.Lit(field.Type.Kind != types.KindUnused))
		}
		layout = append(layout, keyed("Used", jen.Index().Bool().Values(used...)))
	}
	if n.File.Described {
		layout = append(layout, keyed("Described", jen.True()))
	}
	typed, name := n.File.Typed && !n.Schema.Open, "in"
	if typed {
		name = "input" // and "in" is its reader
	}
	in := f.declare(name, formatName("NewInput").Call(member("Task"), jen.Id(f.variableOf(&f.inputs, n.Alias+" layout", formatName("Layout").Add(lines(layout))))))
	for _, bound := range n.Bounds {
		f.emit(dot(in, "Within").Call(jen.Lit(bound.Field), jen.Lit(bound.Sign), valueName("Box").Call(f.expr(f.value(bound.Value)))))
	}
	if typed {
		f.scanTyped(scan, in)
		return
	}
	row := jen.Id(f.local("row"))
	loop := func(loader jen.Code, body func()) {
		f.loop(jen.Add(row).Op(":=").Range().Add(formatName("Rows").Call(in, loader)), body)
	}
	if call := n.File.Call; call != nil {
		goRow := call.Form.Native.Result
		result := jen.Qual("iter", "Seq2").Types(f.userType(goRow), jen.Error())
		loop(nativeName("Loader").Call(jen.Lit(call.Name), f.storage(call, result, jen.Qual("io", "Reader"))), func() {
			loaded := f.rowFromGo(row, goRow, n.Schema)
			f.pass(scan.Relation, f.usedFields(n, func(i int) *operand { return f.field(loaded, i) }))
		})
		return
	}
	loop(f.loader(n).Dot("Load"), func() {
		loaded := f.usedFields(n, func(i int) *operand {
			v := loadedField(n, i, dot(row, "At").Call(jen.Lit(i)))
			if !isAny(v.typ) {
				v.code = formatName("Field").Call(in, row, jen.Lit(i), castFromAny(v.typ))
			}
			return v
		})
		if n.Schema.Open {
			loaded.plain = row
		}
		f.pass(scan.Relation, loaded)
	})
}

func (f *function) loader(n *plan.Node) *jen.Statement {
	return jen.Id(f.variableOf(&f.inputs, n.Alias+" loader", f.typedLiteral(n.File.Go)))
}

func loadedField(n *plan.Node, i int, code jen.Code) *operand {
	field := n.Schema.At(i)
	return &operand{typ: field.Type, label: cmp.Or(shortName(field.Name), "field"+strconv.Itoa(i)), code: code}
}

func castFromAny(to *types.Type) jen.Code { return valueName("Any").Dot("To" + scalars[to.Kind].name) }

// scanTyped writes the loop of a LOAD whose format gives each field in its own type.
func (f *function) scanTyped(scan *physical.Scan, input jen.Code) {
	n := scan.Node
	in := f.declare("in", f.loader(n).Dot("Open").Call(input))
	for _, codes := range scan.Codes {
		var fields []jen.Code
		for _, field := range codes.Fields {
			fields = append(fields, jen.Lit(field))
		}
		f.emit(assign(f.keyCodes(codes), dot(in, "KeyCodes").Call(fields...)))
	}
	f.loop(dot(in, "Next").Call(), func() {
		f.pass(scan.Relation, f.usedFields(n, func(i int) *operand {
			v := loadedField(n, i, dot(in, "At").Call(jen.Lit(i)))
			if plan.IsUnboxed(v.typ) {
				v.code = dot(in, scalars[v.typ.Kind].name).Call(jen.Lit(i))
			} else if !isAny(v.typ) {
				v.code = formatName("Cast").Call(input, v.code, jen.Lit(i), castFromAny(v.typ))
			}
			return v
		}))
	})
}

// keyCodes returns the member in which a scan leaves the codes of a GROUP's key.
func (g *generator) keyCodes(codes *physical.KeyCodes) *jen.Statement {
	return member(g.once(codes, func() string {
		loader := reflect.Indirect(reflect.ValueOf(codes.Load.File.Go)).Type()
		return g.addMember(codes.Group.Alias+" codes", jen.Op("*").Add(g.qualified(loader.PkgPath(), "KeyCodes")), nil)
	}))
}

// storeTyped writes a row of a STORE whose format takes each field in its own type.
func (f *function) storeTyped(n *plan.Node, row *operand) {
	writer := member(f.once([2]any{n, "writer"}, func() string {
		storer := jen.Id(f.variableOf(&f.outputs, n.Alias+" storer", f.typedLiteral(n.File.Go)))
		schema := jen.Id(f.variableOf(&f.outputs, n.Alias+" schema", schemaOf(n.File.Row)))
		open := storer.Dot("NewWriter").Call(jen.Id("base"), member("Output").Call(f.output(n.File)), schema)
		return f.addMember(n.Alias+" out", jen.Op("*").Add(f.qualified(reflect.TypeOf(n.File.Go).PkgPath(), "Writer")), open)
	}))
	for i, v := range f.fields(row) {
		f.emit(dot(writer, scalars[v.typ.Kind].name).Call(jen.Lit(i), f.expr(v)))
	}
	f.emit(dot(writer, "EndRow").Call())
}

// usedFields returns the row of a LOAD, whose fields are each made when first asked for.
func (f *function) usedFields(n *plan.Node, field func(i int) *operand) *operand {
	fields := map[int]*operand{}
	return &operand{typ: n.Schema, label: n.Alias, simple: !n.Schema.Open, field: func(i int) *operand {
		if t := n.Schema.At(i).Type; t.Kind == types.KindUnused {
			return f.null(t)
		}
		if fields[i] == nil {
			fields[i] = field(i)
		}
		return fields[i]
	}}
}

// storeFormat writes a row of a STORE that is not of delimited text.
func (f *function) storeFormat(n *plan.Node, row *operand) {
	if n.File.Typed {
		f.storeTyped(n, row)
		return
	}
	call, rowType := n.File.Call, jen.Code(valueName("Tuple"))
	if call != nil {
		rowType = f.userType(call.Form.Native.Params[0])
	}
	writer := member(f.once([2]any{n, "writer"}, func() string {
		var storer jen.Code
		if call != nil {
			storer = nativeName("Storer").Call(jen.Lit(call.Name), f.newFunction().storage(call, jen.Error(), jen.Qual("io", "Writer"), jen.Qual("iter", "Seq").Index(rowType)))
		} else {
			storer = jen.Id(f.variableOf(&f.outputs, n.Alias+" storer", f.typedLiteral(n.File.Go))).Dot("Store")
		}
		schema := jen.Id(f.variableOf(&f.outputs, n.Alias+" schema", schemaOf(n.File.Row)))
		open := formatName("NewWriter").Call(jen.Id("base"), member("Output").Call(f.output(n.File)), schema, storer)
		return f.addMember(n.Alias+" out", jen.Op("*").Add(formatName("Writer")).Index(rowType), open)
	}))
	if call == nil {
		f.emit(dot(writer, "Add").Call(f.plain(row)))
		return
	}
	goRow := call.Form.Native.Params[0]
	if !goRow.IsRow() {
		row = f.field(row, 0)
	}
	f.emit(dot(writer, "Add").Call(f.toGo(row, goRow)))
}

// scanText writes the loop of a LOAD of delimited text.
func (f *function) scanText(scan *physical.Scan) {
	n := scan.Node
	layout, tags := jen.Null(), min(1, len(n.File.Tag))
	in := f.declare("in", textName("NewReader").Call(member("Task"), layout))
	tag := &operand{typ: types.Bytearray, label: "file", code: dot(in, n.File.Tag).Call()}
	used := 0
	row := f.usedFields(n, func(i int) *operand {
		if i < tags {
			return f.convert(tag, n.Schema.At(i).Type)
		}
		used = max(used, i-tags+1)
		return f.loadField(n, in, i-tags, n.Schema.At(i))
	})
	switch {
	case n.Schema.Open && n.File.Lines:
		row.plain = member("Concat").Call(valueName("Tuple").Values(f.expr(row.field(0))))
	case n.Schema.Open && tags > 0:
		row.plain = member("Concat").Call(valueName("Tuple").Values(f.expr(row.field(0))), dot(in, "Tuple").Call())
	case n.Schema.Open:
		row.plain = dot(in, "Tuple").Call()
	}
	f.loop(dot(in, "Next").Call(), func() { f.pass(scan.Relation, row) })

	settings := []jen.Code{keyed("Delimiter", byteLiteral(n.File.Delimiter)), keyed("Used", jen.Lit(used))}
	if n.File.Lines {
		settings = append(settings, keyed("OneField", jen.True()))
	}
	if slices.ContainsFunc(n.Schema.Fields, func(field types.Field) bool { return field.Name != "" }) {
		settings = append(settings, keyed("Names", stringList(n.Schema.Names()[tags:])))
	}
	var numbers []jen.Code
	for i, field := range n.File.Row.Fields {
		if field.Type.Numeric() {
			numbers = append(numbers, jen.Lit(i-tags))
		}
	}
	if numbers != nil {
		settings = append(settings, keyed("Numbers", jen.Index().Int().Values(numbers...)))
	}
	layout.Id(f.variableOf(&f.inputs, n.Alias+" layout", textName("Layout").Add(lines(settings))))
}

// loadField returns field i of a line, which is parsed where the operand is used.
func (f *function) loadField(n *plan.Node, in jen.Code, i int, field types.Field) *operand {
	label := cmp.Or(field.Name, "field"+strconv.Itoa(i))
	raw := &operand{typ: types.Bytearray, label: label, code: dot(in, "Bytearray").Call(jen.Lit(i))}
	isLine := n.File.Lines && i == 0
	if isLine { // which is not null even if it is empty
		raw.code = valueName("Of").Call(dot(raw.code, "V"))
	}
	raw.read = func(to *types.Type) jen.Code {
		switch to.Kind {
		case types.KindChararray, types.KindInt, types.KindLong, types.KindDouble:
			if isLine && to.Kind == types.KindChararray {
				return dot(in, "Line").Call()
			}
			return dot(in, scalars[to.Kind].name).Call(jen.Lit(i))
		}
		return textName("Parse").Call(in, jen.Lit(i), f.parser(to))
	}
	return f.convert(raw, field.Type)
}

func (f *function) storeText(n *plan.Node, row *operand) {
	writer := member(f.once([2]any{n, "writer"}, func() string {
		open := textName("NewWriter").Call(member("Output").Call(f.output(n.File)), byteLiteral(n.File.Delimiter))
		return f.addMember(n.Alias+" out", jen.Op("*").Add(textName("Writer")), open)
	}))
	out := f.declare("out", jen.Op("&").Add(dot(writer, "Printer")))
	if n.File.Purpose == plan.Dumped {
		f.writeTuple(printing, out, f.content(row))
	} else {
		f.writeRow(printing, out, row)
	}
	f.emit(dot(writer, "EndRow").Call())
}
