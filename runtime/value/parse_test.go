package value

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
)

func untyped(text string) Any { return BoxBytes(Of(Bytes(text))) }

// The table holds what Pig loads. An empty result is null.
func TestLoadNumbers(t *testing.T) {
	for _, c := range []struct{ text, asInt, asLong, asDouble string }{
		{"0", "0", "0", "0.0"},
		{"-7", "-7", "-7", "-7.0"},
		{"+7", "7", "7", "7.0"},
		{"007", "7", "7", "7.0"},
		{" 12 ", "12", "12", "12.0"},
		{"1.9", "1", "1", "1.9"},
		{"-1.9", "-1", "-1", "-1.9"},
		{"1.5e3", "1500", "1500", "1500.0"},
		{"12f", "12", "12", "12.0"},
		{"12d", "12", "12", "12.0"},
		{"12L", "", "12", ""},
		{"12L ", "", "12", ""},
		{".5", "0", "0", "0.5"},
		{"5.", "5", "5", "5.0"},
		{"2147483647", "2147483647", "2147483647", "2.147483647E9"},
		{"2147483648", "", "2147483648", "2.147483648E9"},
		{"-2147483648", "-2147483648", "-2147483648", "-2.147483648E9"},
		{"9007199254740993", "", "9007199254740993", "9.007199254740992E15"},
		{"9223372036854775807", "", "9223372036854775807", "9.223372036854776E18"},
		{"-9223372036854775808", "", "-9223372036854775808", "-9.223372036854776E18"},
		{"1e19", "", "", "1.0E19"},
		{"0x10", "", "", ""},
		{"0x1p3", "8", "8", "8.0"},
		{"NaN", "", "", "NaN"},
		{"nan", "", "", ""},
		{"Infinity", "", "", "Infinity"},
		{"-Infinity", "", "", "-Infinity"},
		{"Inf", "", "", ""},
		{"1e999", "", "", "Infinity"},
		{"-0.0", "0", "0", "-0.0"},
		{"1,5", "", "", ""},
		{"1_000", "", "", ""},
		{"1.2.3", "", "", ""},
		{"-", "", "", ""},
		{".", "", "", ""},
		{"1e", "", "", ""},
		{"NULL", "", "", ""},
	} {
		env, field := new(Env), untyped(c.text)
		got := [3]string{Box(field.ToInt(env)).String(), Box(field.ToLong(env)).String(), Box(field.ToDouble(env)).String()}
		if want := [3]string{c.asInt, c.asLong, c.asDouble}; got != want {
			t.Errorf("%q loads as %q, want %q", c.text, got, want)
		}
	}
}

func TestParseDoubleRoundsCorrectly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(16)), 'f', random.IntN(16), 64)
		want, _ := strconv.ParseFloat(text, 64)
		if got := ParseDouble(nil, Of(text)); !got.Valid || CompareFloats(got.V, want) != 0 {
			t.Fatalf("%s reads as %v", text, got)
		}
	}
}

func TestWarningsAreCountedAndKeepTheirFirstExample(t *testing.T) {
	var file string
	env := &Env{Locate: func() Place { return Place{File: file} }}
	for i, text := range []string{"1", "", "price", "3000000000", "x"} {
		file = "in" + strconv.Itoa(i)
		ParseInt(env, Of(text))
	}
	want := []Warning{
		{Kind: ConversionFailed, Count: 2, Place: Place{File: "in2"}, Example: `"price" is not an int, and became null`},
		{Kind: TooLargeForInt, Count: 1, Place: Place{File: "in3"}, Example: `"3000000000" is too large for an int, and became null`},
	}
	if !reflect.DeepEqual(env.Warnings, want) {
		t.Errorf("got %v, want %v", env.Warnings, want)
	}
}

func TestBrokenUTF8(t *testing.T) {
	for text, want := range map[Bytes]string{
		"caf\xe9":        "caf\ufffd",
		"a\xe2\x82b":     "a\ufffdb",
		"\xf0\x9f\x98":   "\ufffd",
		"\x80\x80\ufffd": "\ufffd\ufffd\ufffd",
	} {
		env := new(Env)
		if got := ParseChararray(env, Of(text)); got != Of(want) || len(env.Warnings) != 1 {
			t.Errorf("%q reads as %q with %v, want %q and a warning", text, got.V, env.Warnings, want)
		}
	}
}

func TestParseNested(t *testing.T) {
	type pair struct {
		n    Int
		name Chararray
	}
	env := new(Env)
	scanPair := func(s *Scanner) pair { return pair{ParseInt(env, s.Field(',')), ParseChararray(env, s.Field(')'))} }
	for text, want := range map[Bytes]Nullable[pair]{
		"(1,a)": Of(pair{Of[int32](1), Of("a")}), "(,)": Of(pair{Int{}, Of("")}), "(1)": {}, "(1,a": {}, "1,a": {},
	} {
		if got := ParseTuple(env, Of(text), scanPair); got != want {
			t.Errorf("%s reads as %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"{}": "{}", "{(a,(b,c)),(,[k#v])}": "{(a,(b,c)),(,[k#v])}", "{ (a) , (b) }": "{(a),(b)}", "{(a)": "", "(a)": "",
	} {
		if got := Box(untyped(text).ToBag(env)).String(); got != want {
			t.Errorf("the bag %s reads as %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"[]": "[]", "[b#1,a#,b#2]": "[a#,b#2]", "[ k # v ]": "[ k # v ]", "[k#[a#1,b#2]]": "[k#[a#1,b#2]]", "[k]": "", "[#1]": "", "[k#1": "",
	} {
		if got := Box(untyped(text).ToMap(env)).String(); got != want {
			t.Errorf("the map %s reads as %q, want %q", text, got, want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	random, wholes, prices := rand.New(rand.NewPCG(1, 2)), make([]Bytearray, 1<<12), make([]Bytearray, 1<<12)
	for i := range wholes {
		n := random.Int64N(1e7) >> random.IntN(16)
		wholes[i], prices[i] = Of(Bytes(strconv.FormatInt(n, 10))), Of(Bytes(strconv.FormatFloat(float64(n)/100, 'f', 2, 64)))
	}
	env := new(Env)
	benchmarkRows(b, "Int", func(i int) { ParseInt(env, wholes[i%len(wholes)]) })
	benchmarkRows(b, "Long", func(i int) { LoadLong(env, wholes[i%len(wholes)]) })
	benchmarkRows(b, "Float", func(i int) { ParseFloat(env, prices[i%len(prices)]) })
	benchmarkRows(b, "Double", func(i int) { ParseDouble(env, prices[i%len(prices)]) })
}

func benchmarkRows(b *testing.B, name string, row func(i int)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			row(i)
		}
	})
}
