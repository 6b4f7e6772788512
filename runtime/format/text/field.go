package text

import (
	"encoding/binary"
	"math"
	"math/bits"
	"path/filepath"
	"unsafe"

	"pigc/runtime/files"
	"pigc/runtime/value"
)

// The methods in this file read a field below the Layout's Used. The numbers
// have a quick path for plain digits, and leave the rest to package value.

func (r *Reader) field(i int) (start unsafe.Pointer, size uint32) {
	from := r.row[i]
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(r.buf)), from), r.row[i+1] - from - 1
}

// Bytearray returns field i as it is. An empty field is null.
func (r *Reader) Bytearray(i int) value.Bytearray {
	start, size := r.field(i)
	return value.Bytearray{V: value.Bytes(unsafe.String((*byte)(start), size)), Valid: size > 0}
}

// Chararray returns field i as text.
//
//pigc:inline
func (r *Reader) Chararray(i int) value.Chararray {
	if !r.clean {
		return Parse(r, i, value.ParseChararray)
	}
	start, size := r.field(i)
	return value.Chararray{V: unsafe.String((*byte)(start), size), Valid: size > 0}
}

// Parse casts field i with a function of package value, so that a warning can
// name the field.
func Parse[T any](r *Reader, i int, cast func(*value.Env, value.Bytearray) T) T {
	r.column = i
	v := cast(&r.task.Env, r.Bytearray(i))
	r.column = -1
	return v
}

// Int returns field i as an int.
//
//pigc:inline
func (r *Reader) Int(i int) value.Int {
	if start, size := r.field(i); size-1 < 8 {
		if n, ok := digits(load(start), size); ok {
			return value.Of(int32(n))
		}
	} else if n, ok := manyDigits(start, size); ok && n <= math.MaxInt32 {
		return value.Of(int32(n))
	}
	return Parse(r, i, value.ParseInt[value.Bytes])
}

// Long returns field i as a long.
//
//pigc:inline
func (r *Reader) Long(i int) value.Long {
	if start, size := r.field(i); size-1 < 8 {
		if n, ok := digits(load(start), size); ok {
			return value.Of(int64(n))
		}
	} else if n, ok := manyDigits(start, size); ok {
		return value.Of(int64(n))
	}
	return Parse(r, i, value.LoadLong)
}

// Double returns field i as a double.
//
//pigc:inline
func (r *Reader) Double(i int) value.Double {
	if start, size := r.field(i); size-1 < 8 {
		word, decimals := load(start), uint32(0)
		points := word ^ eachByte*'.'
		if point := uint32(bits.TrailingZeros64((points-eachByte)&^points&(eachByte*0x80))) / 8; point < size {
			before := uint64(1)<<(8*point&63) - 1
			word, size = word&before|word>>8&^before, size-1
			decimals = size - point
		}
		if n, ok := digits(word, size); ok && size > 0 {
			return value.Of(float64(int64(n)) / divisors[decimals&7])
		}
	}
	return Parse(r, i, value.ParseDouble[value.Bytes])
}

// Line returns the field of a TextLoader, which is not null even if it is empty.
func (r *Reader) Line() value.Chararray { return value.Of(r.Chararray(0).V) }

// Tuple returns all fields of a row that has no schema.
func (r *Reader) Tuple() value.Tuple {
	row := r.task.NewTuple(r.fields)
	for i := range row {
		row[i] = value.BoxBytes(r.Bytearray(i))
	}
	return row
}

const eachByte = 0x0101010101010101

// load returns eight bytes of the padded buffer, first byte lowest.
func load(at unsafe.Pointer) uint64 { return binary.LittleEndian.Uint64((*[8]byte)(at)[:]) }

// digits reads the first 1 to 8 bytes of a word as a number, by joining
// neighbours three times over.
func digits(word uint64, size uint32) (n uint64, ok bool) {
	word = (word ^ eachByte*'0') << ((64 - 8*size) & 63)
	n = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	n = n * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return n * (10000<<32 + 1) >> 32, (word|(word+eachByte*0x76))&(eachByte*0x80) == 0
}

// manyDigits reads 9 to 16 digits.
//
//pigc:inline
func manyDigits(start unsafe.Pointer, size uint32) (n uint64, ok bool) {
	if size-9 >= 8 {
		return 0, false
	}
	high, highOK := digits(load(start), size-8)
	low, lowOK := digits(load(unsafe.Add(start, size-8)), 8)
	return high*1e8 + low, highOK && lowOK
}

// File returns the name of the row's file, for -tagFile.
func (r *Reader) File() value.Bytearray {
	return value.Of(value.Bytes(filepath.Base(r.splits[0].Path)))
}

// Path returns the URL of the row's file, for -tagPath.
func (r *Reader) Path() value.Bytearray {
	if r.source.url == "" {
		r.source.url = files.URL(r.splits[0].Path)
	}
	return value.Of(value.Bytes(r.source.url))
}
