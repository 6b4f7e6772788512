package shuffle

import (
	"iter"
	"unsafe"

	"pigc/runtime/system/memory"
	"pigc/runtime/value"
)

// A Combiner folds the records of one lane that have equal keys, in a hash
// table in front of a Writer. For each row, generated code encodes the group
// into Key and gives the row to the accumulators of Partial.
//
// It flushes when it reaches its allowance, and steps aside for a while when
// keys do not repeat, or repeat only in runs.
type Combiner[P any] struct {
	// The open batch.
	encoder    value.Encoder
	count      int
	limit      int // of count, which is lower if partials are large
	batchBytes int // that end it early
	ends       [batchSize]keyEnd
	partials   *[batchSize]P

	inPlace      bool
	hits, misses int
	known        *knownCodes[P] // nil until there is a code

	out     *Writer
	lane    byte
	combine func(into, from *P)
	encode  func(*value.Encoder, *P)
	settle  []func(partials iter.Seq[*P])

	pipeline pipeline[rowBatch[P]]
	table    keyTable
	slabs    [][]cell[P] // the table's chunks, several to a slab; the cells past its keys are zero
	judge    judge
	scale    scale[P]
}

type rowBatch[P any] struct {
	keyBatch
	partials [batchSize]P
}

type cell[P any] struct {
	storedKey
	partial P
}

const largestSlab = 4 << 20 // bytes

// NewCombiner returns a Combiner for a lane of out. The zero P must stand for
// no rows. A nil out, of a shuffle that the task does not write, gives nil.
func NewCombiner[P any](out *Writer, lane byte, combine func(into, from *P), encode func(*value.Encoder, *P)) *Combiner[P] {
	if out == nil {
		return nil
	}
	c := &Combiner[P]{out: out, lane: lane, combine: combine, encode: encode}
	c.encoder.Mode, c.partials = value.Ordered, &c.pipeline.batches[0].partials
	c.table = keyTable{hasher: newHasher(), cellSize: unsafe.Sizeof(cell[P]{}), isTight: out.allowance < 4<<20}
	c.table.reset()
	c.batchBytes = min(blockSize, out.allowance/32)
	c.scale, c.limit = newScale(encode), 1
	c.addSlab()
	out.combiners = append(out.combiners, c)
	return c
}

// Settling adds a function that sees all partials of the table before they are
// written, for an accumulator that works best on many at once. It returns c.
func (c *Combiner[P]) Settling(settle func(partials iter.Seq[*P])) *Combiner[P] {
	if c != nil {
		c.settle = append(c.settle, settle)
	}
	return c
}

// Key starts a record.
func (c *Combiner[P]) Key() *value.Encoder {
	if c.count >= c.limit || len(c.encoder.Buf) > c.batchBytes {
		c.endBatch()
	}
	return &c.encoder
}

// Partial ends the key, and returns an empty P to add the row to.
func (c *Combiner[P]) Partial() *P {
	i, end := uint(c.count)%batchSize, uint32(len(c.encoder.Buf))
	c.ends[i] = keyEnd{end, end}
	c.count++
	return &c.partials[i]
}

func (c *Combiner[P]) endBatch() {
	if c.inPlace {
		c.endMiss()
		return
	}
	c.limit = min(2*c.limit, batchSize)
	if held := c.scale.weighAll(c.partials[:c.count]); held > 0 {
		c.limit = max(min(c.limit, c.count*c.batchBytes/held), 1)
	}
	if c.judge.bypass > 0 {
		c.passOn()
		return
	}
	isLarge := len(c.encoder.Buf) > c.out.allowance/8
	c.turn()
	if isLarge { // several such batches would not fit the allowance
		c.drain()
		c.dropBuffers()
	}
	if c.judge.shouldEmpty(c.table.keys, c.isFull()) {
		c.drain()
		c.writeAll()
		for _, slab := range c.slabs {
			clear(slab)
		}
		c.table.reset()
		c.scale.reset()
	}
}

// turn takes each batch of the pipeline a step further, and opens an empty one.
func (c *Combiner[P]) turn() {
	newest, middle, oldest := c.pipeline.turn()
	c.fold(oldest)
	guessCells(&c.table, &middle.keyBatch)
	newest.data = c.encoder.Buf
	c.table.hashBatch(&newest.keyBatch, c.ends[:c.count])
	c.encoder.Buf, c.count, c.partials = oldest.data[:0], 0, &oldest.partials
}

// drain brings every row into the table.
func (c *Combiner[P]) drain() {
	for range pipelineLength {
		c.turn()
	}
}

func (c *Combiner[P]) dropBuffers() {
	c.encoder.Buf = nil
	for i := range c.pipeline.batches {
		c.pipeline.batches[i].data = nil
	}
}

