package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"pigc/runtime/engine"
	"pigc/runtime/engine/local"
	"pigc/runtime/engine/stats"
	"pigc/runtime/files"
	"pigc/runtime/job"
)

// The bounds of the search.
const (
	longestStart = 1 << 16 // rows of each input
	largestTable = 1 << 17 // rows, past which a start grows no longer, as after a CROSS
	mostTrials   = 500
)

// A pick is one row of one LOAD.
type pick struct{ load, number int }

// A sample is some rows of the inputs, and the tables that they make.
type sample struct {
	picks  []pick
	tables []filled
	aims   []bool // which it meets
}

// A search finds the rows that an ILLUSTRATE shows. It knows nothing of the operators. It runs the Trial on ever
// longer starts of the inputs until every table has something to show, and then takes rows away while that stays so.
// What it prints is therefore a true run, on the rows in its first tables.
type search struct {
	job.Illustrate
	*run
	directory string
	trials    int
}

func (r *run) illustrate(l job.Illustrate) error {
	directory, err := r.Scratch()
	if err != nil {
		return err
	}
	s := &search{Illustrate: l, run: r, directory: directory}
	best, err := s.grow()
	if err != nil {
		return err
	}
	best = s.shrink(best)
	if err := context.Cause(r.Context); err != nil {
		return err
	}
	for i, table := range l.Tables {
		if _, err := io.WriteString(r.stdout, formatTable(table, best.tables[i])); err != nil {
			return err
		}
	}
	return nil
}

// grow returns the shortest start of the inputs that meets the most aims. It
// fails only if all do, since an ASSERT may hold for more rows or for fewer.
func (s *search) grow() (best *sample, err error) {
	for size := 4; size <= longestStart; size *= 4 {
		var picks []pick
		for load := range s.Loads {
			for number := range size {
				picks = append(picks, pick{load, number + 1})
			}
		}
		var next *sample
		next, err = s.try(picks)
		if err != nil {
			continue
		}
		if best == nil || next.score() > best.score() {
			best = next
		}
		if !slices.Contains(next.aims, false) || slices.ContainsFunc(next.tables, func(f filled) bool { return f.count > largestTable }) {
			break
		}
	}
	if best == nil {
		return nil, err
	}
	return best, nil
}

// shrink takes away ever shorter runs of rows, the last first, if no aim is lost by it.
func (s *search) shrink(best *sample) *sample {
	for length := len(best.picks); length > 1; {
		length = (min(length, len(best.picks)) + 1) / 2
		for end := len(best.picks); end > 0 && s.trials < mostTrials && s.Context.Err() == nil; end -= length {
			next, err := s.try(slices.Concat(best.picks[:max(end-length, 0)], best.picks[end:]))
			if err == nil && next.covers(best) {
				best = next
			}
		}
	}
	return best
}

func (s *sample) score() (met int) {
	for _, aim := range s.aims {
		if aim {
			met++
		}
	}
	return met
}

func (s *sample) covers(other *sample) bool {
	for i, met := range other.aims {
		if met && !s.aims[i] {
			return false
		}
	}
	return true
}

// try runs the Trial apart from the run's statistics.
func (s *search) try(picks []pick) (*sample, error) {
	s.trials++
	if err := s.choose(picks); err != nil {
		return nil, err
	}
	host := *s.Host
	host.Options.Quiet, host.Directories = true, slices.Clone(s.Directories)
	host.Directories[0].Mappings = append(slices.Clone(s.Options.Mappings), files.Mapping{From: job.SampleDirectory, To: s.directory})
	spools, err := engine.New(&host, stats.NewRecorder(s.Script.Name, s.Began), local.Starter(&host, s.program)).Run(s.Trial)
	if err != nil {
		return nil, err
	}
	defer discard(spools)
	result := &sample{picks: picks}
	for _, table := range s.Tables {
		rows, err := fill(spools[table.Rows])
		if err != nil {
			return nil, err
		}
		result.tables = append(result.tables, rows)
	}
	for i, table := range s.Tables {
		result.aims = append(result.aims, aimsOf(table, result.tables[i], result.tables)...)
	}
	return result, nil
}

func (s *search) choose(picks []pick) error {
	numbers, size := make([][]byte, s.Loads), 0
	for _, p := range picks {
		numbers[p.load], size = fmt.Appendln(numbers[p.load], p.number), max(size, p.number)
	}
	err := os.WriteFile(filepath.Join(s.directory, job.SampleSize), fmt.Appendln(nil, size), 0o666)
	for load, text := range numbers {
		err = errors.Join(err, os.WriteFile(filepath.Join(s.directory, strconv.Itoa(load)), text, 0o666))
	}
	return err
}
