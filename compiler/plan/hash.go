package plan

import "hash/maphash"

var hashSeed = maphash.MakeSeed()

// Hashes holds a number for each expression, which is the same for those that are Equal.
// It finds the equal of one among thousands without a comparison with each.
type Hashes map[*Expr]uint64

// Of returns the number of a list of expressions.
func (h Hashes) Of(exprs ...*Expr) (sum uint64) {
	for _, e := range exprs {
		if _, known := h[e]; !known {
			text := e.Sign
			if e.Op == OpConst {
				text = e.constant()
			} else if e.Call != nil {
				text = e.Call.Name
			}
			h[e] = maphash.Comparable(hashSeed, [4]uint64{uint64(e.Op), uint64(e.Index), maphash.String(hashSeed, text), h.Of(e.Args...)})
		}
		sum = maphash.Comparable(hashSeed, [2]uint64{sum, h[e]})
	}
	return sum
}
