package jdk

import (
	"math"
	"strings"
	"testing"

	"pigc/runtime/builtin"
	"pigc/runtime/value"
)

var (
	env                 = new(value.Env)
	nan, inf, minusZero = math.NaN(), math.Inf(1), math.Copysign(0, -1)
	s, i, l, d          = value.Of[string], value.Of[int32], value.Of[int64], value.Of[float64]
)

func f(x float64) value.Float { return value.Of(float32(x)) }

// bag makes an array of untyped fields.
func bag(fields ...string) array {
	var rows []value.Tuple
	for _, field := range fields {
		rows = append(rows, value.Tuple{value.Box(value.Of(value.Bytes(field)))})
	}
	return value.Of(value.BagOf(rows...))
}

func expect[T any](t *testing.T, got value.Nullable[T], want string) {
	t.Helper()
	if shown := value.OrElse(value.Format(env, got), "null"); shown != want {
		t.Errorf("got %q, want %q", shown, want)
	}
}

func expectFailure(t *testing.T, want string, call func()) {
	t.Helper()
	defer func() {
		t.Helper()
		ended := recover()
		if failure, ok := ended.(value.Failure); !ok || !strings.Contains(failure.Err.Error(), want) {
			t.Errorf("got %v, want a failure that says %q", ended, want)
		}
	}()
	call()
}

func TestFailureNamesTheValue(t *testing.T) {
	expectFailure(t, "Integer.parseInt of 'dozen'", func() { ParseInt(s("dozen")) })
	expectFailure(t, "Math.addExact of 2147483647 and 1", func() { AddExactInt(i(math.MaxInt32), i(1)) })
}

func TestNulls(t *testing.T) {
	expect(t, FloorDivInt(value.Int{}, i(0)), "null")
	expect(t, AddExactInt(value.Int{V: math.MaxInt32}, i(1)), "null")
	expect(t, ParseDouble(value.Chararray{}), "null")
	expect(t, NewDecoder().Call(env, s("%"), value.Chararray{}), "null")
	expect(t, ShowInts(env, array{}), "null")
	withNull := value.Of(value.BagOf(value.Tuple{value.Box(i(1))}, value.Tuple{{}}))
	expect(t, ShowInts(env, withNull), "null")
	expect(t, ShowStrings(env, withNull), "[1, null]")
}

func TestRowsAllocateNothing(t *testing.T) {
	numbers, decoder := bag("1", "2"), NewDecoder()
	allocations := testing.AllocsPerRun(100, func() {
		ParseInt(s("12"))
		ParseDouble(s("1e3"))
		ShowDoubles(env, numbers)
		decoder.Call(env, Encode(env, s("é b")), s("UTF-8"))
	})
	if allocations > 0 {
		t.Errorf("got %v allocations for a row", allocations)
	}
}

// The results from here on are those of Java 17.

func TestDouble(t *testing.T) {
	expect(t, CompareDouble(d(minusZero), d(0.0)), "-1")
	expect(t, DoubleToBits(d(-2.5)), "-4610560118520545280")
	expect(t, HashDouble(d(nan)), "2146959360")
	expect(t, BitsToDouble(l(4294967296)), "2.121995791E-314")
	expect(t, MaxDouble(d(0.0), d(minusZero)), "0.0")
	expect(t, MinDouble(d(0.0), d(minusZero)), "-0.0")
	expect(t, ParseDouble(s(" 2.5f ")), "2.5")
	expectFailure(t, "Double.parseDouble", func() { ParseDouble(s("inf")) })
	expectFailure(t, "Double.parseDouble", func() { ParseDouble(s("")) })
	expect(t, SumDouble(d(minusZero), d(1.0e-5)), "1.0E-5")
	expect(t, DoubleToString(env, d(-3.0)), "-3.0")
	expect(t, DoubleOf(s("08")), "8.0")
	expect(t, SameDouble(d(1.0e-300)), "1.0E-300")
}

func TestFloat(t *testing.T) {
	expect(t, CompareFloat(f(nan), f(inf)), "1")
	expect(t, FloatToBits(f(576.8118)), "1141912565")
	expect(t, BitsToFloat(i(36)), "5.0E-44")
	expect(t, MaxFloat(f(nan), f(inf)), "NaN")
	expect(t, MinFloat(f(180.0), f(22.0)), "22.0")
	expect(t, ParseFloat(s("1e999")), "Infinity")
	expect(t, SumFloat(f(517.29706), f(0.5)), "517.79706")
	expect(t, FloatToString(env, f(-2.8248997)), "-2.8248997")
	expect(t, FloatOf(s(" 1")), "1.0")
	expect(t, SameFloat(f(547.2506)), "547.2506")
}

