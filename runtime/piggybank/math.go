package piggybank

import (
	"math"

	"pigc/runtime/builtin"
	"pigc/runtime/value"
)

func unary[In, Out any](x value.Nullable[In], f func(In) Out) value.Nullable[Out] {
	return value.Nullable[Out]{V: f(x.V), Valid: x.Valid}
}

func binary[T any](x, y value.Nullable[T], f func(T, T) T) value.Nullable[T] {
	return value.Nullable[T]{V: f(x.V, y.V), Valid: x.Valid && y.Valid}
}

// greater passes over a null, where lesser gives null.
func greater[T value.Number](x, y value.Nullable[T]) value.Nullable[T] {
	var both builtin.Max[T]
	both.Add(x)
	both.Add(y)
	return both.Result()
}

func lesser[T value.Number](x, y value.Nullable[T]) value.Nullable[T] {
	return value.Nullable[T]{V: min(x.V, y.V), Valid: x.Valid && y.Valid}
}

func signum[T value.Floating](x T) T {
	if x == 0 || math.IsNaN(float64(x)) {
		return x
	}
	return T(math.Copysign(1, float64(x)))
}

// exponent32 and exponent64 read the bits as they are, even of zero and infinity.
func exponent32(x float32) int32 { return int32(math.Float32bits(x)>>23&0xff) - 127 }
func exponent64(x float64) int32 { return int32(math.Float64bits(x)>>52&0x7ff) - 1023 }

// ulp returns the gap above a number with the given exponent, of which least is the lowest.
func ulp(x float64, exponent, least, bits int32) float64 {
	if !(math.Abs(x) <= math.MaxFloat64) {
		return math.Abs(x)
	}
	return math.Ldexp(1, int(max(exponent, least)-bits))
}

// MaxInt is MAX of two ints.
func MaxInt(x, y value.Int) value.Int { return greater(x, y) }

// MinInt is MIN of two ints.
func MinInt(x, y value.Int) value.Int { return lesser(x, y) }

// MaxLong is MAX of two longs.
func MaxLong(x, y value.Long) value.Long { return greater(x, y) }

// MinLong is MIN of two longs.
func MinLong(x, y value.Long) value.Long { return lesser(x, y) }

// MaxFloat is MAX of two floats.
func MaxFloat(x, y value.Float) value.Float { return greater(x, y) }

// MinFloat is MIN of two floats.
func MinFloat(x, y value.Float) value.Float { return lesser(x, y) }

// MaxDouble is MAX of two doubles.
func MaxDouble(x, y value.Double) value.Double { return greater(x, y) }

// MinDouble is MIN of two doubles.
func MinDouble(x, y value.Double) value.Double { return lesser(x, y) }

// Expm1 is EXPM1.
func Expm1(x value.Double) value.Double { return unary(x, math.Expm1) }

// Log1p is LOG1P.
func Log1p(x value.Double) value.Double { return unary(x, math.Log1p) }

// Rint is RINT.
func Rint(x value.Double) value.Double { return unary(x, math.RoundToEven) }

// SignumDouble is SIGNUM of a double.
func SignumDouble(x value.Double) value.Double { return unary(x, signum[float64]) }

// SignumFloat is SIGNUM of a float.
func SignumFloat(x value.Float) value.Float { return unary(x, signum[float32]) }

// ToDegrees is toDegrees.
func ToDegrees(x value.Double) value.Double { return value.Mul(x, value.Of(180/math.Pi)) }

// ToRadians is toRadians.
func ToRadians(x value.Double) value.Double { return value.Mul(x, value.Of(math.Pi/180)) }

// Atan2 is ATAN2.
func Atan2(x, y value.Double) value.Double { return binary(x, y, builtin.Angle) }

// Hypot is HYPOT.
func Hypot(x, y value.Double) value.Double { return binary(x, y, builtin.Hypotenuse) }

// Remainder is IEEEremainder.
func Remainder(x, y value.Double) value.Double { return binary(x, y, math.Remainder) }

// CopySignDouble is copySign of doubles.
func CopySignDouble(x, y value.Double) value.Double { return binary(x, y, math.Copysign) }

// CopySignFloat is copySign of floats.
func CopySignFloat(x, y value.Float) value.Float {
	return value.ToFloat(CopySignDouble(value.ToDouble(x), value.ToDouble(y)))
}

// ExponentFloat is getExponent of a float.
func ExponentFloat(x value.Float) value.Int { return unary(x, exponent32) }

// ExponentDouble is getExponent of a double.
func ExponentDouble(x value.Double) value.Int { return unary(x, exponent64) }

// UlpFloat is ULP of a float.
func UlpFloat(x value.Float) value.Float {
	return value.Float{V: float32(ulp(float64(x.V), exponent32(x.V), -126, 23)), Valid: x.Valid}
}

// UlpDouble is ULP of a double.
func UlpDouble(x value.Double) value.Double {
	return value.Double{V: ulp(x.V, exponent64(x.V), -1022, 52), Valid: x.Valid}
}

// NextUpFloat is NEXTUP of a float.
func NextUpFloat(x value.Float) value.Float { return NextAfterFloat(x, value.Of(math.Inf(1))) }

// NextUpDouble is NEXTUP of a double.
func NextUpDouble(x value.Double) value.Double { return nextAfter(x, value.Of(math.Inf(1))) }

// NextAfterFloat is nextAfter of a float.
func NextAfterFloat(x value.Float, toward value.Double) value.Float {
	next := float32(toward.V)
	if from := float64(x.V); from != toward.V {
		next = math.Nextafter32(x.V, float32((toward.V-from)*math.Inf(1)))
	}
	return value.Float{V: next, Valid: x.Valid && toward.Valid}
}

// NextAfterDouble is nextAfter of a double, which in Pig stays where it is.
func NextAfterDouble(x, toward value.Double) value.Double { return value.When(toward.Valid, x) }

// NextAfterUntyped is nextAfter of untyped values.
func NextAfterUntyped(env *value.Env, x, toward value.Bytearray) value.Double {
	return nextAfter(value.ParseDouble(env, x), value.ParseDouble(env, toward))
}

// nextAfter gives the second of two zeros, as Java does.
func nextAfter(x, toward value.Double) value.Double {
	if x.V == toward.V {
		x.V = toward.V
	}
	return binary(x, toward, math.Nextafter)
}

// Scalb is SCALB of untyped values: x times 2 to the power of n.
func Scalb(env *value.Env, x, n value.Bytearray) value.Double {
	number, power := value.ParseDouble(env, x), value.ParseInt(env, n)
	return value.Double{V: math.Ldexp(number.V, int(power.V)), Valid: number.Valid && power.Valid}
}
