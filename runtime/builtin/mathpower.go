package builtin

import "math"

// Power is Java's Math.pow. Go's multiplies again and again, and loses several digits.
func Power(x, y float64) float64 {
	estimate, size := math.Pow(x, y), math.Abs(x)
	switch {
	case size == 1 && !(math.Abs(y) <= math.MaxFloat64):
		return math.NaN()
	case y == 2:
		return x * x
	case y == 0 || y == 1 || y == 0.5 || size == 1 || estimate == 0 || !(math.Abs(estimate) <= math.MaxFloat64):
		return estimate
	}
	exponent := wideLog(size).mul(wide{y, 0})
	k := math.RoundToEven(exponent.hi * math.Log2E)
	rest := wideSum(math.FMA(-k, wideLn2.hi, exponent.hi), math.FMA(-k, wideLn2.lo, exponent.lo))
	return math.Copysign(math.Ldexp(expSeries.at(rest).hi, int(k)), estimate)
}

// Angle is Java's Math.atan2.
func Angle(y, x float64) float64 {
	if size := math.Abs(x) + math.Abs(y); x == 0 || y == 0 || !(1e-290 < size && size < 1e290) {
		return math.Atan2(y, x)
	}
	return angleOf(wide{y, 0}, wide{x, 0}).hi
}

// Hypotenuse is Java's Math.hypot, which rounds the sum of the squares once before it takes the root.
func Hypotenuse(x, y float64) float64 {
	estimate := math.Hypot(x, y)
	if !(1e-140 < estimate && estimate < 1e140) {
		return estimate
	}
	return math.Sqrt(wide{x, 0}.mul(wide{x, 0}).add(wide{y, 0}.mul(wide{y, 0})).hi)
}
