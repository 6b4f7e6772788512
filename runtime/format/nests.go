package format

import "pigc/runtime/value"

// Nests builds the tuples, bags and maps of a loader's row, in memory that the next row uses again.
type Nests struct {
	fields  []value.Any
	rows    stack[value.Tuple]
	entries stack[value.Entry[value.Any]]
}

// A stack keeps the items of the collections that are open apart from those that are done.
type stack[T any] struct{ open, done []T }

func (s *stack[T]) close(from int) []T {
	start := len(s.done)
	s.done, s.open = append(s.done, s.open[from:]...), s.open[:from]
	return s.done[start:len(s.done):len(s.done)]
}

// A Mark is where a bag or a map begins.
type Mark struct{ rows, entries int }

// Reset starts a row.
func (n *Nests) Reset() {
	n.fields, n.rows.open, n.rows.done, n.entries.open, n.entries.done = n.fields[:0], n.rows.open[:0], n.rows.done[:0], n.entries.open[:0], n.entries.done[:0]
}

// NewTuple returns a tuple of nulls.
func (n *Nests) NewTuple(size int) value.Tuple {
	start := len(n.fields)
	n.fields = append(n.fields, make([]value.Any, size)...)
	return n.fields[start:len(n.fields):len(n.fields)]
}

// TupleOf returns a tuple of one field, which is how a bag holds what is no tuple.
func (n *Nests) TupleOf(field value.Any) value.Tuple {
	tuple := n.NewTuple(1)
	tuple[0] = field
	return tuple
}

// Mark opens a bag or a map.
func (n *Nests) Mark() Mark { return Mark{len(n.rows.open), len(n.entries.open)} }

// AddRow adds to the innermost open bag.
func (n *Nests) AddRow(row value.Tuple) { n.rows.open = append(n.rows.open, row) }

// AddEntry adds to the innermost open map.
func (n *Nests) AddEntry(key string, v value.Any) {
	n.entries.open = append(n.entries.open, value.Entry[value.Any]{Key: key, Value: v})
}

// Bag closes a bag.
func (n *Nests) Bag(from Mark) value.Any {
	return value.BoxOf(value.BagOf(n.rows.close(from.rows)...))
}

// Map closes a map.
func (n *Nests) Map(from Mark) value.Any {
	return value.BoxOf(value.MapOf(n.entries.close(from.entries)...))
}
