// Package multi stores each row in a directory that its key fields name, as piggybank's MultiStorage does.
//
// Each task has its own file in each directory. It gathers a few megabytes of
// lines, chained by file, and then appends each chain to its file in turn. So
// it has one file open, and keeps little more than a name for each.
package multi

import (
	"fmt"
	"iter"
	"os"
	"path"
	"slices"
	"strings"

	"pigc/runtime/format"
	"pigc/runtime/format/codec"
	"pigc/runtime/value"
)

// RenamedKey is the warning that a key could not be the name of a directory.
const RenamedKey = "KEY_IS_NO_FOLDER_NAME"

// A Storer writes lines as PigStorage does, in one level of directories for each key field.
type Storer struct {
	Keys       []int
	Extension  string // of the compression; directories get it too
	Delimiter  byte
	RemoveKeys bool
}

// The most bytes that a task gathers, and what it counts for keeping track of a line and of a file.
const (
	batchSize  = 8 << 20
	costOfLine = 16
	costOfFile = 64
)

type (
	line  struct{ end, next int } // next is 0 for a file's last
	chain struct{ first, last int }
)

type writer struct {
	Storer
	out    *format.Output
	number string

	key    []byte // each field, and a slash after it
	text   value.Printer
	lines  []line // after one that is empty
	chains []chain
	byKey  map[string]int
	extra  int // the bytes beside text
	joined []byte
}

// Store writes the files of one task.
func (s Storer) Store(out *format.Output, rows iter.Seq[value.Tuple]) error {
	task := out.Number()
	w := &writer{Storer: s, out: out, lines: []line{{}}, byKey: map[string]int{}}
	w.text.Separator, w.number = s.Delimiter, fmt.Sprintf("%d,%03d", task/1000, task%1000)
	limit := min(max(out.Memory()/2, out.ChunkSize()), batchSize) // and as much again when the lines are joined
	for row := range rows {
		w.add(row)
		if len(w.text.Buf)+w.extra >= limit {
			value.Check(w.flush())
		}
	}
	return w.flush()
}

func (w *writer) add(row value.Tuple) {
	w.key = w.key[:0]
	for _, i := range w.Keys {
		if i >= len(row) {
			value.Fail("MultiStorage takes its key from field $%d, but the row has %d fields", i, len(row))
		}
		w.addLevel(row[i])
	}
	last := len(w.lines)
	if i, known := w.byKey[string(w.key)]; known {
		w.lines[w.chains[i].last].next, w.chains[i].last = last, last
	} else {
		w.byKey[string(w.key)], w.chains = len(w.chains), append(w.chains, chain{last, last})
		w.extra += len(w.key) + costOfFile
	}
	printed := false
	for i, field := range row {
		printed = !w.RemoveKeys || !slices.Contains(w.Keys, i)
		if printed {
			w.text.Any(field)
		}
	}
	if printed { // else Pig leaves the delimiter that stood before the last field
		w.text.Buf = w.text.Buf[:len(w.text.Buf)-1]
	}
	w.text.Buf = append(w.text.Buf, '\n')
	w.lines, w.extra = append(w.lines, line{end: len(w.text.Buf)}), w.extra+costOfLine
}

// addLevel adds a field to the key, as the name of one directory.
func (w *writer) addLevel(field value.Any) {
	start := len(w.key)
	w.key = field.AppendJava(w.key, &w.out.Env)
	name := w.key[start:]
	for i, c := range name {
		if c == '/' || c == os.PathSeparator || c == 0 {
			name[i] = '-'
		}
	}
	if text := value.View(name); w.Extension == "" && (text == "." || text == ".." || text == "_SUCCESS") {
		if !w.out.Counted(RenamedKey) {
			w.out.Warn(RenamedKey, "the key %q cannot name a directory of the output, so its rows are in -%[1]s", text)
		}
		w.key = slices.Insert(w.key, start, '-')
	}
	w.key = append(w.key, '/')
}

func (w *writer) flush() error {
	for key, i := range w.byKey {
		w.out.Poll()
		w.joined = w.joined[:0]
		for at := w.chains[i].first; at != 0; at = w.lines[at].next {
			w.joined = append(w.joined, w.text.Buf[w.lines[at-1].end:w.lines[at].end]...)
		}
		if err := w.appendTo(key, w.joined); err != nil {
			return fmt.Errorf("cannot store the rows of the key %.80q: %w", strings.TrimSuffix(key, "/"), err)
		}
	}
	clear(w.byKey)
	w.text.Buf, w.lines, w.chains, w.extra = w.text.Buf[:0], w.lines[:1], w.chains[:0], 0
	return nil
}

func (w *writer) appendTo(key string, lines []byte) error {
	if compression := codec.For(w.Extension); compression != nil {
		member, err := compression.Member(lines)
		if err != nil {
			return err
		}
		lines = member
	}
	directory := path.Join(".", strings.ReplaceAll(key, "/", w.Extension+"/")) // an empty key has none
	return w.out.Append(path.Join(directory, strings.ReplaceAll(key, "/", "-")+w.number+w.Extension), lines)
}
