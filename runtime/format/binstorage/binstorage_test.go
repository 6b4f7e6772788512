package binstorage

import (
	"bytes"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pigc/runtime/format"
	"pigc/runtime/job"
	"pigc/runtime/param"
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

// cutAt runs a job on a file. Its function returns the rows of the two splits that a cut makes.
func cutAt(t *testing.T, content []byte, test func(load func(cut int) ([]string, error))) {
	path := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	run := func(task *job.Task) {
		in, whole := format.NewInput(task, format.Layout{}), task.Splits()[0]
		test(func(cut int) (rows []string, _ error) {
			for _, in.Split = range []job.Split{{File: whole.File, End: int64(cut)}, {File: whole.File, Start: int64(cut), End: whole.End}} {
				for row, err := range (Loader{}).Load(in) {
					if err != nil {
						return rows, err
					}
					rows = append(rows, value.BoxOf(row).String())
				}
			}
			return rows, nil
		})
	}
	script := job.Script{NewTask: func(task *job.Task) any { return task }, Steps: []job.Step{
		job.Batch{{Input: &job.Input{Location: job.Location{Path: param.Literal(path)}, Whole: true}, Run: job.Call(run)}},
	}}
	if err := script.Run(t.Context(), &job.Options{}, io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
}

func TestEveryCutReadsEachRowOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var content []byte
	var want []string
	for i := range 40 {
		row := value.Tuple{randomValue(random), randomValue(random), value.BoxOf(int32(i))}
		content, want = append(content, records(row)...), append(want, value.BoxOf(row).String())
	}
	cutAt(t, content, func(load func(int) ([]string, error)) {
		for cut := range len(content) + 1 {
			if got, err := load(cut); err != nil || !slices.Equal(got, want) {
				value.Fail("the cut at %d gave %q, %v", cut, got, err)
			}
		}
	})
}

func TestRecordsLongerThanABlock(t *testing.T) {
	long := value.Tuple{value.BoxOf(strings.Repeat("x", 3*blockSize))}
	content := records(long, long, long)
	cutAt(t, content, func(load func(int) ([]string, error)) {
		for _, cut := range []int{1, len(content)/3 - blockSize + 2, len(content) / 3, len(content) - 1} {
			if got, err := load(cut); err != nil || !slices.Equal(got, slices.Repeat([]string{value.BoxOf(long).String()}, 3)) {
				t.Errorf("the cut at %d gave %d rows, %v", cut, len(got), err)
			}
		}
	})
}

func TestRecordsInsideAValueNeverBecomeRows(t *testing.T) {
	inner := records(slices.Repeat([]value.Tuple{{value.BoxOf(true)}}, 40)...)
	cutAt(t, records(value.Tuple{value.BoxOf(value.Bytes(inner))}), func(load func(int) ([]string, error)) {
		if _, err := load(20); err == nil || !strings.Contains(err.Error(), "looks like records") {
			t.Error(err)
		}
	})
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
		cutAt(t, []byte(content), func(load func(int) ([]string, error)) {
			for cut := range min(len(content), 80) {
				if _, err := load(cut); !strings.Contains(fmt.Sprint(err), want) {
					t.Errorf("%.40q cut at %d: got %v, want %s", content, cut, err, want)
				}
			}
		})
	}
}

func TestARowAllocatesNothing(t *testing.T) {
	content := records(value.Tuple{value.BoxOf("a"), value.BoxOf(int64(1)), value.BoxOf(value.Tuple{value.BoxOf(1.5)})})
	d := decoder{layout: new(format.Layout)}
	if n := testing.AllocsPerRun(100, func() { d.record(content) }); n > 0 || !bytes.Equal(records(d.record(content)), content) {
		t.Errorf("%v allocations, for %v", n, d.record(content))
	}
}
