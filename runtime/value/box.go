package value

import "math"

// These are Box for what a binary format holds, small enough to be inlined.

// BoxInt returns an int.
func BoxInt(v int32) Any { return Any{kind: KindInt, bits: uint64(v)} }

// BoxLong returns a long.
func BoxLong(v int64) Any { return Any{kind: KindLong, bits: uint64(v)} }

// BoxFloat returns a float.
func BoxFloat(v float32) Any { return Any{kind: KindFloat, bits: math.Float64bits(float64(v))} }

// BoxDouble returns a double.
func BoxDouble(v float64) Any { return Any{kind: KindDouble, bits: math.Float64bits(v)} }

// BoxChararray returns text that is known to be UTF-8.
func BoxChararray(text string) Any { return boxText(KindChararray, text) }
