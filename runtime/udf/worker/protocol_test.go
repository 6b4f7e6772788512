package worker

import (
	"errors"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/lib/datetime"
	"pigc/runtime/lib/decimal"
	"pigc/runtime/value"
)

var exact = &encoder{exact: true}

func everyKind() value.Tuple {
	price, _ := decimal.Parse("-1.50")
	paris, _ := datetime.LoadZone("Europe/Paris")
	scalars := value.Tuple{
		{}, value.BoxOf(true), value.BoxOf(int32(math.MinInt32)), value.BoxOf(int64(math.MaxInt64)), value.BoxOf(new(big.Int).Lsh(big.NewInt(-1), 70)),
		value.BoxOf(int64(1)), value.BoxOf(big.NewInt(1)), value.BoxOf(float32(0.1)), value.BoxOf(float32(math.Inf(1))),
		value.BoxOf(1e300), value.BoxOf(math.Copysign(0, -1)), value.BoxOf(math.NaN()), value.BoxOf(math.Inf(-1)), value.BoxOf(price),
		value.BoxOf(""), value.BoxOf("a \"b\"\\\n\x00 é😀]},"), value.BoxOf(value.Bytes("\xff\x00é")), value.BoxOf(datetime.Time{Millis: -1, Zone: paris}),
	}
	nested := value.BoxOf(value.MapOf(value.Pair(value.Of("t"), value.BoxOf(scalars)), value.Pair(value.Of(`"`), value.Any{})))
	return append(scalars, value.BoxOf(value.Tuple{}), value.BoxOf(value.BagOf[value.Tuple]()), value.BoxOf(value.BagOf(value.Tuple{nested}, nil)))
}

func TestValuesSurviveTheProtocol(t *testing.T) {
	want := everyKind()
	line := string(exact.appendList(nil, want))
	got, err := decodeLine(new(value.Env), nil, line)
	if err != nil || len(got) != len(want) || strings.Contains(line, "\n") {
		t.Fatalf("got %d values and %v from %s", len(got), err, line)
	}
	for i := range want {
		if got[i].Kind() != want[i].Kind() || got[i].String() != want[i].String() {
			t.Errorf("got the %s %s, want the %s %s", got[i].Kind(), got[i], want[i].Kind(), want[i])
		}
	}
}

func TestLargeBagGoesThroughAFile(t *testing.T) {
	directory := t.TempDir()
	e := &encoder{exact: true, directory: func() (string, error) { return directory, nil }}
	bag := value.BoxOf(value.BagOf(slices.Repeat([]value.Tuple{everyKind()}, 5000)...))
	line := string(e.appendList(nil, value.Tuple{bag, value.BoxOf("after")}))
	got, err := decodeLine(new(value.Env), nil, line)
	if err != nil || len(line) > 500 || got[0].String() != bag.String() || got[1].Text() != "after" {
		t.Fatalf("got %v from %.500s", err, line)
	}
	e.removeFiles()
	if left, _ := os.ReadDir(directory); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestCutReplyIsAnError(t *testing.T) {
	line := string(exact.appendList(nil, everyKind()))
	for end := range line {
		if _, err := decodeLine(new(value.Env), nil, line[:end]); err == nil {
			t.Errorf("%q passed", line[:end])
		}
	}
	if _, err := decodeLine(new(value.Env), nil, `{"error":"no\u0021"}`); !errors.Is(err, Raised("no!")) {
		t.Error(err)
	}
}
