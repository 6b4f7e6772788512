package codegen

import (
	"github.com/dave/jennifer/jen"

	"pigc/compiler/plan"
	"pigc/compiler/types"
)

// callMap gives a row to the map function of an edge into a shuffle.
func (f *function) callMap(edge plan.Edge) {
	n, in := edge.To, edge.Input()
	param, row := mapParam(edge), f.value(in.From.Row)
	call := func() {
		var arg jen.Code
		if param.Open || f.typeKey(param) == f.typeKey(row.typ) {
			arg = f.address(row)
		} else {
			arg = jen.Op("&").Add(f.literal(row, param))
		}
		f.emit(jen.Id(f.mapFunction(edge, param)).Call(jen.Id("t"), arg))
	}
	if n.Kind != plan.Order || n.Keep == nil {
		call()
		return
	}
	f.about(n.Statement)
	keys, writer := f.operands(in.Keys), f.writer(n)
	for i := range keys {
		keys[i] = f.name(keys[i], "")
	}
	f.encodeKeys(f.declare("key", dot(writer, "Candidate").Call()), keys, n.Descending)
	f.provided(boolean(dot(writer, "Wanted").Call()), call)
}

// mapParam returns the type of the row of an edge, with the fields that the edge reads.
func mapParam(edge plan.Edge) *types.Type {
	row := edge.Input().From.Row.Type
	if fields, whole := fieldsRead(edge); !whole && !row.Open {
		return only(row, fields)
	}
	return row
}

func (g *generator) mapFunction(edge plan.Edge, param *types.Type) string {
	return g.once(edge, func() string {
		n, in := edge.To, edge.Input()
		hint, doc := "map "+n.Alias, "gives a row of "+in.From.Alias+" to the scalar."
		if len(n.Inputs) > 1 {
			hint += " " + in.From.Alias
		}
		if job := g.plan.JobOf[n]; job != nil {
			doc = "gives a row of " + in.From.Alias + " to the shuffle of " + job.ID + "."
		}
		name := g.global(hint)
		g.define(&g.functions, doc, name, func(f *function) jen.Code {
			row := f.local(in.From.Alias)
			f.memo.values[in.From.Row] = pointerTo(param, jen.Id(row))
			return jen.Params(taskParam(), jen.Id(row).Op("*").Add(g.plainType(param)))
		}, func(f *function) {
			f.exit = jen.Return()
			f.about(n.Statement)
			f.mapRow(edge)
		})
		return name
	})
}

func (f *function) mapRow(edge plan.Edge) {
	n, in := edge.To, edge.Input()
	switch {
	case n.Kind == plan.Group:
		f.mapGroup(edge)
	case n.Kind == plan.Distinct && n.Combines:
		key, set := f.rowAsKey(edge), f.set(n, n.Alias, 0)
		key(f.declare("key", dot(set, "Key").Call()))
		f.emit(dot(set, "Member").Call().Comment("the key is the whole row"))
		f.emit(dot(set, "Add").Call())
	case n.Kind == plan.Distinct:
		f.record(n, f.rowAsKey(edge), 0, tupleOf(types.Tuple(), nil))
	case n.Kind == plan.Join && in.Apart != nil && !in.Outer:
		f.when(in.Apart, false, func() { f.record(n, f.keyOf(edge, false), edge.Index, f.value(in.Value)) })
	default:
		f.record(n, f.keyOf(edge, n.Kind == plan.Join && n.Inputs[1-edge.Index].Outer), edge.Index, f.value(in.Value))
	}
}

func (f *function) rowAsKey(edge plan.Edge) func(to jen.Code) {
	row, partition := f.value(edge.Input().Value), f.partition(edge)
	return func(to jen.Code) {
		partition(to)
		f.writeRow(encoding, to, row)
	}
}

// partition calls the partitioner of an edge, if it has one, and returns what starts a key with the result.
func (f *function) partition(edge plan.Edge) func(to jen.Code) {
	if edge.Input().Partition == nil {
		return func(jen.Code) {}
	}
	files := f.declare("files", task("ReduceFiles").Call(f.shuffle(edge.To)))
	f.memo.values[plan.ReduceFiles] = present(types.Int, files)
	file := f.expr(f.name(f.value(edge.Input().Partition), "file"))
	return func(to jen.Code) { f.emit(task("Partition").Call(to, jen.Lit(edge.To.Partitioner), file, files)) }
}

// keyOf computes the keys of an edge, and returns what encodes them, or nil if
// there are none. If marked, a key that is to match no other input's ends with
// the number of its own.
func (f *function) keyOf(edge plan.Edge, marked bool) func(to jen.Code) {
	in := edge.Input()
	keys, apart, partition := f.operands(in.Keys), never, f.partition(edge)
	if len(keys) == 0 && in.Partition == nil {
		return nil
	}
	for i := range keys {
		keys[i] = f.name(keys[i], "")
	}
	if marked && in.Apart != nil {
		apart = f.truth(in.Apart, true)
	}
	return func(to jen.Code) {
		partition(to)
		if f.encodeKeys(to, keys, edge.To.Descending); !apart.is(never) {
			f.emit(jen.If(apart.code()).Block(dot(to, "Count").Call(jen.Lit(edge.Index))))
		}
	}
}

// record writes a row to a lane of a shuffle.
func (f *function) record(n *plan.Node, key func(to jen.Code), lane int, row *operand) {
	writer := f.writer(n)
	switch {
	case key != nil:
		key(f.declare("key", dot(writer, "Key").Call()))
	case n.Kind == plan.Rank: // rows with one key would go to one task
		f.emit(dot(writer, "NextKey").Call())
	default:
		f.emit(dot(writer, "Key").Call().Comment("all rows share the empty key"))
	}
	if start := dot(writer, "Value").Call(jen.Lit(lane)); !row.typ.Open && len(f.fields(row)) == 0 {
		f.emit(start)
	} else {
		f.writeRow(encoding, f.declare("out", start), row)
	}
	f.emit(dot(writer, "Emit").Call())
}

