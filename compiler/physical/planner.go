package physical

import (
	"maps"
	"slices"

	"pigc/compiler/plan"
	"pigc/compiler/types"
)

// A planner makes the operators of one batch.
type planner struct {
	*Plan
	*levels
	relations map[relationKey]*Relation
	filtered  map[*plan.Node]bool // a FILTER or LIMIT of the script has dropped rows on the way to it
}

// A logical node is computed once for each level that reads it.
type relationKey struct {
	node  *plan.Node
	level int
}

// New returns the physical plan of a batch. Its jobs are numbered after the given count.
func New(batch *plan.Batch, jobsBefore int) *Plan {
	nodes := batch.Nodes()
	p := &planner{&Plan{Nodes: nodes, exchanges: map[*plan.Node]*Exchange{}}, assignLevels(nodes), map[relationKey]*Relation{}, filteredNodes(nodes)}
	for _, n := range nodes {
		if n.Kind.Shuffles() {
			p.exchanges[n] = newExchange(n)
			p.Exchanges = append(p.Exchanges, p.exchanges[n])
		}
	}
	for _, n := range nodes {
		if n.Kind == plan.Load || n.Kind.Shuffles() {
			for _, level := range p.levelsAfter(n) {
				p.Stages = append(p.Stages, p.stage(p.source(p.relation(n, level))))
			}
		}
	}
	p.makeJobs(jobsBefore)
	return p.Plan
}

func filteredNodes(nodes []*plan.Node) map[*plan.Node]bool {
	filtered := map[*plan.Node]bool{}
	for _, n := range nodes {
		filtered[n] = n.Kind == plan.Limit || n.Kind == plan.Filter && n.Inputs[0].Where.Op != plan.OpMayMatch ||
			slices.ContainsFunc(n.Inputs, func(in *plan.Input) bool { return filtered[in.From] })
	}
	return filtered
}

func (p *planner) source(rows *Relation) Source {
	n := rows.Node
	reducer := Reducer{rows, p.exchanges[n]}
	switch n.Kind {
	case plan.Group:
		return &FinalAggregate{reducer}
	case plan.Join:
		lanes := reducer.From.Lanes
		return &MergeJoin{reducer, JoinSide{lanes[0], n.Inputs[0].Outer}, JoinSide{lanes[1], n.Inputs[1].Outer}}
	case plan.Distinct:
		return &FinalDistinct{reducer}
	case plan.Order:
		return &MergeSort{reducer}
	case plan.Limit:
		return &FinalLimit{reducer, n.Count}
	case plan.Rank:
		return &Rank{reducer, tiesOf(n)}
	}
	return &Scan{Relation: rows}
}

func tiesOf(rank *plan.Node) Ties {
	switch {
	case rank.Dense:
		return NoGaps
	case rank.Inputs[0].Keys != nil:
		return Gaps
	}
	return NoTies
}

// relation returns the rows of a node, with the operators that take them at one level.
func (p *planner) relation(n *plan.Node, level int) *Relation {
	key := relationKey{n, level}
	if p.relations[key] != nil {
		return p.relations[key]
	}
	edges := p.readersAt(n, level)
	rows := &Relation{Node: n, SharedFields: sharedFields(n.Row.Type, edges)}
	p.relations[key] = rows
	// The ends come first. The code of the last consumer is nested least, so that should be a long one.
	var longer []Consumer
	for _, edge := range edges {
		consumer := p.consumer(edge, level)
		if endsStage(edge.To) {
			rows.Consumers = append(rows.Consumers, consumer)
		} else {
			longer = append(longer, consumer)
		}
	}
	rows.Consumers = append(rows.Consumers, longer...)
	return rows
}

func (p *planner) consumer(edge plan.Edge, level int) Consumer {
	n, in := edge.To, edge.Input()
	switch n.Kind {
	case plan.Filter:
		return &Filter{p.relation(n, level), in.Where, in.Value}
	case plan.Foreach:
		return &Project{p.relation(n, level), in.Value}
	case plan.Flatten:
		return &Flatten{p.relation(n, level), in.Value}
	case plan.Union:
		return &Union{p.relation(n, level), in.Value}
	case plan.Calls:
		return &BatchCall{Relation: p.relation(n, level), Call: in.Keys[0], Where: in.Where, Kept: in.Value, From: in.From, Partitions: p.exchanges[n.Shuffle]}
	case plan.Ending:
		return &Ending{p.relation(n, level), in.Value}
	case plan.Store:
		return &Store{n, in.Value}
	}
	return p.sender(edge)
}

