// Package text reads and writes lines of delimited fields, as PigStorage and
// TextLoader do.
//
// A Reader takes its file a block at a time, and finds all of a block's
// delimiters and line ends in one pass. A row is then a few offsets, and a
// field is parsed only when generated code asks for it. Text is not copied: it
// points into the block, and lasts until the next row.
//
// Hadoop's properties may set another delimiter of records, or a greatest
// length. A Reader then gathers each block from records that it cuts one by one.
package text

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"pigc/runtime/format/fileio"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// A Layout describes the lines of a LOAD.
type Layout struct {
	Delimiter byte     // of fields; '\n' with OneField
	OneField  bool     // a record is not cut into fields, even if it has several lines
	Names     []string // of the schema's fields
	Used      int      // fields are read up to, and without, this one
	Numbers   []int    // the fields that are declared as numbers, by which a header shows

	// BreakAfter, unless it is 0, is a byte after which a long line may be broken. Each piece is a row, with the line's number.
	BreakAfter byte
}

const (
	blockSize = 128 << 10
	padding   = 64 // after the data, so that whole words can be read at its end
)

// A Reader yields the rows of a map task.
type Reader struct {
	task   *task.Task
	layout Layout
	splits []fileio.Split // the open one is first
	source *source

	records *recordBlock // nil if records are ordinary lines

	counted *int64 // the rows of the splits that are done

	buf    []byte // starts with the end of the line before its first
	size   int    // of the data in buf
	slack  int    // the room that stays after the data
	offset int64  // of buf in the source

	marks []uint32 // where each field starts
	lines []uint32 // the index in marks of each line's start
	next  int      // in lines
	clean bool     // every field is UTF-8
	plain bool     // and there is no quote

	validates bool // its blocks as UTF-8
	inspects  bool // for what PigStorage reads otherwise than people expect
	broken    bool // the block is one piece of a long line

	cuts    [cutsAtOnce]Cut
	cutsEnd int // in lines

	row     []uint32 // the start of each field, and of the next line
	fields  int      // in the line, which row pads to the width
	width   int
	short   []uint32
	rows    int64 // in the open split
	skipped int64 // the lines of the open split that were too long to be rows
	column  int   // being parsed by the slow path, or -1
}

// NewReader returns a Reader for a task's splits.
func NewReader(t *task.Task, layout Layout) *Reader {
	r := NewSplitReader(t, layout)
	for _, split := range t.Splits() {
		r.splits = append(r.splits, split.(fileio.Split))
	}
	r.counted, t.Position = &t.Rows, r.Position
	r.validates, r.inspects = true, layout.Delimiter != '\n'
	return r
}

// NewSplitReader returns a Reader for another format to build on, which gives it one split at a time.
func NewSplitReader(t *task.Task, layout Layout) *Reader {
	r := &Reader{task: t, layout: layout, counted: new(int64), column: -1}
	task.PerTask(t, r, func() *Reader { return r })
	r.slack = padding + max(layout.Used, len(layout.Names))
	r.buf = make([]byte, blockSize+r.slack)
	r.width = max(layout.Used, len(layout.Names))
	if custom := framingOf(t); custom != nil {
		r.records = &recordBlock{scanner: recordScanner{framing: *custom, poll: t.Poll}}
	}
	return r
}

// Start makes a split the one to read.
func (r *Reader) Start(split fileio.Split) { r.splits = append(r.splits[:0], split) }

// Reading reports whether a split is open.
func (r *Reader) Reading() bool { return r.source != nil }

// LineNumber returns the number of the row's line in its split, from 1.
func (r *Reader) LineNumber() int64 { return r.rows + r.skipped }

// Stop leaves the rest of the split unread.
func (r *Reader) Stop() {
	if r.source != nil {
		r.source.close()
	}
	r.source, r.splits, r.lines, r.rows = nil, r.splits[:0], r.lines[:0], 0
}

// Close is for the end of a task, which may come in the middle of a file.
func (r *Reader) Close() { r.Stop() }

// Next moves to the next row, and reports whether there is one.
//
//pigc:inline
func (r *Reader) Next() bool {
	for {
		for r.next+1 >= len(r.lines) {
			if !r.nextBlock() {
				return false
			}
		}
		r.row = r.marks[r.lines[r.next] : r.lines[r.next+1]+1]
		r.next++
		r.rows++
		r.fields = len(r.row) - 1
		if r.fields >= r.width && r.row[r.fields]-r.row[0] > uint32(r.fields) || r.pad() {
			return true
		}
	}
}

// pad deals with a line of few fields, or of empty ones. It returns false for the gap between a
// CR and its LF, which is no line.
func (r *Reader) pad() bool {
	start, end := r.row[0], r.row[r.fields]
	if r.buf[start] == '\n' && r.buf[start-1] == '\r' {
		r.rows--
		return false
	}
	wanted := max(r.layout.Used, len(r.layout.Names))
	r.warnOfFewFields(wanted, end-start == uint32(r.fields))
	if r.fields < wanted {
		r.short = append(r.short[:0], r.row...)
		for len(r.short) <= wanted { // empty fields, which lie in the slack at worst
			end++
			r.short = append(r.short, end)
		}
		r.row = r.short
	}
	return true
}

