package parquet

import (
	"fmt"
	"iter"

	"github.com/parquet-go/parquet-go"
	footer "github.com/parquet-go/parquet-go/format"

	"pigc/runtime/format"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// A Loader reads Parquet files.
type Loader struct {
	Requested  bool // the script has chosen the columns and their types, in the loader's argument
	ByPosition bool // and not by name

	Partitions bool     // the keys of the directories are fields too
	Keys       []string // the fields that were taken for those when the job was built

	Merged    bool // the files differed when the job was built, so one may lack a column
	AllFields bool // the script passes on whole rows, so a column that the job does not know would be lost
	Times     []format.TimeField
}

// How many rows are decoded at a time. A batch with nested fields is small, since it holds all the pages that it spans.
const (
	batchSize       = 256
	nestedBatchSize = 32
)

// A Reader yields the rows of a map task.
type Reader struct {
	batch
	loader  Loader
	in      *format.Input
	buffers *buffers

	batches, groupsOpened int64 // so far, by which KeyCodes sees that it is out of date

	// These are of the open split.
	file    *parquet.File
	root    *node
	fills   []func(rows int) // each reads the batch of one field
	reading *column
	group   int   // the next
	before  int64 // the rows in the groups before that
	left    int64 // the rows that the split has yet to read in the open group
	first   int64 // the number in the file of the batch's first row
}

// Open returns a Reader for the splits of a task.
func (l Loader) Open(in *format.Input) *Reader {
	r := task.PerTask(in.Task, in, func() *Reader {
		return &Reader{batch: newBatch(in), loader: l, in: in, buffers: spareBuffers.Get().(*buffers)}
	})
	in.Position = r.position
	return r
}

// Load yields the rows of a split as tuples.
func (l Loader) Load(in *format.Input) iter.Seq2[value.Tuple, error] {
	return func(yield func(value.Tuple, error) bool) {
		r, tuple := l.Open(in), make(value.Tuple, len(in.Schema.Parts))
		err := r.openSplit()
		for err == nil {
			if err = r.readBatch(); err != nil || r.count == 0 {
				break
			}
			for ; r.row < r.count; r.row++ {
				if !yield(r.box(tuple), nil) {
					return
				}
			}
		}
		if err != nil {
			yield(nil, r.named(err))
		}
	}
}

// Next moves to the next row, and reports whether there is one.
func (r *Reader) Next() bool {
	r.row++
	return r.row < r.count || r.nextBatch()
}

func (r *Reader) nextBatch() bool {
	in := r.in
	in.Poll()
	for in.Rows == 0 || !in.Satisfied() {
		r.check(r.readBatch())
		if r.count > 0 {
			in.Rows += int64(r.count)
			return true
		}
		if !in.NextSplit() {
			break
		}
		r.check(r.openSplit())
	}
	return false
}

func (r *Reader) check(err error) {
	if err != nil {
		r.in.Fail(r.named(err))
	}
}

func (r *Reader) named(err error) error {
	if r.reading != nil {
		err = fmt.Errorf("the column %s: %w", r.reading.source.Name(), err)
	}
	return fmt.Errorf("cannot read %s: %w", r.in.Split.Path, err)
}

func (r *Reader) position() value.Place {
	place := r.in.Where()
	place.Row, place.Cause = r.first+int64(r.row), ""
	return place
}

// Close is for the end of a task, which may come in the middle of a file.
func (r *Reader) Close() {
	r.in.Close()
	spareBuffers.Put(r.buffers)
}

func (r *Reader) openSplit() (err error) {
	in := r.in
	r.reading, r.group, r.before, r.left, r.first, r.row = nil, 0, 0, 0, 1, 0
	r.file, err = open(in.File(), in.Split.Size)
	if err != nil {
		return err
	}
	r.root = rootOf(r.file)
	if r.loader.Partitions {
		r.loader.addKeys(r.root, keyNodes(in.Split.Path, r.file))
	}
	found := r.root.schema()
	if err := r.loader.bind(in, r.root); err != nil {
		return fmt.Errorf("%w: %w", err, value.SchemaChanged("the file", found.String(), in.Schema.String()))
	}
	for _, c := range r.root.columns {
		c.pages = pageReader{file: in.File(), buffers: r.buffers}
	}
	r.clear()
	r.fills = r.fills[:0]
	for _, field := range r.root.children {
		if field.key != nil {
			r.fields[field.place].repeat(*field.key)
		} else {
			r.fills = append(r.fills, r.fillOf(field))
		}
	}
	return nil
}

// readBatch leaves the batch empty at the end of the split.
func (r *Reader) readBatch() (err error) {
	defer survive(&err)
	r.first += int64(r.count)
	r.row, r.count = 0, 0
	if r.file == nil || r.left == 0 && !r.nextGroup() {
		return nil
	}
	count := int(min(r.left, batchSize))
	for _, c := range r.root.columns {
		r.reading = c
		c.release()
		if c.cursor != nil {
			count = min(count, nestedBatchSize)
		} else {
			c.need()
			count = min(count, c.left)
		}
	}
	r.nests.Reset()
	for _, fill := range r.fills {
		fill(count)
	}
	r.row, r.count, r.left = 0, count, r.left-int64(count)
	r.batches++
	return nil
}

func (r *Reader) nextGroup() bool {
	for groups := r.file.Metadata().RowGroups; r.left == 0 && r.group < len(groups); r.group++ {
		group := &groups[r.group]
		r.reading = nil
		if from, to := r.rowsInSplit(group); from < to && !r.root.ruledOut(r.file.RowGroups()[r.group], r.in.Bounds) {
			r.first, r.left = r.before+from+1, to-from
			r.groupsOpened++
			for _, c := range r.root.columns {
				r.reading = c
				c.start(group, r.in.Split.Size, from)
			}
		}
		r.before += group.NumRows
	}
	if r.left == 0 {
		for _, c := range r.root.columns {
			c.stop()
		}
	}
	return r.left > 0
}

// sliceRows is the size of the slices in which tasks share a large group. A task decodes one page of each column in vain to find its start.
var sliceRows int64 = 1 << 17

// rowsInSplit returns those of a group that the task must read. The slices are taken to lie evenly over the group's bytes.
// A group is not cut if a column in use is repeated, since its pages do not tell how many rows they have.
func (r *Reader) rowsInSplit(group *footer.RowGroup) (from, to int64) {
	const mostSlices = 1 << 10
	split := r.in.Split
	if group.NumRows < 0 {
		fail(errDamaged)
	}
	var start, bytes int64
	for i := range group.Columns {
		bytes += group.Columns[i].MetaData.TotalCompressedSize
	}
	if len(group.Columns) > 0 {
		start = startOf(&group.Columns[0].MetaData)
	}
	start = min(max(start, 0), split.Size-1)
	bytes = min(max(bytes, 0), split.Size-1-start)
	slices := min((group.NumRows-1)/sliceRows+1, mostSlices)
	for _, c := range r.root.columns {
		if c.isRepeated() {
			slices = 1
		}
	}
	rowAt := func(offset int64) int64 { // the first of the first slice that starts there or later
		for i := range slices {
			if start+bytes*i/slices >= offset {
				return group.NumRows / slices * i
			}
		}
		return group.NumRows
	}
	return rowAt(split.Start), rowAt(split.End)
}
