package physical

import (
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

// A Relation is the rows that an operator makes, and the operators that take them.
// The expressions of those consumers read a row through the variable Node.Row.
type Relation struct {
	Node      *plan.Node // for its alias, its statement and its row
	Consumers []Consumer // in the order in which they get each row

	// SharedFields are the fields that several consumers read. Each is computed once, before the first consumer.
	SharedFields []int
}

// Output returns r, and so makes each operator that embeds a Relation a Producer.
func (r *Relation) Output() *Relation { return r }

// A Producer is an operator that makes rows.
type Producer interface{ Output() *Relation }

// A Source is the operator at the start of a stage: a *Scan, *FinalAggregate, *MergeJoin, *FinalDistinct, *MergeSort, *FinalLimit or *Rank.
type Source interface {
	Producer
	String() string
}

// A Consumer is an operator that takes rows one at a time: a *Filter, *Project, *Flatten, *Union, *BatchCall or *Ending, or an End.
type Consumer interface{ String() string }

// An End is a consumer after which a stage goes no further: a *Store or a Sender.
type End interface {
	Consumer
	// Edge returns the edge of the logical plan that it stands for.
	Edge() plan.Edge
}

// A Scan reads the rows of a LOAD.
//
//	scan trips
type Scan struct {
	*Relation
	Codes []*KeyCodes // that the GROUPs of its stage use
}

// A Reducer is what the sources on the reduce side of an exchange have in common.
type Reducer struct {
	*Relation
	From *Exchange
}

func (r Reducer) from() *Exchange { return r.From }

// A FinalAggregate makes the row of each group. It merges the partial results of the map tasks, and gathers the bags.
//
//	final aggregate by_route
type FinalAggregate struct{ Reducer }

// A MergeJoin pairs the records of two lanes that have equal keys. For each key, it holds the
// left rows and streams the right ones. If the job runs the exchange's HashJoin, this operator
// gets the matches of the hash table in the same form, inside the task that probes it.
//
//	merge join joined: left outer
type MergeJoin struct {
	Reducer
	Left, Right JoinSide
}

// A JoinSide is one input of a join.
type JoinSide struct {
	*Lane
	Outer bool // its rows that have no match are kept
}

// A FinalDistinct makes one row of each key.
//
//	final distinct served
type FinalDistinct struct{ Reducer }

// A MergeSort passes on the rows of its exchange in the order of their keys.
//
//	merge sort ranked
type MergeSort struct{ Reducer }

// A FinalLimit passes on the first rows of its exchange.
//
//	final limit first: 2
type FinalLimit struct {
	Reducer
	Count *plan.Expr
}

// A Rank numbers the rows of its exchange in the order of their keys.
//
//	rank ranked: dense
type Rank struct {
	Reducer
	Ties Ties
}

// Ties says how a Rank numbers rows with equal keys.
type Ties string

// The ways to number ties.
const (
	NoTies Ties = "row number" // there are no keys
	Gaps   Ties = "with gaps"  // 1, 1, 3
	NoGaps Ties = "dense"      // 1, 1, 2
)

// A Filter passes on Value where a condition is true.
//
//	filter regular
type Filter struct {
	*Relation
	Where, Value *plan.Expr
}

// A Project passes on one Value for each row.
//
//	project carried
type Project struct {
	*Relation
	Value *plan.Expr
}

// A Flatten passes on each row of a bag.
//
//	flatten words
type Flatten struct {
	*Relation
	Bag *plan.Expr
}

// A Union is one input of a UNION. All the inputs share one Relation, whatever their stages.
//
//	union all_sales
type Union struct {
	*Relation
	Value *plan.Expr
}

// A BatchCall holds rows back until it has a batch of calls for a worker. It passes on each Kept row with its result.
//
//	batch call shouted: f.shout
type BatchCall struct {
	*Relation
	Call  *plan.Expr
	Where *plan.Expr // if it is set, only the rows that pass it make the call
	Kept  *plan.Expr
	From  *plan.Node // whose rows those are

	Partitions *Exchange // the exchange that Call is the partitioner of, if any
}

// An Ending passes on each Value, and when the task ends one more row, of nulls. Each goes with whether it is that one.
//
//	ending words
type Ending struct {
	*Relation
	Value *plan.Expr
}

// A Store writes Value to the file of a STORE or a DUMP.
//
//	store carried
type Store struct {
	Node  *plan.Node
	Value *plan.Expr
}

// Edge returns the edge into the STORE.
func (s *Store) Edge() plan.Edge { return plan.Edge{To: s.Node} }

// A Sender writes records to an exchange: a *Send, *PartialAggregate or *PartialDistinct.
type Sender interface {
	End
	Input() *ExchangeInput
}

// An ExchangeInput is what the senders have in common: the map side of one input of an exchange.
type ExchangeInput struct {
	To    *Exchange
	Index int         // among the inputs of the exchange
	From  *plan.Node  // whose rows it takes
	Row   *types.Type // of those rows, with only the fields that it reads
	Key   Key
}

// Input returns in, and so makes each operator that embeds an ExchangeInput a Sender.
func (in *ExchangeInput) Input() *ExchangeInput { return in }

// Edge returns the edge into the logical node of the exchange.
func (in *ExchangeInput) Edge() plan.Edge { return plan.Edge{To: in.To.Node, Index: in.Index} }

// A Key says what the key of a record is made of. Its parts are encoded in this order.
type Key struct {
	Partition *plan.Expr // the number of the reduce file, if a partitioner chooses it

	Fields   []*plan.Expr
	Row      *plan.Expr // in the place of Fields, a whole row
	Sequence bool       // in the place of Fields, a counter, so that the rows spread over the reduce tasks in their order

	// Unmatched, where it is true, adds the index of the input, so that the record meets none of another input.
	Unmatched *plan.Expr
}

// IsEmpty reports whether all records have the same, empty key.
func (k Key) IsEmpty() bool {
	return k.Partition == nil && k.Fields == nil && k.Row == nil && !k.Sequence
}

// A Send writes one record for each row.
//
//	send joined: key (shop) into lane 1
type Send struct {
	ExchangeInput
	Lane  *Lane
	Value *plan.Expr // nil if the key is the whole row

	Skip *plan.Expr // if it is set, a row that passes it is dropped, since it can match nothing
	TopN bool       // the key is tested against the rows kept so far, before the rest of the row is computed
}

// A PartialAggregate is the map side of one input of a GROUP. It writes a row to each of the input's lanes.
//
//	partial aggregate by_route: key (route), SUM(trips.passengers) into lane 0
type PartialAggregate struct {
	ExchangeInput
	Lanes []*Lane
	Value *plan.Expr // for a lane of Rows
	Codes *KeyCodes  // for a lane of Partials, or nil
}

// A PartialDistinct drops the repeats among the rows of a map task, each of which is a key.
//
//	partial distinct served: key row into lane 0
type PartialDistinct struct {
	ExchangeInput
	Lane *Lane
}
