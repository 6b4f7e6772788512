package value

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"unsafe"
)

// A Mode says what the bytes of an Encoder are for.
type Mode uint8

// The modes. In the last two, no value's bytes begin with another's, and the
// order of the bytes is the order of the values, with null first.
const (
	// Plain bytes are only to be read back, and are the quickest.
	Plain Mode = iota
	// Ordered bytes are the key of a group, and can be read back.
	Ordered
	// Collate bytes are the key of a sort or join. They leave out what does
	// not count in a comparison: a datetime's zone and a bigdecimal's scale.
	Collate
)

// An Encoder appends values to Buf, for the shuffle or for a spill.
type Encoder struct {
	Buf  []byte
	Mode Mode
}

// Bytes with a meaning. Null is one zero byte in every type.
const (
	nullByte    = 0
	presentByte = 1
	textEnd     = 1    // ends ordered text
	textEscape  = 2    // stands before a byte up to itself, which is raised above it
	zeroInteger = 0x80 // plus or minus the length of the integer that follows
)

// Present writes whether a tuple, bag or map is not null, and returns that.
func (e *Encoder) Present(valid bool) bool {
	if valid {
		e.Buf = append(e.Buf, presentByte)
	} else {
		e.Buf = append(e.Buf, nullByte)
	}
	return valid
}

// Descend reverses the order of what was written since Buf had the length from.
func (e *Encoder) Descend(from int) {
	written := e.Buf[from:]
	for ; len(written) >= 8; written = written[8:] {
		binary.LittleEndian.PutUint64(written, ^binary.LittleEndian.Uint64(written))
	}
	for i := range written {
		written[i] ^= 0xff
	}
}

// Boolean writes a boolean.
func (e *Encoder) Boolean(v Boolean) {
	if e.Present(v.Valid) {
		e.Present(v.V)
	}
}

// Count writes a length.
func (e *Encoder) Count(n int) { e.Long(Of(int64(n))) }

// Int writes an int.
//
//pigc:inline
func (e *Encoder) Int(v Int) { e.Long(ToLong(v)) }

// Long writes a long in as few bytes as it needs.
//
//pigc:inline
func (e *Encoder) Long(v Long) {
	if cap(e.Buf)-len(e.Buf) < 9 {
		e.Buf = slices.Grow(e.Buf, 9)
	}
	sign := v.V >> 63
	size := uint(bits.Len64(uint64(v.V^sign))+7) / 8
	head := byte(zeroInteger+size) ^ byte(sign)
	if !v.Valid {
		head, size = nullByte, 0
	}
	to := (*[9]byte)(end(e.Buf))
	to[0] = head
	binary.BigEndian.PutUint64(to[1:], uint64(v.V)<<((64-8*size)&63))
	e.Buf = e.Buf[:len(e.Buf)+1+int(size)]
}

// Float writes a float.
func (e *Encoder) Float(v Float) { e.Double(ToDouble(v)) }

// Double writes a double.
//
//pigc:inline
func (e *Encoder) Double(v Double) {
	if e.Present(v.Valid) {
		e.Buf = binary.BigEndian.AppendUint64(e.Buf, orderedBits(v.V))
	}
}

// Bytearray writes a bytearray.
//
//pigc:inline
func (e *Encoder) Bytearray(v Bytearray) { e.Chararray(Chararray{string(v.V), v.Valid}) }

// Chararray writes a chararray.
//
//pigc:inline
func (e *Encoder) Chararray(v Chararray) {
	n := len(v.V)
	if v.Valid && isShort(e.Buf, v.V) {
		to := end(e.Buf)
		if e.Mode == Plain {
			*(*byte)(to) = byte(n + 1)
			copyShort(unsafe.Add(to, 1), v.V)
			e.Buf = e.Buf[:len(e.Buf)+n+1]
			return
		} else if n <= 16 && !shortHasLowByte(v.V) {
			copyShort(to, v.V)
			*(*byte)(unsafe.Add(to, n)) = textEnd
			e.Buf = e.Buf[:len(e.Buf)+n+1]
			return
		}
	}
	e.anyText(v)
}

func (e *Encoder) anyText(v Chararray) {
	switch {
	case !v.Valid:
		e.Buf = append(e.Buf, nullByte)
	case e.Mode == Plain:
		e.Buf = append(binary.AppendUvarint(e.Buf, uint64(len(v.V))+1), v.V...)
	case !hasLowByte(v.V):
		e.Buf = append(append(e.Buf, v.V...), textEnd)
	default:
		for _, c := range []byte(v.V) {
			if c <= textEscape {
				e.Buf, c = append(e.Buf, textEscape), c+textEscape+1
			}
			e.Buf = append(e.Buf, c)
		}
		e.Buf = append(e.Buf, textEnd)
	}
}

// lowBytes has a bit set in the first byte of word that is at most textEscape.
func lowBytes(word uint64) uint64 {
	const ones = 0x0101010101010101
	return (word - ones*(textEscape+1)) &^ word & (ones * 0x80)
}