func TestInteger(t *testing.T) {
	expect(t, BitCountInt(i(math.MinInt32)), "1")
	expect(t, CompareInt(i(0), i(128512)), "-1")
	expect(t, DecodeInt(s("-0X80000000")), "-2147483648")
	expectFailure(t, "Integer.decode", func() { DecodeInt(s("08")) })
	expect(t, SameInt(i(55357)), "55357")
	expect(t, HighestOneBitInt(i(56832)), "32768")
	expect(t, LowestOneBitInt(i(1)), "1")
	expect(t, MaxInt(i(55357), i(2)), "55357")
	expect(t, MinInt(i(16), i(55357)), "16")
	expect(t, LeadingZerosInt(i(55357)), "16")
	expect(t, TrailingZerosInt(i(10)), "1")
	expectFailure(t, "Integer.parseInt", func() { ParseInt(s("dozen")) })
	expect(t, ParseInt(s("-2147483648")), "-2147483648")
	expectFailure(t, "Integer.parseInt", func() { ParseInt(s("2147483648")) })
	expectFailure(t, "Integer.parseInt", func() { ParseInt(s(" 1")) })
	expectFailure(t, "Integer.parseInt", func() { ParseInt(s("+-1")) })
	expect(t, ParseInt(s("\u0664\u0662")), "42")
	expectFailure(t, "Integer.parseInt", func() { ParseInt(s("")) })
	expect(t, ParseIntRadix(s("Ｆｆ"), i(16)), "255")
	expect(t, ParseIntRadix(s("dozen"), i(36)), "23000639")
	expectFailure(t, "Integer.parseInt", func() { ParseIntRadix(s("0"), i(37)) })
	expect(t, ReverseInt(i(4)), "536870912")
	expect(t, ReverseBytesInt(i(97)), "1627389952")
	expect(t, RotateLeftInt(i(1), i(128512)), "1")
	expect(t, RotateRightInt(i(1), i(97)), "-2147483648")
	expect(t, SignumInt(i(1)), "1")
	expect(t, SumInt(i(math.MinInt32), i(0)), "-2147483648")
	expect(t, IntToBinary(env, i(0)), "0")
	expect(t, IntToHex(env, i(-1)), "ffffffff")
	expect(t, IntToOctal(env, i(65536)), "200000")
	expect(t, IntToString(env, i(-7)), "-7")
	expect(t, IntToRadix(env, i(-7), i(2)), "-111")
	expect(t, IntToRadix(env, i(97), i(37)), "97")
	expect(t, ToUnsignedLong(i(56832)), "56832")
	expect(t, IntToUnsigned(env, i(0)), "0")
	expect(t, IntOf(s("-2147483648")), "-2147483648")
	expect(t, IntOfRadix(s("08"), i(16)), "8")
}

func TestLong(t *testing.T) {
	expect(t, BitCountLong(l(3037000500)), "15")
	expect(t, CompareLong(l(7), l(3037000500)), "-1")
	expect(t, DecodeLong(s("#ff")), "255")
	expectFailure(t, "Long.decode", func() { DecodeLong(s("0x-1")) })
	expect(t, HashLong(l(4294967296)), "1")
	expect(t, HighestOneBitLong(l(-3)), "-9223372036854775808")
	expect(t, LowestOneBitLong(l(4294967296)), "4294967296")
	expect(t, MaxLong(l(-1), l(1)), "1")
	expect(t, MinLong(l(4294967296), l(7)), "7")
	expect(t, LeadingZerosLong(l(1)), "63")
	expect(t, TrailingZerosLong(l(math.MinInt32)), "31")
	expect(t, ParseLong(s("-9223372036854775808")), "-9223372036854775808")
	expectFailure(t, "Long.parseLong", func() { ParseLong(s("9223372036854775808")) })
	expectFailure(t, "Long.parseLong", func() { ParseLong(s("18446744073709551616")) })
	expect(t, ParseLongRadix(s("2147483648"), i(36)), "206269972826552")
	expect(t, ReverseLong(l(1)), "-9223372036854775808")
	expect(t, ReverseBytesLong(l(math.MinInt32)), "554050781183")
	expect(t, RotateLeftLong(l(math.MinInt32), i(97)), "8589934591")
	expect(t, RotateRightLong(l(3037000500), i(36)), "815238614089728000")
	expect(t, SignumLong(l(-1)), "-1")
	expect(t, SumLong(l(1), l(-3)), "-2")
	expect(t, LongToBinary(env, l(-3)), "1111111111111111111111111111111111111111111111111111111111111101")
	expect(t, LongToHex(env, l(1)), "1")
	expect(t, LongToOctal(env, l(-1)), "1777777777777777777777")
	expect(t, LongToString(env, l(2147483648)), "2147483648")
	expect(t, LongToRadix(env, l(3037000500), i(2)), "10110101000001001111001100110100")
	expect(t, LongToUnsigned(env, l(4294967296)), "4294967296")
	expect(t, LongOf(s("2147483647")), "2147483647")
	expect(t, LongOfRadix(s("-2147483648"), i(10)), "-2147483648")
	expect(t, SameLong(l(2147483648)), "2147483648")
}

