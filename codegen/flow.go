package codegen

import (
	"cmp"
	"maps"
	"slices"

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
		switch f.about(n.Statement); {
		case n.Kind != plan.Load:
			f.reduce(n)
		case n.File.IsText():
			f.scanText(n)
		default:
			f.scanFormat(n)
		}
	})
	return name
}

// The time that Go takes to compile a function grows faster than its size. So a row
// that has come this far in one goes on in another.
const mostPassed, mostBlocks = 100, 8

// pass gives a row of n to the readers of n.
func (f *function) pass(n *plan.Node, row *operand) {
	if f.passed >= mostPassed || f.depth > mostBlocks {
		f.emit(jen.Id(f.emitter(n, []*types.Type{n.Row.Type})).Call(jen.Id("t"), f.address(row)))
		return
	}
	f.passed++
	defer func() { f.passed-- }()
	f.memo.values[n.Row] = row
	edges := f.plan.Readers(n, f.level)
	// The last reader need not be nested in an if, so it should be the longest.
	slices.SortStableFunc(edges, func(a, b plan.Edge) int {
		return cmp.Compare(boolToInt(!stage.Ends(a.To)), boolToInt(!stage.Ends(b.To)))
	})
	f.shareFields(row, edges)
	for _, edge := range edges[:len(edges)-1] {
		f.followed(func() { f.take(edge) })
	}
	f.take(edges[len(edges)-1])
}

// shareFields puts each field that several readers use in a variable, so that it is parsed,
// and warned of, once. One that only FILTERs use waits, since they may drop the row first.
func (f *function) shareFields(row *operand, edges []plan.Edge) {
	if len(edges) < 2 || row.field == nil {
		return
	}
	readers, needed := map[int]int{}, map[int]bool{}
	for _, edge := range edges {
		fields, whole := fieldsRead(edge)
		if whole && !row.typ.Open {
			fields = usedIndexes(row.typ)
		}
		for _, i := range fields {
			readers[i]++
			needed[i] = needed[i] || edge.To.Kind != plan.Filter
		}
	}
	for _, i := range slices.Sorted(maps.Keys(readers)) {
		if readers[i] > 1 && needed[i] {
			f.name(f.field(row, i), "")
		}
	}
}

// fieldsRead returns the fields of its row that an edge reads, and whether it also takes the row whole.
func fieldsRead(edge plan.Edge) (fields []int, whole bool) {
	in := edge.Input()
	var exprs []*plan.Expr
	for _, place := range in.Exprs() {
		if place != &in.Value || !in.Dropped {
			exprs = append(exprs, *place)
		}
	}
	return plan.FieldsOf(in.From.Row, exprs...)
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
		if n.File.IsText() {
			f.storeText(n, f.value(in.Value))
		} else {
			f.storeFormat(n, f.value(in.Value))
		}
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
