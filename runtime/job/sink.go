package job

import (
	"errors"
	"os"
	"sync"

	"pigc/runtime/value"
)

// A part is one file of an output. Several tasks write it, each in its turn,
// and keep their bytes in memory until then.
type part struct {
	path    string
	inOrder bool // false if the tasks may write between each other's rows

	lock    sync.Mutex
	changed *sync.Cond
	turn    int
	parked  map[int][][]byte // of the tasks that ended before their turn
	waiting int              // the bytes in parked
	failed  bool
	started sync.Once // by its header
}

func newPart(path string, firstTask int, inOrder bool) *part {
	p := &part{path: path, inOrder: inOrder, turn: firstTask, parked: map[int][][]byte{}}
	p.changed = sync.NewCond(&p.lock)
	return p
}

// ChunkSize is how much a storer should gather before it calls Write.
const ChunkSize = 256 << 10

var spareChunks = sync.Pool{New: func() any { return new([ChunkSize + ChunkSize/8]byte) }}

// A Sink takes the bytes that one task stores in one output.
type Sink struct {
	// Rows counts what the storer has written.
	Rows int64
	// Flush, which the storer sets, writes what it still holds.
	Flush func()

	output    *output
	part      *part
	task      int
	number    int
	allowance int

	file   *os.File
	held   [][]byte
	bytes  int
	closed bool
}

// InOrder reports whether a row may be written in several chunks.
func (s *Sink) InOrder() bool { return s.part.inOrder }

// Folder returns where a storer with OwnFiles makes them, and the task's number among all that write the output.
func (s *Sink) Folder() (path string, task int) { return s.output.staging, s.number }

// Header starts the task's file with some bytes, unless another task has. A storer calls it before it writes, or never.
func (s *Sink) Header(header []byte) {
	s.part.started.Do(func() { s.check(os.WriteFile(s.part.path, s.compressed(header), 0o666)) })
}

func (s *Sink) compressed(chunk []byte) []byte {
	codec := s.output.codec
	if codec == nil || len(chunk) == 0 {
		return chunk
	}
	member, err := codec.Member(chunk)
	value.Check(err)
	return member
}

// Write takes a chunk, and returns an empty buffer for the next.
func (s *Sink) Write(chunk []byte) []byte {
	spare := chunk[:0]
	chunk = s.compressed(chunk)
	s.held, s.bytes = append(s.held, chunk), s.bytes+len(chunk)
	p := s.part
	p.lock.Lock()
	defer p.lock.Unlock()
	for !s.hasTurn() && s.bytes > s.allowance && !p.failed {
		p.changed.Wait()
	}
	if !s.hasTurn() {
		return spareChunks.Get().(*[ChunkSize + ChunkSize/8]byte)[:0]
	}
	s.write(s.held[:len(s.held)-1])
	s.writeChunk(chunk)
	s.held, s.bytes = s.held[:0], 0
	return spare
}

func (s *Sink) hasTurn() bool { return !s.part.inOrder || s.part.turn == s.task }

// write writes chunks that nothing else holds, and frees them.
func (s *Sink) write(chunks [][]byte) {
	for _, chunk := range chunks {
		if s.writeChunk(chunk); cap(chunk) == ChunkSize+ChunkSize/8 {
			spareChunks.Put((*[ChunkSize + ChunkSize/8]byte)(chunk[:cap(chunk)]))
		}
	}
}

// writeChunk is called with the part's lock. In its turn a task needs none, and lets others park.
func (s *Sink) writeChunk(chunk []byte) {
	if s.part.inOrder {
		s.part.lock.Unlock()
		defer s.part.lock.Lock()
	}
	var err error
	if s.file == nil {
		s.file, err = os.OpenFile(s.part.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err == nil {
		_, err = s.file.Write(chunk)
	}
	s.check(err)
}

func (s *Sink) check(err error) {
	if err != nil && s.output.path == "" {
		value.Fail("cannot keep the rows of a DUMP or a STREAM (--tmp chooses the folder): %w", err)
	} else if err != nil {
		value.Fail("cannot write the output %s: %w", s.output.path, errors.Unwrap(err))
	}
}

// close passes the turn on. A task that is early parks its bytes and goes on
// to other work, unless too much is parked.
func (s *Sink) close() {
	s.Flush()
	s.output.rows.Add(s.Rows)
	p := s.part
	p.lock.Lock()
	defer p.lock.Unlock()
	p.parked[s.task], p.waiting = s.held, p.waiting+s.bytes
	if p.inOrder && p.turn == s.task {
		for chunks, ok := s.held, true; ok; chunks, ok = p.parked[p.turn] {
			for _, chunk := range chunks {
				p.waiting -= len(chunk)
			}
			s.write(chunks)
			delete(p.parked, p.turn)
			p.turn++
		}
		p.changed.Broadcast()
	}
	for p.inOrder && p.turn < s.task && p.waiting > s.allowance && !p.failed {
		p.changed.Wait()
	}
	if s.closed = true; s.file != nil {
		s.check(s.file.Close())
	}
}

// release wakes those who wait for a task that has failed.
func (s *Sink) release() {
	if s.closed {
		return
	}
	if s.file != nil {
		_ = s.file.Close() // the output is discarded
	}
	s.part.lock.Lock()
	defer s.part.lock.Unlock()
	s.part.failed = true
	s.part.changed.Broadcast()
}
