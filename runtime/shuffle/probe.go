package shuffle

import (
	"slices"
	"unsafe"

	"pigc/runtime/system/memory"
	"pigc/runtime/value"
)

// A prober shows the join's reducer each record of a Writer as a group of its
// own, together with the records of the Table that have its key.
type prober struct {
	table  *Table
	lane   byte // of the Writer's records
	outer  bool // those without a match are wanted too
	reduce func(*Reader)
	reader Reader

	pipeline pipeline[probeBatch]
	batch    *probeBatch // that the reducer is reading
	row      int

	// What the reducer has yet to take of the row.
	own, only       []byte // its value, and that of its only match
	hasOwn, hasOnly bool
	several         matches
}

// A probeBatch is some records, on their way through a Table.
type probeBatch struct {
	data    []byte
	entries []entry // each with its hash for a prefix
	slots   [batchSize]uint64
}

// Probe makes the Writer, whose records are all in the given lane, join them with a Table at once.
// It calls reduce for each batch. Unless the side is outer, that does not see a record without a match.
func (w *Writer) Probe(table *Table, lane byte, outer bool, reduce func(*Reader)) {
	w.probe = &prober{table: table, lane: lane, outer: outer, reduce: reduce}
	w.probe.reader.probe, w.probe.reader.key.Mode = w.probe, value.Ordered
}

// turn takes the Writer's records, and each earlier batch a step further.
func (p *prober) turn(w *Writer) {
	newest, middle, oldest := p.pipeline.turn()
	newest.data, newest.entries = w.buffer.Buf, w.entries
	p.hash(newest)
	p.findSlots(middle)
	if len(oldest.entries) > 0 {
		p.batch, p.row = oldest, 0
		p.reader.Groups += int64(len(oldest.entries))
		p.reduce(&p.reader)
	}
	w.buffer.Buf, w.entries = oldest.data[:0], oldest.entries[:0]
}

func groupOf(data []byte, e entry) []byte { return data[e.at : e.at+e.size-1] }

func (p *prober) hash(b *probeBatch) {
	var addresses [batchSize]uintptr
	t := p.table
	for i := range b.entries {
		e := &b.entries[i]
		e.prefix = t.hash(groupOf(b.data, *e))
		addresses[i%batchSize] = uintptr(unsafe.Pointer(&t.slots[t.home(e.prefix)]))
	}
	memory.PrefetchAll(addresses[:len(b.entries)])
}

// findSlots takes the first slot with each record's tag, or 0.
func (p *prober) findSlots(b *probeBatch) {
	const reach = 48 // bytes of a record that are likely to be read
	var addresses [2 * batchSize]uintptr
	t, found := p.table, 0
	for i, e := range b.entries {
		at := t.home(e.prefix)
		for t.slots[at] != 0 && !hasTag(t.slots[at], e.prefix) {
			at = t.following(at)
		}
		slot := t.slots[at]
		b.slots[i%batchSize] = slot
		if slot != 0 {
			address := uintptr(unsafe.Pointer(unsafe.SliceData(t.recordsAt(slot))))
			addresses[found], addresses[found+1] = address, address+reach
			found += 2
		}
	}
	memory.PrefetchAll(addresses[:found])
}

func (p *prober) nextRow() bool {
	for b := p.batch; p.row < len(b.entries); {
		e, slot := b.entries[p.row], b.slots[p.row%batchSize]
		p.row++
		p.hasOnly, p.several.slots = false, p.several.slots[:0]
		switch {
		case slot&hasMore != 0:
			p.several.find(p.table, e.prefix, groupOf(b.data, e))
		case slot != 0:
			p.only, p.hasOnly = valueOf(p.table.recordsAt(slot), groupOf(b.data, e))
		}
		if p.hasOnly || p.outer || len(p.several.slots) > 0 {
			p.own, p.hasOwn = valueAt(b.data, e), true
			return true
		}
	}
	return false
}

func (p *prober) group() []byte { return groupOf(p.batch.data, p.batch.entries[p.row-1]) }

func (p *prober) next(lane byte, value *[]byte) (found bool) {
	switch {
	case lane == p.lane:
		*value, found, p.hasOwn = p.own, p.hasOwn, false
	case p.hasOnly:
		*value, found, p.hasOnly = p.only, true, false
	case len(p.several.slots) > 0:
		*value, found = p.several.next(p.table)
	}
	return found
}

// matches reads the records that a Table has for one group, run by run.
type matches struct {
	group  []byte
	slots  []uint64 // of the runs that are left, the last first
	block  int      // in the last of those
	cursor cursor
}

func (m *matches) find(t *Table, hash uint64, group []byte) {
	m.group, m.slots = group, t.findAll(m.slots, hash, group)
	if len(m.slots) > 1 {
		slices.Sort(m.slots)
		slices.Reverse(m.slots)
	}
	m.openRun(t)
}

func (m *matches) openRun(t *Table) {
	if len(m.slots) > 0 {
		slot := m.slots[len(m.slots)-1]
		m.block = blockOf(slot)
		m.cursor.start(t.recordsAt(slot))
	}
}

func (m *matches) next(t *Table) (value []byte, found bool) {
	for len(m.slots) > 0 {
		if m.cursor.isAtEnd() {
			m.block++
			m.cursor.start(t.blocks[m.block])
		}
		if m.cursor.next() && isEqual(m.cursor.group(), m.group) {
			return m.cursor.value(), true
		}
		m.slots = m.slots[:len(m.slots)-1]
		m.openRun(t)
	}
	return nil, false
}
