package rewrite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/compiler/types"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
)

// An illustrator makes the trial of an ILLUSTRATE: a copy of the plan whose
// LOADs pass on only chosen rows, and whose every node is stored.
type illustrator struct {
	step   *plan.Illustrate
	trial  *plan.Batch
	tables map[*plan.Node]int
	size   *plan.Expr // how far into each LOAD the sample reaches
}

func illustrate(step *plan.Illustrate, diags *diag.List) {
	nodes := step.Subject.Nodes()
	readers := plan.ReadersOf(nodes)
	l := &illustrator{step: step, trial: new(plan.Batch), tables: map[*plan.Node]int{}}
	l.size = plan.Field(plan.ScalarOf(l.node(plan.Scalar, plan.From(l.numbers(job.SampleSize)))), 0)
	for _, n := range nodes {
		if n.Needs != nil && n.Needs.File.Purpose != plan.Streamed {
			diags.Add(diag.Error, step.Statement.Start, "ILLUSTRATE cannot show "+n.Alias+", which a MAPREDUCE program makes")
			return
		}
		if n.Kind == plan.Store || n.Kind == plan.Scalar {
			continue
		}
		rows := n
		if n.Kind == plan.Load && n.Needs == nil {
			rows = l.sample(n)
			for _, edge := range readers[n] {
				edge.Input().Reparent(rows)
			}
		}
		table := l.count(rows)
		if slices.ContainsFunc(readers[n], func(edge plan.Edge) bool { return edge.To.Statement != n.Statement }) {
			l.show(table, n)
		}
		l.addAims(n)
	}
	l.step.Trial = l.trial
}

func (l *illustrator) node(kind plan.Kind, inputs ...*plan.Input) *plan.Node {
	return l.add(&plan.Node{Kind: kind, Inputs: inputs})
}

func (l *illustrator) add(n *plan.Node) *plan.Node {
	n.Alias, n.Statement = string(n.Kind), l.step.Statement
	return n.Typed()
}

// numbers loads a file that the job writes before each trial.
func (l *illustrator) numbers(name string) *plan.Node {
	file := &plan.File{Purpose: plan.Supplied, Path: param.Literal(job.SampleDirectory + "/" + name), Spec: storage.Spec{Delimiter: '\t'}}
	file.Row = types.Tuple(types.Field{Name: "number", Type: types.Long})
	return l.add(&plan.Node{Kind: plan.Load, File: file, Schema: file.Row})
}

// sample numbers the first rows of a LOAD, and joins them with the chosen
// numbers. So it serves any loader. A replicated join keeps their order.
func (l *illustrator) sample(load *plan.Node) *plan.Node {
	first := l.node(plan.Limit, plan.From(load))
	first.Count, first.Keep = l.size, l.size
	sides := []*plan.Input{plan.From(l.node(plan.Rank, plan.From(first))), plan.From(l.numbers(strconv.Itoa(l.step.Loads)))}
	for _, side := range sides {
		side.Keys = []*plan.Expr{plan.Field(side.From.Row, 0)}
	}
	chosen := l.node(plan.Join, sides...)
	chosen.Form = plan.Replicated
	l.step.Loads++
	return l.node(plan.Foreach, &plan.Input{From: chosen, Value: plan.Field(plan.Field(chosen.Row, 0), 1)})
}

// count adds a table that is not shown, and returns its index.
func (l *illustrator) count(n *plan.Node, within ...int) int {
	store := l.node(plan.Store, &plan.Input{From: n, Value: plan.Tuple(nil, plan.Const(types.Chararray, ""))})
	store.File = &plan.File{Spec: storage.Spec{Delimiter: job.CellEnd}, Purpose: plan.Tabulated}
	l.tables[n] = len(l.step.Tables)
	l.trial.Stores, l.step.Tables = append(l.trial.Stores, store), append(l.step.Tables, plan.Table{File: store.File, Within: within})
	return l.tables[n]
}

// show makes a table print the rows of the last node of a statement.
func (l *illustrator) show(index int, n *plan.Node) {
	in, table := l.trial.Stores[index].Inputs[0], &l.step.Tables[index]
	in.Value, table.Title = in.From.Row, fmt.Sprintf("%s (%s:%d)", n.Alias, n.Statement.File, n.Statement.Line)
	for _, field := range cmp.Or(n.Declared, n.Row.Type).Fields {
		column := field.Type.Kind.String()
		if field.Name != "" {
			column = field.Name + ": " + column
		}
		table.Columns = append(table.Columns, column)
	}
}

// addAims says what makes an operator worth seeing, beside that it has rows:
// that it drops or merges some, and that its inputs meet.
func (l *illustrator) addAims(n *plan.Node) {
	if n.Kind == plan.Filter || n.Kind == plan.Distinct || n.Kind == plan.Group {
		for _, in := range n.Inputs {
			table := &l.step.Tables[l.tables[n]]
			table.Within = append(table.Within, l.tables[in.From])
		}
	}
	switch {
	case n.Kind == plan.Join && (n.Inputs[0].Outer || n.Inputs[1].Outer):
		inner := []*plan.Input{new(*n.Inputs[0]), new(*n.Inputs[1])}
		for _, in := range inner {
			in.Outer, in.Partition, in.Keys = false, nil, slices.Clone(in.Keys)
		}
		l.count(l.node(plan.Join, inner...), l.tables[n])
	case n.Kind == plan.Group && len(n.Inputs) > 1:
		var present []*plan.Expr
		isEmpty := &plan.Call{Name: "IsEmpty", Form: function.Lookup("IsEmpty").Match([]*types.Type{types.OpenBag})}
		for i := range n.Inputs {
			present = append(present, plan.Test(plan.OpNot, plan.Apply(isEmpty, plan.Field(n.Row, 1+i))))
		}
		met := plan.From(n)
		met.Where = plan.Chain(plan.OpAnd, present)
		l.count(l.node(plan.Filter, met))
	}
}
