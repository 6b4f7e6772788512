package builtin

import (
	"math"
	"math/big"
	"testing"

	"pigc/runtime/lib/decimal"
	"pigc/runtime/value"
	"pigc/runtime/value/valuetest"
)

func TestMathsGivesJavasDigits(t *testing.T) {
	for i, c := range []struct {
		function func(value.Double) value.Double
		x, want  string
	}{
		{Ceil, "-0.5", "-0.0"},
		{Ceil, "1.2", "2.0"},
		{Floor, "-0.5", "-1.0"},
		{Floor, "-0.0", "-0.0"},
		{Sqrt, "2", "1.4142135623730951"},
		{Sqrt, "-1", "NaN"},
		{Cbrt, "27", "3.0"},
		{Cbrt, "-0.0", "-0.0"},
		{Cbrt, "-Infinity", "-Infinity"},
		{Cbrt, "0.001", "0.1"},
		{Cbrt, "12.5", "2.3207944168063896"},
		{Cbrt, "15", "2.4662120743304703"},
		{Exp, "1", "2.718281828459045"},
		{Exp, "-740", "4.2E-322"},
		{Exp, "710", "Infinity"},
		{Exp, "0.1", "1.1051709180756477"},
		{Exp, "NaN", "NaN"},
		{Log, "10", "2.302585092994046"},
		{Log, "0", "-Infinity"},
		{Log, "-1", "NaN"},
		{Log, "1", "0.0"},
		{Log, "4.9e-324", "-744.4400719213812"},
		{Log, "0.3", "-1.2039728043259361"},
		{Log10, "1e15", "15.0"},
		{Log10, "0.001", "-3.0"},
		{Log10, "2", "0.3010299956639812"},
		{Log10, "Infinity", "Infinity"},
		{Sin, "3.141592653589793", "1.2246467991473532E-16"},
		{Sin, "-0.0", "-0.0"},
		{Sin, "1", "0.8414709848078965"},
		{Sin, "1000000", "-0.34999350217129294"},
		{Sin, "Infinity", "NaN"},
		{Cos, "1.5707963267948966", "6.123233995736766E-17"},
		{Cos, "0", "1.0"},
		{Cos, "2", "-0.4161468365471424"},
		{Tan, "0.7853981633974483", "0.9999999999999999"},
		{Tan, "1.5707963267948966", "1.633123935319537E16"},
		{Tan, "-3", "0.1425465430742778"},
		{Asin, "0.5", "0.5235987755982989"},
		{Asin, "-1", "-1.5707963267948966"},
		{Asin, "0.1", "0.1001674211615598"},
		{Asin, "1.5", "NaN"},
		{Asin, "-0.0", "-0.0"},
		{Acos, "0.5", "1.0471975511965979"},
		{Acos, "-1", "3.141592653589793"},
		{Acos, "1", "0.0"},
		{Acos, "0.1", "1.4706289056333368"},
		{Acos, "-0.7", "2.34619382340565"},
		{Acos, "NaN", "NaN"},
		{Atan, "1", "0.7853981633974483"},
		{Atan, "-Infinity", "-1.5707963267948966"},
		{Atan, "0.2", "0.19739555984988078"},
		{Atan, "4.7", "1.361156480920684"},
		{Atan, "28", "1.5350972141155728"},
		{Sinh, "0.5", "0.5210953054937474"},
		{Sinh, "-3", "-10.017874927409903"},
		{Sinh, "710", "1.1169973830808557E308"},
		{Sinh, "-0.0", "-0.0"},
		{Cosh, "0.1", "1.0050041680558035"},
		{Cosh, "2", "3.7621956910836314"},
		{Cosh, "4.7", "54.9781338646126"},
		{Cosh, "14.7", "1210873.8166264126"},
		{Cosh, "-711", "Infinity"},
		{Tanh, "0.5", "0.46211715726000974"},
		{Tanh, "-2", "-0.9640275800758169"},
		{Tanh, "Infinity", "1.0"},
	} {
		if got := value.Box(c.function(value.ParseDouble(nil, value.Of(c.x)))).String(); got != c.want {
			t.Errorf("row %d: %s gives %s, want %s", i, c.x, got, c.want)
		}
		if c.function(value.Double{V: 1}).Valid {
			t.Errorf("row %d: null does not give null", i)
		}
	}
}

