package sequencefile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/format/fileio"
	"pigc/runtime/task"
	"pigc/runtime/value"
)

// CutShort is the kind of warning for a file whose last record was dropped, since the script allows that.
const CutShort = "SEQUENCEFILE_CUT_SHORT"

// A Loader reads SequenceFiles.
type Loader struct {
	// Key and Value are the classes that the files must have. "" takes any that pigc knows, and Null takes any at all for a null.
	Key, Value string
	// SkipEOFErrors lets a file end in the middle of a record or a block.
	SkipEOFErrors bool
}

// Load yields the rows of a split.
func (l Loader) Load(in *format.Input) iter.Seq2[value.Tuple, error] {
	return func(yield func(value.Tuple, error) bool) {
		if err := l.load(in, func(row value.Tuple) bool { return yield(row, nil) }); err != nil {
			yield(nil, fmt.Errorf("cannot read %s: %w", in.Split.Path, err))
		}
	}
}

func (l Loader) load(in *format.Input, yield func(value.Tuple) bool) (err error) {
	split := in.Split
	r := task.PerTask(in.Task, in, func() *reader { return newReader(&in.Env, in.MaxRecord()) })
	file := io.NewSectionReader(in.File(), 0, split.Size)
	metered := struct {
		io.Reader
		io.Seeker
	}{in.Metered(file), file}
	if err := r.open(metered); err != nil {
		return err
	}
	if r.valueClass == Long && isIndex(in.Systems(), split.Path) {
		return nil
	}
	if in.Uses(0) {
		r.keys.decode, err = decoderFor("keys", r.keyClass, l.Key)
	}
	if in.Uses(1) && err == nil {
		r.values.decode, err = decoderFor("values", r.valueClass, l.Value)
	}
	if err != nil {
		return err
	}
	in.Place.Before = func() int64 { return recordsBefore(in.Systems(), split, in.MaxRecord()) }
	err = r.read(split.Start, split.End, yield)
	if l.SkipEOFErrors && errors.Is(err, errCutShort) {
		in.Warn(CutShort, "%s ends in the middle of a record or a block, which was dropped", split.Path)
		return nil
	}
	return err
}

// isIndex reports whether a file is the index of a MapFile. That is a directory of two SequenceFiles, of which only "data" has rows.
func isIndex(systems *files.Systems, path string) bool {
	directory, found := strings.CutSuffix(path, "/index")
	if !found {
		return false
	}
	system, err := systems.Of(path)
	if err == nil {
		_, err = system.Stat(directory + "/data")
	}
	return err == nil
}

func decoderFor(field, class, wanted string) (decoder, error) {
	decode, known := decoders[class]
	switch {
	case wanted == Null:
		return nil, nil
	case wanted != "" && class != wanted:
		return nil, fmt.Errorf("its %s are of the class %.200q, but the LOAD's converter reads %s", field, class, wanted)
	case !known:
		return nil, fmt.Errorf("its %s are of the class %.200q, for which pigc has no Pig type", field, class)
	}
	return decode, nil
}

// recordsBefore counts the records of earlier splits as far as it can, for a message.
func recordsBefore(systems *files.Systems, split fileio.Split, limit int) (count int64) {
	if split.Start == 0 {
		return 0
	}
	_ = systems.Use(split.File, func(file files.Reader) error {
		r := newReader(new(value.Env), limit)
		if err := r.open(io.NewSectionReader(file, 0, split.Size)); err != nil {
			return err
		}
		return r.read(0, split.Start, func(value.Tuple) bool {
			count++
			return true
		})
	})
	return count
}
