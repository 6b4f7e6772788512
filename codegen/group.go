package codegen

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"

	"pigc/compiler/plan"
)

// lanes says how the records of one input of a Group are told apart. A lane
// that the input does not have is -1.
type lanes struct {
	partial   int // of its accumulators
	distincts []int
	rows      int
	marker    int // of bare keys, if no other lane is sure to show that the group exists

	accumulated, distinct []plan.Combined
	fields                []string // of the partial struct
}

// lanesOf puts markers last, where the reducer need not read past them.
func lanesOf(n *plan.Node) []lanes {
	all, count := make([]lanes, len(n.Inputs)), 0
	next := func(needed bool) int {
		if !needed {
			return -1
		}
		count++
		return count - 1
	}
	for i, in := range n.Inputs {
		l, taken := &all[i], names{}
		for _, combined := range in.Combined {
			if combined.Expr.Op == plan.OpDistinct {
				l.distinct = append(l.distinct, combined)
			} else {
				l.accumulated, l.fields = append(l.accumulated, combined), append(l.fields, taken.fresh(lowerCamel(combined.Expr.Label())))
			}
		}
		l.partial = next(l.accumulated != nil)
		for range l.distinct {
			l.distincts = append(l.distincts, next(true))
		}
		l.rows = next(!in.Dropped)
	}
	for i, l := range all {
		all[i].marker = next(l.partial < 0 && l.rows < 0 && !slices.ContainsFunc(l.distinct, func(c plan.Combined) bool {
			return !c.Expr.Has(func(e *plan.Expr) bool { return e.Op == plan.OpFilter || e.Op == plan.OpFlatten })
		}))
	}
	return all
}

// A partial names the struct of accumulators of one input, and its functions.
type partial struct{ name, combine, encode, decode string }

func (g *generator) partial(edge plan.Edge) partial {
	n := edge.To
	hint := n.Alias
	if len(n.Inputs) > 1 {
		hint += " " + edge.Input().From.Alias
	}
	name := func(verb, noun string) string {
		return g.once([2]any{edge, verb}, func() string { return g.global(verb + " " + hint + " " + noun) })
	}
	return partial{name("", "partial"), name("combine", ""), name("encode", "partial"), name("decode", "partial")}
}

// combineFunctions declares the partials of a Group, once.
func (g *generator) combineFunctions(n *plan.Node) {
	g.once([2]any{n, "combine"}, func() string {
		for i, l := range lanesOf(n) {
			if l.partial >= 0 {
				g.declarePartial(g.partial(plan.Edge{To: n, Index: i}), l)
			}
		}
		return ""
	})
}

func (g *generator) declarePartial(p partial, l lanes) {
	var fields, merges, encodes, decodes []jen.Code
	for i, combined := range l.accumulated {
		field, goType := l.fields[i], jen.Code(shuffleName("Top"))
		if combined.Expr.Op == plan.OpFold {
			goType = g.accumulatorType(combined.Expr)
		}
		fields = append(fields, jen.Id(field).Add(goType))
		merges = append(merges, jen.Id("into").Dot(field).Dot("Merge").Call(jen.Op("&").Id("from").Dot(field)))
		encodes = append(encodes, jen.Id("partial").Dot(field).Dot("Encode").Call(jen.Id("out")))
		decodes = append(decodes, jen.Id("partial").Dot(field).Dot("Decode").Call(jen.Id("in")))
	}
	pointer := jen.Op("*").Id(p.name)
	g.structs = append(g.structs, comment("%s is what the combiner keeps for one group.", p.name).Line().Type().Id(p.name).Struct(fields...))
	g.functions = append(g.functions, comment("%s merges two parts of one group, in the map task and again in the reducer.", p.combine).Line().
		Func().Id(p.combine).Params(jen.List(jen.Id("into"), jen.Id("from")).Add(pointer)).Block(merges...))
	g.helpers = append(g.helpers,
		jen.Func().Id(p.encode).Params(encoding.param("out"), jen.Id("partial").Add(pointer)).Block(encodes...),
		jen.Func().Id(p.decode).Params(jen.Id("in").Op("*").Add(valueName("Decoder")), jen.Id("partial").Add(pointer)).Block(decodes...))
}

func (f *function) mapGroup(edge plan.Edge) {
	n, in := edge.To, edge.Input()
	l, key := lanesOf(n)[edge.Index], f.keyOf(edge, true)
	start := func(of jen.Code) { key(f.declare("key", dot(of, "Key").Call())) }
	if l.partial >= 0 {
		p := f.partial(edge)
		combiner := task(f.member(n.Alias, jen.Op("*").Add(shuffleName("Combiner")).Index(jen.Id(p.name)),
			settling(shuffleName("NewCombiner").Call(task("Writer").Call(f.shuffle(n)), jen.Lit(l.partial), jen.Id(p.combine), jen.Id(p.encode)), p, l)))
		start(combiner)
		partial := f.declare("partial", dot(combiner, "Partial").Call())
		for i, combined := range l.accumulated {
			if e := combined.Expr; e.Op == plan.OpFold {
				f.accumulate(e, dot(partial, l.fields[i]))
			} else {
				f.addToTop(e, dot(partial, l.fields[i]))
			}
		}
	}
	for i, combined := range l.distinct {
		set := f.set(n, combined.Expr.Label(), l.distincts[i])
		f.followed(func() {
			f.each(combined.Expr.Args[0], func(row *operand) {
				start(set)
				f.writeRow(encoding, f.declare("member", dot(set, "Member").Call()), row)
				f.emit(dot(set, "Add").Call())
			})
		})
	}
	if l.marker >= 0 {
		set := f.set(n, n.Alias, l.marker)
		start(set)
		f.emit(dot(set, "Member").Call().Comment("a bare key, which shows that the group exists"))
		f.emit(dot(set, "Add").Call())
	}
	if l.rows >= 0 {
		f.record(n, key, l.rows, f.value(in.Value))
	}
}

