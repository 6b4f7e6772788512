package builtin

import (
	"math"

	"pigc/runtime/value"
)

// Pow is Java's Math.pow. Go's loses a digit with each multiplication.
func Pow(x, y value.Double) value.Double {
	return value.Double{V: power(x.V, y.V), Valid: x.Valid && y.Valid}
}

func power(x, y float64) float64 {
	size := math.Abs(x)
	switch {
	case size == 1 && !(math.Abs(y) <= math.MaxFloat64):
		return math.NaN()
	case y == 2:
		return x * x
	case size == 0 || size == 1 || !(size <= math.MaxFloat64) || x < 0 && y != math.Trunc(y) || !(math.Abs(y) <= math.MaxFloat64):
		return math.Pow(x, y)
	}
	exponent := wideLog(size).mul(wide{y, 0})
	var result float64
	if math.Abs(exponent.hi) < 750 {
		k := math.RoundToEven(exponent.hi * math.Log2E)
		result = math.Ldexp(expSeries.at(exponent.add(wideLn2.mul(wide{-k, 0}))).hi, int(k))
	} else {
		result = math.Exp(exponent.hi)
	}
	if x < 0 && math.Mod(y, 2) != 0 {
		return -result
	}
	return result
}

// Angle is Java's Math.atan2.
func Angle(y, x float64) float64 {
	if size := math.Abs(x) + math.Abs(y); x == 0 || y == 0 || !(1e-290 < size && size < 1e290) {
		return math.Atan2(y, x)
	}
	angle := arctangent(math.Abs(y / x))
	if x < 0 {
		angle = math.Pi - (angle - 2*halfPiMiddle)
	}
	return math.Copysign(angle, y)
}

// Hypotenuse is Java's Math.hypot, which rounds the sum of the squares once before it takes the root.
func Hypotenuse(x, y float64) float64 {
	estimate := math.Hypot(x, y)
	if !(1e-140 < estimate && estimate < 1e140) {
		return estimate
	}
	return math.Sqrt(wide{x, 0}.mul(wide{x, 0}).add(wide{y, 0}.mul(wide{y, 0})).hi)
}
