package value

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pigc/runtime/system/spill"
)

var textCodec = Codec[Chararray]{
	Encode: func(e *Encoder, row *Chararray) { e.Chararray(*row) },
	Decode: func(d *Decoder, row *Chararray) { *row = d.Chararray() },
}

func spillingEnv(t *testing.T, directory string, limit int) *Env {
	env := &Env{Spill: spill.New(directory), BagLimit: limit}
	t.Cleanup(env.Spill.Close)
	return env
}

func countTo(builder *BagBuilder[Chararray], n int) Bag[Chararray] {
	builder.Reset()
	for i := range n {
		*builder.Add() = Of(strconv.Itoa(i))
	}
	return builder.Bag()
}

func TestBagBuilderSpills(t *testing.T) {
	const limit = 200 << 10
	builder := &BagBuilder[Chararray]{Env: spillingEnv(t, t.TempDir(), limit), Codec: textCodec}
	for _, n := range []int{0, 100, 50_000, 15, 20_000} {
		bag := countTo(builder, n)
		if held, whole := bag.InMemory(); whole != (n <= 100) || len(held)*24 > limit || bag.Len() != n {
			t.Fatalf("of %d rows, %d are counted and %d in memory", n, bag.Len(), len(held))
		}
		var kept []*Chararray
		for row := range bag.All() {
			kept = append(kept, row)
		}
		if len(kept) != n {
			t.Fatalf("%d of %d rows came back", len(kept), n)
		}
		for i, row := range kept {
			if *row != Of(strconv.Itoa(i)) {
				t.Fatalf("row %d of %d is %v", i, n, *row)
			}
		}
	}
}

func TestBagWithoutSpillFileStaysInMemory(t *testing.T) {
	if rows, whole := countTo(&BagBuilder[Chararray]{Env: new(Env), Codec: textCodec}, 1000).InMemory(); !whole || len(rows) != 1000 {
		t.Errorf("%d rows are in memory", len(rows))
	}
}

func TestFailedSpillEndsTheJob(t *testing.T) {
	defer func() {
		if failure, ok := recover().(Failure); !ok || !strings.Contains(failure.Err.Error(), "--tmp") {
			t.Errorf("got %v, want a failure that names --tmp", failure)
		}
	}()
	countTo(&BagBuilder[Chararray]{Env: spillingEnv(t, filepath.Join(t.TempDir(), "missing"), 0), Codec: textCodec}, 100)
}

func TestCursorReadsASpilledBag(t *testing.T) {
	builder := &BagBuilder[Chararray]{Env: spillingEnv(t, t.TempDir(), 200<<10), Codec: textCodec}
	for _, n := range []int{0, 3, 50_000} {
		cursor := countTo(builder, n).Cursor()
		for i := range n {
			if row := cursor.Next(); row == nil || row.V != strconv.Itoa(i) {
				t.Fatalf("row %d of %d is %v", i, n, row)
			}
		}
		for range 2 {
			if row := cursor.Next(); row != nil {
				t.Errorf("%v follows the last of %d rows", row, n)
			}
		}
	}
}

func TestBagsShareTheLimit(t *testing.T) {
	const limit = 1 << 20
	env, held := spillingEnv(t, t.TempDir(), limit), 0
	builders := make([]BagBuilder[Chararray], 20)
	for i := range builders {
		builders[i] = BagBuilder[Chararray]{Env: env, Codec: textCodec}
		rows, _ := countTo(&builders[i], 15_000).InMemory()
		held += len(rows) * 24
	}
	if held > limit+len(builders)*smallBag {
		t.Errorf("the bags hold %d bytes", held)
	}
	for i := range builders {
		builders[i].Reset()
	}
	if _, whole := countTo(&builders[0], 15_000).InMemory(); !whole {
		t.Error("the bags that were done with still count")
	}
}

func TestRareLongRowsAreCharged(t *testing.T) {
	long := strings.Repeat("x", 100<<10)
	for name, row := range map[string]Tuple{
		"text": {BoxOf(long)}, "bag": {BoxOf(BagOf(Tuple{BoxOf(long)}))}, "map": {BoxOf(MapOf(Pair(Of("k"), BoxOf(long))))},
	} {
		builder := UntypedBuilder(spillingEnv(t, t.TempDir(), 1<<20))
		for i := range 16 * 20 {
			*builder.Add() = When(i%16 == 3, row)
		}
		if rows, _ := builder.Bag().InMemory(); len(rows) > 16*6 {
			t.Errorf("%s: %d rows are in memory", name, len(rows))
		}
	}
}

func TestRowsPickedFromASpilledBagKeepNoChunks(t *testing.T) {
	env := spillingEnv(t, t.TempDir(), 200<<10)
	picked := BagBuilder[Chararray]{Env: env, Codec: textCodec}
	for row := range countTo(&BagBuilder[Chararray]{Env: env, Codec: textCodec}, 100_000).All() {
		if strings.HasSuffix(row.V, "000") {
			*picked.Add() = *row
		}
	}
	if rows, _ := picked.Bag().InMemory(); picked.Bag().Len() != 99 || len(rows) > 10 {
		t.Errorf("%d of %d rows still point into their chunks", len(rows), picked.Bag().Len())
	}
}

func TestIndexReadsASpilledBag(t *testing.T) {
	const n = 50_000
	index := countTo(&BagBuilder[Chararray]{Env: spillingEnv(t, t.TempDir(), 200<<10), Codec: textCodec}, n).Index()
	for i := range n {
		for _, at := range []int{i, n - 1 - i} {
			if got := index.At(at).V; got != strconv.Itoa(at) {
				t.Fatalf("row %d is %s", at, got)
			}
		}
	}
}

func TestATupleKeepsFewLongRowsInMemory(t *testing.T) {
	env, long := new(Env), BoxOf(strings.Repeat("x", 100<<10))
	for range 2000 {
		env.NewTuple(1)
	}
	for i := range 100 {
		env.Concat(Tuple{long})
		if kept := Tuple(env.fields.fields).held(); kept > 400<<10 {
			t.Fatalf("the chunk of row %d keeps %d bytes", i, kept)
		}
	}
}
