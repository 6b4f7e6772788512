package shuffle

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"pigc/runtime/memory"
	"pigc/runtime/value"
)

// A keyTable numbers the keys that it is shown, a batch at a time. It holds no
// pointers but those to its arrays.
type keyTable struct {
	out  *Writer
	lane byte
	hasher

	batch  value.Encoder
	probes [batchSize]probe
	count  int

	slots []uint64 // the top half of a key's hash, above its index + 1
	keys  []storedKey
	long  []byte // the keys that do not fit a head
	short [headSize]byte

	partialSize int
	held        int // bytes that a partial points to
	rows        int // since the table was emptied
	judgeAt     int // keys
	bypass      int // rows to pass straight on
	touched     byte
}

type probe struct {
	head
	hash           uint64
	end, groupSize uint32
	index          uint32
}

type storedKey struct {
	head
	size, groupSize uint32
	at              int // in long
}

func (t *keyTable) reset() {
	if t.slots == nil {
		t.slots = make([]uint64, 16*batchSize)
	}
	clear(t.slots)
	t.keys, t.long, t.rows, t.judgeAt = t.keys[:0], t.long[:0], 0, firstJudgement
}

func (t *keyTable) start(i int) uint32 {
	if i == 0 {
		return 0
	}
	return t.probes[i-1].end
}

func (t *keyTable) endGroup() {
	t.probes[t.count].groupSize = uint32(len(t.batch.Buf)) - t.start(t.count)
	t.batch.Buf = append(t.batch.Buf, t.lane)
}

func (t *keyTable) endKey() {
	t.probes[t.count].end = uint32(len(t.batch.Buf))
	t.count++
}

func (t *keyTable) batchKey(i int) []byte { return t.batch.Buf[t.start(i):t.probes[i].end] }

func (t *keyTable) storedKey(i int) []byte {
	k := &t.keys[i]
	if k.size > headSize {
		return t.long[k.at:][:k.size]
	}
	binary.BigEndian.PutUint64(t.short[0:], k.a)
	binary.BigEndian.PutUint64(t.short[8:], k.b)
	binary.BigEndian.PutUint64(t.short[16:], k.c)
	return t.short[:k.size]
}

// lookUp empties the batch, and returns its probes with the index of each key.
func (t *keyTable) lookUp() []probe {
	if 2*(len(t.keys)+batchSize) > len(t.slots) {
		t.grow()
	}
	t.keys = memory.Grow(t.keys, batchSize)
	probes, slots, mask := t.probes[:t.count], t.slots, uint64(len(t.slots)-1)
	for i := range probes {
		p, key := &probes[i], t.batchKey(i)
		p.load(key)
		p.hash = t.hash(&p.head, key) >> 32
	}
	if len(t.keys) > 1<<12 { // a smaller table is in the cache anyway
		var touched uint64
		for i := range probes {
			probes[i].index = uint32(slots[probes[i].hash&mask])
		}
		for i := range probes {
			k := &t.keys[max(probes[i].index, 1)-1]
			touched += k.a + uint64(k.size)
		}
		t.touched += byte(touched)
	}
	for i := range probes {
		p, key := &probes[i], t.batchKey(i)
		at := p.hash & mask
		for ; slots[at] != 0; at = (at + 1) & mask {
			if slots[at]>>32 == p.hash {
				k := &t.keys[uint32(slots[at])-1]
				if k.head == p.head && (len(key) <= headSize || bytes.Equal(t.long[k.at:][:k.size], key)) {
					break
				}
			}
		}
		if slots[at] == 0 {
			t.keys = append(t.keys, storedKey{p.head, uint32(len(key)), p.groupSize, len(t.long)})
			if slots[at] = p.hash<<32 | uint64(len(t.keys)); len(key) > headSize {
				t.long = append(memory.Grow(t.long, len(key)), key...)
			}
		}
		p.index = uint32(slots[at]) - 1
	}
	t.rows, t.count, t.batch.Buf = t.rows+t.count, 0, t.batch.Buf[:0]
	return probes
}

func (t *keyTable) grow() {
	old := t.slots
	t.slots = memory.Make[uint64](4*len(old), 4*len(old))
	mask := uint64(len(t.slots) - 1)
	for _, slot := range old {
		if slot != 0 {
			at := slot >> 32 & mask
			for t.slots[at] != 0 {
				at = (at + 1) & mask
			}
			t.slots[at] = slot
		}
	}
}

const (
	firstJudgement = 1 << 17
	bypassFactor   = 32 // rows passed on for each that the table was tried with
	slotCost       = 32 // bytes for a key, on average
)

// shouldFlush reports whether the table is full or does not pay. The larger it
// is, the more a look-up costs, and so the more keys must repeat.
func (t *keyTable) shouldFlush() bool {
	keys := len(t.keys)
	size := keys*(slotCost+int(unsafe.Sizeof(storedKey{}))+t.partialSize+t.held) + len(t.long)
	full := size > t.out.allowance/3/len(t.out.combiners) // arrays grow by doubling
	if !full && keys < t.judgeAt {
		return false
	}
	wantedPercent := min(4*t.judgeAt/firstJudgement, 25)
	t.judgeAt *= 2
	if (t.rows-keys)*100 < t.rows*wantedPercent {
		t.bypass = bypassFactor * t.rows
	}
	return full || t.bypass > 0
}
