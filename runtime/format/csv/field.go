package csv

import (
	"encoding/binary"
	"unsafe"

	"pigc/runtime/format"
	"pigc/runtime/format/text"
	"pigc/runtime/value"
)

// cutRegular takes a line that needs no warning, and whose fields are each bare or in one pair of quotes.
//
//pigc:inline
func (r *Reader) cutRegular(line string) bool {
	r.line, r.isCut = line, false
	cut := r.reader.Cut(r.Delimiter)
	if cut == nil || !cut.Regular() {
		return false
	}
	r.marks = cut.Marks
	fields := len(r.marks) - 1
	r.isCut = fields >= r.needed && len(line) >= fields && (!r.Basic || line[len(line)-1] != r.Delimiter)
	return r.isCut
}

// short returns the first eight bytes of a field of a line that has been cut, and whether that is all of it.
func (r *Reader) short(i int) (word uint64, size int, ok bool) {
	start := r.marks[i]
	size = int(r.marks[i+1]-start) - 1
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(r.line)), start))[:]), size, uint(size-1) < 8
}

// piece returns a field of a line that has been cut.
//
//pigc:inline
func (r *Reader) piece(i int) string {
	piece := r.line[r.marks[i] : r.marks[i+1]-1]
	if piece != "" && piece[0] == '"' {
		return piece[1 : len(piece)-1]
	}
	return piece
}

func (r *Reader) tuple() value.Tuple {
	if r.isCut {
		r.row = r.row[:0]
		for i := range min(len(r.marks)-1, r.wanted) {
			r.add(r.piece(i))
		}
	}
	return r.row
}

// The methods below return a field that the script uses.

// At returns field i as a bytearray, which is null only if the record is too short.
func (r *Reader) At(i int) value.Any {
	if r.isCut {
		return format.Bytes(r.piece(i))
	}
	return r.row.At(i)
}

// Boolean returns field i as a boolean.
func (r *Reader) Boolean(i int) value.Boolean {
	return format.Cast(r.in, r.At(i), i, value.Any.ToBoolean)
}

// Int returns field i as an int.
func (r *Reader) Int(i int) value.Int { return integer(r, i, value.Any.ToInt) }

// Long returns field i as a long.
func (r *Reader) Long(i int) value.Long { return integer(r, i, value.Any.ToLong) }

// integer parses plain digits itself, and leaves any other field to a cast.
func integer[T int32 | int64](r *Reader, i int, cast func(value.Any, *value.Env) value.Nullable[T]) value.Nullable[T] {
	if r.isCut {
		word, size, isShort := r.short(i)
		if n, ok := text.Digits(word, size); ok && isShort {
			return value.Nullable[T]{V: T(n), Valid: true}
		}
		if size == 0 {
			return value.Nullable[T]{}
		}
		if n, ok := text.PlainLong(r.piece(i)); ok && n == int64(T(n)) {
			return value.Nullable[T]{V: T(n), Valid: true}
		}
	}
	return format.Cast(r.in, r.At(i), i, cast)
}

// Float returns field i as a float.
func (r *Reader) Float(i int) value.Float { return format.Cast(r.in, r.At(i), i, value.Any.ToFloat) }

// Double returns field i as a double.
//
//pigc:inline
func (r *Reader) Double(i int) value.Double {
	if r.isCut {
		piece := r.piece(i)
		if v, ok := text.PlainDouble(piece); ok || piece == "" {
			return value.Double{V: v, Valid: ok}
		}
	}
	return format.Cast(r.in, r.At(i), i, value.Any.ToDouble)
}

// Chararray returns field i as text.
//
//pigc:inline
func (r *Reader) Chararray(i int) value.Chararray {
	if r.isCut {
		return value.Of(r.piece(i))
	}
	return format.Cast(r.in, r.At(i), i, value.Any.ToChararray)
}