// addToTop gives a row to the accumulator of a nested LIMIT.
func (f *function) addToTop(limit *plan.Expr, top jen.Code) {
	count, encoder := f.count(limit.Args[1]), task(f.member("top", shuffleName("TopEncoder"), nil))
	add := func(row *operand, keys []*operand, descending []bool) {
		if start := dot(encoder, "Key").Call(); keys == nil {
			f.emit(start)
		} else {
			f.encodeKeys(f.declare("order", start), keys, descending)
		}
		f.writeRow(encoding, f.declare("out", dot(encoder, "Row").Call()), row)
		f.emit(dot(top, "Add").Call(count, jen.Op("&").Add(encoder)))
	}
	f.followed(func() {
		if order := limit.Args[0]; order.Op == plan.OpOrder {
			f.eachBound(order, nil, func(row *operand, _ func(*operand)) { add(row, f.operands(order.Args[1:]), order.Descending) })
		} else {
			f.each(order, func(row *operand) { add(row, nil, nil) })
		}
	})
}

func (f *function) reduceGroup(n *plan.Node, in jen.Code) {
	all, fields := lanesOf(n), make([]*operand, n.Width())
	parts := make([]jen.Code, len(all))
	for i, l := range all {
		if l.partial >= 0 {
			parts[i] = jen.Op("&").Add(f.variable("part", jen.Id(f.partial(plan.Edge{To: n, Index: i}).name)))
		}
	}
	f.loop(dot(in, "NextGroup").Call(), func() {
		fields[0] = f.groupKey(n, dot(in, "Key").Call())
		for i, l := range all {
			input := n.Inputs[i]
			if l.partial >= 0 {
				f.mergePartials(f.partial(plan.Edge{To: n, Index: i}), l, in, parts[i], fields)
			}
			for j, combined := range l.distinct {
				fields[combined.Field] = f.readBag(in, "NextMember", "Member", l.distincts[j], combined.Expr.Label(), combined.Expr.Type.Elem)
			}
			if l.rows >= 0 {
				fields[1+i] = f.readBag(in, "Next", "Value", l.rows, cmp.Or(input.Name, "rows"), input.Value.Type)
			}
		}
		f.pass(n, &operand{typ: n.Row.Type, simple: true, field: func(i int) *operand {
			if fields[i] == nil { // a bag that was not shuffled, whose struct is seldom needed
				return f.null(n.Row.Type.Fields[i].Type)
			}
			return fields[i]
		}})
	})
}

func (f *function) mergePartials(p partial, l lanes, in, part jen.Code, fields []*operand) {
	whole := f.variable("whole", jen.Id(p.name))
	for i, combined := range l.accumulated {
		if e := combined.Expr; foldsInWorker(e) {
			f.emit(assign(dot(whole, l.fields[i]).Dot("Fold"), f.caller(e.Call, e.Call)))
		}
	}
	f.emit(jen.For(dot(in, "Next").Call(jen.Lit(l.partial))).Block(
		jen.Id(p.decode).Call(dot(in, "Value").Call(), part),
		jen.Id(p.combine).Call(jen.Op("&").Add(whole), part),
	))
	for i, combined := range l.accumulated {
		e, accumulator := combined.Expr, dot(whole, l.fields[i])
		if e.Op == plan.OpFold {
			fields[combined.Field] = &operand{typ: e.Type, label: e.Label(), code: resultOf(e, accumulator)}
			if e.Call.Form.Native != nil { // a user's Result may be costly, or change its state
				fields[combined.Field] = f.name(fields[combined.Field], "")
			}
			continue
		}
		rows := shuffleName("TopBag").Call(jen.Op("&").Add(accumulator), dot(in, "Value").Call(), jen.Op("&").Add(f.builder(e.Label(), e.Type.Elem)))
		fields[combined.Field] = present(e.Type, f.declare(e.Label(), rows))
	}
}

// groupKey returns the key of a group, which is decoded where the operand is used.
func (f *function) groupKey(n *plan.Node, from jen.Code) *operand {
	t, several := n.Schema, len(n.Inputs[0].Keys) > 1
	if !t.Complex() {
		return &operand{typ: t, label: "group", code: dot(from, scalars[t.Kind].name).Call()}
	}
	if !several {
		key := f.variable("group", f.goType(t))
		f.decode(f.declare("key", from), key, t)
		return named(t, key)
	}
	key := f.variable("group", f.plainType(t))
	f.emit(jen.Add(f.decoder(t)).Call(from, jen.Op("&").Add(key)))
	return present(t, key)
}
