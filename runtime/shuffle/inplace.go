package shuffle

import "unsafe"

// An empty partial must copy the text of each row, as for a MAX. While a Combiner has few keys, it is quicker to give the row to the
// key's own partial. For numbers, that is quicker than batches only with KeyCodes.
// A new key takes the usual way, at once, so that rows keep their order.

const (
	mostMisses      = 2 * cachedKeys // after which the keys count as many
	hitsPerWeighing = 1 << 13
)

// AddingInPlace prepares c for PartialInPlace, and returns it.
func (c *Combiner[P]) AddingInPlace() *Combiner[P] {
	if c != nil {
		c.inPlace = true
	}
	return c
}

// PartialInPlace is Partial for accumulators that can add a row to others, and then point into no row.
func (c *Combiner[P]) PartialInPlace() *P {
	if c.inPlace {
		if partial := c.ownPartial(); partial != nil {
			return partial
		}
	}
	return c.Partial()
}

// ownPartial returns nil if the table lacks the open key, or if it is time to weigh the partials.
func (c *Combiner[P]) ownPartial() *P {
	key, t := c.encoder.Buf, &c.table
	if len(key) > longestShortKey || cap(key) < headSize || c.hits == hitsPerWeighing {
		return nil
	}
	wanted := shortKeyAt(unsafe.Pointer(unsafe.SliceData(key)), uint32(len(key)), uint32(len(key)))
	hash, mask := uint32(t.hashHead(wanted)>>32), uint32(len(t.slots)-1)
	for at := hash & mask; t.slots[at] != 0; at = (at + 1) & mask {
		if k := t.cell(t.slots[at]&indexMask - 1); (k.a^wanted.a)|(k.b^wanted.b)|(k.c^wanted.c)|(k.d^wanted.d) == 0 {
			c.encoder.Buf = key[:0]
			c.hits++
			return &cellOf[P](k).partial
		}
	}
	return nil
}

// endMiss brings the one row of the open batch into the table.
func (c *Combiner[P]) endMiss() {
	const largestPartial = 512 // bytes, so that little can be added between two weighings
	isLarge := c.scale.weighAll(c.partials[:c.count]) > largestPartial
	if c.hits == hitsPerWeighing {
		c.countHits()
	} else {
		c.misses++
	}
	c.drain()
	if c.misses > mostMisses || isLarge || c.isFull() {
		c.countHits()
		c.inPlace, c.known = false, nil
	}
}

func (c *Combiner[P]) countHits() {
	c.judge.rows += c.hits
	c.judge.inRuns += c.hits // the repeats of a small table do not count
	c.hits = 0
	if c.scale.isExact {
		c.scale.reset()
		for i := range uint32(c.table.keys) {
			c.scale.total += heldBy(&cellOf[P](c.table.cell(i)).partial)
		}
	}
}
