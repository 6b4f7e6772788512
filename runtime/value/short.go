package value

import (
	"encoding/binary"
	"unsafe"
)

// Most text is short, and of a length that a processor cannot guess. So it is
// copied as a fixed number of bytes, with no branch on the length. That reads
// past its end, which is harmless within the page of memory that it starts in.
const (
	shortText = 32
	pageSize  = 4096
)

// isShort reports whether s can be read as shortText bytes, and dst has room for
// them and for a byte on each side.
func isShort(dst []byte, s string) bool {
	start := uintptr(unsafe.Pointer(unsafe.StringData(s)))
	return uint(len(s)-1) < shortText && start%pageSize <= pageSize-shortText && cap(dst)-len(dst) >= shortText+2
}

// copyShort copies s, of which isShort is true, and the bytes after it.
//
//go:nocheckptr
//go:norace
func copyShort(to unsafe.Pointer, s string) {
	from := unsafe.Pointer(unsafe.StringData(s))
	*(*[16]byte)(to) = *(*[16]byte)(from)
	*(*[16]byte)(unsafe.Add(to, 16)) = *(*[16]byte)(unsafe.Add(from, 16))
}

// shortHasLowByte is hasLowByte for at most 16 bytes of which isShort is true.
//
//go:nocheckptr
//go:norace
//pigc:inline
func shortHasLowByte(s string) bool {
	le := binary.LittleEndian
	text := (*[16]byte)(unsafe.Pointer(unsafe.StringData(s)))
	first, second := lowBytes(le.Uint64(text[:])), lowBytes(le.Uint64(text[8:]))
	if first|second == 0 { // as in a line of text, where the bytes after s are text too
		return false
	}
	mask := (*[16]byte)(leadingBytes[(16-len(s))&15:])
	return first&le.Uint64(mask[:])|second&le.Uint64(mask[8:]) != 0
}

var leadingBytes = [32]byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}

// end returns the address after the last byte of b, which must have room there.
func end(b []byte) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b)) }
