package plan

import "pigc/compiler/types"

// mapValue is the Index of a variable that, unlike a row, may be null.
const mapValue = -1

// Each returns a variable for the rows of a bag, or the values of a map.
func Each(of *Expr) *Expr {
	v := &Expr{Op: OpVar, Type: of.Type.Elem}
	if of.Type.Kind == types.KindMap {
		v.Index = mapValue
	}
	return v
}

// rows drops the guard of a bag, for an operator that reads null as empty.
func rows(bag *Expr) *Expr {
	for bag.Op == OpGuard {
		bag = bag.Args[1]
	}
	return bag
}

// Over returns an operator on a bag. row, from Each, is the variable of the
// later arguments, or nil if they have none.
func Over(op Op, bag, row *Expr, more ...*Expr) *Expr {
	e := &Expr{Op: op, Type: bag.Type, Args: append([]*Expr{rows(bag)}, more...), Var: row}
	switch op {
	case OpForeach:
		e.Type = types.Bag(more[0].Type)
	case OpFlatten:
		e.Type = more[0].Type
	}
	return e
}

// Project returns a bag with a tuple for each row of another, or null if that is.
func Project(bag *Expr, tuple func(row *Expr) *Expr) *Expr {
	row := Each(bag)
	return Guard(bag, Over(OpForeach, bag, row, tuple(row)))
}

// Fold returns an algebraic function of a bag, or null if the bag is.
func Fold(call *Call, bag *Expr) *Expr {
	e := &Expr{Op: OpFold, Type: call.Form.Result, Args: []*Expr{rows(bag)}, Var: Each(bag), Call: call}
	if reads := call.Form.Reads; reads != nil && reads.Kind == types.KindPresence {
		e.Args = append(e.Args, Test(OpNot, Test(OpIsNull, Field(e.Var, 0))))
	} else if reads != nil && reads.Kind == types.KindTuple {
		e.Args = append(e.Args, Cast(e.Var, reads))
	} else if reads != nil {
		e.Args = append(e.Args, Cast(Field(e.Var, 0), reads))
	}
	return Guard(bag, e)
}

// BagOf returns a bag of tuples, which are of one type and not null.
func BagOf(row *types.Type, tuples ...*Expr) *Expr { return New(OpBag, types.Bag(row), tuples...) }

// Padded returns the rows that FLATTEN makes of a bag.
func Padded(bag *Expr) *Expr {
	if bag.NotNull() {
		return bag
	}
	// A projection makes nulls of nulls, so it can stay a loop over the bag itself.
	if bag.Op == OpGuard && bag.Args[1].Op == OpForeach && bag.Args[1].Args[0] == bag.Args[0] {
		projection, padded := bag.Args[1], Padded(bag.Args[0])
		row := Each(padded)
		return Over(OpForeach, padded, row, Substitution(projection.Var, row).Rewrite(projection.Args[1]))
	}
	return New(OpPadded, bag.Type, bag)
}

// Product returns a bag with a row for each choice of one row from each of the
// bags, whose variables are given. The shared expressions, and all bags but the
// first, are computed once.
func Product(bags, choice, shared []*Expr, row *Expr) *Expr {
	last := len(bags) - 1
	product := Over(OpForeach, bags[last], choice[last], row)
	for i := last - 1; i >= 0; i-- {
		product = Over(OpFlatten, bags[i], choice[i], product)
	}
	for _, bag := range bags[1:] {
		if bag.Op == OpPadded {
			bag = bag.Args[0]
		}
		shared = append(shared, rows(bag))
	}
	return Let(shared, product)
}
