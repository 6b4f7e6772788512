package value

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"

	"pigc/runtime/lib/datetime"
	"pigc/runtime/lib/decimal"
)

// A Decoder reads back what an Encoder of the same Mode wrote. The text that
// it returns points into Buf.
type Decoder struct {
	Buf  []byte // what is still to be read
	Mode Mode

	env Env // holds the fields of tuples that have no schema
}

func (d *Decoder) next(n int) []byte {
	taken := d.Buf[:n]
	d.Buf = d.Buf[n:]
	return taken
}

// word returns the next eight bytes, first byte lowest. It looks past the end
// of Buf if there is memory there; callers use only the bytes they know of.
func word(b []byte) uint64 {
	if cap(b) >= 8 {
		return binary.LittleEndian.Uint64(b[:8])
	}
	var padded [8]byte
	copy(padded[:], b)
	return binary.LittleEndian.Uint64(padded[:])
}

// Present reads whether a tuple, bag or map is not null.
func (d *Decoder) Present() bool { return d.next(1)[0] != nullByte }

// Boolean reads a boolean.
func (d *Decoder) Boolean() (v Boolean) {
	v.Valid = d.Present()
	if v.Valid {
		v.V = d.Present()
	}
	return v
}

// Count reads a length.
func (d *Decoder) Count() int { return int(d.Long().V) }

// Int reads an int.
//
//pigc:inline
func (d *Decoder) Int() Int { return ToInt(d.Long()) }

// Long reads a long.
//
//pigc:inline
func (d *Decoder) Long() Long {
	head, rest := d.Buf[0], d.Buf[1:]
	if head == nullByte {
		d.Buf = rest
		return Long{}
	}
	sign := int64(int8(^head)) >> 7
	size := uint(head^byte(sign)) - zeroInteger
	d.Buf = rest[size:]
	return Of(int64((bits.ReverseBytes64(word(rest))^uint64(sign))>>(64-8*size)) ^ sign)
}

// Float reads a float.
func (d *Decoder) Float() Float { return ToFloat(d.Double()) }

// Double reads a double.
//
//pigc:inline
func (d *Decoder) Double() Double {
	if !d.Present() {
		return Double{}
	}
	ordered := binary.BigEndian.Uint64(d.next(8))
	return Of(math.Float64frombits(ordered ^ (uint64(int64(^ordered)>>63) | 1<<63)))
}

// Bytearray reads a bytearray.
//
//pigc:inline
func (d *Decoder) Bytearray() Bytearray {
	v := d.Chararray()
	return Bytearray{Bytes(v.V), v.Valid}
}

// Chararray reads a chararray.
//
//pigc:inline
func (d *Decoder) Chararray() Chararray {
	buf := d.Buf
	if buf[0] == nullByte {
		d.Buf = buf[1:]
		return Chararray{}
	}
	if d.Mode == Plain {
		size, head := uint64(buf[0]), 1
		if size >= 0x80 {
			size, head = binary.Uvarint(buf)
		}
		end := head + int(size) - 1
		d.Buf = buf[end:]
		return Of(View(buf[head:end]))
	}
	end := 0
	for lowBytes(word(buf[end:])) == 0 {
		end += 8
	}
	end += bits.TrailingZeros64(lowBytes(word(buf[end:]))) / 8
	if buf[end] == textEnd {
		d.Buf = buf[end+1:]
		return Of(View(buf[:end]))
	}
	return d.escapedText()
}

func (d *Decoder) escapedText() Chararray {
	text := d.env.Buffer()
	for c := d.next(1)[0]; c != textEnd; c = d.next(1)[0] {
		if c == textEscape {
			c = d.next(1)[0] - textEscape - 1
		}
		text = append(text, c)
	}
	return Of(d.env.Keep(text))
}

// Datetime reads a datetime.
func (d *Decoder) Datetime() Datetime {
	millis := d.Long()
	if !millis.Valid {
		return Datetime{}
	}
	if offset := d.Int(); offset.Valid {
		return Of(datetime.Time{Millis: millis.V, Zone: datetime.FixedZone(offset.V)})
	}
	zone, err := datetime.LoadZone(d.Chararray().V)
	Check(err)
	return Of(datetime.Time{Millis: millis.V, Zone: zone})
}

// BigInteger reads a biginteger.
func (d *Decoder) BigInteger() BigInteger {
	size := d.Long()
	switch {
	case !size.Valid:
		return BigInteger{}
	case size.V >= 0:
		return Of(new(big.Int).SetBytes(d.next(int(size.V))))
	}
	magnitude := Encoder{Buf: append([]byte(nil), d.next(int(-size.V))...)}
	magnitude.Descend(0)
	n := new(big.Int).SetBytes(magnitude.Buf)
	return Of(n.Neg(n))
}

// BigDecimal reads a bigdecimal.
func (d *Decoder) BigDecimal() BigDecimal {
	sign := d.Long()
	if !sign.Valid {
		return BigDecimal{}
	}
	if sign.V != 0 { // skip the exponent and the digits, which only give the order
		flip := byte(sign.V >> 8)
		head := d.next(1)[0] ^ flip
		if head < zeroInteger {
			head = ^head
		}
		for d.next(int(head - zeroInteger)); d.next(1)[0]^flip != textEnd; {
		}
	}
	scale := d.Int()
	return Of(decimal.New(d.BigInteger().V, scale.V))
}

// Any reads a value of any type.
func (d *Decoder) Any() Any {
	switch kind := Kind(d.next(1)[0]); kind {
	case KindBytearray, KindChararray:
		return boxText(kind, d.Chararray().V)
	case binaryKind:
		return BoxBinary(d.Chararray().V)
	case KindBoolean, KindInt, KindLong:
		return Any{kind: kind, bits: uint64(d.Long().V)}
	case KindFloat, KindDouble:
		return Any{kind: kind, bits: math.Float64bits(d.Double().V)}
	case KindDatetime:
		return Box(d.Datetime())
	case KindBigInteger:
		return Box(d.BigInteger())
	case KindBigDecimal:
		return Box(d.BigDecimal())
	case KindTuple:
		var tuple Tuple
		DecodeUntyped(d, &tuple)
		return Box(Of(tuple))
	case KindBag:
		return Box(DecodeBag(d, DecodeUntyped))
	case KindMap:
		return Box(DecodeMap(d, (*Decoder).Any))
	}
	return Any{}
}

// DecodeUntyped reads a tuple that has no schema.
func DecodeUntyped(d *Decoder, row *Tuple) {
	*row = d.env.NewTuple(d.Count())
	for i := range *row {
		(*row)[i] = d.Any()
	}
}

// DecodeBag reads a bag.
func DecodeBag[T any](d *Decoder, decode func(*Decoder, *T)) Nullable[Bag[T]] {
	count := d.Long()
	rows := make([]T, count.V)
	for i := range rows {
		decode(d, &rows[i])
	}
	return Nullable[Bag[T]]{BagOf(rows...), count.Valid}
}

// DecodeMap reads a map.
func DecodeMap[V any](d *Decoder, decode func(*Decoder) V) Nullable[Map[V]] {
	count := d.Long()
	entries := make(Map[V], count.V)
	for i := range entries {
		entries[i] = Entry[V]{d.Chararray().V, decode(d)}
	}
	return Nullable[Map[V]]{entries, count.Valid}
}
