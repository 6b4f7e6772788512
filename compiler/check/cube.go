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
			if s.row.Type.Unknown || dimension.expr.Type.Unknown || slices.ContainsFunc(set.Dimensions, c.isBareHole) {
				return nil
			}
			if dimension.open || s.row.Type.Open {
				c.errorf(set, "CUBE needs a relation with a schema").Notef("name its fields with AS")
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
	var row, levels []column
	for _, rollup := range rollups {
		bag := prefixes(rollup)
		bags, choice = append(bags, bag), append(choice, plan.Each(bag))
		fields := spread(choice[len(choice)-1], "")
		row, levels = append(row, fields[:len(rollup)]...), append(levels, fields[len(rollup):]...)
	}
	var shared []*plan.Expr
	for _, field := range spread(s.row, "") {
		if !slices.ContainsFunc(dimensions, func(dimension column) bool { return plan.Equal(dimension.expr, field.expr) }) {
			row, shared = append(row, field), append(shared, field.expr)
		}
	}
	rows := c.derive(plan.Flatten, from, plan.Product(bags, choice, shared, rowOf(slices.Concat(row, levels))))

	n := c.shuffle(plan.Group, op, rows)
	n.Form, n.Inputs[0].Name = plan.Cube, "cube"
	fields, names := plan.Fields(rows.node.Row), rows.rowType().Names()
	n.Inputs[0].Keys = slices.Concat(fields[:len(dimensions)], fields[len(row):])
	if levels == nil {
		return c.addGroup(n, names[:len(dimensions)])
	}
	n.Inputs[0].Value = plan.Tuple(names[:len(row)], fields[:len(row)]...)
	grouped := c.addGroup(n, slices.Concat(names[:len(dimensions)], names[len(row):]))
	keys := plan.Fields(plan.Field(n.Row, 0))
	rowWith := func(keys []*plan.Expr) *plan.Expr {
		key := keys[0]
		if len(keys) > 1 {
			key = plan.Tuple(names[:len(keys)], keys...)
		}
		return plan.Tuple(n.Row.Type.Names(), key, plan.Field(n.Row, 1))
	}
	stored := c.derive(plan.Foreach, grouped, rowWith(withUnknowns(rollups, keys[:len(dimensions)], keys[len(dimensions):])))
	return c.typedView(stored.node, rowWith(keys[:len(dimensions)]).Type)
}

var unknownWord = plan.Const(types.Chararray, "unknown")

func isText(c column) bool { return c.expr.Type.Kind == types.KindChararray || c.expr.Type.Untyped() }

func allText(rollup []column) bool {
	return !slices.ContainsFunc(rollup, func(c column) bool { return !isText(c) })
}

// withUnknowns returns the dimensions of a group as Pig has them, with 'unknown' for a null of the data whatever their type.
func withUnknowns(rollups [][]column, keys, lengths []*plan.Expr) (shown []*plan.Expr) {
	for _, rollup := range rollups {
		for i, dimension := range rollup {
			key := keys[len(shown)]
			if !isText(dimension) {
				inPrefix := plan.Compare(lengths[0], ">", plan.Const(types.Int, int32(i)))
				null := plan.If(inPrefix, plan.Cast(unknownWord, types.Any), plan.Const(types.Any, nil))
				key = plan.If(plan.Test(plan.OpIsNull, key), null, plan.Cast(key, types.Any))
			}
			shown = append(shown, key)
		}
		if !allText(rollup) {
			lengths = lengths[1:]
		}
	}
	return shown
}

// prefixes returns a bag with a tuple for each prefix of the dimensions, padded
// with nulls. So that a null can stand for a total, null text becomes 'unknown'.
// Other types cannot hold that word, so with them a tuple ends with the length
// of its prefix, which keeps a null of the data out of the total's group.
func prefixes(dimensions []column) *plan.Expr {
	fields := slices.Clone(dimensions)
	for i, field := range fields {
		if isText(field) {
			fields[i].expr = plan.If(plan.Test(plan.OpIsNull, field.expr), plan.Cast(unknownWord, field.expr.Type), field.expr)
		}
	}
	var tuples []*plan.Expr
	for length := len(fields); length >= 0; length-- {
		if length < len(fields) {
			fields[length].expr = plan.Const(fields[length].expr.Type, nil)
		}
		row := fields
		if !allText(dimensions) {
			row = append(slices.Clone(row), column{expr: plan.Const(types.Int, int32(length)), name: "depth"})
		}
		tuples = append(tuples, rowOf(row))
	}
	return plan.BagOf(tuples[0].Type, tuples...)
}
