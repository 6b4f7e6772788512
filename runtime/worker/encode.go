package worker

import (
	"math"
	"strconv"

	"pigc/runtime/value"
)

func appendList(b []byte, values []value.Any) []byte {
	b = append(b, '[')
	for _, v := range values {
		b = append(appendValue(b, v), ',')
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

func appendValue(b []byte, v value.Any) []byte {
	switch v.Kind() {
	case value.KindNull:
		return append(b, "null"...)
	case value.KindInt, value.KindLong:
		return strconv.AppendInt(b, v.Long(), 10)
	case value.KindBoolean, value.KindBigInteger:
		return v.Append(b)
	case value.KindFloat, value.KindDouble:
		if x := v.Double(); math.IsInf(x, 0) || math.IsNaN(x) {
			return v.Append(b)
		}
		return value.AppendFloat(b, v.Double(), 64)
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
		b = appendList(append(b, `{"t":`...), v.Tuple())
	case value.KindBag:
		b = append(b, `{"g":[`...)
		for row := range v.Bag().All() {
			b = append(appendList(b, *row), ',')
		}
		b = endList(b)
	case value.KindMap:
		b = append(b, `{"m":[`...)
		for _, entry := range v.Map() {
			b = append(appendValue(append(appendText(b, entry.Key, false), ','), entry.Value), ',')
		}
		b = endList(b)
	}
	return append(b, '}')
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
