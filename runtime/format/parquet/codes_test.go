package parquet

import (
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"pigc/runtime/format"
	"pigc/runtime/format/formattest"
	"pigc/runtime/shuffle"
	"pigc/runtime/value"
)

func TestRowsWithOneCodeHaveOneKey(t *testing.T) {
	rows, _, _ := randomScalars(6000)
	indexed := []parquet.WriterOption{parquet.DefaultEncodingFor(parquet.Int32, &parquet.RLEDictionary), parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.RLEDictionary)}
	for _, c := range []struct {
		name               string
		options            []parquet.WriterOption
		hasCodes, hasPlain bool
	}{
		{"indexed", indexed, true, false},
		{"a dictionary that overflows", append(indexed, parquet.DictionaryMaxBytes(2000)), true, true},
		{"plain", []parquet.WriterOption{parquet.DefaultEncoding(&parquet.Plain)}, false, true},
	} {
		var file strings.Builder
		value.Check(parquet.Write(&file, rows, append(c.options, parquet.MaxRowsPerRowGroup(1300), parquet.PageBufferSize(2000))...))
		keys, coded, plain := map[shuffle.KeyCode]string{}, 0, 0
		formattest.Scan(t, described(scalarFields...), file.String(), func(in *format.Input, _ func(...value.Any)) {
			r := Loader{}.Open(in)
			for codes := r.KeyCodes(5, 0, 1); r.Next(); {
				code, key := codes.Code(), formattest.Spell(value.Tuple{value.Box(r.Chararray(5)), value.Box(r.Boolean(0)), value.Box(r.Int(1))})
				if code == shuffle.NoKeyCode {
					plain++
					continue
				}
				if other, isKnown := keys[code]; code <= 0 || isKnown && other != key {
					t.Errorf("%s: the code %d is of %s and of %s", c.name, code, other, key)
				}
				keys[code] = key
				coded++
			}
		}).Check(t, nil)
		if c.hasCodes && len(keys) >= coded || c.hasPlain != (plain > 0) {
			t.Errorf("%s: %d rows have %d codes, and %d have none", c.name, coded, len(keys), plain)
		}
	}
}