// nextBlock indexes more lines, maybe none. It returns false at the end of the task.
func (r *Reader) nextBlock() bool {
	r.task.Poll()
	if r.source != nil && (r.source.ended || r.task.Satisfied()) {
		*r.counted += r.rows
		r.source.close()
		r.source, r.splits, r.rows = nil, r.splits[1:], 0
	}
	if len(r.splits) == 0 || r.source == nil && r.task.Rows > 0 && r.task.Satisfied() {
		return false
	}
	if r.source == nil {
		r.openSplit()
	}
	if r.records != nil {
		r.gatherRecords()
	} else {
		r.readLines()
	}
	if r.inspects {
		r.inspect()
	}
	return true
}

func (r *Reader) openSplit() {
	r.lines, r.size, r.skipped, r.broken = r.lines[:0], 0, 0, false
	if r.records == nil {
		r.source = open(r.task, r.splits[0], nil)
		r.offset = r.source.offset
		return
	}
	r.source = open(r.task, r.splits[0], &r.records.scanner.framing)
	r.records.scanner.start(r.source)
	r.records.tooLong, r.records.err = false, nil
}

// readLines reads a block after the unfinished line of the last, and indexes it.
func (r *Reader) readLines() {
	passed := r.size // if it is all of a line that an earlier split has
	if len(r.lines) > 0 {
		passed = int(r.marks[r.lines[len(r.lines)-1]]) - 1
	}
	r.offset += int64(passed)
	if kept := copy(r.buf, r.buf[passed:r.size]); !r.breakLine(kept) {
		r.fill(kept)
	}
	r.index()
	// A split ends with the last line that starts in it.
	for i := len(r.lines) - 1; i >= 0 && r.offset+int64(r.marks[r.lines[i]]) >= r.source.end; i-- {
		r.lines, r.source.ended = r.lines[:i+1], true
	}
	r.source.ended = r.source.ended || len(r.lines) == 0 && r.offset+int64(r.size) >= r.source.end
}

// breakLine puts a line end into the kept bytes if they are many, and the layout allows it.
func (r *Reader) breakLine(kept int) bool {
	if r.broken { // the rest has the same number
		r.broken = false
		r.skipped--
		return false
	}
	if r.layout.BreakAfter == 0 || kept < blockSize/2 {
		return false
	}
	at := bytes.LastIndexByte(r.buf[:kept], r.layout.BreakAfter) + 1
	if at == 0 {
		return false
	}
	copy(r.buf[at+1:], r.buf[at:kept])
	r.buf[at], r.size, r.broken = '\n', kept+1, true
	r.offset--
	return true
}

func (r *Reader) failAtLongRecord() {
	r.rows++
	value.Fail("a line is longer than %d bytes; -Dpigc.max.record.bytes=N raises the limit", r.task.MaxRecord())
}

// fill reads after the kept bytes. If they take most of the buffer, a line is
// long, and it grows.
func (r *Reader) fill(kept int) {
	if room := len(r.buf) - r.slack; kept > room/2 {
		if kept > r.task.MaxRecord() {
			r.failAtLongRecord()
		}
		r.buf = slices.Grow(r.buf[:kept], min(room, r.task.MaxRecord()-kept)+blockSize+r.slack)
		r.buf = r.buf[:cap(r.buf)]
	}
	n, err := r.source.read(r.buf[kept : len(r.buf)-r.slack-1])
	r.size = kept + n
	if err == io.EOF {
		r.source.ended = true
		if r.size > 0 && !isLineEnd(r.buf[r.size-1]) {
			r.buf[r.size] = '\n'
			r.size++
		}
	} else if err != nil {
		value.Fail("cannot read %s: %w", r.splits[0].Path, err)
	}
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func (r *Reader) index() {
	data := r.buf[:r.size]
	marks, lines := len(data), len(data)
	if len(data) > blockSize { // a long line needs no room for a mark at each byte
		lines = bytes.Count(data, []byte{'\n'}) + bytes.Count(data, []byte{'\r'})
		marks = lines + bytes.Count(data, []byte{r.layout.Delimiter})
	}
	r.marks, r.lines = slices.Grow(r.marks[:0], marks+padding), slices.Grow(r.lines[:0], lines+padding)
	var plain bool
	r.marks, r.lines, plain = index(data, r.layout.Delimiter, r.marks, r.lines)
	r.next, r.cutsEnd, r.clean, r.plain = 0, 0, plain, plain
	if n := len(r.lines); r.validates && !plain && n > 0 && r.layout.Delimiter < utf8.RuneSelf {
		r.clean = utf8.Valid(data[r.marks[r.lines[0]]:r.marks[r.lines[n-1]]])
	}
}
