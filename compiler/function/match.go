package function

import "pigc/compiler/types"

// Match returns the form that fits the arguments with the cheapest casts, or
// nil if none fits.
func (f *Function) Match(args []*types.Type) *Form {
	var best *Form
	bestCost := 0
	for i := range f.Forms {
		if cost, ok := f.Forms[i].cost(args); ok && (best == nil || cost < bestCost) {
			best, bestCost = &f.Forms[i], cost
		}
	}
	return best
}

func (f *Form) cost(args []*types.Type) (total int, ok bool) {
	if n := len(f.Params); len(args) != n && (!f.Variadic || len(args) < n-1) {
		return 0, false
	}
	for i, arg := range args {
		cost, ok := castCost(arg, f.Param(i))
		if ok && f.Reads != nil && f.Reads.Kind != types.KindTuple {
			field := types.Any
			if arg.Kind == types.KindBag {
				field = arg.Elem.At(0).Type
			}
			cost, ok = castCost(field, f.Reads)
		}
		if !ok {
			return 0, false
		}
		total += cost
	}
	return total, true
}

// castCost ranks the casts that a call makes unasked. Numbers only widen, and
// an untyped argument would soonest be a double.
func castCost(from, to *types.Type) (cost int, ok bool) {
	const toAny, fromUntyped = 5, 10
	switch {
	case from.Kind == to.Kind || to.Kind == types.KindPresence:
		return 0, true
	case to.Kind == types.KindAny:
		return toAny, true
	case from.Untyped() && to.Kind == types.KindBytearray:
		return toAny + 1, true
	case from.Untyped() && to.Kind == types.KindDouble:
		return fromUntyped, true
	case from.Untyped():
		return fromUntyped + 1, true
	case from.Numeric() && to.Numeric() && from.Kind < to.Kind:
		return int(to.Kind - from.Kind), true
	}
	return 0, false
}
