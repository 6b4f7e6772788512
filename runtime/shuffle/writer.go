package shuffle

import (
	"encoding/binary"
	"math"

	"pigc/runtime/system/memory"
	"pigc/runtime/value"
)

// A Writer takes the records of one map task. For each, generated code encodes
// the group into Key, encodes the value into Value, and calls Emit.
type Writer struct {
	// Combined counts the records that its Combiners folded into others.
	Combined int64

	shuffle   *Shuffle
	order     int64
	allowance int
	keyMode   value.Mode

	buffer    value.Encoder // records, each after its header
	entries   []entry
	flushAt   int // the size of the buffer and its entries that makes a run
	stored    int // the size that they will have in it
	start     int // of the open record's key
	groupSize int
	keySize   int
	placed    int64 // by NextKey
	sorter    keySorter

	runs       []*run // small ones, which it has yet to give to the Shuffle
	hasWritten bool

	keep      *keeper
	probe     *prober
	combiners []interface{ flush() }
}

const (
	headerSize = 8  // the sizes of the group and of the value
	entrySize  = 32 // with its place in the sort's spare
	// bufferSize makes runs long enough to merge cheaply, at the cost of little fresh memory.
	bufferSize = 8 << 20
	// largestBuffer is for a shuffle that spills. That is large, so fewer runs matter more.
	largestBuffer = 32 << 20

	// A Writer with a small allowance, as one of many in a task has, merges its runs. Their index would otherwise outgrow the budget.
	smallRun        = 128 << 10
	smallRunsMerged = 32
)

// NewWriter returns a Writer that uses up to allowance bytes, with its
// Combiners. Among equal keys, those of a Writer with a lower order come first.
func (s *Shuffle) NewWriter(order int64, allowance int, keyMode value.Mode) *Writer {
	return &Writer{shuffle: s, order: order, allowance: allowance, keyMode: keyMode, flushAt: min(bufferSize, allowance/3)}
}

// Key starts a record.
func (w *Writer) Key() *value.Encoder {
	w.buffer.Buf = append(w.buffer.Buf, "\x00\x00\x00\x00\x00\x00\x00\x00"...) // for the header
	w.buffer.Mode, w.start = w.keyMode, len(w.buffer.Buf)
	return &w.buffer
}

// NextKey is Key for a record whose place is that in which it is written.
func (w *Writer) NextKey() {
	key := w.Key()
	key.Long(value.Of(w.order))
	key.Long(value.Of(w.placed))
	w.placed++
}

// Value ends the key with a lane, and starts the value.
func (w *Writer) Value(lane byte) *value.Encoder {
	w.groupSize = len(w.buffer.Buf) - w.start
	w.buffer.Buf = append(w.buffer.Buf, lane)
	w.buffer.Mode, w.keySize = value.Plain, w.groupSize+1
	return &w.buffer
}

// Member is Value for a record whose key goes on after the lane, and so has a place within its group. MemberValue ends it.
func (w *Writer) Member(lane byte) *value.Encoder {
	w.Value(lane).Mode = w.keyMode
	return &w.buffer
}

// MemberValue ends the key after a member, and starts the value.
func (w *Writer) MemberValue() *value.Encoder {
	w.buffer.Mode, w.keySize = value.Plain, len(w.buffer.Buf)-w.start
	return &w.buffer
}

// begin is Key and Value for a key that is encoded already. It returns nil if
// the record is not wanted.
//
//pigc:inline
func (w *Writer) begin(key []byte, groupSize int, lane byte) *value.Encoder {
	if w.keep != nil && !w.keep.wants(key[:groupSize]) {
		return nil
	}
	appendShort(&w.Key().Buf, key[:groupSize])
	if groupSize == len(key) {
		return w.Value(lane)
	}
	appendShort(&w.Member(lane).Buf, key[groupSize:])
	return w.MemberValue()
}

