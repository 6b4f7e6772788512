package parquet

import (
	"slices"
	"sync/atomic"

	"pigc/runtime/shuffle"
)

// KeyCodes gives each row a [shuffle.KeyCode] for some of its fields. The code is their dictionary indexes, read as the digits of
// one number, so a GROUP can find a row's group without encoding and hashing its key.
type KeyCodes struct {
	reader *Reader
	fields []int

	batch int64 // of the Reader, that codes is for
	codes [batchSize]shuffle.KeyCode

	dictionaries dictionarySet
	first        shuffle.KeyCode // of those that they give
}

// A dictionarySet changes whenever a dictionary of some columns does.
type dictionarySet struct{ group, pages int64 }

// mostCodes is for one set of dictionaries. With more, the groups are likely too many for a combiner to remember their codes.
const mostCodes = 1 << 16

// codesIssued keeps apart the codes of different dictionaries.
var codesIssued atomic.Int64

// KeyCodes returns the codes of some fields.
func (r *Reader) KeyCodes(fields ...int) *KeyCodes { return &KeyCodes{reader: r, fields: fields} }

// Code returns that of the Reader's row.
//
//pigc:inline
func (k *KeyCodes) Code() shuffle.KeyCode {
	if k.batch != k.reader.batches {
		k.fill()
	}
	return k.codes[uint8(k.reader.row)]
}

func (k *KeyCodes) fill() {
	r := k.reader
	k.batch = r.batches
	codes := k.codes[:r.count]
	clear(codes)
	dictionaries, count := dictionarySet{group: r.groupsOpened}, 1
	for _, n := range r.root.children {
		if n.key != nil || !slices.Contains(k.fields, n.place) {
			continue // a directory's key is the same in the whole file, and so is a column that the file lacks
		}
		c := n.columns[0]
		base := 1 + c.dictionary.count
		count *= base
		if c.cursor != nil || !c.indexed && c.values > 0 || count > mostCodes {
			fill(codes, shuffle.NoKeyCode)
			return
		}
		c.appendDigits(codes, shuffle.KeyCode(base))
		dictionaries.pages += c.dictionaryPages
	}
	if dictionaries != k.dictionaries {
		k.dictionaries = dictionaries
		k.first = shuffle.KeyCode(codesIssued.Add(int64(count)) - int64(count) + 1)
	}
	for i := range codes {
		codes[i] += k.first
	}
}

// appendDigits appends to each code a digit for the entry that was read last into its row: 0 for a null, or else its index + 1.
func (c *column) appendDigits(codes []shuffle.KeyCode, base shuffle.KeyCode) {
	indexes := &c.numbers
	if c.values == len(codes) {
		for i, index := range indexes[:len(codes)] {
			codes[i] = codes[i]*base + shuffle.KeyCode(1+index)
		}
		return
	}
	present, seen := c.present, 0
	for i, level := range c.levels[:len(codes)] {
		isValue := oneIf(level == present)
		codes[i] = codes[i]*base + shuffle.KeyCode((1+int(indexes[seen]))&-isValue)
		seen += isValue
	}
}
