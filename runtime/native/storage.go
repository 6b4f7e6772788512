package native

import (
	"bufio"
	"io"
	"iter"
	"os"

	"pigc/runtime/codec"
	"pigc/runtime/job"
	"pigc/runtime/value"
)

// Load yields the rows that a user's loader makes of each file of a map task.
func Load[Row any](t *job.Task, name string, loader func(io.Reader) iter.Seq2[Row, error]) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		var place value.Place
		t.Position = func() value.Place { return place }
		for _, split := range t.Splits() {
			place = value.Place{File: split.Path}
			if !loadFile(t, name, loader, &place, yield) {
				return
			}
		}
	}
}

func loadFile[Row any](t *job.Task, name string, loader func(io.Reader) iter.Seq2[Row, error], place *value.Place, yield func(Row) bool) bool {
	const pollEvery = 1 << 10
	inScript := false
	defer func() {
		if inScript { // the panic is not the loader's
			return
		}
		if cause := recover(); cause != nil {
			place.Statement = t.Statement()
			value.Fail("%s failed: %w", name, panicError(cause))
		}
	}()
	file, err := os.Open(place.File)
	value.Check(err)
	defer func() { _ = file.Close() }() // it was only read
	var content io.Reader = bufio.NewReaderSize(t.Metered(file), 64<<10)
	if compression := codec.For(place.File); compression != nil {
		content, err = compression.NewReader(content)
		value.Check(err)
	}
	place.Row = 1
	for row, err := range loader(content) {
		value.Check(err)
		if t.Rows++; t.Rows%pollEvery == 0 {
			if t.Poll(); t.Satisfied() {
				return false
			}
		}
		inScript = true
		if !yield(row) {
			return false
		}
		inScript = false
		place.Row++
	}
	return true
}

// A Storer hands the rows of one file to a user's storer, which runs as a coroutine.
type Storer[Row any] struct {
	name   string
	sink   *job.Sink
	chunk  []byte
	rows   []Row
	ended  bool
	resume func() (struct{}, bool)
	stop   func()
}

// NewStorer returns a Storer for a task's sink, or nil for a nil sink.
func NewStorer[Row any](t *job.Task, sink *job.Sink, name string, storer func(io.Writer, iter.Seq[Row]) error) *Storer[Row] {
	if sink == nil {
		return nil
	}
	s := job.PerTask(t, sink, func() *Storer[Row] { return &Storer[Row]{name: name, sink: sink} })
	s.resume, s.stop = iter.Pull(func(wait func(struct{}) bool) {
		defer Catch(name)
		value.Check(storer((*chunkWriter[Row])(s), func(yield func(Row) bool) {
			for more := true; more; more = !s.ended && wait(struct{}{}) {
				for _, row := range s.rows {
					if !yield(row) {
						return
					}
				}
			}
		}))
	})
	sink.Flush = s.flush
	return s
}

// Add stores a row.
func (s *Storer[Row]) Add(row Row) {
	const batch = 256
	s.sink.Rows++
	if s.rows = append(s.rows, row); len(s.rows) == batch {
		if _, running := s.resume(); !running {
			value.Fail("%s returned before it had taken all its rows", s.name)
		}
		s.rows = s.rows[:0]
	}
}

func (s *Storer[Row]) flush() {
	s.ended = true
	s.resume()
	s.sink.Write(s.chunk)
}

// Close ends the storer of a task that has failed.
func (s *Storer[Row]) Close() {
	defer func() { _ = recover() }() // the first failure is the one to report
	s.ended = true
	s.stop()
}

type chunkWriter[Row any] Storer[Row]

func (w *chunkWriter[Row]) Write(data []byte) (int, error) {
	if w.chunk = append(w.chunk, data...); len(w.chunk) >= job.ChunkSize {
		w.chunk = w.sink.Write(w.chunk)
	}
	return len(data), nil
}