func TestMath(t *testing.T) {
	expect(t, Remainder(d(1.0e-300), d(10.0)), "1.0E-300")
	expect(t, AbsExactInt(i(55357)), "55357")
	expectFailure(t, "Math.absExact", func() { AbsExactLong(l(math.MinInt64)) })
	expectFailure(t, "Math.addExact", func() { AddExactInt(i(math.MaxInt32), i(1)) })
	expect(t, AddExactLong(l(-3), l(-3)), "-6")
	expect(t, Atan2(d(minusZero), d(-1.0)), "-3.141592653589793")
	expect(t, CopySignDouble(d(0.0), d(4.9e-324)), "0.0")
	expect(t, CopySignFloat(f(180.0), f(3.0)), "180.0")
	expect(t, DecrementExactInt(i(16)), "15")
	expectFailure(t, "Math.decrementExact", func() { DecrementExactLong(l(math.MinInt64)) })
	expect(t, Expm1(d(1.0e-5)), "1.0000050000166668E-5")
	expect(t, FloorDivInt(i(math.MinInt32), i(-1)), "-2147483648")
	expect(t, FloorDivInt(i(-7), i(2)), "-4")
	expect(t, FloorDivLongInt(l(4294967296), i(2)), "2147483648")
	expectFailure(t, "Math.floorDiv", func() { FloorDivLong(l(7), l(0)) })
	expect(t, FloorModInt(i(-7), i(3)), "2")
	expect(t, FloorModLongInt(l(-1), i(37)), "36")
	expect(t, FloorModLong(l(7), l(-3)), "-2")
	expect(t, FMA(d(0.5), d(2.0), d(1.0e-5)), "1.00001")
	expect(t, ExponentDouble(d(inf)), "1024")
	expect(t, ExponentFloat(f(2.6626554)), "1")
	expect(t, Hypot(d(1.0e300), d(1.0e300)), "1.4142135623730952E300")
	expectFailure(t, "Math.incrementExact", func() { IncrementExactInt(i(math.MaxInt32)) })
	expect(t, IncrementExactLong(l(4294967296)), "4294967297")
	expect(t, Log1p(d(1.0)), "0.6931471805599453")
	expectFailure(t, "Math.multiplyExact", func() { MultiplyExactInt(i(65536), i(65536)) })
	expect(t, MultiplyExactLongInt(l(-3), i(-7)), "21")
	expectFailure(t, "Math.multiplyExact", func() { MultiplyExactLong(l(math.MinInt64), l(-1)) })
	expectFailure(t, "Math.multiplyExact", func() { MultiplyExactLong(l(3037000500), l(3037000500)) })
	expectFailure(t, "Math.negateExact", func() { NegateExactInt(i(math.MinInt32)) })
	expect(t, NegateExactLong(l(-1)), "1")
	expect(t, NextDownDouble(d(-2.5)), "-2.5000000000000004")
	expect(t, NextDownFloat(f(41.711193)), "41.71119")
	expect(t, NextUpDouble(d(1.0e-5)), "1.0000000000000003E-5")
	expect(t, NextUpFloat(f(0.48258415)), "0.48258418")
	expect(t, builtin.Pow(d(1.0), d(nan)), "NaN")
	expect(t, builtin.Pow(d(-1.0), d(inf)), "NaN")
	expect(t, builtin.Pow(d(10.0), d(22.0)), "1.0E22")
	expect(t, builtin.Pow(d(-2.5), d(3.0)), "-15.625")
	expect(t, builtin.Pow(d(-2.5), d(0.5)), "NaN")
	expect(t, builtin.Pow(d(minusZero), d(-3.0)), "-Infinity")
	expect(t, builtin.Pow(d(10.0), d(180.0)), "1.0E180")
	expect(t, builtin.Pow(d(2.0), d(1.0e300)), "Infinity")
	expect(t, Rint(d(-2.5)), "-2.0")
	expect(t, Scalb(d(1.0e-300), i(-7)), "7.8125E-303")
	expect(t, SignumDouble(d(minusZero)), "-0.0")
	expect(t, SignumFloat(f(nan)), "NaN")
	expect(t, SubtractExactInt(i(0), i(math.MaxInt32)), "-2147483647")
	expectFailure(t, "Math.subtractExact", func() { SubtractExactLong(l(0), l(math.MinInt64)) })
	expect(t, ToDegrees(d(1.0e-300)), "5.729577951308232E-299")
	expectFailure(t, "Math.toIntExact", func() { ToIntExact(l(2147483648)) })
	expect(t, ToRadians(d(minusZero)), "-0.0")
	expect(t, UlpDouble(d(0.0)), "4.9E-324")
	expect(t, UlpFloat(f(-0.5294505)), "5.9604645E-8")
}

