package shuffle

import (
	"math/rand/v2"
	"testing"
)

// randomBatch returns keys of all sizes around the longest short one, many of which repeat.
func randomBatch(random *rand.Rand) (data []byte, ends []keyEnd) {
	for range random.IntN(batchSize + 1) {
		start, size := len(data), random.IntN(headSize+4)
		for range size {
			data = append(data, byte(random.IntN(16)/15))
		}
		ends = append(ends, keyEnd{uint32(start + size/(1+random.IntN(2))), uint32(start + size)})
	}
	return append(data, make([]byte, headSize)...), ends
}

func TestLookUpStepsEqualTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	c := NewSet(&Writer{allowance: 1 << 30}, 0)
	table, right := &c.table, 0
	for range 3000 {
		var own, twin keyBatch
		var ends []keyEnd
		own.data, ends = randomBatch(random)
		own.count = len(ends)
		twin = own
		if got, want := hashShortKeys(table, &own, ends), hashShortKeysPortable(table, &twin, ends); got != want || own.keys != twin.keys || own.hashes != twin.hashes {
			t.Fatalf("hashShortKeys: got %b, %x and %x, want %b, %x and %x", got, own.keys, own.hashes, want, twin.keys, twin.hashes)
		}

		table.hashBatch(&own, ends)
		twin = own
		guessCells(table, &own)
		guessCellsPortable(table, &twin)
		if own.cells != twin.cells {
			t.Fatalf("guessCells: got %v, want %v", own.cells, twin.cells)
		}

		wrong := wrongGuesses(&own)
		if want := wrongGuessesPortable(&own); wrong != want {
			t.Fatalf("wrongGuesses: got %b, want %b", wrong, want)
		}
		if own.count > 0 && wrong&1 == 0 {
			right++
		}

		if table.keys+batchSize > len(table.chunks)*chunkSize {
			c.addSlab()
		}
		table.findCells(&own)
	}
	if right < 100 || table.keys <= cachedKeys {
		t.Errorf("only %d first guesses were right, among %d keys", right, table.keys)
	}
}
