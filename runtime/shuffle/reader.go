package shuffle

import (
	"slices"

	"pigc/runtime/value"
)

// A Reader gives a reducer its groups. Within a group, the reducer asks for
// the records of each lane in the order of the lanes.
type Reader struct {
	// Groups counts those that were read.
	Groups int64
	// Poll, if set, is called now and then, and may panic to end the task.
	Poll func()
	// Prefix is the number of bytes at the start of each group that Key leaves out.
	Prefix int

	merger  *merger
	records int
	group   []byte
	inGroup bool // the merger's top record is in the group
	taken   bool // and the reducer has had it
	key     value.Decoder
	value   value.Decoder

	folded []byte // the key of the state
	state  value.Encoder

	probe *prober // in place of the merger, in a hash join
}

// pollEvery is small, since a record of a CROSS may stand for millions of rows.
const pollEvery = 1 << 9

// Records returns the number of records that the Reader has passed.
func (r *Reader) Records() int64 { return int64(r.records) }

// NextGroup moves to the next group, and reports whether there is one.
//
//pigc:inline
func (r *Reader) NextGroup() bool {
	if r.probe != nil {
		return r.probe.nextRow()
	}
	for r.inGroup {
		r.advance()
	}
	top := r.merger.top
	if top == nil {
		return false
	}
	r.group, r.inGroup = top.group(), true
	r.Groups++
	return true
}

// Key returns the group's key.
func (r *Reader) Key() *value.Decoder {
	if r.probe != nil {
		r.group = r.probe.group()
	}
	r.key.Buf = r.group[r.Prefix:]
	return &r.key
}

// Next moves to the group's next record in a lane, and reports whether there is one.
//
//pigc:inline
func (r *Reader) Next(lane byte) bool {
	if r.probe != nil {
		return r.probe.next(lane, &r.value.Buf)
	}
	if r.taken {
		r.advance()
	}
	top := r.merger.top
	r.taken = r.inGroup && top.key[top.groupSize] == lane
	if r.taken {
		r.value.Buf = top.value()
	}
	return r.taken
}

// Value returns the value of the record.
func (r *Reader) Value() *value.Decoder { return &r.value }

// NextMember is Next for the lane of a Set. It skips repeats.
func (r *Reader) NextMember(lane byte) bool {
	for r.taken {
		r.taken = r.advance()
	}
	return r.Next(lane)
}

// NextFold is Next for the lane of a Set whose members other tasks have folded. Value then has the state of each part.
func (r *Reader) NextFold(lane byte) bool {
	if r.taken {
		r.advance()
	}
	return r.inGroup && r.merger.top.valueSize > 0 && r.Next(lane)
}

// Fold returns where a task that folds some members of one group writes its state.
func (r *Reader) Fold(lane byte) *value.Encoder {
	r.folded = append(slices.Clone(r.group), lane)
	return &r.state
}

// Folded returns what the task has given to Fold. Its Key is nil if the Range had no members.
func (r *Reader) Folded() Fold {
	return Fold{r.folded, append(r.state.Buf, 0)} // a byte more, since an empty value would be that of a member
}

// HasLane reports whether the group's next record is in a lane.
func (r *Reader) HasLane(lane byte) bool {
	top := r.merger.top
	return r.inGroup && top.key[top.groupSize] == lane
}

// Member returns the member that Next or NextMember moved to.
func (r *Reader) Member() *value.Decoder {
	r.key.Buf = r.merger.top.key[len(r.group)+1:]
	return &r.key
}

// advance drops the top record, and reports whether the next has the same key.
func (r *Reader) advance() (same bool) {
	r.records++
	if r.records%pollEvery == 0 && r.Poll != nil {
		r.Poll()
	}
	shared, size := r.merger.advance(), len(r.group)
	top := r.merger.top
	r.taken = false
	r.inGroup = top != nil && top.groupSize == size && mismatch(top.group(), r.group, shared) == size
	return r.inGroup && shared == len(top.key)
}
