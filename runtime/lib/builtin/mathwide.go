package builtin

import "math"

// Users compare printed doubles with Pig's. Java's logarithms, exponential and
// circular functions nearly always give the double nearest the true value, while
// Go's often miss it by a last digit. So they are worked out here with about ten
// bits to spare, and rounded once. Every product is fused or rounded explicitly,
// which leaves the compiler no choice that could differ between processors.

// A wide is the unrounded sum of two doubles, of which hi is that sum rounded.
type wide struct{ hi, lo float64 }

var (
	wideLn2  = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	wideLn10 = wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}
)

// π/2 as the sum of three doubles.
const (
	halfPiHigh   = 0x1.921fb54442d18p+0
	halfPiMiddle = 0x1.1a62633145c07p-54
	halfPiLow    = math.Pi/2 - halfPiHigh - halfPiMiddle
)

func wideSum(a, b float64) wide {
	hi := a + b
	ofB := hi - a
	return wide{hi, (a - (hi - ofB)) + (b - ofB)}
}

// orderedSum is wideSum where a is known to be the larger in magnitude.
func orderedSum(a, b float64) wide {
	hi := a + b
	return wide{hi, b - (hi - a)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	sum := wideSum(a.hi, b.hi)
	return orderedSum(sum.hi, sum.lo+(a.lo+b.lo))
}

// mul leaves hi up to a last digit off, which the next add or div makes good.
func (a wide) mul(b wide) wide {
	hi := float64(a.hi * b.hi)
	return wide{hi, math.FMA(a.lo, b.hi, math.FMA(a.hi, b.lo, math.FMA(a.hi, b.hi, -hi)))}
}

func (a wide) div(b wide) wide {
	hi := a.hi / b.hi
	return orderedSum(hi, math.FMA(-hi, b.lo, math.FMA(-hi, b.hi, a.hi)+a.lo)/b.hi)
}

// A powerSeries is scaled so that its leading coefficients are whole, and so exact.
type powerSeries struct {
	scale   float64
	leading []float64 // summed as wides
	rest    []float64 // too small for their rounding to show
}

var (
	// e^x, for |x| up to ln(2)/2.
	expSeries = powerSeries{6, []float64{6, 6, 3, 1}, []float64{
		6.0 / 24, 6.0 / 120, 6.0 / 720, 6.0 / 5040, 6.0 / 40320, 6.0 / 362880, 6.0 / 3628800,
		6.0 / 39916800, 6.0 / 479001600, 6.0 / 6227020800, 6.0 / 87178291200,
	}}
	// 2 atanh(x)/x in powers of x², for |x| up to 0.172.
	logSeries = powerSeries{3, []float64{6, 2}, []float64{
		6.0 / 5, 6.0 / 7, 6.0 / 9, 6.0 / 11, 6.0 / 13, 6.0 / 15, 6.0 / 17, 6.0 / 19, 6.0 / 21, 6.0 / 23,
	}}
	// sin(x)/x and cos(x) in powers of x², for |x| up to π/4.
	sinSeries = powerSeries{120, []float64{120, -20, 1}, []float64{
		-120.0 / 5040, 120.0 / 362880, -120.0 / 39916800, 120.0 / 6227020800,
		-120.0 / 1307674368000, 120.0 / 355687428096000,
	}}
	cosSeries = powerSeries{24, []float64{24, -12, 1}, []float64{
		-24.0 / 720, 24.0 / 40320, -24.0 / 3628800, 24.0 / 479001600,
		-24.0 / 87178291200, 24.0 / 20922789888000, -24.0 / 6402373705728000,
	}}
)

func (s *powerSeries) at(x wide) wide {
	var sum wide
	for i := len(s.rest) - 1; i >= 0; i-- {
		sum.hi = math.FMA(sum.hi, x.hi, s.rest[i])
	}
	for i := len(s.leading) - 1; i >= 0; i-- {
		higher := sum.mul(x)
		sum = orderedSum(s.leading[i], higher.hi)
		sum.lo += higher.lo
	}
	return sum.div(wide{s.scale, 0})
}

// exponential returns e^x, as 2^k e^rest.
func exponential(x float64) float64 {
	if !(math.Abs(x) < 750) {
		return math.Exp(x)
	}
	k, rest := reduceExponent(x)
	return math.Ldexp(expSeries.at(rest).hi, k)
}

// reduceExponent splits x into k ln(2) and a rest of at most ln(2)/2.
func reduceExponent(x float64) (k int, rest wide) {
	whole := math.RoundToEven(x * math.Log2E)
	return int(whole), wideSum(math.FMA(-whole, wideLn2.hi, x), float64(-whole*wideLn2.lo))
}

// wideLog returns the logarithm of a positive, finite x. With x = 2^k m and m
// near 1, it is k ln(2) + 2 atanh((m-1)/(m+1)).
func wideLog(x float64) wide {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = m+m, k-1
	}
	ratio := wide{m - 1, 0}.div(wideSum(m, 1))
	return wideLn2.mul(wide{float64(k), 0}).add(logSeries.at(ratio.mul(ratio)).mul(ratio))
}

// reduceAngle splits x into quarter turns and a rest of at most π/4. It declines
// zero, whose sign it would lose, and angles too large for its digits of π.
func reduceAngle(x float64) (rest wide, quarters int64, ok bool) {
	if x == 0 || !(math.Abs(x) < 1e14) {
		return wide{}, 0, false
	}
	k := math.RoundToEven(x * (2 / math.Pi))
	rest = wide{math.FMA(-k, halfPiHigh, x), 0}.add(wide{-k, 0}.mul(wide{halfPiMiddle, halfPiLow}))
	return rest, int64(k), true
}

// wideSine returns the sine of some quarter turns and a rest.
func wideSine(rest wide, quarters int64) wide {
	var sine wide
	square := rest.mul(rest)
	if quarters&1 == 0 {
		sine = sinSeries.at(square).mul(rest)
		sine = orderedSum(sine.hi, sine.lo)
	} else {
		sine = cosSeries.at(square)
	}
	if quarters&2 != 0 {
		return sine.neg()
	}
	return sine
}

// angleOf returns the direction of the point (x, y). It turns the point back by
// Go's estimate; the tiny angle that is left equals its own tangent.
func angleOf(y, x wide) wide {
	estimate := math.Atan2(y.hi, x.hi)
	rest, quarters, ok := reduceAngle(estimate)
	if !ok {
		return wide{estimate, 0}
	}
	sin, cos := wideSine(rest, quarters), wideSine(rest, quarters+1)
	across := y.mul(cos).add(x.mul(sin).neg())
	return orderedSum(estimate, across.hi/math.FMA(x.hi, cos.hi, y.hi*sin.hi))
}

func wideAsin(x float64) wide { return angleOf(wide{x, 0}, otherLeg(x)) }

// otherLeg returns the square root of 1 - x².
func otherLeg(x float64) wide {
	square := wideSum(1, -x).mul(wideSum(1, x))
	root := math.Sqrt(square.hi)
	if root == 0 {
		return wide{}
	}
	return orderedSum(root, (math.FMA(-root, root, square.hi)+square.lo)/(root+root))
}
