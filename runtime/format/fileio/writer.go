package fileio

import (
	"bytes"
	"sync"

	"pigc/runtime/files"
	"pigc/runtime/job"
	"pigc/runtime/value"
)

const (
	smallestChunk  = 4 << 10
	largestChunk   = 256 << 10
	spareChunkSize = largestChunk + largestChunk/8
)

var spareChunks = sync.Pool{New: func() any { return new([spareChunkSize]byte) }}

// A chunk is bytes that stay together in a file. It has an entry if it is a Block.
type chunk struct {
	data  []byte
	entry any
}

// A Block is a piece of a file that its footer lists, such as a row group of Parquet.
type Block struct {
	Offset int64
	Entry  any // the storer's
}

// A Writer takes the bytes that one task stores in one directory.
type Writer struct {
	draft     *draft
	part      *part
	task      int
	number    int
	allowance int
	chunkSize int

	own    *files.Scatter
	held   []chunk
	bytes  int
	closed bool
}

// Memory returns the bytes that the storer may hold.
func (w *Writer) Memory() int { return w.allowance }

// ChunkSize returns how much a storer should gather before it calls Write. That is less when many outputs share the memory.
func (w *Writer) ChunkSize() int { return w.chunkSize }

// Spares returns a pool in which a storer can leave its buffers for the output's next task.
func (w *Writer) Spares() *sync.Pool { return &w.draft.spares }

// InOrder reports whether a row may be written in several chunks.
func (w *Writer) InOrder() bool { return w.part.inOrder }

// ID returns a random text that is the same for all tasks of the output.
func (w *Writer) ID() string { return w.draft.files.ID }

// Tag returns what a storer with Keys must have in the name of each file.
func (w *Writer) Tag() string { return w.draft.files.Tag() }

// PartName returns the name of the task's part file.
func (w *Writer) PartName() string { return w.part.name }

// Number returns the task's number among all that write the output.
func (w *Writer) Number() int { return w.number }

// Append is how a storer with OwnFiles writes. No other task may write a file of that name.
func (w *Writer) Append(name string, data []byte) (err error) {
	if w.own == nil {
		w.own, err = w.draft.systems.Scatter(w.draft.files, w.draft.tmp)
		if err != nil {
			return err
		}
	}
	return files.Cause(w.own.Append(name, data))
}

// Header starts the task's file with some bytes, unless another task has. A storer calls it before it writes, or never.
func (w *Writer) Header(header []byte) { w.Frame(header, nil) }

// Frame is Header for a file that also has a footer. That is made when the last task has ended, from the blocks of all.
func (w *Writer) Frame(header []byte, footer func([]Block) []byte) {
	w.part.started.Do(func() {
		header = w.compressed(header)
		w.part.header, w.part.footer = len(header), footer
		w.check(w.part.write(header))
	})
}

func (w *Writer) compressed(chunk []byte) []byte {
	codec := w.draft.codec
	if codec == nil || len(chunk) == 0 {
		return chunk
	}
	member, err := codec.Member(chunk)
	value.Check(err)
	return member
}

// Write takes a chunk, and returns an empty buffer for the next.
func (w *Writer) Write(data []byte) []byte {
	if w.draft.codec != nil {
		w.add(chunk{data: w.compressed(data)}, nil)
		return data[:0]
	}
	if w.add(chunk{data: data}, nil) {
		return data[:0]
	}
	if w.chunkSize < largestChunk {
		return make([]byte, 0, w.chunkSize+w.chunkSize/8)
	}
	return spareChunks.Get().(*[spareChunkSize]byte)[:0]
}

// WriteBlock takes bytes that the footer must list, with what it needs to know of them. The caller may use the bytes again.
func (w *Writer) WriteBlock(data []byte, entry any) { w.add(chunk{data, entry}, bytes.Clone) }

// add writes a chunk if it is the task's turn. Otherwise it holds the chunk, or what keep makes of it, and returns false.
func (w *Writer) add(c chunk, keep func([]byte) []byte) (written bool) {
	p := w.part
	p.lock.Lock()
	defer p.lock.Unlock()
	for !w.hasTurn() && w.bytes+len(c.data) > w.allowance && !p.failed {
		p.changed.Wait()
	}
	if !w.hasTurn() {
		if keep != nil {
			c.data = keep(c.data)
		}
		w.held, w.bytes = append(w.held, c), w.bytes+cap(c.data)
		return false
	}
	w.write(w.held)
	w.writeChunk(c)
	w.held, w.bytes = nil, 0
	return true
}

func (w *Writer) hasTurn() bool { return !w.part.inOrder || w.part.turn == w.task }

// write writes chunks that nothing else holds, and frees them.
func (w *Writer) write(chunks []chunk) {
	for _, c := range chunks {
		w.writeChunk(c)
		if cap(c.data) == spareChunkSize {
			spareChunks.Put((*[spareChunkSize]byte)(c.data[:spareChunkSize]))
		}
	}
}

// writeChunk is called with the part's lock. In its turn a task needs none, and lets others park.
func (w *Writer) writeChunk(c chunk) {
	if w.part.inOrder {
		w.part.lock.Unlock()
		defer w.part.lock.Lock()
	}
	w.check(w.part.writeChunk(c))
}

func (w *Writer) check(err error) {
	if err != nil {
		value.Check(w.draft.fault(err))
	}
}

// Close finishes the files that no other task is still to write.
func (w *Writer) Close(rows int64) (job.Receipt, error) {
	w.part.rows.Add(rows)
	isLast := w.passTurn()
	var finished []files.Receipt
	var err error
	if w.own != nil {
		finished, err = w.own.Finish()
	} else if isLast {
		finished, err = w.part.finish()
	}
	if err != nil {
		return nil, w.draft.fault(err)
	}
	w.closed = true
	return receipt{finished}, nil
}

// passTurn reports whether the task was the last of its part. A task that is
// early parks its bytes and goes on to other work, unless too much is parked.
func (w *Writer) passTurn() (last bool) {
	p := w.part
	p.lock.Lock()
	defer p.lock.Unlock()
	p.parked[w.task], p.waiting = w.held, p.waiting+w.bytes
	if p.inOrder && p.turn == w.task {
		for chunks, ok := w.held, true; ok; chunks, ok = p.parked[p.turn] {
			for _, c := range chunks {
				p.waiting -= cap(c.data)
			}
			w.write(chunks)
			delete(p.parked, p.turn)
			p.turn++
		}
		p.changed.Broadcast()
	}
	for p.inOrder && p.turn < w.task && p.waiting > w.allowance && !p.failed {
		p.changed.Wait()
	}
	p.tasks--
	return p.tasks == 0 && !p.lasting && !p.failed
}

// Release wakes those who wait for a task that has failed.
func (w *Writer) Release() {
	if w.own != nil {
		w.own.Close()
	}
	if w.closed {
		return
	}
	w.part.lock.Lock()
	defer w.part.lock.Unlock()
	w.part.failed = true
	w.part.changed.Broadcast()
}