func TestString(t *testing.T) {
	expect(t, CodePointAt(s("a😀b😀"), i(1)), "128512")
	expect(t, CodePointAt(s("a😀b😀"), i(2)), "56832")
	expectFailure(t, "String.codePointAt", func() { CodePointAt(s("a"), i(1)) })
	expect(t, CodePointCount(s("a😀b😀"), i(0), i(2)), "2")
	expect(t, CompareTo(s("😀"), s("\uffff")), "-10178")
	expect(t, CompareToIgnoreCase(s("𐐀"), s("𐐨")), "0")
	expect(t, HashString(s(" \u2003x\u00a0\u001f\u0009")), "-101817515")
	expect(t, IndexOfChar(s("a😀b😀"), i(56832)), "2")
	expect(t, IndexOfCharFrom(s("a😀b😀"), i(128512), i(2)), "4")
	expect(t, SameString(s("a😀b😀")), "a😀b😀")
	expect(t, Join(env, s("(a)(n)?"), bag("", "a", "A")), "(a)(n)?a(a)(n)?A")
	expect(t, LastIndexOfFrom(s("banana"), s("an"), i(2)), "1")
	expect(t, LastIndexOfFrom(s("a😀b😀"), s("😀"), i(3)), "1")
	expect(t, LastIndexOfChar(s("a😀b😀"), i(128512)), "4")
	expect(t, LastIndexOfCharFrom(s("banana"), i(97), i(4)), "3")
	expect(t, Length(s("a😀b😀")), "6")
	expectFailure(t, "String.repeat", func() { Repeat(env, s("an"), i(-1)) })
	expect(t, Repeat(env, s("an"), i(3)), "ananan")
	expect(t, Replace(env, s("a😀b😀"), s(""), s("A")), "AaA?A?AbA?A?A")
	expect(t, Replace(env, s("banana"), s("an"), s("$1$2")), "b$1$2$1$2a")
	expect(t, NewReplaceAll().Call(env, s("banana"), s("a*"), s("A")), "AbAAnAAnAA")
	expectFailure(t, "String.replaceAll", func() { NewReplaceAll().Call(env, s("banana"), s("an"), s("\\")) })
	expectFailure(t, "String.replaceAll", func() { NewReplaceAll().Call(env, s("a"), s("["), s("a")) })
	expect(t, NewReplaceFirst().Call(env, s("banana"), s("an"), s("A")), "bAana")
	expect(t, NewReplaceFirst().Call(env, s("banana"), s("(a)(n)?"), s("$1$2")), "banana")
	expectFailure(t, "String.replaceFirst", func() { NewReplaceFirst().Call(env, s("banana"), s("an"), s("$1$2")) })
	expect(t, Strip(s(" \u2003x\u00a0\u001f\u0009")), "x\u00a0")
	expect(t, StripLeading(s(" \u2003x\u00a0\u001f\u0009")), "x\u00a0\u001f\u0009")
	expect(t, StripTrailing(s(" \u2003x\u00a0\u001f\u0009")), " \u2003x\u00a0")
	expect(t, SubstringFrom(env, s("a😀b😀"), i(2)), "?b😀")
	expectFailure(t, "String.substring", func() { Substring(env, s("banana"), i(2), i(10)) })
}

