package shuffle

import (
	"bytes"
	"math"

	"pigc/runtime/value"
)

// A keeper is the map side of a LIMIT: it drops records that cannot be among
// the first of their task.
type keeper struct {
	limit  int64
	byRow  bool   // count records, not groups
	cutoff []byte // the last group within the limit, once that is known
	known  bool
	trimAt int64 // entries

	candidate value.Encoder
}

// KeepRows lets the Writer drop all but its n first records in key order.
func (w *Writer) KeepRows(n int64) { w.keep = newKeeper(n, true) }

// KeepGroups lets the Writer drop all but the records of its n first groups.
func (w *Writer) KeepGroups(n int64) { w.keep = newKeeper(n, false) }

// Limit returns the n of KeepRows or KeepGroups, or else the greatest number.
func (w *Writer) Limit() int64 {
	if w.keep == nil {
		return math.MaxInt64
	}
	return w.keep.limit
}

func newKeeper(n int64, byRow bool) *keeper {
	return &keeper{limit: max(n, 0), byRow: byRow, trimAt: n}
}

func (k *keeper) wants(group []byte) bool {
	if !k.known {
		return k.limit > 0
	}
	order := bytes.Compare(group, k.cutoff)
	return order < 0 || order == 0 && !k.byRow
}

// Candidate starts a key that Wanted is to judge.
func (w *Writer) Candidate() *value.Encoder {
	w.keep.candidate.Buf, w.keep.candidate.Mode = w.keep.candidate.Buf[:0], w.keyMode
	return &w.keep.candidate
}

// Wanted reports whether a record with the Candidate's key could be within
// the Writer's limit. If not, its row need not even be parsed.
func (w *Writer) Wanted() bool { return w.keep.wants(w.keep.candidate.Buf) }

// Full reports whether no further record can be wanted.
func (w *Writer) Full() bool { return w.keep != nil && !w.keep.wants(nil) }

// cut sorts the entries, and drops those past the limit.
func (w *Writer) cut() {
	w.sorter.sort(w.buffer.Buf, w.entries, nil)
	k, count := w.keep, int64(0)
	var last []byte
	w.stored = 0
	for i, e := range w.entries {
		var r record
		r.load(w.buffer.Buf, e)
		if i == 0 || k.byRow || !bytes.Equal(r.group(), last) {
			if count == k.limit {
				w.entries = w.entries[:i]
				break
			}
			count, last = count+1, r.group()
		}
		w.stored += storedSize(len(r.key), r.valueSize)
	}
	if count == k.limit {
		k.cutoff, k.known = append(k.cutoff[:0], last...), true
	}
}

// trim frees the room of the records past the limit.
func (w *Writer) trim() {
	w.cut()
	kept := make([]byte, 0, cap(w.buffer.Buf))
	for i, e := range w.entries {
		var r record
		r.load(w.buffer.Buf, e)
		w.entries[i].at = uint32(len(kept) + headerSize)
		kept = append(kept, w.buffer.Buf[e.at-headerSize:][:headerSize+len(r.whole())]...)
	}
	w.buffer.Buf, w.keep.trimAt = kept, int64(2*len(w.entries)+256)
}
