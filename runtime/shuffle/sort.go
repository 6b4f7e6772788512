package shuffle

import (
	"math/bits"
	"slices"
	"unsafe"

	"pigc/runtime/system/memory"
	"pigc/runtime/value"
)

// An entry stands for a key in a buffer while it is sorted.
type entry struct {
	prefix   uint64 // eight bytes of the key, from the depth that the sort has reached
	at, size uint32
}

// A keySorter is a stable radix sort from the first byte on. It reads a key
// only when eight bytes do not tell it from its neighbours.
//
// The records lie far apart in a buffer that is larger than the cache. So it prefetches each when its part of the order
// has become small, and hands it on as soon as its place is final: one miss then serves both the sort and the copy.
type keySorter struct {
	keys   []byte
	spare  []entry
	counts []uint32

	all              []entry
	take             func([]entry) // or nil
	reach            uintptr       // the bytes of a record to prefetch
	prefetched, took int           // entries
}

const (
	widestDigit    = 13
	insertionLimit = 20
	smallPart      = 256 // entries
)

// sort gives the entries to take in their order, a few at a time, unless that is nil.
func (s *keySorter) sort(keys []byte, entries []entry, take func([]entry)) {
	if len(entries) == 0 {
		return
	}
	s.keys, s.all, s.take, s.prefetched, s.took = keys, entries, take, 0, 0
	s.reach = uintptr(min(max(len(keys)/len(entries), headerSize+shortRecord), longestPrefetch))
	if len(entries) > insertionLimit && len(s.spare) < len(entries) {
		s.spare = memory.Make[entry](len(entries)*9/8, len(entries)*9/8)
	}
	s.descend(entries, 0)
	if take != nil {
		s.advance(len(entries), len(entries))
		take(entries[s.took:])
	}
}

// indexOf returns where a part starts among all entries.
func (s *keySorter) indexOf(part []entry) int { return cap(s.all) - cap(part) }

// advance hands on whole batches of the entries before sorted, and prefetches the records of those before next and a few more.
func (s *keySorter) advance(sorted, next int) {
	for ; s.took+batchSize <= sorted; s.took += batchSize {
		s.prefetchTo(s.took + 2*batchSize)
		s.take(s.all[s.took : s.took+batchSize])
	}
	s.prefetchTo(next + batchSize)
}

func (s *keySorter) prefetchTo(end int) {
	for ; s.prefetched < end; s.prefetched += batchSize {
		prefetchRecords(s.keys, batchAt(s.all, s.prefetched), -headerSize, s.reach)
	}
}

// descend sorts entries that agree on their first depth bytes.
func (s *keySorter) descend(entries []entry, depth uint32) {
	// No key begins with another, so if one ends here, all are equal.
	if len(entries) < 2 || entries[0].size <= depth {
		return
	}
	for ; entries[0].size > depth; depth += 8 {
		var differs uint64
		for first := 0; first < len(entries); first += batchSize {
			if depth > 0 && len(entries) > smallPart {
				prefetchRecords(s.keys, batchAt(entries, first+2*batchSize), int(depth), 0)
			}
			batch := batchAt(entries, first)
			for i := range batch {
				e := &batch[i]
				e.prefix = prefixAt(s.keys[:e.at+e.size], int(e.at+depth))
				differs |= e.prefix ^ entries[0].prefix
			}
		}
		if differs != 0 {
			s.split(entries, depth, differs)
			return
		}
	}
}

func batchAt(entries []entry, first int) []entry {
	return entries[min(first, len(entries)):min(first+batchSize, len(entries))]
}

const longestPrefetch = 128 // bytes of one record

// prefetchRecords prefetches some bytes of each record of a batch, from an offset in its key.
func prefetchRecords(buf []byte, batch []entry, offset int, size uintptr) {
	const line = 64
	if len(batch) == 0 {
		return
	}
	var addresses [batchSize]uintptr
	start := uintptr(unsafe.Pointer(unsafe.SliceData(buf))) + uintptr(offset)
	for ahead := uintptr(0); ahead < size+line; ahead += line {
		for i, e := range batch {
			addresses[i%batchSize] = start + uintptr(e.at) + min(ahead, size)
		}
		memory.PrefetchAll(addresses[:len(batch)])
	}
}

// split sorts entries whose prefixes differ in the given bits.
func (s *keySorter) split(entries []entry, depth uint32, differs uint64) {
	shift := 0
	if len(entries) <= insertionLimit {
		insertionSort(entries)
	} else {
		width := min(bits.Len(uint(len(entries))), widestDigit)
		shift = max(bits.Len64(differs)-width, 0)
		s.distribute(entries, uint(shift)&63, 1<<width-1)
	}
	offset, streams := s.indexOf(entries), s.take != nil && len(entries) > smallPart
	if streams {
		s.advance(offset, 0)
		s.prefetched = offset // those after it have moved
	}
	for start, end := 0, 0; start < len(entries); start = end {
		first := entries[start].prefix
		differs = 0
		for end = start + 1; end < len(entries) && (entries[end].prefix^first)>>(shift&63) == 0; end++ {
			differs |= entries[end].prefix ^ first
		}
		if streams && end-start <= smallPart && offset+end+batchSize > s.prefetched {
			s.advance(offset+start, offset+end)
		}
		if differs != 0 {
			s.split(entries[start:end], depth, differs)
		} else if end-start > 1 {
			s.descend(entries[start:end], depth+8)
		}
	}
}

// distribute is a counting sort on one digit of the prefixes.
func (s *keySorter) distribute(entries []entry, shift uint, mask uint64) {
	s.counts = slices.Grow(s.counts[:0], int(mask)+1)
	counts := s.counts[:mask+1]
	clear(counts)
	for i := range entries {
		counts[entries[i].prefix>>shift&mask]++
	}
	var total uint32
	for digit, n := range counts {
		counts[digit], total = total, total+n
	}
	spare := s.spare[:len(entries)]
	for _, e := range entries {
		place := &counts[e.prefix>>shift&mask]
		spare[*place] = e
		*place++
	}
	copy(entries, spare)
}

func insertionSort(entries []entry) {
	for i := 1; i < len(entries); i++ {
		e, j := entries[i], i
		for ; j > 0 && e.prefix < entries[j-1].prefix; j-- {
			entries[j] = entries[j-1]
		}
		entries[j] = e
	}
}

// A Buffer sorts keys in memory. Each key may be followed by a value, whose end its reader must know.
type Buffer struct {
	value.Encoder
	entries []entry
	sorter  keySorter
}

// Reset empties the buffer, for keys of a mode.
func (b *Buffer) Reset(mode value.Mode) { b.Buf, b.Mode, b.entries = b.Buf[:0], mode, b.entries[:0] }

// EndKey says that the bytes from start on are a key.
func (b *Buffer) EndKey(start int) {
	b.entries = append(b.entries, entry{at: uint32(start), size: uint32(len(b.Buf) - start)})
}

// Sort puts the keys in order. Equal ones keep theirs.
func (b *Buffer) Sort() { b.sorter.sort(b.Buf, b.entries, nil) }

// At returns a key, and all the bytes that follow it.
func (b *Buffer) At(i int) (key, rest []byte) {
	e := b.entries[i]
	return b.Buf[e.at : e.at+e.size], b.Buf[e.at+e.size:]
}
