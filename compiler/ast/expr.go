package ast

// An Expr is an expression or a condition: a pointer to one of the types in
// this file, to a Name (a field, `group` included), or to a String.
type Expr interface{ Node }

type (
	// Position is $2.
	Position struct {
		Span
		Index int
	}

	// Star is *.
	Star struct{ Span }

	// Range is `from .. to`. Each end is a Name, a Position, or nil if open.
	Range struct {
		Span
		From, To Expr
	}

	// Number is a numeric constant with its suffix, and without a sign.
	Number struct {
		Span
		Text string
	}

	// Boolean is true or false.
	Boolean struct {
		Span
		Value bool
	}

	// Null is null.
	Null struct{ Span }

	// Unary is -x or NOT x. Op is "-" or "not".
	Unary struct {
		Span
		Op string
		X  Expr
	}

	// Binary is x Op y. Op is one of + - * / % == != < <= > >= matches and or;
	// words such as `eq` and `gte` arrive as their signs.
	Binary struct {
		Span
		Op   string
		OpAt int // the offset of the operator
		X, Y Expr
	}

	// IsNull is x IS [NOT] NULL.
	IsNull struct {
		Span
		X   Expr
		Not bool
	}

	// In is x IN (list).
	In struct {
		Span
		X    Expr
		List []Expr
	}

	// Bincond is (condition ? then : else).
	Bincond struct {
		Span
		Condition, Then, Else Expr
	}

	// Case is CASE [value] WHEN ... THEN ... [ELSE ...] END.
	Case struct {
		Span
		Value        Expr // nil if the Whens are conditions
		Whens, Thens []Expr
		Else         Expr // nil if left out
	}

	// Cast is (type) x.
	Cast struct {
		Span
		Type Type
		X    Expr
	}

	// Call is name(args).
	Call struct {
		Span
		Name Name
		Args []Expr
	}

	// Dot is x.a or x.(a, b). Each of Fields is a Name, Position or Range.
	Dot struct {
		Span
		X      Expr
		Fields []Expr
	}

	// Lookup is x#key.
	Lookup struct {
		Span
		X, Key Expr
	}

	// Parens is (a) or (a, b, ...). With one item it may be a tuple or only
	// group an expression, which the checker decides.
	Parens struct {
		Span
		Items []Expr
	}

	// Braces is a bag: {a, b}.
	Braces struct {
		Span
		Items []Expr
	}

	// Brackets is a map: the constructor [k, v, ...], or if Constant, the
	// constant [k#v, ...], whose Items alternate in the same way.
	Brackets struct {
		Span
		Items    []Expr
		Constant bool
	}
)
