package physical

import (
	"slices"

	"pigc/compiler/plan"
	"pigc/compiler/types"
	"pigc/runtime/job/param"
	"pigc/runtime/shuffle"
)

// An Exchange is a shuffle: it brings the records with equal keys together, in the order of the keys.
type Exchange struct {
	Node  *plan.Node // for its alias and its statement
	Job   *Job       // nil for the exchange of a scalar
	Lanes []*Lane    // in the order in which a reduce task meets them within one key

	DecodesKeys bool   // the reduce side reads values from the keys, so their encoding must lose nothing
	Descending  []bool // for each field of the key

	Parallel    param.Template // the number of reduce files that the script asks for, or ""
	Partitioner string         // the function that chooses each key's file, or ""
	OneFile     bool           // whatever that number
	OneTask     bool           // one reduce task must see all the keys
	Counted     bool           // a reduce task must know how many records and keys come before its own

	Splitting shuffle.Splitting // how several reduce tasks may share one heavy key
	Skewed    bool              // and they may write it to several files

	Combines bool      // the map tasks do part of the reducer's work
	Limit    *MapLimit // nil if all records are wanted
	HashJoin *HashJoin // nil unless the exchange is of a join that may use a hash table
}

// A MapLimit lets each map task keep only its first records.
type MapLimit struct {
	Count *plan.Expr
	Keys  bool // it counts keys, and not records, so that no group is cut short
}

// A HashJoin lets the job make a hash table of one side of a join, if that proves small. The other side then probes it, and is not shuffled.
// Only the job knows the sizes, so it chooses.
type HashJoin struct {
	BuildSides []*Lane // those that may become the table. An outer side may not, since nothing records which of its rows were matched
	Replicated bool    // the script asks for the table, whatever the sizes
}

// A Lane is one kind of record in an exchange.
type Lane struct {
	Number int
	Input  int // the index of the input that writes it
	Kind   LaneKind
	Row    *types.Type // of a lane of Rows or Members

	// InKey has, for the first fields of the key, the field of a Row that each is, or -1. The value of a record leaves those out.
	InKey []int

	// Aggregates are the fields of a group that a lane of Partials, or of Members, computes.
	Aggregates []plan.Combined
}

// A LaneKind says what the records of a lane hold.
type LaneKind string

// The kinds of lane.
const (
	Rows     LaneKind = "rows"     // one row of the input
	Partials LaneKind = "partials" // the accumulators of one map task for one key
	Members  LaneKind = "members"  // one row of a nested DISTINCT, without the repeats of its map task
	Keys     LaneKind = "keys"     // nothing: the record only shows that its key exists
)

// IsJoin reports whether the lanes are the two sides of a join.
func (x *Exchange) IsJoin() bool { return x.Node.Kind == plan.Join }

// LanesOf returns the lanes that an input writes.
func (x *Exchange) LanesOf(input int) []*Lane {
	return slices.DeleteFunc(slices.Clone(x.Lanes), func(lane *Lane) bool { return lane.Input != input })
}

func (x *Exchange) addLane(lane Lane) {
	lane.Number = len(x.Lanes)
	x.Lanes = append(x.Lanes, &lane)
}

func (x *Exchange) addRows(input int) {
	in := x.Node.Inputs[input]
	lane := Lane{Input: input, Kind: Rows, Row: in.Value.Type}
	var found []int
	const mostKeys = 16 // each is sought among all fields, so a key of thousands would take quadratic time
	for i, key := range in.Keys[:min(len(in.Keys), mostKeys)] {
		if in.Value.Type.Open || !readsBack[key.Type.Kind] || x.Descending != nil && x.Descending[i] {
			break
		}
		field := slices.IndexFunc(plan.Fields(in.Value), func(e *plan.Expr) bool { return e.Type.Kind == key.Type.Kind && plan.Equal(e, key) })
		if field < 0 || key.HasEffects() {
			found = append(found, -1)
			continue
		}
		found = append(found, field)
		lane.InKey = found
	}
	x.addLane(lane)
}

// readsBack has the kinds of which a key in any mode loses nothing.
var readsBack = map[types.Kind]bool{types.KindInt: true, types.KindLong: true, types.KindChararray: true, types.KindBytearray: true}

