package shuffle

import (
	"encoding/binary"
	"unsafe"

	"pigc/runtime/system/memory"
	"pigc/runtime/system/spill"
	"pigc/runtime/value"
)

const (
	blockSize    = 16 << 10
	largestBlock = 1 << 20   // but for its last record
	spillBatch   = 256 << 10 // bytes in one write to disk

	// A run has at least so many blocks. The first of a task, which may be its only one, and one that Seal merges have the most.
	fewBlocks, manyBlocks = 8, 64

	goldenRatio = 0x9e3779b97f4a7c15 // in 64 bits, which spreads numbers evenly

	// longestMark is how much of a block's first key the index keeps. The start of a key serves to cut ranges as well as the key.
	longestMark = 1 << 10
)

// A record is one key with its value.
type record struct {
	key       []byte // the value follows it in memory
	groupSize int    // the key's lane is the byte at this index
	valueSize int
}

func (r *record) group() []byte { return r.key[:r.groupSize] }
func (r *record) whole() []byte { return r.key[:len(r.key)+r.valueSize] }
func (r *record) value() []byte { return r.whole()[len(r.key):] }

// A run is records in key order.
type run struct {
	order          int64 // of the task that wrote it
	blocks         []block
	data           []byte // of all blocks, if they are in one piece of memory
	firstKeys      []byte // of the blocks, each cut to longestMark
	records, bytes int64
	reserved       int64 // from the budget, for the blocks that are in memory
}

// A block is whole records, each as three lengths (group, rest of the key, value) and then its bytes.
type block struct {
	data   []byte // nil if the block is on disk
	extent spill.Extent
	size   uint32

	keyAt              uint32 // in firstKeys
	keySize, groupSize uint16 // longestMark if they are cut
}

// addBlock starts a block with its first record.
func (r *run) addBlock(first *record) {
	key := first.key[:min(len(first.key), longestMark)]
	r.blocks = append(r.blocks, block{keyAt: uint32(len(r.firstKeys)), keySize: uint16(len(key)), groupSize: uint16(min(first.groupSize, longestMark))})
	r.firstKeys = append(r.firstKeys, key...)
}

func (r *run) firstKey(index int) []byte {
	b := &r.blocks[index]
	return r.firstKeys[b.keyAt:][:b.keySize:b.keySize]
}

func (r *run) indexSize() int64 {
	return int64(int(unsafe.Sizeof(*r)) + cap(r.blocks)*int(unsafe.Sizeof(block{})) + cap(r.firstKeys))
}

// A runWriter makes a run of records that arrive in order.
type runWriter struct {
	run       *run
	budget    *memory.Budget
	room      int         // for the open block
	disk      *spill.File // nil if the run stays in memory
	blockSize int
	buf       []byte
	start     int   // of the open block in buf
	ends      []int // of the blocks in buf that await the disk
}

// newRun starts a run of at most size bytes, in at least some blocks, so that their first keys show how its keys spread.
func (s *Shuffle) newRun(order int64, size, blocks int) runWriter {
	blockSize := min(s.blockSize(), size/blocks+1)
	w := runWriter{run: &run{order: order, blocks: make([]block, 0, size/blockSize+2)}, budget: s.budget, blockSize: blockSize}
	w.room = 1 + int(mix(uint64(size), goldenRatio)%uint64(blockSize)) // or else runs of like keys would all mark the same ones
	if s.budget.Reserve(int64(size)) {
		w.run.reserved, w.buf = int64(size), memory.Make[byte](size, size+shortRecord)[:0]
	} else {
		w.disk, w.buf = s.disk, make([]byte, 0, min(size, spillBatch+2*blockSize))
	}
	return w
}

// storedSize returns no less than the bytes that a record takes in a block.
func storedSize(key, value int) int {
	if key|value < 0x80 {
		return 3 + key + value
	}
	return 3*binary.MaxVarintLen32 + key + value
}

//pigc:inline
func (w *runWriter) add(r *record) {
	if len(w.buf) == w.start {
		w.run.addBlock(r)
	}
	r.appendTo(&w.buf)
	w.run.records++
	if len(w.buf)-w.start >= w.room {
		w.endBlock()
	}
}

// appendTo takes a pointer, since storing a whole slice for each record is slow while the collector runs.
//
//pigc:inline
func (r *record) appendTo(buf *[]byte) {
	group, more := r.groupSize, len(r.key)-r.groupSize
	if group|more|r.valueSize < 0x80 {
		*buf = append(*buf, byte(group), byte(more), byte(r.valueSize))
	} else {
		*buf = appendLengths(*buf, group, more, r.valueSize)
	}
	appendShort(buf, r.whole())
}

func appendLengths(buf []byte, lengths ...int) []byte {
	for _, n := range lengths {
		buf = binary.AppendUvarint(buf, uint64(n))
	}
	return buf
}

const shortRecord = 64 // bytes

// appendShort copies up to shortRecord bytes as that many, since a processor cannot guess their length.
//
//pigc:inline
func appendShort(buf *[]byte, b []byte) {
	size := len(*buf)
	if len(b) > shortRecord || cap(b) < shortRecord || cap(*buf)-size < shortRecord {
		*buf = append(*buf, b...)
		return
	}
	to := (*[4][16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(*buf)), size))
	from := (*[4][16]byte)(unsafe.Pointer(unsafe.SliceData(b)))
	to[0] = from[0]
	to[1] = from[1]
	to[2] = from[2]
	to[3] = from[3]
	*buf = (*buf)[:size+len(b)]
}

func (w *runWriter) endBlock() {
	last := &w.run.blocks[len(w.run.blocks)-1]
	last.size = uint32(len(w.buf) - w.start)
	w.run.bytes += int64(last.size)
	if w.disk == nil {
		last.data = w.buf[w.start:]
	} else {
		w.ends = append(w.ends, len(w.buf))
		if len(w.buf) >= spillBatch {
			w.spill()
		}
	}
	w.start, w.room = len(w.buf), w.blockSize
}

func (w *runWriter) spill() {
	extents, err := w.disk.Append(w.buf, w.ends...)
	value.Check(err)
	for i, extent := range extents {
		w.run.blocks[len(w.run.blocks)-len(extents)+i].extent = extent
	}
	w.buf, w.ends = w.buf[:0], w.ends[:0]
}

func (w *runWriter) finish() *run {
	if len(w.buf) > w.start {
		w.endBlock()
	}
	if len(w.ends) > 0 {
		w.spill()
	}
	if w.disk == nil {
		w.run.data = w.buf
	}
	w.budget.Charge(w.run.indexSize())
	return w.run
}
