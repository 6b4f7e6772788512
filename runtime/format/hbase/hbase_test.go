package hbase

import (
	"strings"
	"testing"

	"pigc/runtime/format"
	"pigc/runtime/value"
)

func TestHBaseRangeHasEveryKeyThatPassesAsText(t *testing.T) {
	pieces := []string{"", "\x00", "a", "b", "\x7f", "\x80", "\xc3", "é", "\uFFFD", "😀", "\xff"}
	var keys []string
	for _, first := range pieces {
		for _, second := range pieces {
			keys = append(keys, first+second)
		}
	}
	var env value.Env
	asText := func(key string) string { return format.Text(&env, key) }
	for _, sign := range []string{"==", "<", "<=", ">", ">="} {
		for _, constant := range keys {
			var r Range
			r.narrowAsText(sign, asText(constant))
			for _, key := range keys[1:] {
				order := strings.Compare(asText(key), asText(constant))
				if !(format.Bound{Sign: sign}).Excludes(order, order) && (key < r.From || r.To != "" && key >= r.To) {
					t.Errorf("%q %s %q, but the range is %q", key, sign, asText(constant), r)
				}
			}
		}
	}
}

func TestHBaseCellsThatAreCutShortAreRefused(t *testing.T) {
	sent := cell{"row", "family", "qualifier", "value"}
	block := string(sent.append(nil, 1))
	var got cell
	if rest, err := got.read(block + "next"); got != sent || rest != "next" || err != nil {
		t.Errorf("got %q, %q, %v", got, rest, err)
	}
	for size := range len(block) {
		if _, err := got.read(block[:size]); err == nil {
			t.Errorf("%d bytes of %d are a cell", size, len(block))
		}
	}
}
