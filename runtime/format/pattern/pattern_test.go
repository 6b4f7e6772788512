package pattern

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pigc/runtime/format"
	"pigc/runtime/format/formattest"
)

var load = Loader{Pattern: `(\w+)=(\d+)?$`, Expects: "the pattern"}.Load

func TestEveryCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		var content strings.Builder
		for range 30 {
			content.WriteString([]string{"key", "=", "a=1", "é", "\n", "\r\n"}[random.IntN(6)])
		}
		formattest.EveryCut(t, load, format.Layout{}, content.String())
	}
}

func TestWarnings(t *testing.T) {
	formattest.Load(t, load, format.Layout{}, "\ufeffa=1\r\n- b=2", nil).Check(t, []string{"a|1", "b|2"})
	formattest.Load(t, load, format.Layout{}, "a=1\nnoise\n\nb=2\n", nil).Check(t, []string{"a|1", "b|2"}, `in:2: "noise" does not fit the pattern`, "2 times")
	formattest.Load(t, load, format.Layout{}, "a=1\nb=\n", nil).Check(t, []string{"a|1", "b|∅"}, "in:2:", "no group 2")
}
