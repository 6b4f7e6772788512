package builtin

import (
	"math"

	"pigc/runtime/value"
)

// AbsInt is ABS of an int. The smallest int stays as it is.
func AbsInt(x value.Int) value.Int { return value.Int{V: max(x.V, -x.V), Valid: x.Valid} }

// AbsLong is ABS of a long. The smallest long stays as it is.
func AbsLong(x value.Long) value.Long { return value.Long{V: max(x.V, -x.V), Valid: x.Valid} }

// AbsFloat is ABS of a float.
func AbsFloat(x value.Float) value.Float { return value.ToFloat(AbsDouble(value.ToDouble(x))) }

// AbsDouble is ABS of a double.
func AbsDouble(x value.Double) value.Double { return value.Double{V: math.Abs(x.V), Valid: x.Valid} }

// AbsBigInteger is ABS of a biginteger.
func AbsBigInteger(x value.BigInteger) value.BigInteger {
	if x.Valid && x.V.Sign() < 0 {
		return value.NegBigInteger(x)
	}
	return x
}

// AbsBigDecimal is ABS of a bigdecimal.
func AbsBigDecimal(x value.BigDecimal) value.BigDecimal {
	if x.V.Sign() < 0 {
		return value.NegBigDecimal(x)
	}
	return x
}

// Ceil is CEIL.
func Ceil(x value.Double) value.Double { return value.Double{V: math.Ceil(x.V), Valid: x.Valid} }

// Floor is FLOOR.
func Floor(x value.Double) value.Double { return value.Double{V: math.Floor(x.V), Valid: x.Valid} }

// Sqrt is SQRT.
func Sqrt(x value.Double) value.Double { return value.Double{V: math.Sqrt(x.V), Valid: x.Valid} }

// Cbrt is CBRT. To round as Java does, it takes a step of Halley's method from just above the root's first 21 bits.
func Cbrt(x value.Double) value.Double {
	root := math.Cbrt(x.V)
	if root == 0 || math.IsInf(root, 0) || math.IsNaN(root) {
		return value.Double{V: root, Valid: x.Valid}
	}
	above := math.Float64frombits((math.Float64bits(root)>>32 + 1) << 32)
	below := x.V / (above * above)
	step := (below - above) / (above + above + below)
	return value.Double{V: above + float64(above*step), Valid: x.Valid}
}

// Exp is EXP.
func Exp(x value.Double) value.Double { return value.Double{V: exponential(x.V), Valid: x.Valid} }

// Log is LOG, the natural logarithm.
func Log(x value.Double) value.Double {
	if 0 < x.V && x.V <= math.MaxFloat64 {
		return value.Double{V: wideLog(x.V).hi, Valid: x.Valid}
	}
	return value.Double{V: math.Log(x.V), Valid: x.Valid}
}

// Log10 is LOG10. It is exact for a power of ten.
func Log10(x value.Double) value.Double {
	if 0 < x.V && x.V <= math.MaxFloat64 {
		return value.Double{V: wideLog(x.V).div(wideLn10).hi, Valid: x.Valid}
	}
	return Log(x)
}

// Sin is SIN.
func Sin(x value.Double) value.Double {
	if rest, quarters, ok := reduceAngle(x.V); ok {
		return value.Double{V: wideSine(rest, quarters).hi, Valid: x.Valid}
	}
	return value.Double{V: math.Sin(x.V), Valid: x.Valid}
}

// Cos is COS.
func Cos(x value.Double) value.Double {
	if rest, quarters, ok := reduceAngle(x.V); ok {
		return value.Double{V: wideSine(rest, quarters+1).hi, Valid: x.Valid}
	}
	return value.Double{V: math.Cos(x.V), Valid: x.Valid}
}

// Tan is TAN.
func Tan(x value.Double) value.Double {
	if rest, quarters, ok := reduceAngle(x.V); ok {
		return value.Double{V: wideSine(rest, quarters).div(wideSine(rest, quarters+1)).hi, Valid: x.Valid}
	}
	return value.Double{V: math.Tan(x.V), Valid: x.Valid}
}

// Asin is ASIN.
func Asin(x value.Double) value.Double {
	angle := wideAsin(math.Abs(x.V))
	// In this range Java adds to π/4, and so rounds twice.
	if math.Abs(x.V) >= 0.5 && math.Abs(x.V) < 0.975 {
		angle.hi = math.Pi/4 + angle.add(wide{-math.Pi / 4, 0}).hi
	}
	return value.Double{V: math.Copysign(angle.hi, x.V), Valid: x.Valid}
}