// fold moves the rows of a batch into the table.
func (c *Combiner[P]) fold(b *rowBatch[P]) {
	if b.count == 0 {
		return
	}
	if c.table.keys+batchSize > len(c.table.chunks)*chunkSize {
		c.addSlab()
	}
	c.table.findCells(&b.keyBatch)
	cells := b.cells[:b.count]
	if combine := c.combine; combine != nil {
		if c.scale.isExact {
			for i, key := range cells {
				into := &cellOf[P](key).partial
				c.scale.total -= heldBy(into)
				combine(into, &b.partials[i])
				c.scale.total += heldBy(into)
			}
		} else {
			for i, key := range cells {
				combine(&cellOf[P](key).partial, &b.partials[i])
			}
			c.scale.sample(&cellOf[P](cells[0]).partial, c.table.keys)
		}
		clear(b.partials[:])
	}
	c.judge.count(cells, c.table.keys)
	b.count = 0
}

func cellOf[P any](key *storedKey) *cell[P] { return (*cell[P])(unsafe.Pointer(key)) }

// addSlab adds a quarter to the cells.
func (c *Combiner[P]) addSlab() {
	chunks := 1 + min(len(c.table.chunks)/4, largestSlab/int(c.table.cellSize)/chunkSize)
	slab := memory.Make[cell[P]](chunks*chunkSize, chunks*chunkSize)
	c.slabs = append(c.slabs, slab)
	for first := 0; first < len(slab); first += chunkSize {
		c.table.chunks = append(c.table.chunks, unsafe.Pointer(&slab[first]))
	}
}

func (c *Combiner[P]) isFull() bool {
	keys := c.table.keys
	size := keys*int(c.table.cellSize) + c.table.size() + c.scale.total
	return size > c.out.allowance/2/len(c.out.combiners) || keys > indexMask-2*RowsInFlight
}

// passOn writes the open batch without the table. It still folds a run of equal keys, which is all that input in the order of its key needs.
func (c *Combiner[P]) passOn() {
	data, start := c.encoder.Buf, uint32(0)
	for first, next := 0, 0; first < c.count; first = next {
		key := data[start:c.ends[first].key]
		for next = first + 1; next < c.count && isEqual(data[c.ends[next-1].key:c.ends[next].key], key); next++ {
			if c.combine != nil {
				c.combine(&c.partials[first], &c.partials[next])
			}
			c.out.Combined++
		}
		c.write(key, int(c.ends[first].group-start), &c.partials[first])
		start = c.ends[next-1].key
	}
	clear(c.partials[:])
	c.judge.bypass -= c.count
	c.count, c.encoder.Buf = 0, data[:0]
}

func (c *Combiner[P]) write(key []byte, groupSize int, partial *P) {
	if e := c.out.begin(key, groupSize, c.lane); e != nil {
		if c.encode != nil {
			c.encode(e, partial)
		}
		c.out.Emit()
	}
}

// writeAll writes the partial of each key of the table.
func (c *Combiner[P]) writeAll() {
	keys := uint32(c.table.keys)
	for _, settle := range c.settle {
		settle(func(yield func(*P) bool) {
			for i := uint32(0); i < keys && yield(&cellOf[P](c.table.cell(i)).partial); i++ {
			}
		})
	}
	for i := range keys {
		stored := c.table.cell(i)
		key, groupSize := c.table.bytesOf(stored)
		c.write(key, groupSize, &cellOf[P](stored).partial)
		if c.slabs == nil && (i+1)%chunkSize == 0 { // the last flush lets the runs take the place of the cells
			c.table.chunks[i/chunkSize] = nil
		}
	}
	c.out.Combined += int64(c.judge.rows - c.table.keys)
	c.judge.restart()
}

// flush ends the Combiner's work.
func (c *Combiner[P]) flush() {
	if c.judge.bypass > 0 {
		c.passOn()
	}
	c.countHits()
	c.drain()
	c.slabs, c.table.slots, c.known = nil, nil, nil
	c.writeAll()
	c.table = keyTable{}
}

// A Set is a Combiner that only drops repeats. For each row, generated code
// encodes the group into Key and the member, if any, into Member, and calls Add.
type Set struct{ *Combiner[struct{}] }

// NewSet returns a Set for a lane of out.
func NewSet(out *Writer, lane byte) Set { return Set{NewCombiner[struct{}](out, lane, nil, nil)} }

// Member ends the group.
func (s Set) Member() *value.Encoder {
	s.ends[uint(s.count)%batchSize].group = uint32(len(s.encoder.Buf))
	return &s.encoder
}

// Add ends the record.
func (s Set) Add() {
	s.ends[uint(s.count)%batchSize].key = uint32(len(s.encoder.Buf))
	s.count++
}
