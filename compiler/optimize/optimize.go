// Package optimize rewrites a plan so that it gives the same rows sooner.
//
// It is an ordered list of named rules, each of which can be turned off. A
// rule changes a plan.Batch in place, and leaves a note on each node where it
// fired, for explain. Rules ask a function for its properties, never for its
// name. With all of them off, a plan still runs.
//
// This package is pigc's own, and may change in any release.
package optimize

import (
	"fmt"
	"slices"
	"strings"

	"pigc/compiler/diag"
	"pigc/compiler/plan"
)

type rule struct {
	name     string
	apply    func(*pass)
	combines bool
}

// Filters move first, while each node still has its one reader. Columns are
// pruned before combining, so that an unused bag stands in no rule's way, and
// after it, when the combiners have said what they read.
var rules = []rule{
	{"fold-constants", foldConstants, false},
	{"push-filters", pushFilters, false},
	{"filter-key", filterKey, true},
	{"push-filters", pushFilters, false},
	{"share-work", shareWork, false},
	{"limit", limit, true},
	{"order-limit", orderLimit, true},
	{"push-limits", pushLimits, false},
	{"prune-columns", pruneColumns, false},
	{filterAlgebraic, combine, true},
	{foreachAlgebraic, combine, true},
	{foreachDistinct, combine, true},
	{multiDistinct, combine, true},
	{nestedTop, combine, true},
	{nestedAlgebraic, combine, true},
	{isEmpty, combine, true},
	{scalarAlgebraic, combine, true},
	{cogroupAlgebraic, combine, true},
	{cubeAlgebraic, combine, true},
	{"distinct", distinct, true},
	{"prune-columns", pruneColumns, false},
	{"skip-blocks", skipBlocks, false},
	{"hash-join", hashJoin, false},
	{"batch-calls", batchCalls, false},
}

// pigsRules maps the rules of Pig's own optimiser to those that do their work, if any.
var pigsRules = map[string]string{
	"ColumnMapKeyPrune": "prune-columns", "AddForEach": "prune-columns", "PushUpFilter": "push-filters",
	"FilterAboveForeach": "push-filters", "LimitOptimizer": "push-limits", "NestedLimitOptimizer": nestedTop,
	"ConstantCalculator": "fold-constants", "SplitFilter": "", "MergeFilter": "", "MergeForEach": "",
	"PushDownForEachFlatten": "", "GroupByConstParallelSetter": "", "PartitionFilterOptimizer": "",
	"PredicatePushdownOptimizer": "skip-blocks", "FilterLogicExpressionSimplifier": "", "StreamTypeCastInserter": "",
}

// Rules returns the names of the rules, in the order in which they first run.
func Rules() (names []string) {
	for _, r := range rules {
		if !slices.Contains(names, r.name) {
			names = append(names, r.name)
		}
	}
	return names
}

// Off is a set of rules that are turned off.
type Off map[string]bool

// Add turns off a rule, one of Pig's, or All.
func (off Off) Add(name string) error {
	for theirs, ours := range pigsRules {
		if strings.EqualFold(name, theirs) {
			off[ours] = true
			return nil
		}
	}
	found := false
	for _, r := range rules {
		if strings.EqualFold(name, r.name) || strings.EqualFold(name, "All") {
			off[r.name], found = true, true
		}
	}
	if near, ok := diag.Nearest(name, Rules()); !found && ok {
		return fmt.Errorf("there is no rule %s; did you mean %s?", name, near)
	} else if !found {
		return fmt.Errorf("there is no rule %s; the rules are %s, and All", name, strings.Join(Rules(), ", "))
	}
	return nil
}

// AddCombiners turns off the rules that work on the map side of a shuffle.
func (off Off) AddCombiners() {
	for _, r := range rules {
		off[r.name] = off[r.name] || r.combines
	}
}

// A pass is one run of a rule.
type pass struct {
	rule    string
	off     Off
	nodes   []*plan.Node
	readers plan.Readers
}

func newPass(batch *plan.Batch, rule string, off Off) *pass {
	nodes := batch.Nodes()
	return &pass{rule, off, nodes, plan.ReadersOf(nodes)}
}

// Run applies the rules that are not off. after, if given, is called after each.
func Run(batch *plan.Batch, off Off, after func(rule string)) {
	for _, r := range rules {
		if off[r.name] {
			continue
		}
		if r.apply(newPass(batch, r.name, off)); after != nil {
			after(r.name)
		}
	}
	explainBags(newPass(batch, "", off))
	explainJava(newPass(batch, "", off))
}

func (p *pass) note(n *plan.Node, format string, args ...any) { note(n, p.rule, format, args...) }

func note(n *plan.Node, rule, format string, args ...any) {
	if added := (plan.Note{Rule: rule, Text: fmt.Sprintf(format, args...)}); !slices.Contains(n.Notes, added) {
		n.Notes = append(n.Notes, added)
	}
}

// replace makes the readers of one node read another, whose rows are the same.
func (p *pass) replace(old, by *plan.Node) {
	for _, in := range old.Inputs {
		p.readers[in.From] = slices.DeleteFunc(p.readers[in.From], func(e plan.Edge) bool { return e.To == old })
	}
	for _, edge := range p.readers[old] {
		edge.Input().Reparent(by)
	}
	p.readers[by], p.readers[old] = append(p.readers[by], p.readers[old]...), nil
}

func isVolatile(n *plan.Node) bool {
	return slices.ContainsFunc(plan.At(n.Exprs()), (*plan.Expr).Volatile)
}

// isColumn reports whether e only picks a field, and so costs nothing to repeat.
func isColumn(e *plan.Expr) bool {
	for e.Op == plan.OpField {
		e = e.Args[0]
	}
	return e.Op == plan.OpVar || e.Op == plan.OpConst
}