func newExchange(n *plan.Node) *Exchange {
	byKey := n.Kind == plan.Group || n.Kind == plan.Distinct
	x := &Exchange{
		Node: n, DecodesKeys: byKey, Descending: n.Descending, Parallel: n.Parallel, Partitioner: n.Partitioner,
		OneFile: n.Kind == plan.Limit || n.Form == plan.All, OneTask: n.Kind == plan.Limit, Counted: n.Kind == plan.Rank, Combines: Combines(n),
	}
	if n.Keep != nil {
		x.Limit = &MapLimit{Count: n.Keep, Keys: byKey}
	}
	switch n.Kind {
	case plan.Group:
		x.addGroupLanes()
	case plan.Distinct:
		x.addLane(Lane{Kind: Keys})
	default:
		for i := range n.Inputs {
			x.addRows(i)
		}
	}
	switch n.Kind {
	case plan.Scalar: // two rows are enough to tell that it has too many
		x.Limit = &MapLimit{Count: plan.Const(types.Long, int64(2))}
	case plan.Join:
		x.HashJoin = x.hashJoin()
	}
	if n.Partitioner == "" {
		x.Splitting, x.Skewed = splittings[n.Kind], n.Form == plan.Skewed || n.Form == plan.Cross
	}
	return x
}

var splittings = map[plan.Kind]shuffle.Splitting{plan.Order: shuffle.ByRow, plan.Join: shuffle.BySide}

// FoldedLanes returns the lanes of Members that only one mergeable aggregate reads. Several tasks may share a heavy group of those.
func (x *Exchange) FoldedLanes() []*Lane {
	return slices.DeleteFunc(slices.Clone(x.Lanes), func(lane *Lane) bool {
		if lane.Kind != Members {
			return true
		}
		e := lane.Aggregates[0].Expr
		return e.Op != plan.OpFold || e.Call.Convention() == plan.InWorker
	})
}

// Combines reports whether the optimiser has given the map tasks of a node part of its reducer's work.
func Combines(n *plan.Node) bool {
	return n.Combines || n.Keep != nil || slices.ContainsFunc(n.Inputs, func(in *plan.Input) bool { return in.Dropped || in.Combined != nil })
}

func (x *Exchange) hashJoin() *HashJoin {
	n, left, right := x.Node, x.Lanes[0], x.Lanes[1]
	join := &HashJoin{Replicated: n.Form == plan.Replicated}
	if !n.Hashes && !join.Replicated {
		return nil
	}
	if n.Hashes && !n.Inputs[0].Outer {
		join.BuildSides = append(join.BuildSides, left)
	}
	if !n.Inputs[1].Outer {
		join.BuildSides = append(join.BuildSides, right)
	}
	return join
}

// addGroupLanes puts the lanes of bare keys last, where the reducer need not read past them.
func (x *Exchange) addGroupLanes() {
	for i, in := range x.Node.Inputs {
		var accumulated, distinct []plan.Combined
		for _, combined := range in.Combined {
			if combined.Distinct() != nil {
				distinct = append(distinct, combined)
			} else {
				accumulated = append(accumulated, combined)
			}
		}
		if accumulated != nil {
			x.addLane(Lane{Input: i, Kind: Partials, Aggregates: accumulated})
		}
		for _, combined := range distinct {
			x.addLane(Lane{Input: i, Kind: Members, Row: combined.Distinct().Type.Elem, Aggregates: []plan.Combined{combined}})
		}
		if !in.Dropped {
			x.addRows(i)
		}
	}
	for i := range x.Node.Inputs {
		if !slices.ContainsFunc(x.LanesOf(i), (*Lane).hasEveryKey) {
			x.addLane(Lane{Input: i, Kind: Keys})
		}
	}
}

// canAddInPlace reports whether a lane can add a row straight to the state of its group, as built-in aggregates can.
func (l *Lane) canAddInPlace() bool {
	isOther := func(c plan.Combined) bool { return c.Expr.Op != plan.OpFold || c.Expr.Call.Convention() != plan.Direct }
	return l.Kind == Partials && !slices.ContainsFunc(l.Aggregates, isOther)
}

// AddsInPlace reports whether a lane should add in place even without KeyCodes. That saves aggregates of text a copy for each row.
func (l *Lane) AddsInPlace() bool {
	isText := func(c plan.Combined) bool { return c.Expr.Type.Kind == types.KindChararray }
	return l.canAddInPlace() && slices.ContainsFunc(l.Aggregates, isText)
}

// hasEveryKey reports whether each row of the lane's input leaves a record with its key there.
func (l *Lane) hasEveryKey() bool {
	mayDropRows := func(e *plan.Expr) bool { return e.Op == plan.OpFilter || e.Op == plan.OpFlatten }
	return l.Kind != Members || !l.Aggregates[0].Expr.Has(mayDropRows)
}
