// Package spill keeps blocks of bytes on disk when memory is short.
//
// A File has no name once it is open, so nothing of it outlives the process,
// however that ends. Each block is checked against its checksum when read.
package spill

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/s2"

	"pigc/runtime/files"
	"pigc/runtime/system/scratch"
)

// A File is scratch space that any number of goroutines may append to and
// read. It touches the disk only when first written.
type File struct {
	dir  string
	open sync.Once
	file *os.File
	err  error
	size atomic.Int64

	resting atomic.Int64 // calls of Append that are not to try compression
}

// An Extent is the place of a block in a File.
type Extent struct {
	Offset   int64
	Size     uint32 // on the disk
	checksum uint32
	isPacked bool
}

// New returns an empty File in the directory dir, or the system's if dir is "".
func New(dir string) *File { return &File{dir: cmp.Or(dir, os.TempDir())} }

// Size returns the number of bytes written so far.
func (f *File) Size() int64 { return f.size.Load() }

// Append writes data as consecutive blocks that end at the given offsets, and
// returns their places. It compresses those that shrink enough to pay for that.
func (f *File) Append(data []byte, ends ...int) ([]Extent, error) {
	f.open.Do(func() { f.file, f.err = scratch.File(f.dir) })
	extents, start := make([]Extent, len(ends)), 0
	for i, end := range ends {
		extents[i], start = Extent{Size: uint32(end - start)}, end
	}
	if packed := f.pack(data, extents); packed != nil {
		defer packBuffers.Put(packed)
		data = *packed
	}
	offset, err := f.size.Add(int64(len(data)))-int64(len(data)), f.err
	if err == nil {
		_, err = f.file.WriteAt(data, offset)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot spill to disk in %s (--tmp sets the directory): %w", f.dir, files.Cause(err))
	}
	for i := range extents {
		e := &extents[i]
		e.Offset, e.checksum = offset, crc32.ChecksumIEEE(data[:e.Size])
		offset, data = offset+int64(e.Size), data[e.Size:]
	}
	return extents, nil
}

const (
	smallestPacked = 4 << 10
	largestPacked  = 4 << 20 // which bounds the memory that packing takes
	packedPercent  = 55      // of its size, to which data must shrink
	restAfterMiss  = 64      // calls of Append
)

var packBuffers = sync.Pool{New: func() any { return new([]byte) }}

// pack compresses each block and updates its extent, or returns nil if that does not pay. After a miss it does not try for a while.
func (f *File) pack(data []byte, extents []Extent) *[]byte {
	if len(data) < smallestPacked || len(data) > largestPacked || f.resting.Add(-1) >= 0 {
		return nil
	}
	buffer := packBuffers.Get().(*[]byte)
	packed, sizes, rest := (*buffer)[:0], make([]uint32, len(extents)), data
	for i, e := range extents {
		packed = slices.Grow(packed, s2.MaxEncodedLen(int(e.Size)))
		sizes[i] = uint32(len(s2.EncodeSnappy(packed[len(packed):cap(packed)], rest[:e.Size])))
		packed, rest = packed[:len(packed)+int(sizes[i])], rest[e.Size:]
	}
	*buffer = packed
	if 100*len(packed) > packedPercent*len(data) {
		packBuffers.Put(buffer)
		f.resting.Store(restAfterMiss)
		return nil
	}
	for i, size := range sizes {
		extents[i] = Extent{Size: size, isPacked: true}
	}
	return buffer
}

// Read returns a block in new memory, so that values may point into it.
func (f *File) Read(at Extent) ([]byte, error) {
	data := make([]byte, at.Size)
	_, err := f.file.ReadAt(data, at.Offset)
	if err == nil && crc32.ChecksumIEEE(data) != at.checksum {
		err = errors.New("the data is corrupt")
	}
	if err == nil && at.isPacked {
		data, err = s2.Decode(nil, data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read back what was spilled to %s: %w", f.dir, files.Cause(err))
	}
	return data, nil
}

// Discard gives back the space of blocks that will not be read again, where the file system can.
func (f *File) Discard(extents []Extent) {
	for first, next := 0, 0; first < len(extents); first = next {
		start, end := extents[first].Offset, extents[first].Offset
		for next = first; next < len(extents) && extents[next].Offset == end; next++ {
			end += int64(extents[next].Size)
		}
		punchHole(f.file, start, end-start)
	}
}

// Close gives the disk space back.
func (f *File) Close() {
	if f.file != nil {
		_ = f.file.Close() // nothing in it is wanted any more
	}
}
