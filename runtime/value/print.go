package value

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"unsafe"
)

// A Printer appends values to Buf as Pig prints them. Each is followed by a
// separator, which Close or the end of the row takes back after the last.
type Printer struct {
	Buf       []byte
	Separator byte // between the fields of a row; inside brackets it is a comma

	// Drain, if set, is called between the rows of a bag while Buf is large. It
	// takes all of Buf but the last byte.
	Drain func()

	outer byte
	depth int
}

const drainSize = 1 << 20

// Open starts a tuple, bag or map with its bracket.
func (p *Printer) Open(bracket byte) {
	p.depth++
	if p.depth == 1 {
		p.outer, p.Separator = p.Separator, ','
	}
	p.Buf = append(p.Buf, bracket)
}

// Close ends what Open started.
func (p *Printer) Close(bracket byte) {
	if last := len(p.Buf) - 1; p.Buf[last] == ',' {
		p.Buf = p.Buf[:last]
	}
	p.depth--
	if p.depth == 0 {
		p.Separator = p.outer
	}
	p.Buf = append(p.Buf, bracket, p.Separator)
}

// Null prints null, which is no text.
func (p *Printer) Null() { p.Buf = append(p.Buf, p.Separator) }

// Chararray prints a chararray.
//
//pigc:inline
func (p *Printer) Chararray(v Chararray) {
	n := len(v.V)
	if v.Valid && isShort(p.Buf, v.V) {
		to := end(p.Buf)
		copyShort(to, v.V)
		*(*byte)(unsafe.Add(to, n)) = p.Separator
		p.Buf = p.Buf[:len(p.Buf)+n+1]
		return
	}
	if v.Valid {
		p.Buf = append(p.Buf, v.V...)
	}
	p.Null()
}

// Bytearray prints a bytearray.
//
//pigc:inline
func (p *Printer) Bytearray(v Bytearray) { p.Chararray(Chararray{string(v.V), v.Valid}) }

// Boolean prints a boolean.
func (p *Printer) Boolean(v Boolean) { p.Chararray(Chararray{strconv.FormatBool(v.V), v.Valid}) }

// Int prints an int.
//
//pigc:inline
func (p *Printer) Int(v Int) { p.Long(ToLong(v)) }

// Long prints a long.
//
//pigc:inline
func (p *Printer) Long(v Long) {
	if !v.Valid {
		p.Null()
		return
	}
	p.Buf = append(appendInteger(p.Buf, v.V), p.Separator)
}

// Float prints a float.
func (p *Printer) Float(v Float) {
	if v.Valid {
		p.Buf = AppendFloat(p.Buf, float64(v.V), 32)
	}
	p.Null()
}

// Double prints a double.
func (p *Printer) Double(v Double) {
	if v.Valid {
		p.Buf = AppendFloat(p.Buf, v.V, 64)
	}
	p.Null()
}

// Datetime prints a datetime.
func (p *Printer) Datetime(v Datetime) {
	if v.Valid {
		p.Buf = v.V.Append(p.Buf)
	}
	p.Null()
}

// BigInteger prints a biginteger.
func (p *Printer) BigInteger(v BigInteger) {
	if v.Valid {
		p.Buf = v.V.Append(p.Buf, 10)
	}
	p.Null()
}

// BigDecimal prints a bigdecimal.
func (p *Printer) BigDecimal(v BigDecimal) {
	if v.Valid {
		p.Buf = v.V.Append(p.Buf)
	}
	p.Null()
}

// Any prints a value of any type.
func (p *Printer) Any(a Any) {
	switch a.kind {
	case KindNull, KindBytearray, KindChararray:
		p.Chararray(Of(a.Text()))
	case KindBoolean:
		p.Boolean(Of(a.bits != 0))
	case KindInt, KindLong:
		p.Long(Of(a.Long()))
	case KindFloat:
		p.Float(Of(float32(a.Double())))
	case KindDouble:
		p.Double(Of(a.Double()))
	case KindDatetime:
		p.Datetime(Of(a.Datetime()))
	case KindBigInteger:
		p.BigInteger(Of(a.BigInteger()))
	case KindBigDecimal:
		p.BigDecimal(Of(a.BigDecimal()))
	default:
		// Only this copy escapes, so printing a scalar allocates nothing.
		nested := *p
		nested.Drain = nil
		nested.nested(a)
		p.Buf = nested.Buf
	}
}

