package text

import (
	"math/bits"
	"unsafe"
)

// The functions in this file read a piece of a line that a Reader has given, so they can load whole words.
// They take the usual spellings, and leave the rest to package value.

// Digits reads the first 1 to 8 bytes of a word, lowest first, as a number.
func Digits(word uint64, size int) (n uint64, ok bool) { return digits(word, uint32(size)) }

// PlainLong reads up to 16 digits, and a minus sign before them.
func PlainLong(piece string) (n int64, ok bool) {
	start, size, sign := unsafe.Pointer(unsafe.StringData(piece)), uint32(len(piece)), int64(1)
	if size > 1 && piece[0] == '-' {
		start, size, sign = unsafe.Add(start, 1), size-1, -1
	}
	var number uint64
	if size-1 < 8 {
		number, ok = digits(load(start), size)
	} else {
		number, ok = manyDigits(start, size)
	}
	return sign * int64(number), ok
}

var (
	scales   = [9]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}
	divisors = [9]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}
)

// PlainDouble reads up to 7 digits, a point and up to 8 more, and a minus sign before them. Those are exact in a double, so one division rounds rightly.
//
//pigc:inline
func PlainDouble(piece string) (v float64, ok bool) {
	if len(piece) == 0 {
		return 0, false
	}
	start, size, sign := unsafe.Pointer(unsafe.StringData(piece)), uint32(len(piece)), 1.0
	if piece[0] == '-' {
		start, size, sign = unsafe.Add(start, 1), size-1, -1
	}
	word := load(start)
	points := word ^ eachByte*'.'
	point := min(uint32(bits.TrailingZeros64((points-eachByte)&^points&(eachByte*0x80)))/8, size)
	decimals := size - min(point+1, size)
	if point-1 >= 7 || decimals > 8 || point+1 == size {
		return 0, false
	}
	var number uint64
	if size <= 8 { // one word has all the digits
		before := uint64(1)<<(8*point&63) - 1
		number, ok = digits(word&before|word>>8&^before, point+decimals)
	} else {
		whole, wholeOK := digits(word, point)
		number, ok = digits(load(unsafe.Add(start, point+1)), decimals)
		number, ok = whole*scales[decimals]+number, ok && wholeOK
	}
	return float64(int64(number)) / divisors[decimals] * sign, ok
}
