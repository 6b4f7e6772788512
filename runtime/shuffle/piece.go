package shuffle

import (
	"cmp"
	"encoding/binary"
	"slices"

	"pigc/runtime/value"
)

// A piece is consecutive blocks of one run, on their way to another process. Its
// bytes are a pieceHeader, the size of each block, and the blocks.
type pieceHeader struct {
	Order   int64 // of the task that wrote the run
	Run     int32 // among that task's
	Piece   int32 // among the run's
	Records int64
	Blocks  int32
}

const pieceSize = 256 << 10

// An exporter gathers blocks into pieces.
type exporter struct {
	pieceHeader
	send  func(piece []byte)
	sizes []byte
	data  []byte
	piece []byte
}

func (e *exporter) add(block []byte) {
	if len(e.data) >= pieceSize {
		e.flush()
	}
	e.sizes, e.data = binary.LittleEndian.AppendUint32(e.sizes, uint32(len(block))), append(e.data, block...)
	e.Blocks++
}

func (e *exporter) flush() {
	if e.Blocks == 0 {
		return
	}
	header, err := binary.Append(e.piece[:0], binary.LittleEndian, e.pieceHeader)
	value.Check(err)
	e.piece = append(append(header, e.sizes...), e.data...)
	e.send(e.piece)
	e.sizes, e.data, e.Blocks, e.Records = e.sizes[:0], e.data[:0], 0, 0
	e.Piece++
}

// Export sends the runs of one task in pieces, as they are. A piece lasts until send returns.
func (s *Shuffle) Export(send func(piece []byte)) {
	e := exporter{send: send}
	for i, r := range s.runs {
		e.pieceHeader = pieceHeader{Order: r.order, Run: int32(i), Records: r.records}
		for c := (cursor{blocks: r.blocks, disk: s.disk}); c.nextBlock(); {
			e.add(c.block)
		}
		e.flush()
	}
}

// ExportRanges merges the sealed runs of one task, and sends them in pieces that each lie in one of the ranges.
func (s *Shuffle) ExportRanges(ranges []Range, send func(index int, piece []byte)) {
	if len(s.runs) == 0 {
		return
	}
	if len(s.runs) > 1 && int64(len(ranges)*len(s.runs)*blockSize) > s.bytes { // each range wastes half a block of each run
		s.runs = []*run{s.merge(s.runs, manyBlocks)}
	}
	e := exporter{pieceHeader: pieceHeader{Order: s.runs[0].order}}
	var block []byte
	var records int64
	endBlock := func() {
		if len(block) > 0 {
			e.add(block)
			e.Records, block, records = e.Records+records, block[:0], 0
		}
	}
	for index, keys := range ranges {
		e.send = func(piece []byte) { send(index, piece) }
		var open []cursor
		for _, part := range keys.spans() {
			open = append(open, s.cursors(part)...)
		}
		for m := newMerger(open); m.top != nil; m.advance() {
			m.top.appendTo(&block)
			records++
			if len(block) >= blockSize {
				endBlock()
			}
		}
		endBlock()
		e.flush()
	}
}

// Import takes a piece, whose memory it may keep. Pieces may come in any order, and Seal joins them.
func (s *Shuffle) Import(piece []byte) {
	var header pieceHeader
	size, err := binary.Decode(piece, binary.LittleEndian, &header)
	value.Check(err)
	sizes, data := piece[size:], piece[size+4*int(header.Blocks):]
	r := &run{order: header.Order, records: header.Records, bytes: int64(len(data))}
	var ends []int
	for i, start := 0, 0; i < int(header.Blocks); i++ {
		end := start + int(binary.LittleEndian.Uint32(sizes[4*i:]))
		first := cursor{block: data[start:end]}
		first.next()
		r.addBlock(&first.record)
		r.blocks[i].data, r.blocks[i].size = data[start:end], uint32(end-start)
		ends, start = append(ends, end), end
	}
	if s.budget.Reserve(int64(len(piece))) {
		r.reserved = int64(len(piece))
	} else {
		extents, err := s.disk.Append(data, ends...)
		value.Check(err)
		for i, extent := range extents {
			r.blocks[i].data, r.blocks[i].extent = nil, extent
		}
	}
	s.records, s.bytes = s.records+r.records, s.bytes+r.bytes
	s.pieces = append(s.pieces, imported{header, r})
}

// An imported piece is a run of its own, until it is joined to its neighbours.
type imported struct {
	pieceHeader
	run *run
}

func (s *Shuffle) joinPieces() {
	byRun := func(a, b imported) int { return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Run, b.Run)) }
	slices.SortFunc(s.pieces, func(a, b imported) int { return cmp.Or(byRun(a, b), cmp.Compare(a.Piece, b.Piece)) })
	earlier := len(s.runs)
	for i, piece := range s.pieces {
		if i == 0 || byRun(s.pieces[i-1], piece) != 0 {
			s.runs = append(s.runs, &run{order: piece.Order})
		}
		whole, part := s.runs[len(s.runs)-1], piece.run
		for _, b := range part.blocks {
			b.keyAt += uint32(len(whole.firstKeys))
			whole.blocks = append(whole.blocks, b)
		}
		whole.firstKeys = append(whole.firstKeys, part.firstKeys...)
		whole.records, whole.bytes, whole.reserved = whole.records+part.records, whole.bytes+part.bytes, whole.reserved+part.reserved
	}
	for _, r := range s.runs[earlier:] {
		s.budget.Charge(r.indexSize())
	}
	s.pieces = nil
}
