package shuffle

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"pigc/runtime/system/memory"
	"pigc/runtime/system/spill"
	"pigc/runtime/value"
)

// A cursor reads the records of some blocks of one run.
type cursor struct {
	record
	block  []byte  // the open one
	offset int     // of the next record in it
	blocks []block // not yet opened
	to     []byte  // the key to stop at, or nil; only the last block can reach it
	disk   *spill.File
}

// open moves to the first record between two places of a run, and reports whether there is one.
func (c *cursor) open(disk *spill.File, r *run, from, to place) bool {
	first := from.blocks
	if from.key != nil {
		first = max(first-1, 0)
	}
	c.disk, c.to, c.blocks = disk, to.key, r.blocks[first:max(first, to.blocks)]
	for c.next() {
		if bytes.Compare(c.key, from.key) >= 0 {
			return true
		}
	}
	return false
}

func (c *cursor) start(block []byte) { c.block, c.offset = block, 0 }

// isAtEnd reports whether the open block has no more records.
func (c *cursor) isAtEnd() bool { return c.offset == len(c.block) }

//pigc:inline
func (c *cursor) next() bool {
	if c.isAtEnd() && !c.nextBlock() {
		return false
	}
	b, at := c.block, c.offset
	group, more, size := int(b[at]), int(b[at+1]), int(b[at+2])
	if group|more|size < 0x80 {
		at += 3
	} else {
		group, at = lengthAt(b, at)
		more, at = lengthAt(b, at)
		size, at = lengthAt(b, at)
	}
	end := at + group + more
	c.key, c.groupSize, c.valueSize, c.offset = b[at:end], group, size, end+size
	return len(c.blocks) > 0 || c.to == nil || bytes.Compare(c.key, c.to) < 0
}

// readAhead prefetches the records to come. A merge reads more runs by turns than the processor can follow.
func (c *cursor) readAhead() {
	const line = 64
	next := uintptr(unsafe.Pointer(unsafe.SliceData(c.block))) + uintptr(c.offset)
	memory.PrefetchPair(next+2*line, next+3*line)
}

func lengthAt(b []byte, at int) (length, next int) {
	v, size := binary.Uvarint(b[at:])
	return int(v), at + size
}

func (c *cursor) nextBlock() bool {
	if len(c.blocks) == 0 {
		return false
	}
	c.start(c.blocks[0].load(c.disk))
	c.blocks = c.blocks[1:]
	return true
}

func (b *block) load(disk *spill.File) []byte {
	if b.data != nil {
		return b.data
	}
	data, err := disk.Read(b.extent)
	value.Check(err)
	return data
}
