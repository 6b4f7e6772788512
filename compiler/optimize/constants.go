package optimize

import (
	"slices"

	"pigc/compiler/plan"
	"pigc/compiler/types"
	"pigc/runtime/value"
)

// foldConstants does arithmetic on constants at compile time, with the
// runtime's own functions. A call or a cast of text that depends on no row is
// left to the job, since it may fail or need the time zone, but each task
// computes it only once.
func foldConstants(p *pass) {
	for _, n := range p.nodes {
		r := &plan.Rewriter{After: func(e *plan.Expr) *plan.Expr {
			if folded := fold(e); folded != nil {
				p.note(n, "%s is %s", e, folded)
				return folded
			}
			if isCostly(e) && !slices.ContainsFunc(e.Args, dependsOnRow) {
				p.note(n, "%s is computed once", e)
				return plan.New(plan.OpOnce, e.Type, e)
			}
			return e
		}}
		for _, place := range n.Exprs() {
			*place = r.Rewrite(*place)
		}
	}
}

func isCostly(e *plan.Expr) bool {
	return !e.Type.Complex() && !e.Type.Untyped() &&
		(e.Op == plan.OpCall && !e.Call.Volatile || e.Op == plan.OpCast && !e.Args[0].Type.Numeric())
}

func dependsOnRow(e *plan.Expr) bool {
	for e.Op == plan.OpField || e.Op == plan.OpCast {
		e = e.Args[0]
	}
	return e.Op != plan.OpConst && e.Op != plan.OpOnce && e.Op != plan.OpScalar
}

func fold(e *plan.Expr) *plan.Expr {
	if len(e.Args) == 0 || slices.ContainsFunc(e.Args, func(arg *plan.Expr) bool { return !arg.IsConst() || arg.Value == nil }) {
		return nil
	}
	switch e.Args[0].Value.(type) {
	case int32:
		return foldNumbers[int32](e, value.Mod)
	case int64:
		return foldNumbers[int64](e, value.Mod)
	case float32:
		return foldNumbers[float32](e, nil)
	case float64:
		return foldNumbers[float64](e, nil)
	}
	return nil
}

func foldNumbers[T value.Number](e *plan.Expr, mod func(env *value.Env, a, b value.Nullable[T]) value.Nullable[T]) *plan.Expr {
	var env value.Env
	a := value.Of(e.Args[0].Value.(T))
	switch {
	case e.Op == plan.OpNegate:
		return constant(e, value.Neg(a))
	case e.Op == plan.OpCast && e.Type == types.Int:
		return constant(e, value.Box(a).ToInt(&env))
	case e.Op == plan.OpCast && e.Type == types.Long:
		return constant(e, value.Box(a).ToLong(&env))
	case e.Op == plan.OpCast && e.Type == types.Float:
		return constant(e, value.ToFloat(a))
	case e.Op == plan.OpCast && e.Type == types.Double:
		return constant(e, value.ToDouble(a))
	case e.Op != plan.OpArithmetic:
		return nil
	}
	switch b := value.Of(e.Args[1].Value.(T)); e.Sign {
	case "+":
		return constant(e, value.Add(a, b))
	case "-":
		return constant(e, value.Sub(a, b))
	case "*":
		return constant(e, value.Mul(a, b))
	case "/":
		return constant(e, value.Div(&env, a, b))
	default:
		return constant(e, mod(&env, a, b))
	}
}

// constant leaves a division by zero alone, so that the job warns of it.
func constant[T any](e *plan.Expr, v value.Nullable[T]) *plan.Expr {
	if !v.Valid {
		return nil
	}
	return plan.Const(e.Type, v.V)
}