func TestURL(t *testing.T) {
	expectFailure(t, "URLDecoder.decode", func() { Decode(env, s("%")) })
	expectFailure(t, "URLDecoder.decode", func() { Decode(env, s("%4")) })
	expectFailure(t, "URLDecoder.decode", func() { Decode(env, s("a%zz")) })
	expect(t, Decode(env, s("%+1%-0")), "\u0001\u0000")
	expectFailure(t, "URLDecoder.decode", func() { Decode(env, s("%-1")) })
	expect(t, Decode(env, s("%C3%A9%e2%82")), "é\ufffd")
	expect(t, Decode(env, s("%F0%9F%98%80")), "😀")
	expect(t, Decode(env, s("a b+c*~-_.")), "a b c*~-_.")
	expect(t, NewDecoder().Call(env, s("%ff%41é"), s("latin1")), "ÿAé")
	expect(t, NewDecoder().Call(env, s("%FE%FF%00%41"), s("UTF-16")), "A")
	expectFailure(t, "URLDecoder.decode", func() { NewDecoder().Call(env, s(""), s("")) })
	expect(t, Encode(env, s("a b+c*~-_.")), "a+b%2Bc*%7E-_.")
	expect(t, NewEncoder().Call(env, s("é€😀 x/é"), s("utf8")), "%C3%A9%E2%82%AC%F0%9F%98%80+x%2F%C3%A9")
	expect(t, NewEncoder().Call(env, s("é€😀 x/é"), s("ISO8859_1")), "%E9%3F%3F+x%2F%E9")
	expect(t, NewEncoder().Call(env, s("é€😀 x/é"), s("ascii")), "%3F%3F%3F+x%2F%3F")
	expect(t, NewEncoder().Call(env, s("é€😀 x/é"), s("UTF-16")), "%FE%FF%00%E9%20%AC%D8%3D%DE%00+x%FE%FF%00%2F%00%E9")
	expect(t, NewEncoder().Call(env, s("é€😀 x/é"), s("Cp1252")), "%E9%80%3F+x%2F%E9")
	expectFailure(t, "URLEncoder.encode", func() { NewEncoder().Call(env, s("é€😀 x/é"), s("nope")) })
}

func TestArrays(t *testing.T) {
	expect(t, HashStrings(env, bag("", "a", "A")), "32863")
	expect(t, HashDoubles(env, bag("0.0", "-0.0", "1.0")), "-1074760609")
	expect(t, HashFloats(env, bag("0.0", "-0.0", "1.0", "-1.0", "0.5", "-2.5", "2.0", "3.0", "-3.0", "10.0", "22.0", "180.0", "1.0E-5", "Infinity", "-Infinity", "0.0", "0.0", "0.0", "Infinity", "NaN", "Infinity", "-Infinity")), "827553045")
	expect(t, HashInts(env, bag("0", "1", "2", "3", "4", "-1", "-7", "10", "16", "36", "37", "97", "65536", "55357", "56832", "128512", "-2147483648", "2147483647")), "2082912219")
	expect(t, HashLongs(env, bag("0", "1", "-1", "7", "-3", "2147483648", "4294967296", "-2147483648", "3037000500", "-9223372036854775808", "9223372036854775807")), "-997040017")
	expect(t, ShowStrings(env, bag("", "a", "A")), "[, a, A]")
	expect(t, ShowDoubles(env, bag("0.0", "-0.0", "1.0")), "[0.0, -0.0, 1.0]")
	expect(t, ShowFloats(env, bag("0.0", "-0.0", "1.0", "-1.0", "0.5", "-2.5", "2.0", "3.0", "-3.0", "10.0", "22.0", "180.0", "1.0E-5", "Infinity", "-Infinity", "0.0", "0.0", "0.0", "Infinity", "NaN", "Infinity", "-Infinity")), "[0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 2.0, 3.0, -3.0, 10.0, 22.0, 180.0, 1.0E-5, Infinity, -Infinity, 0.0, 0.0, 0.0, Infinity, NaN, Infinity, -Infinity]")
	expect(t, ShowInts(env, bag("0", "1", "2", "3", "4", "-1", "-7", "10", "16", "36", "37", "97", "65536", "55357", "56832", "128512", "-2147483648", "2147483647")), "[0, 1, 2, 3, 4, -1, -7, 10, 16, 36, 37, 97, 65536, 55357, 56832, 128512, -2147483648, 2147483647]")
	expect(t, ShowLongs(env, bag("0", "1", "-1", "7", "-3", "2147483648", "4294967296", "-2147483648", "3037000500", "-9223372036854775808", "9223372036854775807")), "[0, 1, -1, 7, -3, 2147483648, 4294967296, -2147483648, 3037000500, -9223372036854775808, 9223372036854775807]")
}
