package parquet

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/format/fileio"
	"pigc/runtime/value"
)

// EmptyKey is the warning that an empty text was stored as null, since Hive and Spark refuse a directory without a value.
const EmptyKey = "EMPTY_PARTITION_KEY"

// A Key is a field that names a level of directories, and is not stored in the files.
type Key struct {
	Name  string
	Field int
}

// WithoutKeys returns the fields that the files have.
func (s Storer) WithoutKeys(row *value.Schema) *value.Schema {
	columns := &value.Schema{Kind: value.KindTuple}
	for _, i := range s.columnFields(len(row.Parts)) {
		columns.Parts = append(columns.Parts, row.Parts[i])
	}
	return columns
}

func (s Storer) columnFields(fields int) (columns []int) {
	for i := range fields {
		if !slices.ContainsFunc(s.Keys, func(key Key) bool { return key.Field == i }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// A partition is the file that one task writes in one directory.
type partition struct {
	stagedGroup
	name   string
	bytes  int64 // that the file has
	blocks []fileio.Block
}

// A partitioner stages the rows of each partition apart. When together they pass the limit, all are spilled,
// so that many partitions do not make their row groups small. Only one file is open at a time.
type partitioner struct {
	Storer
	out        *format.Output
	template   stagedGroup
	partitions map[string]*partition // by their directories
	staged     []*partition          // those that have buffers
	held       int                   // the bytes of those
	directory  []byte
	text       []byte
}

func (s Storer) storePartitions(out *format.Output, rows iter.Seq[value.Tuple]) error {
	schema, columns := s.WithoutKeys(&out.Schema), s.columnFields(len(out.Schema.Parts))
	layout, err := layoutOf(schema)
	if err != nil {
		return err
	}
	w := &partitioner{Storer: s, out: out, template: stagedGroup{layout: layout, schema: schema, env: &out.Env}, partitions: map[string]*partition{}}
	groupLimit, heldLimit := s.limits(out.Task, out.Writer)
	for row := range rows {
		p := w.partitionOf(row)
		before := p.held
		for i, field := range columns {
			p.Any(i, row.At(field))
		}
		p.rows++
		w.held += p.held - before
		if p.size() >= groupLimit {
			w.write(p, false) // which leaves its buffers, so they still count
		}
		if w.held >= heldLimit {
			w.spillAll()
		}
	}
	if out.Abandoned {
		return nil
	}
	for _, directory := range slices.Sorted(maps.Keys(w.partitions)) {
		out.Poll()
		w.write(w.partitions[directory], true)
		delete(w.partitions, directory)
	}
	return nil
}

func (w *partitioner) partitionOf(row value.Tuple) *partition {
	w.directory = w.directory[:0]
	for _, key := range w.Keys {
		w.directory = append(files.AppendEscaped(w.directory, key.Name), '=')
		w.directory = append(w.appendValue(w.directory, key, row.At(key.Field)), '/')
	}
	p := w.partitions[string(w.directory)]
	if p == nil {
		base := strings.TrimSuffix(w.out.PartName(), w.Extension())
		p = &partition{stagedGroup: w.template, name: fmt.Sprintf("%s%s-%s%s", w.directory, base, w.out.Tag(), w.Extension())}
		w.partitions[p.name[:len(w.directory)]] = p
	}
	if p.columns == nil {
		const costOfColumn = 128
		p.columns = make([]stagedColumn, len(p.layout.leaves))
		w.staged, w.held = append(w.staged, p), w.held+costOfColumn*len(p.columns)
	}
	return p
}

func (w *partitioner) appendValue(directory []byte, key Key, v value.Any) []byte {
	text := ""
	if v.Kind() == value.KindChararray || v.Kind() == value.KindBytearray {
		text = v.Text()
	} else if !v.IsNull() {
		w.text = v.AppendJava(w.text[:0], &w.out.Env)
		text = value.View(w.text)
	}
	if text != "" {
		return files.AppendEscaped(directory, text)
	}
	if !v.IsNull() && !w.out.Counted(EmptyKey) {
		w.out.Warn(EmptyKey, "the key %s is empty, and as in Hive and Spark its row is in the partition of null", key.Name)
	}
	return append(directory, files.NullPartition...)
}

func (w *partitioner) spillAll() {
	const mostSpills = 32
	e := encoders.Get().(*encoder)
	for _, p := range w.staged {
		if len(p.spilled) == mostSpills { // with thousands of partitions, the list of their small blocks would itself be large
			e.unspill(&p.stagedGroup)
		}
		if p.held > 0 {
			p.spill(&e.group)
		}
		p.columns = nil
	}
	w.staged, w.held = w.staged[:0], 0
	encoders.Put(e)
}

// write adds a partition's rows to its file as a row group, and if they are the last, ends the file.
func (w *partitioner) write(p *partition, isLast bool) {
	e := encoders.Get().(*encoder)
	if p.bytes == 0 {
		w.add(p, []byte(magic))
	}
	if p.rows > 0 {
		if p.columns == nil {
			p.columns = make([]stagedColumn, len(p.layout.leaves))
		}
		data, group := e.encode(&w.Storer, &p.stagedGroup)
		p.blocks = append(p.blocks, fileio.Block{Offset: p.bytes, Entry: group})
		w.add(p, data)
	}
	if isLast {
		w.add(p, p.layout.footer(p.blocks))
	}
	encoders.Put(e)
}

func (w *partitioner) add(p *partition, data []byte) {
	if err := w.out.Append(p.name, data); err != nil {
		value.Fail("cannot store the partition %.200s: %w", p.name[:strings.LastIndexByte(p.name, '/')], err)
	}
	p.bytes += int64(len(data))
}
