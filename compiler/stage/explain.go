package stage

import (
	"fmt"
	"slices"
	"strings"

	"pigc/compiler/plan"
	"pigc/compiler/types"
	"pigc/runtime/external"
)

// Explain describes each job: its operators, the rules that fired, and why a
// group has no combiner.
func (p *Plan) Explain() string {
	var w explainer
	for _, job := range p.Jobs {
		w.printf(0, "%s: %s", job.ID, strings.Join(job.Features, ", "))
		for _, parent := range job.Parents {
			w.printf(1, "after %s", parent.ID)
		}
		if job.Map != nil {
			w.side("map", job.Map)
		}
		if job.Shuffle != nil {
			w.side("shuffle", []*plan.Node{job.Shuffle})
		}
		if job.Reduce != nil {
			w.side("reduce", job.Reduce)
		}
		for _, store := range job.Stores {
			w.printf(1, "store %s into %s", store.Alias, destination(store))
		}
		w.WriteString("\n")
	}
	return w.String()
}

type explainer struct{ strings.Builder }

func (w *explainer) printf(depth int, format string, args ...any) {
	w.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

func (w *explainer) side(name string, nodes []*plan.Node) {
	w.printf(1, "%s", name)
	for _, n := range nodes {
		w.printf(2, "%s = %s  [%s:%d]", n.Alias, operator(n), n.Statement.File, n.Statement.Line)
		for _, in := range n.Inputs {
			if n.Kind.Shuffles() && !in.Dropped {
				w.printf(3, "carries %s %s", in.From.Alias, in.Value.Type)
			}
		}
		for _, note := range n.Notes {
			if note.Rule != "" {
				w.printf(3, "rule %s: %s", note.Rule, note.Text)
			} else {
				w.printf(3, "%s", note.Text)
			}
		}
	}
}

func operator(n *plan.Node) string {
	var inputs []string
	for _, in := range n.Inputs {
		inputs = append(inputs, input(n, in))
	}
	text := strings.ToUpper(string(n.Kind)) + " " + strings.Join(inputs, ", ")
	switch n.Kind {
	case plan.Load:
		switch maker := n.File.Maker.(type) {
		case external.Stream:
			text = "STREAM " + n.Needs.Alias + " THROUGH `" + string(maker.Command) + "`"
		case external.MapReduce:
			text = "MAPREDUCE '" + string(maker.Program) + "' LOAD '" + string(n.File.Path) + "'"
		default:
			text += "'" + string(n.File.Path) + "'"
		}
		if !n.File.IsText() {
			text += " USING " + n.File.Using
		}
		if slices.ContainsFunc(n.Schema.Fields, func(f types.Field) bool { return f.Type != types.Unused }) {
			text += " AS " + n.Schema.String()
		}
	case plan.Limit:
		text += " " + n.Count.String()
	case plan.Calls:
		in := n.Inputs[0]
		if text = "CALL " + in.Keys[0].String() + " FOR " + in.From.Alias; in.Where != nil {
			text += " IF " + in.Where.String()
		}
	}
	if n.Partitioner != "" {
		text += " PARTITION BY " + n.Partitioner
	}
	return text
}

func input(n *plan.Node, in *plan.Input) string {
	text := in.From.Alias
	if in.Where != nil {
		text += " BY " + in.Where.String()
	}
	for i, key := range in.Keys {
		if i == 0 {
			text += " BY " + key.String()
		} else {
			text += ", " + key.String()
		}
		if n.Descending != nil && n.Descending[i] {
			text += " DESC"
		}
	}
	if in.Outer {
		text += " OUTER"
	}
	if n.Kind == plan.Foreach || n.Kind == plan.Flatten {
		text += " GENERATE " + in.Value.String()
	}
	return text
}
