package shuffle

import "bytes"

// A keeper is the map side of a LIMIT: it drops records that cannot be among
// the first of their task.
type keeper struct {
	limit  int64
	byRow  bool   // count records, not groups
	cutoff []byte // the last group within the limit, once that is known
	known  bool
	trimAt int64 // entries
}

// KeepRows lets the Writer drop all but its n first records in key order.
func (w *Writer) KeepRows(n int64) { w.keep = newKeeper(n, true) }

// KeepGroups lets the Writer drop all but the records of its n first groups.
func (w *Writer) KeepGroups(n int64) { w.keep = newKeeper(n, false) }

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

// Wanted reports, after Key, whether the record is within the Writer's limit.
// If it is not, the record is dropped.
func (w *Writer) Wanted() bool {
	if w.keep.wants(w.buffer.Buf[w.start:]) {
		return true
	}
	w.buffer.Buf = w.buffer.Buf[:w.start-headerSize]
	return false
}

// Full reports whether no further record can be wanted.
func (w *Writer) Full() bool { return w.keep != nil && !w.keep.wants(nil) }

// cut drops the sorted entries past the limit.
func (w *Writer) cut() {
	k, count := w.keep, int64(0)
	var last []byte
	w.stored = 0
	for i, e := range w.entries {
		r := w.record(e)
		if i == 0 || k.byRow || !bytes.Equal(r.group(), last) {
			if count == k.limit {
				w.entries = w.entries[:i]
				break
			}
			count, last = count+1, r.group()
		}
		w.stored += storedSize(len(r.key), len(r.value))
	}
	if count == k.limit {
		k.cutoff, k.known = append(k.cutoff[:0], last...), true
	}
}

// trim frees the room of the records past the limit.
func (w *Writer) trim() {
	w.sort()
	kept := make([]byte, 0, cap(w.buffer.Buf))
	for i, e := range w.entries {
		r := w.record(e)
		w.entries[i].at = uint32(len(kept) + headerSize)
		kept = append(kept, w.buffer.Buf[e.at-headerSize:][:headerSize+len(r.key)+len(r.value)]...)
	}
	w.buffer.Buf, w.keep.trimAt = kept, int64(2*len(w.entries)+256)
}
