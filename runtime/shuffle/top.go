package shuffle

import (
	"encoding/binary"
	"slices"
	"strings"

	"pigc/runtime/value"
)

// A Top is the accumulator of a nested ORDER with a LIMIT: it keeps the first
// rows of a group, each encoded after its sort key. Of rows with equal keys,
// the earlier stays.
type Top struct {
	limit int
	only  topRow   // the row of a Top that has seen one, which needs no slice
	rows  []topRow // the first limit are in order once there have been more
	full  bool
}

type topRow struct{ key, row string }

// A TopEncoder encodes a row for Top.Add: first its Key, and then the Row.
type TopEncoder struct {
	encoder value.Encoder
	keySize int
}

// Key starts a row.
func (e *TopEncoder) Key() *value.Encoder {
	e.encoder.Buf, e.encoder.Mode = e.encoder.Buf[:0], value.Collate
	return &e.encoder
}

// Row ends the key.
func (e *TopEncoder) Row() *value.Encoder {
	e.keySize, e.encoder.Mode = len(e.encoder.Buf), value.Plain
	return &e.encoder
}

// Add takes a row. The first costs no allocation.
func (t *Top) Add(env *value.Env, limit int64, encoded *TopEncoder) {
	// The extra byte tells even an empty row from none.
	text := env.Keep(append(append(env.Buffer(), encoded.encoder.Buf...), 0))
	row := topRow{text[:encoded.keySize], text[encoded.keySize:]}
	if t.limit = int(limit); t.only.row == "" {
		t.only = row
	} else {
		t.offer(row)
	}
}

// Merge takes in the rows of a later part.
func (t *Top) Merge(from *Top) {
	t.limit = max(t.limit, from.limit)
	if from.only.row != "" {
		t.offer(from.only)
	}
	for _, row := range from.rows {
		t.offer(row)
	}
}

func (t *Top) offer(row topRow) {
	if t.limit <= 0 || t.full && row.key >= t.rows[t.limit-1].key {
		return
	}
	text := row.key + row.row // a copy, so that the row's chunk can go
	if row.key == "" {
		text = strings.Clone(text)
	}
	if t.rows = append(t.rows, topRow{text[:len(row.key)], text[len(row.key):]}); len(t.rows) > t.limit+t.limit/2 {
		t.trim()
	}
}

func (t *Top) trim() {
	slices.SortStableFunc(t.rows, func(a, b topRow) int { return strings.Compare(a.key, b.key) })
	if t.full = t.limit > 0 && len(t.rows) >= t.limit; t.full {
		clear(t.rows[t.limit:])
		t.rows = t.rows[:t.limit]
	}
}

// Encode writes the state.
func (t *Top) Encode(e *value.Encoder) {
	t.trim()
	write := func(row topRow) {
		e.Buf = append(binary.AppendUvarint(e.Buf, uint64(len(row.row))), row.row...)
		e.Buf = append(binary.AppendUvarint(e.Buf, uint64(len(row.key))), row.key...)
	}
	if e.Count(t.limit); t.only.row != "" {
		write(t.only)
	}
	for _, row := range t.rows {
		write(row)
	}
	e.Buf = append(e.Buf, 0)
}

// Decode reads the state.
func (t *Top) Decode(d *value.Decoder) {
	read := func() string {
		size, rest := length(d.Buf)
		d.Buf = rest[size:]
		return value.View(rest[:size])
	}
	*t = Top{limit: d.Count(), rows: t.rows[:0]}
	for row := read(); row != ""; row = read() {
		if t.only.row == "" {
			t.only = topRow{read(), row}
		} else {
			t.rows = append(t.rows, topRow{read(), row})
		}
	}
}

// TopBag returns the rows of a Top that has merged all parts of its group.
func TopBag[T any](t *Top, d *value.Decoder, bag *value.BagBuilder[T]) value.Bag[T] {
	t.trim()
	bag.Reset()
	for _, row := range t.rows {
		d.Buf = value.BytesOf(row.row)
		bag.Codec.Decode(d, bag.Add())
	}
	return bag.Bag()
}
