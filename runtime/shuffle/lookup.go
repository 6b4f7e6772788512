package shuffle

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"unsafe"

	"pigc/runtime/system/memory"
)

// This file has the three steps in which a batch of keys is looked up in a keyTable. The loop of each has a twin in assembly,
// which prefetches between its other instructions, and so does not wait for the memory as a burst of prefetches does.

// A keyBatch is the keys of some rows, on their way through a keyTable.
type keyBatch struct {
	count  int
	data   []byte
	keys   [batchSize]storedKey // a long one has its offset in data, and is marked unsought so that it equals no cell
	hashes [batchSize]uint32
	cells  [batchSize]*storedKey
}

const (
	unsought     = 1
	guessedSlots = 4
)

// A keyEnd says where a key and its group end in the data of a batch.
type keyEnd struct{ group, key uint32 }

// A rowSet has a bit for each row of a batch.
type rowSet uint32

func (s rowSet) first() int   { return bits.TrailingZeros32(uint32(s)) % batchSize }
func (s rowSet) rest() rowSet { return s & (s - 1) }

// hashBatch is the first step of a look-up.
func (t *keyTable) hashBatch(b *keyBatch, ends []keyEnd) {
	b.data, b.count = slices.Grow(b.data, headSize), len(ends)
	for long := hashShortKeys(t, b, ends); long != 0; long = long.rest() {
		i, start := long.first(), uint32(0)
		if i > 0 {
			start = ends[i-1].key
		}
		size, groupSize := ends[i].key-start, ends[i].group-start
		hash := maphash.Bytes(t.hasher.long, b.data[start:ends[i].key])
		b.keys[i] = storedKey{hash, uint64(groupSize)<<32 | uint64(size), uint64(start), longKey | unsought}
		b.hashes[i] = uint32(hash >> 32)
		memory.Prefetch(uintptr(unsafe.Pointer(&t.slots[b.hashes[i]&uint32(len(t.slots)-1)])))
	}
}

// hashShortKeysPortable returns the rows that it has left, since their keys are long.
func hashShortKeysPortable(t *keyTable, b *keyBatch, ends []keyEnd) (long rowSet) {
	data, start := unsafe.Pointer(unsafe.SliceData(b.data)), uint32(0)
	for i, end := range ends {
		if size := end.key - start; size > longestShortKey {
			long |= 1 << i
		} else {
			k := shortKeyAt(unsafe.Add(data, start), size, end.group-start)
			b.keys[i%batchSize], b.hashes[i%batchSize] = k, uint32(t.hashHead(k)>>32)
		}
		start = end.key
	}
	if t.keys > cachedKeys {
		t.prefetchSlots(b.hashes[:b.count])
	}
	return long
}

// guessCellsPortable is the second step. Nearly every key is in one of the first slots from its own, and its tag tells which.
// A key that is in none gets the first cell, which is in the cache.
func guessCellsPortable(t *keyTable, b *keyBatch) {
	var addresses [2 * batchSize]uintptr
	mask := uint32(len(t.slots) - 1)
	for i, hash := range b.hashes[:b.count] {
		index := uint32(0)
		for _, slot := range t.slots[hash&mask:][:guessedSlots] {
			if (slot^hash)>>indexBits == 0 {
				index = max(slot&indexMask, 1) - 1
				break
			}
		}
		b.cells[i] = t.cell(index)
		address := uintptr(unsafe.Pointer(b.cells[i]))
		addresses[2*i], addresses[2*i+1] = address, address+t.cellSize-1
	}
	if t.keys > cachedKeys {
		memory.PrefetchAll(addresses[:2*b.count])
	}
}

// findCells is the last step. There must be an empty cell for each key.
func (t *keyTable) findCells(b *keyBatch) {
	if t.keys+batchSize > t.mostKeys() {
		t.grow()
	}
	for wrong := wrongGuesses(b); wrong != 0; wrong = wrong.rest() {
		i := wrong.first()
		b.cells[i] = t.search(&b.keys[i], b.hashes[i], b.data)
	}
}

func wrongGuessesPortable(b *keyBatch) (wrong rowSet) {
	for i, k := range b.cells[:b.count] {
		if wanted := &b.keys[i]; (k.a^wanted.a)|(k.b^wanted.b)|(k.c^wanted.c)|(k.d^wanted.d) != 0 {
			wrong |= 1 << i
		}
	}
	return wrong
}