// Acos is ACOS.
func Acos(x value.Double) value.Double {
	// Below 0.5 Java subtracts from π/2 or π, and so rounds twice.
	complement := func(sine float64) float64 { return halfPiHigh - wideAsin(sine).add(wide{-halfPiMiddle, 0}).hi }
	switch {
	case x.V >= 0.5:
		x.V = angleOf(otherLeg(x.V), wide{x.V, 0}).hi
	case x.V > -0.5:
		x.V = complement(x.V)
	default:
		x.V = 2 * complement(math.Sqrt((1+x.V)/2))
	}
	return x
}

// Atan is ATAN.
func Atan(x value.Double) value.Double {
	return value.Double{V: math.Copysign(arctangent(math.Abs(x.V)), x.V), Valid: x.Valid}
}

// knownAngles are those from which Java measures an arctangent, each for the slopes below a limit.
var knownAngles = [...]struct {
	limit, rise, run float64
	angle            wide
}{
	{7.0 / 16, 0, 1, wide{}},
	{11.0 / 16, 1, 2, wide{atanHalf, atanHalf - 0x1.dac670561bb4fp-2}},
	{19.0 / 16, 1, 1, wide{halfPiHigh / 2, halfPiMiddle / 2}},
	{39.0 / 16, 1.5, 1, wide{atanThreeHalves, atanThreeHalves - 0x1.f730bd281f69bp-1}},
	{math.Inf(1), 1, 0, wide{halfPiHigh, halfPiMiddle}},
}

const (
	atanHalf        = 0.46364760900080611621425623146121440202853705
	atanThreeHalves = 0.98279372324732906798571061101466601449687745
)

// arctangent rounds where Java does: the slope that is left beyond a known angle, the angle of that, and the sum.
func arctangent(slope float64) float64 {
	for _, known := range knownAngles {
		if slope < known.limit {
			left := (float64(slope*known.run) - known.rise) / (known.run + float64(slope*known.rise))
			return known.angle.hi + angleOf(wide{left, 0}, wide{1, 0}).add(wide{known.angle.lo, 0}).hi
		}
	}
	return math.Atan(slope) // of infinity or NaN
}

// Java's hyperbolic functions are often not the nearest double. To round as they
// do, those below go through e^x - 1 as well, and change formula where they do.

// farOut is where e^-x no longer shows beside e^x.
const farOut = 22

// Sinh is SINH.
func Sinh(x value.Double) value.Double {
	var y float64
	if size := math.Abs(x.V); size >= farOut {
		y = halfExponential(size)
	} else {
		m := math.Expm1(size)
		if size < 1 {
			y = (m + m - m*m/(m+1)) / 2
		} else {
			y = (m + m/(m+1)) / 2
		}
	}
	return value.Double{V: math.Copysign(y, x.V), Valid: x.Valid}
}

// Cosh is COSH.
func Cosh(x value.Double) value.Double {
	size := math.Abs(x.V)
	if size < math.Ln2/2 {
		m := math.Expm1(size)
		return value.Double{V: 1 + m*m/(2*(m+1)), Valid: x.Valid}
	}
	half := halfExponential(size)
	return value.Double{V: half + 0.25/half, Valid: x.Valid}
}

// Tanh is TANH.
func Tanh(x value.Double) value.Double {
	var y float64
	if size := math.Abs(x.V); size >= 1 {
		y = 1 - 2/(math.Expm1(2*size)+2)
	} else {
		m := math.Expm1(-2 * size)
		y = m / (m + 2)
	}
	return value.Double{V: math.Copysign(y, x.V), Valid: x.Valid}
}

// halfExponential returns e^x / 2, even where e^x overflows.
func halfExponential(x float64) float64 {
	if whole := roughExponential(x); whole <= math.MaxFloat64 {
		return whole / 2
	}
	root := roughExponential(x / 2)
	return root / 2 * root
}

// roughExponential is the e^x of Java's hyperbolic functions. With x = k ln(2) + rest, it rounds e^rest - 1 before it adds the 1.
func roughExponential(x float64) float64 {
	if !(x < 750) {
		return math.Exp(x)
	}
	k, rest := reduceExponent(x)
	return math.Ldexp(1+expSeries.at(rest).add(wide{-1, 0}).hi, k)
}
