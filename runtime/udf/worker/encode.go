package worker

import (
	"bufio"
	"errors"
	"math"
	"os"
	"strconv"

	"pigc/runtime/value"
)

// An encoder writes values. The zero encoder leaves a number's type to the worker, and keeps every bag in the line.
type encoder struct {
	exact     bool
	directory func() (string, error) // for large bags
	files     []string
}

// largestBag bounds the text of a bag in a line.
const largestBag = 1 << 20

func (e *encoder) appendList(b []byte, values []value.Any) []byte {
	b = append(b, '[')
	for _, v := range values {
		b = append(e.appendValue(b, v), ',')
	}
	return endList(b)
}

// endList closes a list whose items each end with a comma.
func endList(b []byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, ']')
}

func appendNumber(b []byte, v value.Any) []byte {
	switch kind, x := v.Kind(), v.Double(); {
	case kind == value.KindInt || kind == value.KindLong:
		return strconv.AppendInt(b, v.Long(), 10)
	case kind == value.KindBigInteger || math.IsInf(x, 0) || math.IsNaN(x):
		return v.Append(b)
	case math.Abs(x) < 0x1p63:
		return value.AppendFloat(b, x, 64)
	default: // Java's digits for a few such numbers read back as a neighbour
		return strconv.AppendFloat(b, x, 'e', -1, 64)
	}
}

var numberTags = [...]byte{value.KindLong: 'l', value.KindFloat: 'f', value.KindBigInteger: 'i'}

func (e *encoder) appendValue(b []byte, v value.Any) []byte {
	switch v.Kind() {
	case value.KindNull:
		return append(b, "null"...)
	case value.KindBoolean:
		return v.Append(b)
	case value.KindInt, value.KindDouble:
		return appendNumber(b, v)
	case value.KindLong, value.KindFloat, value.KindBigInteger:
		if !e.exact {
			return appendNumber(b, v)
		}
		b = appendNumber(append(b, '{', '"', numberTags[v.Kind()], '"', ':'), v)
	case value.KindChararray:
		return appendText(b, v.Text(), false)
	case value.KindBytearray:
		b = appendText(append(b, `{"b":`...), v.Text(), true)
	case value.KindBigDecimal:
		b = append(v.Append(append(b, `{"n":"`...)), '"')
	case value.KindDatetime:
		t := v.Datetime()
		b = append(strconv.AppendInt(append(b, `{"d":[`...), t.Millis, 10), ',')
		b = append(strconv.AppendInt(b, int64(t.Zone.Offset(t.Millis)), 10), ',')
		b = append(appendText(b, t.Zone.ID(), false), ']')
	case value.KindTuple:
		b = e.appendList(append(b, `{"t":`...), v.Tuple())
	case value.KindBag:
		b = e.appendBag(b, v.Bag())
	case value.KindMap:
		b = append(b, `{"m":[`...)
		for _, entry := range v.Map() {
			b = append(e.appendValue(append(appendText(b, entry.Key, false), ','), entry.Value), ',')
		}
		b = endList(b)
	}
	return append(b, '}')
}

func (e *encoder) appendBag(b []byte, bag value.Bag[value.Tuple]) []byte {
	start := len(b)
	b = append(b, `{"g":[`...)
	for row := range bag.All() {
		b = append(e.appendList(b, *row), ',')
		if len(b)-start > largestBag && e.directory != nil {
			b = appendText(append(b[:start], `{"s":[`...), e.store(bag), false)
			return append(strconv.AppendInt(append(b, ','), int64(bag.Len()), 10), ']')
		}
	}
	return endList(b)
}

// store writes a bag to a file, and returns its path.
func (e *encoder) store(bag value.Bag[value.Tuple]) string {
	directory, err := e.directory()
	value.Check(err)
	file, err := os.CreateTemp(directory, "bag-")
	value.Check(err)
	e.files = append(e.files, file.Name())
	out := bufio.NewWriterSize(file, 64<<10)
	for row := range bag.All() {
		_, _ = out.Write(append(e.appendList(out.AvailableBuffer(), *row), '\n')) // Flush reports it
	}
	value.Check(errors.Join(out.Flush(), file.Close()))
	return file.Name()
}

// removeFiles ends the life of the large bags that were written.
func (e *encoder) removeFiles() {
	for _, name := range e.files {
		_ = os.Remove(name) // the directory goes when the run ends
	}
	e.files = e.files[:0]
}

func appendText(b []byte, text string, asBytes bool) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	start := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' || asBytes && c >= 0x80 {
			b, start = append(append(b, text[start:i]...), '\\', 'u', '0', '0', hex[c>>4], hex[c&15]), i+1
		}
	}
	return append(append(b, text[start:]...), '"')
}