func (p *planner) sender(edge plan.Edge) Sender {
	n, in, x := edge.To, edge.Input(), p.exchanges[edge.To]
	input := ExchangeInput{To: x, Index: edge.Index, From: in.From, Row: rowRead(edge), Key: Key{Partition: in.Partition}}
	if len(in.Keys) > 0 {
		input.Key.Fields = in.Keys
	}
	lanes := x.LanesOf(edge.Index)
	send := &Send{ExchangeInput: input, Lane: lanes[0], Value: in.Value}
	switch n.Kind {
	case plan.Group:
		input.Key.Unmatched = in.Apart
		return &PartialAggregate{ExchangeInput: input, Lanes: lanes, Value: in.Value}
	case plan.Distinct:
		input.Key.Row = in.Value
		if n.Combines {
			return &PartialDistinct{input, lanes[0]}
		}
		return &Send{ExchangeInput: input, Lane: lanes[0]}
	case plan.Join:
		if !in.Outer {
			send.Skip = in.Apart
		} else if n.Inputs[1-edge.Index].Outer { // otherwise the other side has skipped the keys that match nothing
			send.Key.Unmatched = in.Apart
		}
	case plan.Order:
		send.TopN = x.Limit != nil
	case plan.Rank:
		send.Key.Sequence = send.Key.IsEmpty()
	}
	return send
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

// rowRead returns the type of the row of an edge, with only the fields that the edge reads.
func rowRead(edge plan.Edge) *types.Type {
	row := edge.Input().From.Row.Type
	fields, whole := fieldsRead(edge)
	if whole || row.Open {
		return new(*row) // a type of its own, which the generator can name after this input
	}
	return row.Only(fields)
}

// sharedFields returns the fields that several edges read, so that each is parsed, and warned of, once.
// A field that only FILTERs read is left out, since they may drop the row before they need it.
func sharedFields(row *types.Type, edges []plan.Edge) []int {
	if len(edges) < 2 {
		return nil
	}
	readers, needed := map[int]int{}, map[int]bool{}
	for _, edge := range edges {
		fields, whole := fieldsRead(edge)
		if whole && !row.Open {
			fields = row.UsedFields()
		}
		for _, i := range fields {
			readers[i]++
			needed[i] = needed[i] || edge.To.Kind != plan.Filter
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(readers)), func(i int) bool { return readers[i] < 2 || !needed[i] })
}

// stage lists what the operators after a source compute, write and wait for.
func (p *planner) stage(source Source) *Stage {
	s := &Stage{Source: source, inputs: map[*plan.Node][]*plan.Node{}}
	waitFor := func(places []**plan.Expr) {
		for _, scalar := range plan.Scalars(places) {
			s.Scalars = appendNew(s.Scalars, p.exchanges[scalar])
		}
		for e := range plan.Walk(plan.At(places)...) {
			s.OpensFiles = s.OpensFiles || e.Call != nil && e.Call.Form.OpensFiles
			if e.Op == plan.OpMayMatch {
				s.KeyFilters = appendNew(s.KeyFilters, KeyFilter{p.exchanges[e.Node], e.Index, p.filtered[e.Node.Inputs[1-e.Index].From]})
			}
		}
	}
	waitFor(countOf(source.Output().Node))
	s.OpensFiles = s.OpensFiles || opensFiles(source.Output().Node.File)
	var visit func(*Relation)
	visit = func(rows *Relation) {
		s.Nodes = append(s.Nodes, rows.Node)
		for _, consumer := range rows.Consumers {
			if end, ok := consumer.(End); ok {
				waitFor(mapExprs(end.Edge()))
				s.Ends = append(s.Ends, end)
				continue
			}
			next := consumer.(Producer).Output()
			for i, in := range next.Node.Inputs {
				if in.From == rows.Node {
					waitFor(mapExprs(plan.Edge{To: next.Node, Index: i}))
				}
			}
			s.inputs[next.Node] = append(s.inputs[next.Node], rows.Node)
			if len(s.inputs[next.Node]) == 1 {
				visit(next)
			}
			if kind := next.Node.Kind; kind == plan.Calls || kind == plan.Ending {
				s.Finishes = append(s.Finishes, consumer.(Producer))
			}
		}
	}
	visit(source.Output())
	s.Filters = p.onlyFilters(s)
	addKeyCodes(s)
	slices.Reverse(s.Finishes) // each was added after those that its rows go on to
	return s
}

func (p *planner) onlyFilters(s *Stage) bool {
	if s.Reads() != nil || len(s.Ends) != 1 || !s.Nodes[0].File.IsText() {
		return false
	}
	end := s.Ends[0].Edge()
	return end.To.Kind == plan.Join && p.filtered[end.Input().From] && !slices.ContainsFunc(plan.At(end.Input().Exprs()), (*plan.Expr).HasEffects) &&
		!slices.ContainsFunc(s.Nodes, func(n *plan.Node) bool { return !n.IsRepeatable() })
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