// Emit ends the record.
//
//pigc:inline
func (w *Writer) Emit() {
	buf := w.buffer.Buf
	valueSize := len(buf) - w.start - w.keySize
	binary.LittleEndian.PutUint64(buf[w.start-headerSize:], uint64(w.groupSize)|uint64(valueSize)<<32)
	if len(w.entries) == cap(w.entries) {
		w.entries = memory.Grow(w.entries, 1)
	}
	w.entries = append(w.entries, entry{at: uint32(w.start), size: uint32(w.keySize)})
	w.stored += storedSize(w.keySize, valueSize)
	switch {
	case w.probe != nil:
		if len(w.entries) == batchSize || len(buf) >= blockSize {
			w.flush()
		}
	case len(buf)+entrySize*len(w.entries) >= w.flushAt:
		w.flush()
	case w.keep != nil && int64(len(w.entries)) >= w.keep.trimAt:
		w.trim()
	case cap(buf)-len(buf) < 1<<10:
		w.buffer.Buf = append(memory.Make[byte](0, min(4*cap(buf), w.flushAt)+2<<10), buf...)
	}
}

// valueAt returns the value of a record in a Writer's buffer.
func valueAt(buf []byte, e entry) []byte {
	size := binary.LittleEndian.Uint32(buf[e.at-headerSize/2:])
	return buf[e.at+e.size:][:size]
}

// load makes r a record of a Writer's buffer.
//
//pigc:inline
func (r *record) load(buf []byte, e entry) {
	header := binary.LittleEndian.Uint64(buf[e.at-headerSize : e.at])
	r.key, r.groupSize, r.valueSize = buf[e.at:e.at+e.size], int(uint32(header)), int(header>>32)
}

func (w *Writer) flush() {
	if len(w.buffer.Buf) > math.MaxInt32 {
		value.Fail("a row of more than 2 GB cannot be shuffled")
	}
	if w.probe != nil {
		w.probe.turn(w)
		return
	}
	if w.keep != nil {
		w.cut()
	}
	if len(w.entries) > 0 {
		w.writeRun()
	}
	w.buffer.Buf, w.entries, w.stored = w.buffer.Buf[:0], w.entries[:0], 0
}

func (w *Writer) writeRun() {
	blocks := fewBlocks
	if !w.hasWritten {
		blocks = manyBlocks
	}
	out := w.shuffle.newRun(w.order, w.stored, blocks)
	w.sorter.sort(w.buffer.Buf, w.entries, func(sorted []entry) { w.copyRecords(&out, sorted) })
	w.runs, w.hasWritten = append(w.runs, out.finish()), true
	switch {
	case w.stored >= smallRun:
		w.handOver()
		if w.shuffle.Spilled() > 0 {
			w.flushAt = min(largestBuffer, w.allowance/3)
		}
	case len(w.runs) == smallRunsMerged:
		w.mergeRuns()
		w.handOver()
	}
}

func (w *Writer) copyRecords(out *runWriter, entries []entry) {
	var r record
	for _, e := range entries {
		r.load(w.buffer.Buf, e)
		out.add(&r)
	}
}

func (w *Writer) mergeRuns() {
	merged := w.shuffle.merge(w.runs, 2*fewBlocks)
	clear(w.runs)
	w.runs = append(w.runs[:0], merged)
}

func (w *Writer) handOver() {
	for _, r := range w.runs {
		w.shuffle.add(r)
	}
	clear(w.runs)
	w.runs = w.runs[:0]
}

// Abandon is for a Writer whose task has failed. It leaves its runs to the Shuffle, to free.
func (w *Writer) Abandon() { w.handOver() }

// Close writes out what the Writer and its Combiners still hold.
func (w *Writer) Close() {
	for _, combiner := range w.combiners {
		combiner.flush()
	}
	w.combiners = nil
	w.flush()
	for i := 1; w.probe != nil && i < pipelineLength; i++ {
		w.flush()
	}
	if len(w.runs) > smallRunsMerged/8 {
		w.mergeRuns()
	}
	w.handOver()
	w.buffer.Buf, w.entries, w.sorter = nil, nil, keySorter{}
}
