package value

import (
	"bytes"
	"cmp"
	"math"
	"slices"
)

// CompareFloats orders numbers as Java does: -0.0 is less than 0.0, and NaN
// equals itself and is greater than all else.
func CompareFloats[T Floating](a, b T) int {
	if a < b {
		return -1
	}
	if a > b {
		return 1
	}
	return compareUnordered(float64(a), float64(b))
}

func compareUnordered(a, b float64) int { return cmp.Compare(orderedBits(a), orderedBits(b)) }

// orderedBits maps doubles to integers in the order of CompareFloats.
func orderedBits(v float64) uint64 {
	bits := math.Float64bits(v)
	if math.IsNaN(v) {
		bits = math.Float64bits(math.NaN())
	}
	return bits ^ (uint64(int64(bits)>>63) | 1<<63)
}

// Compare orders two values of any type: null first, then by type, then by
// value. Untyped text is compared with a chararray as if it were one.
func Compare(a, b Any) int {
	switch {
	case a.isText() && b.isText():
		return cmp.Compare(a.Text(), b.Text())
	case a.kind != b.kind:
		return cmp.Compare(a.kind, b.kind)
	case a.kind == KindFloat || a.kind == KindDouble:
		return CompareFloats(a.Double(), b.Double())
	case a.kind <= KindDatetime:
		return cmp.Compare(a.Long(), b.Long())
	case a.kind == KindTuple:
		return cmp.Or(cmp.Compare(len(a.Tuple()), len(b.Tuple())), slices.CompareFunc(a.Tuple(), b.Tuple(), Compare))
	}
	x, y := Encoder{Mode: Collate}, Encoder{Mode: Collate}
	x.Any(a)
	y.Any(b)
	return bytes.Compare(x.Buf, y.Buf)
}

// And is the three-valued AND: false wins over null.
func And(a, b Boolean) Boolean {
	if a.Valid && !a.V || b.Valid && !b.V {
		return Of(false)
	}
	return Boolean{true, a.Valid && b.Valid}
}

// Or is the three-valued OR: true wins over null.
func Or(a, b Boolean) Boolean { return Not(And(Not(a), Not(b))) }

// Not returns the opposite of a, or null if a is null.
func Not(a Boolean) Boolean { return Boolean{!a.V, a.Valid} }

// IsTrue reports whether a is neither false nor null.
func IsTrue(a Boolean) bool { return a.Valid && a.V }

// IsFalse reports whether a is neither true nor null.
func IsFalse(a Boolean) bool { return a.Valid && !a.V }
