// Package bitmap lists the set bits of a bitmap. A scanner of text first sets a bit for each byte of interest, and then needs their offsets.
package bitmap

import (
	"math/bits"
	"unsafe"
)

// Slack is how many more offsets than it has that List may write.
const Slack = 16

// List stores the index of each set bit, plus one, and returns their count. Words must not be empty, and into must have room for that count and Slack.
func List(words []uint64, into []uint32) (count int) {
	return listers[0](&words[0], len(words), unsafe.SliceData(into))
}

type lister func(words *uint64, size int, into *uint32) (count int)

// listers all give the same. The fastest is first.
var listers = append(vectorListers(), listPortable)

func listPortable(words *uint64, size int, into *uint32) (count int) {
	for i, word := range unsafe.Slice(words, size) {
		for ; word != 0; word &= word - 1 {
			unsafe.Slice(into, count+1)[count] = uint32(64*i + bits.TrailingZeros64(word) + 1)
			count++
		}
	}
	return count
}

// OfByte has what List gives for each bitmap of eight bits. Vector code looks its words up here a byte at a time,
// which takes no branch, and is quicker than finding and clearing one bit after another.
var OfByte = func() (table [256][8]byte) {
	for word := range uint64(len(table)) {
		var offsets [8]uint32
		for i := range listPortable(&word, 1, &offsets[0]) {
			table[word][i] = byte(offsets[i])
		}
	}
	return table
}()
