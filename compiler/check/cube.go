package check

import (
	"slices"

	"pigc/compiler/ast"
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

// cube makes a row for each way to null the dimensions, and groups by them.
// Each dimension of a CUBE is a ROLLUP of its own.
func (c *checker) cube(op *ast.Cube, from *relation, s *scope) *relation {
	var rollups [][]column
	var dimensions []column
	for _, set := range op.Sets {
		columns := c.list(s, set.Dimensions)
		for _, dimension := range columns {
			if dimension.open {
				c.errorf(set, "the dimensions of a relation without a schema must be named one by one")
				return nil
			}
			if slices.ContainsFunc(dimensions, func(other column) bool { return plan.Equal(other.expr, dimension.expr) }) {
				c.errorf(set, "the dimension %s is given twice", dimension.expr)
			}
			c.checkKey(set, dimension.expr)
			dimensions = append(dimensions, dimension)
		}
		size := 1
		if set.Rollup {
			size = max(len(columns), 1)
		}
		rollups = slices.AppendSeq(rollups, slices.Chunk(columns, size))
	}

	var bags, choice []*plan.Expr
	var row []column
	for _, rollup := range rollups {
		bag := prefixes(rollup)
		bags, choice = append(bags, bag), append(choice, plan.Each(bag))
		row = append(row, spread(choice[len(choice)-1], "")...)
	}
	var shared []*plan.Expr
	for _, field := range spread(s.row, "") {
		if !slices.ContainsFunc(dimensions, func(dimension column) bool { return plan.Equal(dimension.expr, field.expr) }) {
			row, shared = append(row, field), append(shared, field.expr)
		}
	}
	rows := c.derive(plan.Flatten, from, plan.Product(bags, choice, shared, rowOf(row)))

	n := c.shuffle(plan.Group, op, rows)
	n.Form, n.Inputs[0].Name = plan.Cube, "cube"
	var names []string
	for i, dimension := range dimensions {
		n.Inputs[0].Keys, names = append(n.Inputs[0].Keys, plan.Field(rows.node.Row, i)), append(names, dimension.name)
	}
	return c.addGroup(n, names)
}

// prefixes returns a bag with a tuple for each prefix of the dimensions, padded
// with nulls. So that a null can stand for a total, null text becomes 'unknown'.
func prefixes(dimensions []column) *plan.Expr {
	fields := slices.Clone(dimensions)
	for i, field := range fields {
		if t := field.expr.Type; t.Kind == types.KindChararray || t.Untyped() {
			fields[i].expr = plan.If(plan.Test(plan.OpIsNull, field.expr), plan.Cast(plan.Const(types.Chararray, "unknown"), t), field.expr)
		}
	}
	tuples := []*plan.Expr{rowOf(fields)}
	for i := len(fields) - 1; i >= 0; i-- {
		fields[i].expr = plan.Const(fields[i].expr.Type, nil)
		tuples = append(tuples, rowOf(fields))
	}
	return plan.BagOf(tuples[0].Type, tuples...)
}
