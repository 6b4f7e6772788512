// Package shuffle brings records with equal keys together, in key order. It
// knows only bytes: generated code encodes keys so that byte order is value order.
//
// A record is a key and a value. The key has up to three parts:
//
//	group | lane | member
//
// The reducer sees one group at a time. Within it, the one-byte lane tells the
// inputs of a COGROUP or JOIN apart, and rows from partial aggregates. A member
// orders the records of a lane, as for a nested DISTINCT. No key begins with another.
//
// Each map task has a Writer, which sorts what it is given into runs. A run is
// a list of blocks, in memory or on disk. A Combiner in front of the Writer
// folds records with equal keys first. When all map tasks are done, the first
// keys of the blocks show how to cut the keys into Ranges of even size, and
// each reduce task has a Reader that merges one Range of every run. Records
// with equal keys stay in the order in which they were written. A Census of the
// keys may also cut within a heavy one, where its Splitting allows that.
//
// If one side of a join is complete and small, it becomes a Table, and the
// Writers of the other side look their records up in it and sort nothing.
//
// On a cluster each task has a Shuffle of its own, and runs travel between them in pieces.
package shuffle

import (
	"cmp"
	"slices"
	"sync"

	"pigc/runtime/system/memory"
	"pigc/runtime/system/spill"
	"pigc/runtime/system/workers"
)

// A Shuffle holds the runs that the map tasks of one job have written.
type Shuffle struct {
	// Workers, if set, share the work on all its runs, such as building a Table.
	Workers *workers.Pool

	budget *memory.Budget
	disk   *spill.File

	lock           sync.Mutex
	runs           []*run
	sealed         int // of the runs
	pieces         []imported
	records, bytes int64
	reserved       int64 // from the budget, for its Table and KeyFilter
}

// New returns an empty Shuffle that spills to the directory tmp.
func New(budget *memory.Budget, tmp string) *Shuffle {
	return &Shuffle{budget: budget, disk: spill.New(tmp)}
}

// Close frees the Shuffle's memory and disk.
func (s *Shuffle) Close() {
	for _, r := range s.runs {
		s.drop(r)
	}
	s.budget.Release(s.reserved)
	s.runs, s.reserved = nil, 0
	s.disk.Close()
}

func (s *Shuffle) add(r *run) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.records, s.bytes = s.records+r.records, s.bytes+r.bytes
	s.runs = append(s.runs, r)
}

func (s *Shuffle) drop(r *run) {
	s.budget.Release(r.reserved)
	s.budget.Charge(-r.indexSize())
}

// blockSize returns the size for new blocks. It doubles each time that the indexes of runs have taken another share of the budget,
// so that they grow only with the logarithm of the data.
func (s *Shuffle) blockSize() int {
	doublings := s.budget.Charged() / max(s.budget.Total()/32, 256<<10)
	return min(blockSize<<min(doublings, 6), largestBlock, max(s.budget.Working()/16, blockSize))
}

// Size returns the number of records written, and their bytes.
func (s *Shuffle) Size() (records, bytes int64) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.records, s.bytes
}

// Spilled returns the bytes written to disk.
func (s *Shuffle) Spilled() int64 { return s.disk.Size() }

// Seal ends the writing. It puts the runs in the order of their tasks, and merges some until a reduce task can hold a block of each.
func (s *Shuffle) Seal() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.sealed == len(s.runs) && s.pieces == nil { // and tasks may be reading it
		return
	}
	defer func() { s.sealed = len(s.runs) }()
	s.joinPieces()
	slices.SortStableFunc(s.runs, func(a, b *run) int { return cmp.Compare(a.order, b.order) })
	for {
		fanIn := s.fanIn()
		if len(s.runs) <= fanIn {
			return
		}
		s.mergeDown(fanIn)
	}
}

// fanIn returns how many runs a task can read at once, with a block of each in half of its memory.
func (s *Shuffle) fanIn() int {
	sum := blockSize
	for _, r := range s.runs {
		largest := blockSize
		for _, b := range r.blocks {
			largest = max(largest, int(b.size))
		}
		sum += largest
	}
	return max(s.budget.Working()/2/(sum/(len(s.runs)+1)), 4)
}

// mergeDown merges no more runs than it must to leave fanIn of them, or else all, fanIn at a time.
func (s *Shuffle) mergeDown(fanIn int) {
	var groups [][]*run
	rest := s.runs
	width := min(fanIn, (len(s.runs)-fanIn)/s.budget.Workers()+2) // so that each worker has a group
	width = max(width, min(fanIn, (len(s.runs)+fanIn-1)/fanIn))
	for len(groups)+len(rest) > fanIn && len(rest) > 1 {
		size := min(width, len(rest))
		groups, rest = append(groups, rest[:size]), rest[size:]
	}
	merged := make([]*run, len(groups))
	s.Workers.Each(len(groups), func(i int) { merged[i] = s.merge(groups[i], manyBlocks) })
	s.runs = append(merged, rest...)
}

func (s *Shuffle) merge(runs []*run, blocks int) *run {
	var open []cursor
	size := 0
	for _, r := range runs {
		size += int(r.bytes)
		if c := (cursor{blocks: r.blocks, disk: s.disk}); c.next() {
			open = append(open, c)
		}
	}
	out := s.newRun(runs[0].order, size, blocks)
	for m := newMerger(open); m.top != nil; m.advance() {
		out.add(&m.top.record)
	}
	for _, r := range runs {
		s.discard(r.blocks)
		s.drop(r)
	}
	return out.finish()
}

// discard gives back the disk space of some blocks.
func (s *Shuffle) discard(blocks []block) {
	var extents []spill.Extent
	for _, b := range blocks {
		if b.data == nil {
			extents = append(extents, b.extent)
		}
	}
	s.disk.Discard(extents)
}

// DiscardBetween gives back the disk and the memory from one Cut of a sealed Shuffle to another. No Range that starts before the second may be read again.
func (s *Shuffle) DiscardBetween(from, to Cut) {
	// A place may be inside the block before it, and the other side of a join may come before the key that is cut.
	wholeBlocks := func(r *run, cut Cut) int {
		key := cut.Key
		if cut.Within {
			key = withLane(key, 0)
		}
		return max(r.placeOf(key).blocks-1, 0)
	}
	for _, r := range s.runs {
		first, end := wholeBlocks(r, from), wholeBlocks(r, to)
		if r.data == nil {
			s.discard(r.blocks[first:end])
		} else if first < end {
			memory.GiveBack(r.data, cap(r.data)-cap(r.blocks[first].data), cap(r.data)-cap(r.blocks[end].data))
		}
	}
}
