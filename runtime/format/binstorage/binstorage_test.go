package binstorage

import (
	"bytes"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/format"
	"pigc/runtime/format/formattest"
	"pigc/runtime/value"
)

func records(rows ...value.Tuple) (content []byte) {
	for _, row := range rows {
		content = encoder{drain: func(written []byte) []byte { return written }}.tuple(append(content, marker...), row)
	}
	return content
}

// randomValue often has a marker inside.
func randomValue(random *rand.Rand) value.Any {
	switch random.IntN(9) {
	case 0:
		return value.BoxOf(int32(0x0102036e))
	case 1:
		return value.BoxOf(marker + "n\x00\x00\x00\x00 é")
	case 2:
		return value.BoxOf(value.Bytes(string(records(value.Tuple{value.BoxOf(true)})) + "x"))
	case 3:
		return value.BoxOf(big.NewInt(random.Int64N(1<<17) - 1<<16))
	case 4:
		return value.BoxOf(value.BagOf(value.Tuple{randomValue(random)}, value.Tuple{}))
	case 5:
		return value.BoxOf(value.MapOf(value.Pair(value.Of("k"), randomValue(random))))
	case 6:
		return value.BoxOf(value.Tuple{value.BoxOf(random.Float32()), value.BoxOf(random.Int64())})
	case 7:
		return value.BoxOf(random.NormFloat64())
	}
	return value.Any{}
}

// cutAt returns the rows of the two splits that a cut makes.
func cutAt(t *testing.T, content []byte, cut int) ([]string, error) {
	return formattest.LoadCut(t, Loader{}.Load, format.Layout{}, string(content), int64(cut))
}

func TestEveryCutReadsEachRowOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var content []byte
	var want []string
	for i := range 40 {
		row := value.Tuple{randomValue(random), randomValue(random), value.BoxOf(int32(i))}
		content, want = append(content, records(row)...), append(want, formattest.Spell(row))
	}
	for cut := range len(content) + 1 {
		if got, err := cutAt(t, content, cut); err != nil || !slices.Equal(got, want) {
			t.Fatalf("the cut at %d gave %q, %v", cut, got, err)
		}
	}
}

func TestRecordsLongerThanABlock(t *testing.T) {
	long := value.Tuple{value.BoxOf(strings.Repeat("x", 3*blockSize))}
	content := records(long, long, long)
	for _, cut := range []int{1, len(content)/3 - blockSize + 2, len(content) / 3, len(content) - 1} {
		if got, err := cutAt(t, content, cut); err != nil || !slices.Equal(got, slices.Repeat([]string{formattest.Spell(long)}, 3)) {
			t.Errorf("the cut at %d gave %d rows, %v", cut, len(got), err)
		}
	}
}

func TestRecordsInsideAValueNeverBecomeRows(t *testing.T) {
	inner := records(slices.Repeat([]value.Tuple{{value.BoxOf(true)}}, 40)...)
	if _, err := cutAt(t, records(value.Tuple{value.BoxOf(value.Bytes(inner))}), 20); err == nil || !strings.Contains(err.Error(), "looks like records") {
		t.Error(err)
	}
}

func TestBadFilesFailAtAnyCut(t *testing.T) {
	good := records(value.Tuple{value.BoxOf("first")}, value.Tuple{value.BoxOf("second")})
	for content, want := range map[string]string{
		string(good[:len(good)-1]):                                    "in: the record at byte 16: the file ends",
		string(good) + "junk" + string(good):                          "at byte 33: it has no marker",
		marker + "n\x00\x00\x00\x01\x63":                              "unknown or misplaced type",
		marker + "n\x7f\xff\xff\xff\x01":                              "longer than",
		marker + "n\x00\x00\x00\x01x\xff\xff\xff\xff\xff\xff\xff\xff": "longer than",
		marker + strings.Repeat("n\x00\x00\x00\x01", 600):             "nested",
	} {
		for cut := range min(len(content), 80) {
			if _, err := cutAt(t, []byte(content), cut); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%.40q cut at %d: got %v, want %s", content, cut, err, want)
			}
		}
	}
}

func TestARowAllocatesNothing(t *testing.T) {
	content := records(value.Tuple{value.BoxOf("a"), value.BoxOf(int64(1)), value.BoxOf(value.Tuple{value.BoxOf(1.5)})})
	d := decoder{layout: new(format.Layout)}
	if n := testing.AllocsPerRun(100, func() { d.record(content) }); n > 0 || !bytes.Equal(records(d.record(content)), content) {
		t.Errorf("%v allocations, for %v", n, d.record(content))
	}
}
