package check

import (
	"slices"

	"pigc/compiler/ast"
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

// Pig does not hold a row to its schema, and a STORE writes whatever is there. Here every
// relation keeps to its schema, so one that Pig's would not has a second node, for STOREs of text.

// storedColumns returns what a STORE writes for an item of a GENERATE, whose value became
// some columns. differs reports that this is so even if the item has no AS.
func storedColumns(item ast.Item, value *plan.Expr, columns []column) (_ []column, differs bool) {
	if _, isCall := item.Value.(*ast.Call); isCall && !item.Flatten && asReturned(value) != nil {
		return []column{{expr: asReturned(value), name: columns[0].name}}, true
	}
	switch {
	case len(columns) == 1 && columns[0].stored != nil:
		return []column{{expr: columns[0].stored, name: columns[0].name, open: item.Flatten}}, true
	case !item.Flatten || !value.Type.Complex() || value.NotNull():
	case len(columns) == 1 && columns[0].open && len(item.As) > 1:
		return nullsIfNull(value, len(item.As), columns[0].expr), false
	case len(columns) > 1 && item.As == nil && value.Op == plan.OpIf && value.Args[1].IsNullConst():
		return nullsIfNull(value, 1, rowOf(columns)), true // Pig has the schema of the first branch in mind
	}
	return columns, false
}

// nullsIfNull returns the fields of a row, or so many nulls if what was flattened is null.
func nullsIfNull(flattened *plan.Expr, count int, row *plan.Expr) []column {
	nulls := plan.Tuple(nil, slices.Repeat([]*plan.Expr{plan.Const(types.Any, nil)}, count)...)
	if !row.Type.Open {
		row = plan.Concat(row)
	}
	return []column{{expr: plan.If(plan.Test(plan.OpIsNull, flattened), plan.Concat(nulls), row), open: true}}
}

// asReturned returns the call that e casts to its declared schema, if that gives a bag without one. Otherwise it returns nil.
func asReturned(e *plan.Expr) *plan.Expr {
	if e.Op != plan.OpGuard || e.Args[1].Op != plan.OpForeach {
		return nil
	}
	if call := e.Args[0]; call.Op == plan.OpCall && call.Type.Kind == types.KindBag && call == e.Args[1].Args[0] && call.Type.Elem.Open {
		return call
	}
	return nil
}
