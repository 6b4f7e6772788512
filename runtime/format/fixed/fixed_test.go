package fixed

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pigc/runtime/format"
	"pigc/runtime/format/formattest"
	"pigc/runtime/value"
)

var columns = []Column{{0, 2}, {2, Endless}}

func TestEveryCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 10 {
		var content strings.Builder
		for range 30 {
			content.WriteString([]string{"ab", " ", "é", "😀", "\n", "\r\n"}[random.IntN(6)])
		}
		formattest.EveryCut(t, Loader{Columns: columns, SkipHeader: i%2 == 0}.Load, format.Layout{}, content.String())
	}
}

func TestDirt(t *testing.T) {
	load := Loader{Columns: columns}.Load
	layout := format.Layout{Schema: value.Schema{Parts: []value.Schema{{Name: "s"}, {Name: "n", Kind: value.KindInt}}}}
	formattest.Load(t, load, layout, "\ufeffé 12\r\n😀 3\r\n    ", nil).Check(t, []string{"é|12", "😀|3", "∅|∅"})
	formattest.Load(t, load, layout, "a 1\nb 1.5\n", nil).Check(t, []string{"a|1", "b|∅"}, `in:2: field n: "1.5"`)
	formattest.Load(t, load, layout, "a 1\nb\n", nil).Check(t, []string{"a|1", "b|∅"}, "in:2:", "before column 3")
}

// Pig fails on each of these.
func TestStoresWhatCannotBeRounded(t *testing.T) {
	for _, x := range []float64{0, 123.5, math.NaN(), math.Inf(-1)} {
		w := writer{columns: columns, env: new(value.Env)}
		line := w.appendLine(nil, value.Tuple{value.BoxOf(x), value.BoxOf("rest")})
		if string(line) != "  rest\n" || len(w.env.Warnings) != 1 || w.env.Warnings[0].Kind != TooWide {
			t.Errorf("%v: got %q, %v", x, line, w.env.Warnings)
		}
	}
}
