package physical

import (
	"fmt"
	"strings"

	"pigc/compiler/plan"
)

// String prints each stage as a tree of its operators.
func (p *Plan) String() string {
	var text strings.Builder
	for i, s := range p.Stages {
		fmt.Fprintf(&text, "stage %d\n%s", i+1, s.Tree("  "))
	}
	return text.String()
}

// deepestIndent keeps the text of a long chain of operators from growing with the square of its length.
const deepestIndent = 20

// Tree prints the operators of the stage, each below the one whose rows it takes.
func (s *Stage) Tree(margin string) string {
	var text strings.Builder
	printed := map[*Relation]bool{}
	var visit func(operator fmt.Stringer, depth int)
	visit = func(operator fmt.Stringer, depth int) {
		fmt.Fprintf(&text, "%s%s%s\n", margin, strings.Repeat("  ", min(depth, deepestIndent)), operator)
		producer, ok := operator.(Producer)
		if !ok || printed[producer.Output()] {
			return
		}
		printed[producer.Output()] = true
		for _, consumer := range producer.Output().Consumers {
			visit(consumer, depth+1)
		}
	}
	visit(s.Source, 0)
	return text.String()
}

// line prints an operator's name, its alias, and the details that are not blank.
func line(name string, n *plan.Node, details ...string) string {
	text, separator := name+" "+n.Alias, ": "
	for _, detail := range details {
		if detail != "" {
			text, separator = text+separator+detail, ", "
		}
	}
	return text
}

func when(condition bool, detail string) string {
	if condition {
		return detail
	}
	return ""
}

func (o *Scan) String() string           { return line("scan", o.Node) }
func (o *FinalAggregate) String() string { return line("final aggregate", o.Node) }
func (o *FinalDistinct) String() string  { return line("final distinct", o.Node) }
func (o *MergeSort) String() string      { return line("merge sort", o.Node) }
func (o *FinalLimit) String() string     { return line("final limit", o.Node, o.Count.String()) }
func (o *Rank) String() string           { return line("rank", o.Node, string(o.Ties)) }
func (o *Filter) String() string         { return line("filter", o.Node) }
func (o *Project) String() string        { return line("project", o.Node) }
func (o *Flatten) String() string        { return line("flatten", o.Node) }
func (o *Union) String() string          { return line("union", o.Node) }
func (o *BatchCall) String() string      { return line("batch call", o.Node, o.Call.Call.Name) }
func (o *Ending) String() string         { return line("ending", o.Node) }
func (o *Store) String() string          { return line("store", o.Node) }

func (o *MergeJoin) String() string {
	return line("merge join", o.Node, when(o.Left.Outer, "left outer"), when(o.Right.Outer, "right outer"), o.From.hashJoinText())
}

func (x *Exchange) hashJoinText() string {
	if x.HashJoin == nil || x.HashJoin.BuildSides == nil {
		return ""
	}
	return "or hash join that builds on " + strings.Join(x.BuildAliases(), " or ")
}

// BuildAliases returns the inputs of a join that may become its hash table.
func (x *Exchange) BuildAliases() (aliases []string) {
	if x.HashJoin != nil {
		for _, side := range x.HashJoin.BuildSides {
			aliases = append(aliases, x.Node.Inputs[side.Input].From.Alias)
		}
	}
	return aliases
}

func (o *Send) String() string {
	return line("send", o.To.Node, o.Key.String(), when(o.Skip != nil, "no null keys"), o.Lane.String(), o.To.Limit.String())
}

func (o *PartialDistinct) String() string {
	return line("partial distinct", o.To.Node, o.Key.String(), o.Lane.String(), o.To.Limit.String())
}

func (o *PartialAggregate) String() string {
	details := []string{o.Key.String()}
	if o.Codes != nil {
		details[0] += " by dictionary indexes"
	}
	for _, lane := range o.Lanes {
		details = append(details, lane.String())
	}
	return line("partial aggregate", o.To.Node, append(details, o.To.Limit.String())...)
}

func (k Key) String() string {
	var parts []string
	if k.Partition != nil {
		parts = append(parts, "partition")
	}
	for _, field := range k.Fields {
		parts = append(parts, field.String())
	}
	switch {
	case k.Row != nil:
		parts = append(parts, "row")
	case k.Sequence:
		parts = append(parts, "sequence")
	case k.Unmatched != nil:
		parts = append(parts, "input if null")
	}
	return "key (" + strings.Join(parts, ", ") + ")"
}

func (l *Lane) String() string {
	var aggregates []string
	for _, aggregate := range l.Aggregates {
		aggregates = append(aggregates, aggregate.Of.String())
	}
	if aggregates == nil {
		aggregates = []string{string(l.Kind)}
	}
	return fmt.Sprintf("%s into lane %d", strings.Join(aggregates, " and "), l.Number)
}

func (l *MapLimit) String() string {
	switch {
	case l == nil:
		return ""
	case l.Keys:
		return "first " + l.Count.String() + " keys"
	}
	return "first " + l.Count.String() + " rows"
}

// KindOf names the operator of a node, for the statistics and for a graph.
func KindOf(n *plan.Node) string {
	switch {
	case n.Form == plan.Cross:
		return "cross"
	case n.Kind == plan.Filter && n.Inputs[0].Where.Op == plan.OpMayMatch:
		return "key filter"
	}
	return string(n.Kind)
}
