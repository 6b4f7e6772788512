package shuffle

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"pigc/runtime/system/memory"
)

// A Table is one whole side of a join, hashed by key. It is only an index: the records stay in their runs, and each run has a slot for
// each of its groups. It is never changed, so all tasks share it.
type Table struct {
	hasher
	slots  []uint64
	blocks [][]byte // of all runs in their order, with nil before each run and after the last
}

// A slot has, from its lowest bit: the offset of a group's first record in its block, the index of that block, whether the group may
// have more records in any run, and the lowest bits of its hash.
const (
	offsetBits = 20
	placeBits  = 44
	placeMask  = 1<<placeBits - 1
	hasMore    = 1 << placeBits
	tagShift   = placeBits + 1
)

// Slots are twice as many as the records, or if the budget is short, four for three.
func manySlots(records int64) int { return int(2*records + 16) }
func fewSlots(records int64) int  { return int(records*4/3 + 16) }

// TableSize returns the least memory that a Table adds to that of some records.
func TableSize(records int64) int64 { return 8 * int64(fewSlots(records)) }

// Table hashes the records of a sealed Shuffle that has only one lane so far, and returns nil if they do not fit the budget.
// The Table lasts until the Shuffle is closed.
func (s *Shuffle) Table() *Table {
	records, _ := s.Size()
	cost := TableSize(records)
	t, firstBlocks := &Table{hasher: newHasher()}, make([]int, len(s.runs))
	for i, r := range s.runs {
		firstBlocks[i] = len(t.blocks) + 1
		t.blocks = append(t.blocks, make([][]byte, 1+len(r.blocks))...)
		cost += max(r.bytes-r.reserved, 0)
	}
	t.blocks = append(t.blocks, nil)
	if len(t.blocks) > 1<<(placeBits-offsetBits) || !s.budget.ReserveTable(cost) {
		return nil
	}
	s.reserved += cost
	slots := fewSlots(records)
	if more := 8 * int64(manySlots(records)-slots); s.budget.Reserve(more) {
		slots, s.reserved = manySlots(records), s.reserved+more
	}
	t.slots = memory.Make[uint64](slots, slots)
	s.Workers.Each(len(s.runs), func(i int) {
		s.loadBlocks(s.runs[i], t.blocks[firstBlocks[i]:])
		t.addRun(firstBlocks[i])
	})
	return t
}

// loadBlocks lists the data of a run's blocks. Those on disk go into one piece of memory, since Go would round each up.
func (s *Shuffle) loadBlocks(r *run, data [][]byte) {
	size := max(r.bytes-r.reserved, 0)
	loaded := memory.Make[byte](int(size), int(size))[:0]
	for i, b := range r.blocks {
		data[i] = b.load(s.disk)
		if b.data == nil {
			loaded = append(loaded, data[i]...)
			data[i] = loaded[len(loaded)-len(data[i]):]
		}
	}
}

// home returns the first slot for a hash.
func (t *Table) home(hash uint64) int {
	at, _ := bits.Mul64(hash, uint64(len(t.slots)))
	return int(at)
}

func (t *Table) following(at int) int {
	if at+1 == len(t.slots) {
		return 0
	}
	return at + 1
}

func hasTag(slot, hash uint64) bool { return (slot^hash<<tagShift)>>tagShift == 0 }

// addRun gives a slot to each group of the run that starts at a block. A group waits in a ring, while its slot is prefetched.
func (t *Table) addRun(first int) {
	var waiting [batchSize]struct{ hash, slot uint64 }
	var previous []byte
	groups := 0
	for index := first; t.blocks[index] != nil; index++ {
		for c := (cursor{block: t.blocks[index]}); !c.isAtEnd(); previous = c.group() {
			offset := c.offset
			c.next()
			if groups > 0 && isEqual(c.group(), previous) {
				waiting[(groups-1)%batchSize].slot |= hasMore
				continue
			}
			due := &waiting[groups%batchSize]
			if groups >= batchSize {
				t.insert(due.hash, due.slot)
			}
			due.hash = t.hash(c.group())
			due.slot = due.hash<<tagShift | uint64(index)<<offsetBits | uint64(offset)
			memory.Prefetch(uintptr(unsafe.Pointer(&t.slots[t.home(due.hash)])))
			groups++
		}
	}
	for _, due := range waiting[:min(groups, batchSize)] {
		t.insert(due.hash, due.slot)
	}
}

// insert may run beside others. It marks the slots that it passes and that may be of the same group, in another run.
func (t *Table) insert(hash, slot uint64) {
	for at := t.home(hash); !atomic.CompareAndSwapUint64(&t.slots[at], 0, slot); at = t.following(at) {
		if hasTag(atomic.LoadUint64(&t.slots[at]), hash) {
			atomic.OrUint64(&t.slots[at], hasMore)
		}
	}
}

func blockOf(slot uint64) int { return int(slot & placeMask >> offsetBits) }

// recordsAt returns the rest of a block, from the record of a slot on.
func (t *Table) recordsAt(slot uint64) []byte { return t.blocks[blockOf(slot)][slot%(1<<offsetBits):] }

// valueOf returns the value of the first of some records, if it is of a group.
func valueOf(records, group []byte) (value []byte, ok bool) {
	groupSize, more, size := int(records[0]), int(records[1]), int(records[2])
	if groupSize|more|size >= 0x80 {
		c := cursor{block: records}
		c.next()
		return c.value(), isEqual(c.group(), group)
	}
	return records[3+groupSize+more:][:size], isEqual(records[3:3+groupSize], group)
}

// findAll appends the slots of a group.
func (t *Table) findAll(slots []uint64, hash uint64, group []byte) []uint64 {
	for at := t.home(hash); t.slots[at] != 0; at = t.following(at) {
		if slot := t.slots[at]; hasTag(slot, hash) {
			if _, ok := valueOf(t.recordsAt(slot), group); ok {
				slots = append(slots, slot&placeMask)
			}
		}
	}
	return slots
}