func hasLowByte(s string) bool {
	le := binary.LittleEndian
	switch n := len(s); {
	case n >= 8:
		found := lowBytes(le.Uint64([]byte(s[n-8:])))
		for ; len(s) > 8; s = s[8:] {
			found |= lowBytes(le.Uint64([]byte(s)))
		}
		return found != 0
	case n >= 4:
		return lowBytes(uint64(le.Uint32([]byte(s)))<<32|uint64(le.Uint32([]byte(s[n-4:])))) != 0
	case n > 0:
		return min(s[0], s[n/2], s[n-1]) <= textEscape
	}
	return false
}

// Datetime writes a datetime.
func (e *Encoder) Datetime(v Datetime) {
	e.Long(Long{v.V.Millis, v.Valid})
	if !v.Valid || e.Mode == Collate {
		return
	}
	offset, fixed := v.V.Zone.Fixed()
	e.Int(Int{offset, fixed})
	if !fixed {
		e.Chararray(Of(v.V.Zone.ID()))
	}
}

// BigInteger writes a biginteger as its signed length, then its magnitude.
func (e *Encoder) BigInteger(v BigInteger) {
	if !v.Valid {
		e.Present(false)
		return
	}
	magnitude := v.V.Bytes()
	e.Count(v.V.Sign() * len(magnitude))
	start := len(e.Buf)
	e.Buf = append(e.Buf, magnitude...)
	if v.V.Sign() < 0 {
		e.Descend(start)
	}
}

// BigDecimal writes a bigdecimal. Its sign, exponent and digits give the
// order; its scale and unscaled number follow, to read it back from.
func (e *Encoder) BigDecimal(v BigDecimal) {
	if !v.Valid {
		e.Present(false)
		return
	}
	if e.Mode != Collate {
		defer e.BigInteger(Of(v.V.Unscaled()))
		defer e.Int(Of(v.V.Scale()))
	}
	if e.Mode == Plain || v.V.Sign() == 0 {
		e.Count(0)
		return
	}
	e.Count(v.V.Sign())
	start, digits := len(e.Buf), new(big.Int).Abs(v.V.Unscaled()).String()
	e.Count(len(digits) - int(v.V.Scale()))
	e.Chararray(Of(strings.TrimRight(digits, "0")))
	if v.V.Sign() < 0 {
		e.Descend(start)
	}
}

// Any writes a value of any type.
func (e *Encoder) Any(a Any) {
	if a.kind == KindBytearray && e.Mode == Collate {
		a.kind = KindChararray
	}
	e.Buf = append(e.Buf, byte(a.kind))
	switch a.kind {
	case KindBytearray, KindChararray:
		if a.isBinary() && e.Mode == Plain {
			e.Buf[len(e.Buf)-1] = binaryKind
		}
		e.Chararray(Of(a.Text()))
	case KindBoolean, KindInt, KindLong:
		e.Long(Of(a.Long()))
	case KindFloat, KindDouble:
		e.Double(Of(a.Double()))
	case KindDatetime:
		e.Datetime(Of(a.Datetime()))
	case KindBigInteger:
		e.BigInteger(Of(a.BigInteger()))
	case KindBigDecimal:
		e.BigDecimal(Of(a.BigDecimal()))
	case KindTuple:
		EncodeUntyped(e, new(a.Tuple()))
	case KindBag:
		EncodeBag(e, Of(a.Bag()), EncodeUntyped)
	case KindMap:
		EncodeMap(e, Of(a.Map()), (*Encoder).Any)
	}
}

// EncodeUntyped writes a tuple that has no schema. Shorter ones sort first.
func EncodeUntyped(e *Encoder, row *Tuple) {
	e.Count(len(*row))
	for _, field := range *row {
		e.Any(field)
	}
}

// EncodeBag writes a bag. As a key, the order of its rows does not count.
func EncodeBag[T any](e *Encoder, bag Nullable[Bag[T]], encode func(*Encoder, *T)) {
	e.Long(Long{int64(Rows(bag).Len()), bag.Valid})
	if !bag.Valid {
		return
	}
	start := len(e.Buf)
	var rows [][]byte
	for row := range bag.V.All() {
		encode(e, row)
		if e.Mode != Plain {
			rows, e.Buf = append(rows, bytes.Clone(e.Buf[start:])), e.Buf[:start]
		}
	}
	slices.SortFunc(rows, bytes.Compare)
	for _, row := range rows {
		e.Buf = append(e.Buf, row...)
	}
}

// EncodeMap writes a map.
func EncodeMap[V any](e *Encoder, m Nullable[Map[V]], encode func(*Encoder, V)) {
	e.Long(Long{int64(len(m.V)), m.Valid})
	if m.Valid {
		for _, entry := range m.V {
			e.Chararray(Of(entry.Key))
			encode(e, entry.Value)
		}
	}
}
