package ast

// An Operator makes a relation, or a bag in a nested block: one of the types
// in this file that embed Clauses.
type Operator interface {
	Node
	Common() *Clauses
}

// Clauses holds what many operators may end with.
type Clauses struct {
	Span
	Hint        *String // USING 'replicated'
	Partitioner Name    // PARTITION BY
	Parallel    *Number
}

// Common returns the clauses of the operator that embeds them.
func (c *Clauses) Common() *Clauses { return c }

// An Input is what an operator reads. Exactly one of its fields is set.
type Input struct {
	Span
	Alias  Name     // may be `@`
	Inline Operator // (operator)
	Bag    Expr     // in a nested block
}

type (
	// Load is LOAD 'path' USING loader AS schema.
	Load struct {
		Clauses
		Path   String
		Using  *FuncSpec
		Schema []Field
	}

	// Store is STORE input INTO 'path' USING storer.
	Store struct {
		Clauses
		Input Input
		Path  String
		Using *FuncSpec
	}

	// Copy is the right side of `b = a`.
	Copy struct {
		Clauses
		Input Input
	}

	// Filter is FILTER input BY condition.
	Filter struct {
		Clauses
		Input     Input
		Condition Expr
	}

	// Foreach is FOREACH input GENERATE items, or the same with a block.
	Foreach struct {
		Clauses
		Input Input
		Block []Nested
		Items []Item
	}

	// Group is GROUP or COGROUP.
	Group struct {
		Clauses
		Inputs []Keyed
	}

	// Join is JOIN. KeepLeft and KeepRight say which side's unmatched rows an
	// outer join keeps.
	Join struct {
		Clauses
		Inputs              []Keyed
		KeepLeft, KeepRight bool
	}

	// Cross is CROSS a, b.
	Cross struct {
		Clauses
		Inputs []Input
	}

	// Union is UNION [ONSCHEMA] a, b.
	Union struct {
		Clauses
		Inputs   []Input
		OnSchema bool
	}

	// Distinct is DISTINCT input.
	Distinct struct {
		Clauses
		Input Input
	}

	// Order is ORDER input BY keys.
	Order struct {
		Clauses
		Input Input
		Keys  []SortKey
		Using *FuncSpec
	}

	// Rank is RANK input [BY keys [DENSE]].
	Rank struct {
		Clauses
		Input Input
		Keys  []SortKey
		Dense bool
	}

	// Limit is LIMIT input count.
	Limit struct {
		Clauses
		Input Input
		Count Expr
	}

	// Sample is SAMPLE input share.
	Sample struct {
		Clauses
		Input Input
		Share Expr
	}

	// Cube is CUBE input BY CUBE(a, b), ROLLUP(c, d).
	Cube struct {
		Clauses
		Input Input
		Sets  []CubeSet
	}

	// Stream is STREAM input THROUGH command AS schema. The command is given
	// in place, or by the Alias of its DEFINE.
	Stream struct {
		Clauses
		Input   Input
		Command *String
		Alias   Name
		Schema  []Field
	}

	// Native is MAPREDUCE program STORE ... LOAD ... `arguments`.
	Native struct {
		Clauses
		Program String
		Store   *Store
		Load    *Load
		Args    *String
	}
)

// Nested is one statement of a FOREACH block: an alias for an Operator, or
// else for a Value.
type Nested struct {
	Span
	Alias    Name
	Operator Operator
	Value    Expr
}

// An Item is one entry of a GENERATE.
type Item struct {
	Span
	Value   Expr
	Flatten bool
	As      []Field
}

// Keyed is an input of a Group or Join, with its keys. `BY (a, b)` has two.
type Keyed struct {
	Input Input
	Keys  []Expr // nil for ALL
	Inner bool
}

// A SortKey is a field, `*` or a range, with its direction.
type SortKey struct {
	Value      Expr
	Descending bool
}

// A CubeSet is one CUBE(...) or ROLLUP(...) of a Cube.
type CubeSet struct {
	Span
	Rollup     bool
	Dimensions []Expr
}
