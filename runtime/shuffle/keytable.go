package shuffle

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"pigc/runtime/system/memory"
)

// A keyTable finds the cell of each key that it is shown. A cell starts with its key, and the Combiner that owns it keeps the
// partial after that, so that one cache miss fetches both. Cells never move: the table grows by chunks.
type keyTable struct {
	hasher
	slots    []uint32         // the top bits of a key's hash, above the index of its cell + 1
	chunks   []unsafe.Pointer // of chunkSize cells each
	cellSize uintptr
	keys     int
	isTight  bool // its Combiner has little memory

	long      [][]byte // the keys that do not fit a cell
	longBytes int
	short     [headSize + shortRecord]byte // with room for appendShort to read
}

const (
	indexBits = 24
	indexMask = 1<<indexBits - 1
	chunkSize = 256 // cells

	cachedKeys = 1 << 11 // a table of no more stays in the cache
)

// A storedKey is a key as a cell holds it. A short key is its head, with its size + 1 and that of its group in the last two
// bytes, so that one comparison tells it from all others and from an empty cell. A long key has:
//
//	a: its hash
//	b: its size, below that of its group
//	c: its offset, below its index in keyTable.long
//	d: longKey
type storedKey = head

const (
	longestShortKey = headSize - 2
	longKey         = 0xff << 56
)

func shortKeyAt(key unsafe.Pointer, size, groupSize uint32) storedKey {
	k := headAt(key, size)
	k.d |= uint64(size+1)<<56 | uint64(groupSize)<<48
	return k
}

// newSlots leaves room after the last, since a guess reads several slots at once.
func newSlots(count int) []uint32 { return memory.Make[uint32](count, count+guessedSlots) }

func (t *keyTable) reset() {
	if t.slots == nil {
		t.slots = newSlots(32 * batchSize)
	}
	clear(t.slots)
	t.keys, t.long, t.longBytes = 0, nil, 0
}

// size returns the bytes of the table itself, without its cells.
func (t *keyTable) size() int { return 4*len(t.slots) + t.longBytes }

func (t *keyTable) cell(index uint32) *storedKey {
	return (*storedKey)(unsafe.Add(t.chunks[index/chunkSize], uintptr(index%chunkSize)*t.cellSize))
}

// bytesOf returns the key of a cell, which lasts until the next call.
func (t *keyTable) bytesOf(k *storedKey) (key []byte, groupSize int) {
	if k.d == longKey {
		return t.long[k.c>>32][uint32(k.c):][:uint32(k.b)], int(k.b >> 32)
	}
	binary.LittleEndian.PutUint64(t.short[0:], k.a)
	binary.LittleEndian.PutUint64(t.short[8:], k.b)
	binary.LittleEndian.PutUint64(t.short[16:], k.c)
	binary.LittleEndian.PutUint64(t.short[24:], k.d)
	return t.short[:t.short[headSize-1]-1], int(t.short[headSize-2])
}

// mostKeys keeps a small table sparse, where that costs little, so that nearly every key is in its first slot.
func (t *keyTable) mostKeys() int {
	if len(t.slots) < 1<<16 && !t.isTight {
		return len(t.slots) / 8
	}
	return len(t.slots) / 2
}

// search finds or adds a key of a batch.
func (t *keyTable) search(wanted *storedKey, hash uint32, data []byte) *storedKey {
	var long []byte
	if wanted.d == longKey|unsought {
		long = data[wanted.c:][:uint32(wanted.b)]
	}
	mask := uint32(len(t.slots) - 1)
	at := hash & mask
	for ; t.slots[at] != 0; at = (at + 1) & mask {
		if slot := t.slots[at]; (slot^hash)>>indexBits == 0 {
			k := t.cell(slot&indexMask - 1)
			if k.a == wanted.a && k.b == wanted.b && (k.c == wanted.c && k.d == wanted.d || k.d == longKey && t.holds(k, long)) {
				return k
			}
		}
	}
	k := t.cell(uint32(t.keys))
	*k = *wanted
	if long != nil {
		k.c, k.d = t.keep(long), longKey
	}
	t.keys++
	t.slots[at] = hash&^indexMask | uint32(t.keys)
	return k
}

func (t *keyTable) holds(k *storedKey, key []byte) bool {
	own, _ := t.bytesOf(k)
	return bytes.Equal(own, key)
}

// keep copies a long key, and returns its place.
func (t *keyTable) keep(key []byte) uint64 {
	last := len(t.long) - 1
	if last < 0 || cap(t.long[last])-len(t.long[last]) < len(key) {
		size := max(len(key), min(t.longBytes/4, largestSlab), 1<<10)
		t.long, t.longBytes = append(t.long, memory.Make[byte](0, size)), t.longBytes+size
		last++
	}
	place := uint64(last)<<32 | uint64(len(t.long[last]))
	t.long[last] = append(t.long[last], key...)
	return place
}

// grow adds slots. It takes four times as many, since each growth hashes all keys again, unless memory matters more.
func (t *keyTable) grow() {
	count := 4 * len(t.slots)
	if count > 1<<22 || t.isTight {
		count /= 2
	}
	t.slots = newSlots(count)
	mask := uint32(count - 1)
	var hashes [2][batchSize]uint32
	for first := 0; first < t.keys+batchSize; first += batchSize {
		ahead, due := &hashes[first/batchSize%2], &hashes[1-first/batchSize%2]
		for i := range min(batchSize, t.keys-first) {
			ahead[i] = t.hashOf(t.cell(uint32(first + i)))
		}
		t.prefetchSlots(ahead[:])
		for index := max(first-batchSize, 0); index < min(first, t.keys); index++ {
			hash := due[index%batchSize]
			at := hash & mask
			for t.slots[at] != 0 {
				at = (at + 1) & mask
			}
			t.slots[at] = hash&^indexMask | uint32(index+1)
		}
	}
}

func (t *keyTable) prefetchSlots(hashes []uint32) {
	var addresses [batchSize]uintptr
	slots, mask := uintptr(unsafe.Pointer(&t.slots[0])), uint32(len(t.slots)-1)
	for i, hash := range hashes {
		addresses[i%batchSize] = slots + 4*uintptr(hash&mask)
	}
	memory.PrefetchAll(addresses[:len(hashes)])
}

func (t *keyTable) hashOf(k *storedKey) uint32 {
	if k.d == longKey {
		return uint32(k.a >> 32)
	}
	return uint32(t.hashHead(*k) >> 32)
}
