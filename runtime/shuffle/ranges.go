package shuffle

import (
	"bytes"
	"slices"
	"sort"

	"pigc/runtime/value"
)

// A Range is the records of one reduce task: those from From up to, and without, To. A zero Cut is an open end.
type Range struct {
	From, To Cut

	// Sides says that the lanes are the sides of a join. If a Cut shares out the records of one side of a key, each Range that has
	// some of them also gets all of the other side.
	Sides bool
	// Folded stand in for the members of some groups.
	Folded []Fold
}

// A Cut is a place among the records of a Shuffle. It is before those with Key, or if it is Within them, after those of the map tasks
// before Order, and after a Share of that task's own. So it means the same in each process that has the whole output of some tasks.
type Cut struct {
	Key    []byte
	Within bool
	Order  int64
	Share  float64
}

// A Fold is the state of an aggregate over some members of a group.
type Fold struct {
	Key   []byte // the group and the lane
	State []byte
}

// after returns the Cut after all keys that start with a group and a lane.
func after(key []byte) Cut {
	last := len(key) - 1
	for ; last >= 0 && key[last] == 0xff; last-- {
	}
	if last < 0 {
		return Cut{}
	}
	return Cut{Key: append(key[:last:last], key[last]+1)}
}

// Received returns the Range for a Shuffle that has imported only what ExportRanges sent for it.
func (r Range) Received() Range {
	r.From.Order, r.From.Share = -1, 0
	r.To.Order, r.To.Share = 1<<63-1, 0
	return r
}

// A span is the records between two Cuts.
type span struct {
	from, to Cut
	needs    *span // it counts only if that has a record
}

func laneOf(key []byte) span { return span{from: Cut{Key: key}, to: after(key)} }

// spans returns the parts of a Shuffle that a Range reads.
func (r Range) spans() (spans []span) {
	rest := span{from: r.From, to: r.To}
	if r.Sides && r.From.Within {
		key := r.From.Key
		if r.To.Within && bytes.Equal(r.To.Key, key) {
			return withOtherSide(rest, key)
		}
		spans = withOtherSide(span{from: r.From, to: after(key)}, key)
		rest.from = after(withLane(key, 1))
	}
	if r.Sides && r.To.Within {
		key := r.To.Key
		spans = append(spans, withOtherSide(span{from: Cut{Key: key}, to: r.To}, key)...)
		rest.to = Cut{Key: withLane(key, 0)}
	}
	for _, fold := range slices.CompactFunc(slices.Clone(r.Folded), func(a, b Fold) bool { return bytes.Equal(a.Key, b.Key) }) {
		members := laneOf(fold.Key)
		spans = append(spans, span{from: rest.from, to: members.from})
		if members.to.Key == nil {
			return spans
		}
		rest.from = members.to
	}
	return append(spans, rest)
}

// withOtherSide adds to some records with one key of a join all those of its other side. Alone, they would count as unmatched.
func withOtherSide(share span, key []byte) []span {
	other := laneOf(withLane(key, 1-key[len(key)-1]))
	other.needs = &share
	return []span{share, other}
}

func withLane(key []byte, lane byte) []byte { return append(slices.Clip(key[:len(key)-1]), lane) }

// A place is a Cut within one run. It is in the last of the blocks before it, at a key, or without a key at the end of that block.
type place struct {
	blocks int
	key    []byte
}

func (r *run) placeOf(key []byte) place {
	return place{sort.Search(len(r.blocks), func(i int) bool { return bytes.Compare(r.firstKey(i), key) >= 0 }), key}
}

// places returns the place of a Cut in each run. An open one is at the start, or else at the end.
func (s *Shuffle) places(cut Cut, isEnd bool) []place {
	places := make([]place, len(s.runs))
	for i, r := range s.runs {
		switch {
		case cut.Key != nil:
			places[i] = r.placeOf(cut.Key)
		case isEnd:
			places[i].blocks = len(r.blocks)
		}
	}
	if cut.Within {
		s.moveWithin(cut, places)
	}
	return places
}

// moveWithin moves places from the start of a key's records to a Cut among them. The Share counts the blocks that start with the key.
func (s *Shuffle) moveWithin(cut Cut, places []place) {
	next := append(slices.Clip(cut.Key), 0)
	own := 0
	for i, r := range s.runs {
		if r.order == cut.Order {
			own += r.placeOf(next).blocks - places[i].blocks
		}
	}
	toPass := int(cut.Share * float64(own))
	for i, r := range s.runs {
		end := r.placeOf(next)
		blocks := end.blocks - places[i].blocks
		switch {
		case r.order < cut.Order:
			places[i] = end
		case r.order > cut.Order || own == 0:
			return
		case toPass >= blocks:
			places[i], toPass = end, toPass-blocks
		default:
			places[i] = place{blocks: places[i].blocks + toPass}
			return
		}
	}
}

// cursors opens each run that has records in a span.
func (s *Shuffle) cursors(within span) (open []cursor) {
	from, to := s.places(within.from, false), s.places(within.to, true)
	for i, r := range s.runs {
		var c cursor
		if c.open(s.disk, r, from[i], to[i]) {
			open = append(open, c)
		}
	}
	return open
}

// Read returns a Reader for one Range of a sealed Shuffle.
func (s *Shuffle) Read(keys Range) *Reader {
	var open []cursor
	for _, part := range keys.spans() {
		if part.needs == nil || s.cursors(*part.needs) != nil {
			open = append(open, s.cursors(part)...)
		}
	}
	for _, fold := range keys.Folded {
		open = append(open, fold.cursor())
	}
	r := &Reader{merger: newMerger(open)}
	r.key.Mode = value.Ordered
	return r
}

// cursor returns a cursor at a record without a member, whose value is the state.
func (f Fold) cursor() cursor {
	whole := slices.Concat(f.Key, f.State)
	return cursor{record: record{key: whole[:len(f.Key)], groupSize: len(f.Key) - 1, valueSize: len(f.State)}}
}

// ReadAll returns a Reader for the whole of a sealed Shuffle.
func (s *Shuffle) ReadAll() *Reader { return s.Read(Range{}) }

// A Count is the size of some Ranges.
type Count struct{ Records, Groups int64 }

// Count reads what is left, only to count it.
func (r *Reader) Count() Count {
	for r.NextGroup() {
	}
	return Count{r.Records(), r.Groups}
}