func (p *Printer) nested(a Any) {
	switch a.kind {
	case KindTuple:
		PrintTuple(p, Of(a.Tuple()), PrintUntyped)
	case KindBag:
		PrintBag(p, Of(a.Bag()), PrintUntyped)
	default:
		PrintMap(p, Of(a.Map()), (*Printer).Any)
	}
}

// PrintUntyped prints the fields of a tuple that has no schema.
func PrintUntyped(p *Printer, row *Tuple) {
	for _, field := range *row {
		p.Any(field)
	}
}

// PrintTuple prints a tuple, given a function that prints its fields.
func PrintTuple[T any](p *Printer, tuple Nullable[T], fields func(*Printer, *T)) {
	if !tuple.Valid {
		p.Null()
		return
	}
	p.Open('(')
	fields(p, &tuple.V)
	p.Close(')')
}

// PrintBag prints a bag, given a function that prints the fields of a row.
func PrintBag[T any](p *Printer, bag Nullable[Bag[T]], fields func(*Printer, *T)) {
	if !bag.Valid {
		p.Null()
		return
	}
	p.Open('{')
	for row := range bag.V.All() {
		p.Open('(')
		fields(p, row)
		p.Close(')')
		if len(p.Buf) > drainSize && p.Drain != nil {
			p.Drain()
		}
	}
	p.Close('}')
}

// PrintMap prints a map, given a function that prints a value.
func PrintMap[V any](p *Printer, m Nullable[Map[V]], value func(*Printer, V)) {
	if !m.Valid {
		p.Null()
		return
	}
	p.Open('[')
	for _, entry := range m.V {
		p.Buf = append(append(p.Buf, entry.Key...), '#')
		value(p, entry.Value)
	}
	p.Close(']')
}

const zeroDigits = 0x3030303030303030

// eightDigits spreads n < 1e8 over the bytes of a word, first digit lowest,
// by halving it three times in parallel.
func eightDigits(n uint64) uint64 {
	fours := n/10000 | n%10000<<32
	high := fours * 10486 >> 20 & 0x0000007f0000007f
	twos := high | (fours-high*100)<<16
	tens := twos * 103 >> 10 & 0x000f000f000f000f
	return tens | (twos-tens*10)<<8
}

func appendInteger(dst []byte, n int64) []byte {
	switch {
	case uint64(n) < 1e8:
		digits := eightDigits(uint64(n))
		leading := bits.TrailingZeros64(digits|1<<56) / 8
		dst = binary.LittleEndian.AppendUint64(dst, (digits|zeroDigits)>>(8*leading))
		return dst[:len(dst)-leading]
	case uint64(n) < 1e16:
		return binary.LittleEndian.AppendUint64(appendInteger(dst, n/1e8), eightDigits(uint64(n)%1e8)|zeroDigits)
	}
	return strconv.AppendInt(dst, n, 10)
}

// AppendFloat appends v, a float of the given size in bits, as Java 8 to 17 print
// it: 1.0, 0.001, 1.0E7, 9.9E-4.
func AppendFloat(dst []byte, v float64, size int) []byte {
	switch {
	case math.IsNaN(v):
		return append(dst, "NaN"...)
	case math.Signbit(v):
		dst, v = append(dst, '-'), -v
	}
	if v < 1e7 && (v >= 1e-3 || v == 0) { // here Java's digits are the shortest
		// Up to 15 digits that read back as v are the only such, so the shortest.
		if scaled := int64(v*1e8 + 0.5); size == 64 && float64(scaled)/1e8 == v {
			fraction := eightDigits(uint64(scaled) % 1e8)
			dst = append(appendInteger(dst, scaled/1e8), '.')
			dst = binary.LittleEndian.AppendUint64(dst, fraction|zeroDigits)
			return dst[:len(dst)-bits.LeadingZeros64(fraction|1)/8]
		}
		dst = strconv.AppendFloat(dst, v, 'f', -1, size)
		if v == math.Trunc(v) {
			dst = append(dst, ".0"...)
		}
		return dst
	}
	if math.IsInf(v, 0) {
		return append(dst, "Infinity"...)
	}
	var room [32]byte
	digits, exponent := Digits(room[:0], v, size)
	if len(digits) == 1 {
		digits = append(digits, '0')
	}
	dst = append(append(dst, digits[0], '.'), digits[1:]...)
	return strconv.AppendInt(append(dst, 'E'), int64(exponent), 10)
}
