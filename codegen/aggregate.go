package codegen

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"pigc/compiler/physical"
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

// A partial names the struct of accumulators of one lane, its fields and its functions.
type partial struct {
	name, combine, encode, decode string
	fields                        []string // for each of the lane's Aggregates
}

func (g *generator) partial(x *physical.Exchange, lane *physical.Lane) partial {
	name := func(verb, noun string) string {
		return g.once([2]any{lane, verb}, func() string { return g.global(verb + " " + inputHint(x, lane.Input) + " " + noun) })
	}
	p, taken := partial{name: name("", "partial"), combine: name("combine", ""), encode: name("encode", "partial"), decode: name("decode", "partial")}, names{}
	for _, aggregate := range lane.Aggregates {
		p.fields = append(p.fields, taken.fresh(lowerCamel(aggregate.Expr.Label())))
	}
	return p
}

// combineFunctions declares the partials of an exchange, once.
func (g *generator) combineFunctions(x *physical.Exchange) {
	g.once([2]any{x, "combine"}, func() string {
		for _, lane := range x.Lanes {
			if lane.Kind == physical.Partials {
				g.declarePartial(g.partial(x, lane), lane)
			}
		}
		return ""
	})
}

func (g *generator) declarePartial(p partial, lane *physical.Lane) {
	var fields, merges, encodes, decodes []jen.Code
	for i, aggregate := range lane.Aggregates {
		field, goType := p.fields[i], jen.Code(nestedName("Top"))
		if aggregate.Expr.Op == plan.OpFold {
			goType = conventionOf(aggregate.Expr.Call).accumulatorType(g, aggregate.Expr.Call)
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
	if held := heldBy(p, lane); held != nil {
		g.helpers = append(g.helpers, jen.Func().Params(jen.Id("partial").Add(pointer)).Id("Held").Params().Int().Block(jen.Return(held)))
	}
}

// heldBy returns the sum of the bytes that the accumulators of a partial point to. It returns nil
// if they point to none, or if one is a user's Go type, of which the combiner can only take samples.
func heldBy(p partial, lane *physical.Lane) (sum *jen.Statement) {
	for i, aggregate := range lane.Aggregates {
		e := aggregate.Expr
		if e.Op == plan.OpFold && e.Call.Convention() == plan.Adapted {
			return nil
		}
		if e.Op == plan.OpFold && !foldsInWorker(e) && e.Type.Kind != types.KindChararray {
			continue
		}
		held := jen.Id("partial").Dot(p.fields[i]).Dot("Held").Call()
		if sum != nil {
			held = sum.Op("+").Add(held)
		}
		sum = held
	}
	return sum
}

func (f *function) partialAggregate(op *physical.PartialAggregate) {
	x, writeKey := op.To, f.key(op.Input())
	for _, lane := range op.Lanes {
		switch lane.Kind {
		case physical.Partials:
			f.addToPartial(op, lane, writeKey)
		case physical.Members:
			f.addMembers(x, lane, writeKey)
		case physical.Keys:
			f.addBareKey(f.set(x, x.Node.Alias, lane), writeKey, "a bare key, which shows that the group exists")
		case physical.Rows:
			f.record(op.Input(), writeKey, lane, f.value(op.Value))
		}
	}
}

func (f *function) addToPartial(op *physical.PartialAggregate, lane *physical.Lane, writeKey keyWriter) {
	x := op.To
	p := f.partial(x, lane)
	create := shuffleName("NewCombiner").Call(member("Writer").Call(f.shuffle(x)), f.lane(lane), jen.Id(p.combine), jen.Id(p.encode))
	method := "Partial"
	if lane.AddsInPlace() || op.Codes != nil {
		create, method = create.Dot("AddingInPlace").Call(), "PartialInPlace"
	}
	combiner := member(f.addMember(x.Node.Alias, jen.Op("*").Add(shuffleName("Combiner")).Index(jen.Id(p.name)), settling(create, p, lane)))
	var partial jen.Code
	if op.Codes != nil {
		partial = f.partialByCode(combiner, op.Codes, writeKey)
	} else {
		writeKey(dot(combiner, "Key").Call())
		partial = f.declare("partial", dot(combiner, method).Call())
	}
	for i, aggregate := range lane.Aggregates {
		if e := aggregate.Expr; e.Op == plan.OpFold {
			f.accumulate(e, dot(partial, p.fields[i]))
		} else {
			f.addToTop(e, dot(partial, p.fields[i]))
		}
	}
}

// partialByCode finds the partial of a row by the dictionary indexes of its key, or failing that by the key.
func (f *function) partialByCode(combiner jen.Code, codes *physical.KeyCodes, writeKey keyWriter) jen.Code {
	f.emit(comment("The key's dictionary indexes find most groups, so few keys are encoded."))
	code := f.declare("code", dot(f.keyCodes(codes), "Code").Call())
	partial := f.declare("partial", dot(combiner, "PartialOfCode").Call(code))
	f.emit(jen.If(jen.Add(partial).Op("==").Nil()).Block(f.block(nil, func() {
		writeKey(dot(combiner, "Key").Call())
		f.emit(assign(partial, dot(combiner, "PartialWithCode").Call(code)))
	})...))
	return partial
}

// addMembers gives the rows of a nested DISTINCT to its set.
func (f *function) addMembers(x *physical.Exchange, lane *physical.Lane, writeKey keyWriter) {
	distinct := lane.Aggregates[0].Distinct()
	set := f.set(x, distinct.Label(), lane)
	f.followed(func() {
		f.each(distinct.Args[0], func(row *operand) {
			writeKey(dot(set, "Key").Call())
			f.writeRow(encoding, f.declare("member", dot(set, "Member").Call()), row)
			f.emit(dot(set, "Add").Call())
		})
	})
}

// addToTop gives a row to the accumulator of a nested LIMIT.
func (f *function) addToTop(limit *plan.Expr, top jen.Code) {
	count, encoder := f.count(limit.Args[1]), member(f.addMember("top", nestedName("TopEncoder"), nil))
	add := func(row *operand, keys []*operand, descending []bool) {
		start := dot(encoder, "Key").Call()
		if keys == nil {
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

func (f *function) finalAggregate(op *physical.FinalAggregate) {
	n, x := op.Node, op.From
	in := f.declare("in", member("Groups").Call())
	parts := map[*physical.Lane]jen.Code{}
	for _, lane := range x.Lanes {
		if lane.Kind == physical.Partials {
			parts[lane] = jen.Op("&").Add(f.variable("part", jen.Id(f.partial(x, lane).name)))
		}
	}
	f.loop(dot(in, "NextGroup").Call(), func() {
		fields := make([]*operand, n.Width())
		fields[0] = f.groupKey(n, dot(in, "Key").Call())
		for _, lane := range x.Lanes {
			switch lane.Kind {
			case physical.Partials:
				f.mergePartials(f.partial(x, lane), lane, in, parts[lane], fields)
			case physical.Members:
				fields[lane.Aggregates[0].Field] = f.readMembers(in, x, lane)
			case physical.Rows:
				fields[1+lane.Input] = f.readBag(in, x, lane, cmp.Or(n.Inputs[lane.Input].Name, "rows"))
			}
		}
		f.pass(op.Relation, &operand{typ: n.Row.Type, simple: true, field: func(i int) *operand {
			if fields[i] == nil { // a bag that was not shuffled, whose struct is seldom needed
				return f.null(n.Row.Type.Fields[i].Type)
			}
			return fields[i]
		}})
	})
}

func (f *function) mergePartials(p partial, lane *physical.Lane, in, part jen.Code, fields []*operand) {
	whole := f.variable("whole", jen.Id(p.name))
	for i, combined := range lane.Aggregates {
		if e := combined.Expr; foldsInWorker(e) {
			f.emit(assign(dot(whole, p.fields[i]).Dot("Fold"), f.caller(e.Call, e.Call)))
		}
	}
	merge := []jen.Code{
		jen.Id(p.decode).Call(dot(in, "Value").Call(), part),
		jen.Id(p.combine).Call(jen.Op("&").Add(whole), part),
	}
	readers := make([]jen.Code, len(lane.Aggregates))
	for i, combined := range lane.Aggregates {
		if e := combined.Expr; e.Op != plan.OpFold {
			goType := jen.Op("*").Add(nestedName("TopReader")).Index(f.plainType(e.Type.Elem))
			readers[i] = member(f.addMember(e.Label(), goType, nestedName("NewTopReader").Call(jen.Id("base"), f.codec(e.Type.Elem))))
			merge = append(merge, dot(readers[i], "Bound").Call(jen.Op("&").Add(dot(whole, p.fields[i]))))
		}
	}
	f.emit(jen.For(dot(in, "Next").Call(f.lane(lane))).Block(merge...))
	for i, combined := range lane.Aggregates {
		e, accumulator := combined.Expr, dot(whole, p.fields[i])
		if e.Op == plan.OpFold {
			fields[combined.Field] = conventionOf(e.Call).result(f, e, accumulator)
			continue
		}
		rows := dot(readers[i], "Bag").Call(jen.Op("&").Add(accumulator))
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