func (g *generator) writer(n *plan.Node) jen.Code {
	return task(g.once([2]any{n, "writer"}, func() string {
		return g.member(n.Alias+" writer", jen.Op("*").Add(shuffleName("Writer")), task("Writer").Call(g.shuffle(n)))
	}))
}

func (g *generator) set(n *plan.Node, hint string, lane int) jen.Code {
	return task(g.member(hint+" set", shuffleName("Set"), shuffleName("NewSet").Call(task("Writer").Call(g.shuffle(n)), jen.Lit(lane))))
}

// keep tells the writers of a shuffle how few of their records are wanted.
func (g *generator) keep(n *plan.Node) {
	f, method := g.keeps, "KeepRows"
	if n.Kind == plan.Group || n.Kind == plan.Distinct {
		method = "KeepGroups"
	}
	f.about(n.Statement)
	writer := g.writer(n)
	f.emit(jen.If(jen.Add(writer).Op("!=").Nil()).Block(f.block(nil, func() {
		var count jen.Code = jen.Lit(2) // for a scalar, enough to tell that it has too many
		if n.Keep != nil {
			count = f.count(n.Keep)
		}
		f.emit(dot(writer, method).Call(count))
	})...))
}

func (f *function) reduce(n *plan.Node) {
	in := f.declare("in", task("Groups").Call())
	groups := func(body func()) { f.loop(dot(in, "NextGroup").Call(), body) }
	if n.Kind == plan.Group {
		f.reduceGroup(n, in)
		return
	}
	if n.Kind == plan.Join {
		f.reduceJoin(n, in)
		return
	}
	rowType := n.Inputs[0].Value.Type
	variable := f.variable(n.Alias, f.plainType(rowType))
	read := func(part string) *operand {
		f.emit(jen.Add(f.decoder(rowType)).Call(dot(in, part).Call(), jen.Op("&").Add(variable)))
		return present(rowType, variable)
	}
	next := dot(in, "Next").Call(jen.Lit(0))
	switch n.Kind {
	case plan.Distinct:
		groups(func() { f.pass(n, read("Key")) })
	case plan.Order:
		groups(func() { f.loop(next, func() { f.pass(n, read("Value")) }) })
	case plan.Limit:
		left := f.countdown(n.Count)
		groups(func() {
			f.loop(jen.Op(";").Add(left).Op(">").Lit(0).Op("&&").Add(next).Op(";").Add(left).Op("--"), func() { f.pass(n, read("Value")) })
		})
	case plan.Rank:
		rows := f.declare("rows", dot(task("Before").Call(), map[bool]string{true: "Groups", false: "Records"}[n.Dense]))
		groups(func() {
			rank := rows
			if n.Dense {
				f.emit(jen.Add(rows).Op("++"))
			} else if n.Inputs[0].Keys != nil {
				rank = f.declare("rank", jen.Add(rows).Op("+").Lit(1))
			}
			f.loop(next, func() {
				if !n.Dense {
					f.emit(jen.Add(rows).Op("++"))
				}
				f.pass(n, tupleOf(n.Row.Type, []*operand{present(types.Long, rank), read("Value")}))
			})
		})
	}
}

// readBag gathers the rows of a lane. next and part are methods of the reader.
func (f *function) readBag(in jen.Code, next, part string, lane int, hint string, row *types.Type) *operand {
	builder := f.builder(hint, row)
	f.emit(dot(builder, "Reset").Call())
	f.emit(jen.For(dot(in, next).Call(jen.Lit(lane))).Block(jen.Add(f.decoder(row)).Call(dot(in, part).Call(), dot(builder, "Add").Call())))
	return present(types.Bag(row), f.declare(hint, dot(builder, "Bag").Call()))
}

// reduceJoin holds the rows of the first input that have one key, and streams the second's.
func (f *function) reduceJoin(n *plan.Node, in jen.Code) {
	left, right := n.Inputs[0], n.Inputs[1]
	sides := []*types.Type{left.Value.Type, right.Value.Type}
	emit := func(a, b jen.Code) { f.emit(jen.Id(f.emitter(n, sides)).Call(jen.Id("t"), a, b)) }
	nulls := func(side int) jen.Code { return jen.Op("&").Add(f.plainType(sides[side])).Values() }
	row := jen.Op("&").Add(f.variable(right.From.Alias, f.plainType(sides[1])))
	f.loop(dot(in, "NextGroup").Call(), func() {
		held := f.readBag(in, "Next", "Value", 0, left.From.Alias, sides[0])
		var matched jen.Code
		if left.Outer {
			matched = f.declare("matched", jen.False())
		}
		f.loop(dot(in, "Next").Call(jen.Lit(1)), func() {
			f.emit(jen.Add(f.decoder(sides[1])).Call(dot(in, "Value").Call(), row))
			f.eachOf(held, func(other *operand) { emit(other.plain, row) })
			if right.Outer {
				f.emit(jen.If(dot(held.plain, "Len").Call().Op("==").Lit(0)).Block(f.block(nil, func() { emit(nulls(0), row) })...))
			}
			if left.Outer {
				f.emit(assign(matched, jen.True()))
			}
		})
		if left.Outer {
			f.provided(boolean(matched).not(), func() { f.eachOf(held, func(other *operand) { emit(other.plain, nulls(1)) }) })
		}
	})
}
