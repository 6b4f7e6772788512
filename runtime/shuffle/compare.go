package shuffle

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"
)

// Keys are compared eight bytes at a time. The last word may reach past a key's end, where its buffer has the room.

// mismatch returns the first index at which two keys differ, looking from
// start on, or their length if they are equal.
//
//pigc:inline
func mismatch(a, b []byte, start int) int {
	n := min(len(a), len(b))
	if min(cap(a), cap(b))-n < 8 {
		return mismatchByBytes(a, b, start)
	}
	for i := start; i < n; i += 8 {
		if differs := wordAt(a, i) ^ wordAt(b, i); differs != 0 {
			return min(i+bits.TrailingZeros64(differs)>>3, n)
		}
	}
	return n
}

func mismatchByBytes(a, b []byte, start int) int {
	n := min(len(a), len(b))
	for i := start; i < n; i++ {
		if a[i] != b[i] {
			return i
		}
	}
	return n
}

// wordAt returns eight bytes that are within the capacity of b, the first lowest.
func wordAt(b []byte, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

func isEqual(a, b []byte) bool { return len(a) == len(b) && mismatch(a, b, 0) == len(a) }

// Prefix returns the first eight bytes of b, padded with zeros.
func Prefix(b []byte) uint64 { return prefixAt(b, 0) }

// prefixAt is Prefix of b[i:].
//
//pigc:inline
func prefixAt(b []byte, i int) uint64 {
	if cap(b)-i < 8 {
		var padded [8]byte
		copy(padded[:], b[i:])
		return binary.BigEndian.Uint64(padded[:])
	}
	return bits.ReverseBytes64(wordAt(b, i)) &^ (math.MaxUint64 >> (8 * uint(len(b)-i)))
}
