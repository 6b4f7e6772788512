package codegen

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"pigc/compiler/plan"
	"pigc/compiler/stage"
	"pigc/compiler/types"
)

// stageFunction writes the loop of a stage, and returns its name.
func (g *generator) stageFunction(s *stage.Stage) string {
	n, verb, doc := s.Source, "reduce ", "is the reduce side of "
	if n.Kind == plan.Load {
		verb, doc = "scan ", "reads the rows of "+n.Alias+"."
	} else {
		doc += s.Job.ID + "."
	}
	if n.Kind == plan.Group {
		g.combineFunctions(n)
	}
	name := g.global(verb + n.Alias)
	g.define(&g.functions, doc, name, func(*function) jen.Code { return jen.Params(taskParam()) }, func(f *function) {
		f.level = s.Level
		if f.about(n.Statement); n.Kind == plan.Load {
			f.scan(n)
		} else {
			f.reduce(n)
		}
	})
	return name
}

func (f *function) scan(n *plan.Node) {
	if n.File.Call != nil {
		f.scanNative(n)
		return
	}
	layout := jen.Null()
	in := f.declare("in", textName("NewReader").Call(task("Task"), layout))
	used, fields := 0, map[int]*operand{}
	row := &operand{typ: n.Schema, label: n.Alias, simple: !n.Schema.Open}
	row.field = func(i int) *operand {
		if fields[i] == nil {
			fields[i] = f.loadField(n, in, i)
			used = max(used, i+1)
		}
		return fields[i]
	}
	if n.Schema.Open {
		row.plain = dot(in, "Tuple").Call()
	}
	if n.Schema.Open && n.File.Lines {
		row.plain = task("Concat").Call(valueName("Tuple").Values(f.expr(row.field(0))))
	}
	f.loop(dot(in, "Next").Call(), func() { f.pass(n, row) })

	settings := []jen.Code{keyed("Delimiter", byteLiteral(n.File.Delimiter)), keyed("Used", jen.Lit(used))}
	if slices.ContainsFunc(n.Schema.Fields, func(field types.Field) bool { return field.Name != "" }) {
		settings = append(settings, keyed("Names", stringList(n.Schema.Names())))
	}
	name := f.global(n.Alias + " layout")
	f.declarations = append(f.declarations, jen.Var().Id(name).Op("=").Add(textName("Layout"), lines(settings)))
	layout.Id(name)
}

func byteLiteral(c byte) jen.Code {
	if c < 0x80 {
		return jen.LitRune(rune(c))
	}
	return jen.Id("0x" + strconv.FormatUint(uint64(c), 16))
}

// loadField returns a field of the input, which is parsed where the operand is used.
func (f *function) loadField(n *plan.Node, in jen.Code, i int) *operand {
	field := n.Schema.At(i)
	if field.Type.Kind == types.KindUnused {
		return f.null(field.Type)
	}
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

// pass gives a row of n to the readers of n.
func (f *function) pass(n *plan.Node, row *operand) {
	f.memo.values[n.Row] = row
	edges := f.plan.Readers(n, f.level)
	// The last reader need not be nested in an if, so it should be the longest.
	slices.SortStableFunc(edges, func(a, b plan.Edge) int {
		return cmp.Compare(boolToInt(!stage.Ends(a.To)), boolToInt(!stage.Ends(b.To)))
	})
	for _, edge := range edges[:len(edges)-1] {
		f.followed(func() { f.take(edge) })
	}
	f.take(edges[len(edges)-1])
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// take writes what one reader does with a row.
func (f *function) take(edge plan.Edge) {
	n, in := edge.To, edge.Input()
	if n.Kind.Shuffles() {
		f.callMap(edge)
		return
	}
	switch f.about(n.Statement); n.Kind {
	case plan.Filter:
		f.when(in.Where, true, func() { f.pass(n, f.value(in.Value)) })
	case plan.Foreach:
		f.pass(n, f.value(in.Value))
	case plan.Flatten:
		f.each(in.Value, func(row *operand) { f.pass(n, row) })
	case plan.Union:
		f.emit(jen.Id(f.emitter(n, []*types.Type{n.Row.Type})).Call(jen.Id("t"), f.address(f.value(in.Value))))
	case plan.Calls:
		f.addToBatch(n)
	case plan.Store:
		f.store(n, f.value(in.Value))
	}
}

// emitter returns a function that passes on a row of n, for a node whose rows
// are made in several places. The row of a join comes as its two parts.
func (f *function) emitter(n *plan.Node, parts []*types.Type) string {
	level := f.level
	return f.once([3]any{n, level, "emit"}, func() string {
		name := f.global("emit " + n.Alias)
		var rows []*operand
		f.define(&f.functions, "passes on a row of "+n.Alias+".", name, func(f *function) jen.Code {
			params := []jen.Code{taskParam()}
			for i, part := range parts {
				param := n.Alias
				if len(parts) > 1 {
					param = n.Inputs[i].From.Alias
				}
				param = f.local(param)
				params, rows = append(params, jen.Id(param).Op("*").Add(f.plainType(part))), append(rows, pointerTo(part, jen.Id(param)))
			}
			return jen.Params(params...)
		}, func(f *function) {
			if f.level, f.exit = level, jen.Return(); len(rows) > 1 {
				f.pass(n, tupleOf(n.Row.Type, rows))
			} else {
				f.pass(n, rows[0])
			}
		})
		return name
	})
}

func (f *function) store(n *plan.Node, row *operand) {
	if n.File.Call != nil {
		f.storeNative(n, row)
		return
	}
	writer := task(f.once([2]any{n, "writer"}, func() string {
		open := textName("NewWriter").Call(task("Sink").Call(f.output(n.File)), byteLiteral(n.File.Delimiter))
		return f.member(n.Alias+" out", jen.Op("*").Add(textName("Writer")), open)
	}))
	out := f.declare("out", jen.Op("&").Add(dot(writer, "Printer")))
	if n.File.Path == "" && !n.File.Streamed {
		f.writeTuple(printing, out, f.content(row))
	} else {
		f.writeRow(printing, out, row)
	}
	f.emit(dot(writer, "EndRow").Call())
}
