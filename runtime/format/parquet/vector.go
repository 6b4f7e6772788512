package parquet

import "slices"

// A plainDecoder fills a list with plain values, and returns the data after them.
type plainDecoder[T any] func(into []T, data []byte) (rest []byte)

// A vector reads a column's entries as one Go type, whose zero is null.
// Its two lists start with a null, so that an entry is picked from them without a branch.
type vector[T any] struct {
	*column
	decode plainDecoder[T]
	known  []T // the values of the dictionary
	dense  []T // the plain values of a batch that has nulls
}

// read fills a list with the next entries, which must all be in the open page.
func (v *vector[T]) read(into []T) {
	values := v.readLevels(len(into))
	v.values = values
	switch {
	case values == 0:
		clear(into)
	case v.indexed:
		v.lookUp(into, values)
	case values == len(into):
		v.plain = v.decode(into, v.plain)
	default:
		v.spread(into, values)
	}
}

func (v *vector[T]) spread(into []T, values int) {
	if v.dense == nil {
		v.dense = make([]T, 1+batchSize)
	}
	v.plain = v.decode(v.dense[1:1+values], v.plain)
	dense, present, seen := v.dense, v.present, 0
	for i, level := range v.levels[:len(into)] {
		isValue := oneIf(level == present)
		seen += isValue
		into[i] = dense[seen&-isValue]
	}
}

func (v *vector[T]) lookUp(into []T, values int) {
	if page := &v.dictionary; !page.converted {
		v.known = slices.Grow(v.known[:0], 1+page.count)[:1+page.count]
		v.decode(v.known[1:], page.data)
		page.converted = true
	}
	indexes, known := &v.numbers, v.known
	v.indexes.read(indexes[:values])
	if values == len(into) {
		known = known[1:]
		for i, index := range indexes[:values] {
			into[i] = known[index]
		}
		return
	}
	present, seen := v.present, 0
	for i, level := range v.levels[:len(into)] {
		isValue := oneIf(level == present)
		into[i] = known[(1+int(uint32(indexes[seen])))&-isValue]
		seen += isValue
	}
}