func TestAbs(t *testing.T) {
	valuetest.Want(t, AbsInt(value.Of[int32](-3)), "3")
	valuetest.Want(t, AbsInt(value.Of[int32](math.MinInt32)), "-2147483648")
	valuetest.Want(t, AbsInt(value.Int{}), "null")
	valuetest.Want(t, AbsLong(value.Of[int64](-3)), "3")
	valuetest.Want(t, AbsFloat(value.Of[float32](-0.1)), "0.1")
	valuetest.Want(t, AbsDouble(value.Of(math.Copysign(0, -1))), "0.0")
	valuetest.Want(t, AbsBigInteger(value.Of(big.NewInt(-3))), "3")
	valuetest.Want(t, AbsBigInteger(value.BigInteger{}), "null")
	valuetest.Want(t, AbsBigDecimal(value.Of(decimal.FromInt64(-150, 2))), "1.50")
}

func TestRound(t *testing.T) {
	for _, c := range []struct {
		x        string
		ofDouble int64
		ofFloat  int32
	}{
		{"2.5", 3, 3},
		{"-2.5", -2, -2},
		{"0.49999999999999994", 0, 1},
		{"-0.5", 0, 0},
		{"1e30", 9223372036854775807, 2147483647},
		{"-Infinity", -9223372036854775808, -2147483648},
		{"NaN", 0, 0},
	} {
		long, short := RoundDouble(value.ParseDouble(nil, value.Of(c.x))), RoundFloat(value.ParseFloat(nil, value.Of(c.x)))
		if long != value.Of(c.ofDouble) || short != value.Of(c.ofFloat) {
			t.Errorf("ROUND(%s) = %v and %v, want %d and %d", c.x, long, short, c.ofDouble, c.ofFloat)
		}
	}
}

func TestRoundTo(t *testing.T) {
	for _, c := range []struct {
		x                 float64
		places, mode      int32
		ofDouble, ofFloat string
	}{
		{2.675, 2, 6, "2.68", "2.67"},
		{2.665, 2, 6, "2.66", "2.66"},
		{2.665, 2, 4, "2.67", "2.66"},
		{-0.001, 2, 6, "0.0", "0.0"},
		{1250, -2, 6, "1200.0", "1200.0"},
		{-1.11, 1, 3, "-1.2", "-1.2"},
		{0.1, 30, 7, "0.1", "0.1"},
	} {
		valuetest.Want(t, RoundToDoubleBy(value.Of(c.x), value.Of(c.places), value.Of(c.mode)), c.ofDouble)
		valuetest.Want(t, RoundToFloatBy(value.Of(float32(c.x)), value.Of(c.places), value.Of(c.mode)), c.ofFloat)
	}
	one := value.Of[int32](1)
	valuetest.Want(t, RoundToDouble(value.Of(0.25), one), "0.2")
	valuetest.Want(t, RoundToFloat(value.Of[float32](0.75), one), "0.8")
	valuetest.Want(t, RoundToDouble(value.Of(math.Inf(1)), one), "Infinity")
	valuetest.Want(t, RoundToDouble(value.Of(0.25), value.Int{}), "null")
	valuetest.WantFailure(t, "from 0 to 7, not 8", func() { RoundToDoubleBy(value.Of(0.25), one, value.Of[int32](8)) })
	valuetest.WantFailure(t, "mode 7 forbids", func() { RoundToDoubleBy(value.Of(0.25), one, value.Of[int32](7)) })
}
