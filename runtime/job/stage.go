package job

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"pigc/runtime/shuffle"
	"pigc/runtime/value"
)

// A pass is the work of one stage, and of those that hash joins fuse into it.
type pass struct {
	*batch
	layout
	stages []*stage
	feeds  []*exchange
	tasks  []work
	meter  *meter
	read   value.Store
}

// A layout says which files the tasks of a pass write.
type layout struct {
	Files       int   // of a reduce side
	FileOf      []int // each of its tasks
	SharesFiles bool  // several tasks can write one file
}

// A work is the input of one task.
type work struct {
	Splits []Split       // if it reads files
	Keys   shuffle.Range // or else
	Before shuffle.Count // its keys, if the shuffle is Counted

	Unwanted bool // no row of it can be within a LIMIT
}

func reduceWork(ranges []shuffle.Range, counts []shuffle.Count) (tasks []work) {
	var before shuffle.Count
	for i, keys := range ranges {
		tasks = append(tasks, work{Keys: keys, Before: before})
		before.Records, before.Groups = before.Records+counts[i].Records, before.Groups+counts[i].Groups
	}
	return tasks
}

func (b *batch) runStage(s *stage) (err error) {
	began := time.Now()
	if s.Input != nil && !s.listed {
		if err := b.list(s); err != nil {
			return err
		}
	}
	var p *pass
	if failure := catch(func() { p = b.newPass(b.fuse(s)); err = b.engine.plan(p) }, nil); cmp.Or(failure, err) != nil {
		return cmp.Or(failure, err)
	}
	p.begin()
	defer p.end(began)
	p.planParts()
	stopWatching := p.watch()
	results, err := b.engine.run(p)
	stopWatching()
	p.record(results)
	switch {
	case err != nil:
		return err
	case b.ctx.Err() != nil:
		return context.Cause(b.ctx)
	case b.options.Strict && len(b.stats.Warnings) > 0:
		return fmt.Errorf("--strict: the data caused the warning %s", b.stats.Warnings[0].Kind)
	}
	return b.finish(s)
}

func (b *batch) newPass(stages []*stage) *pass {
	p := &pass{batch: b, stages: stages}
	for _, s := range stages {
		for _, feed := range s.Feeds {
			x := b.exchanges[feed.Shuffle]
			if p.feeds = appendNew(p.feeds, x); x.Partitioned && x.files == 0 {
				x.files = b.reduceFiles(x)
			}
		}
	}
	return p
}

// order says whose records come first, among those with equal keys.
func (p *pass) order(task int) int64 { return int64(p.stages[0].index)<<32 | int64(task) }

func (p *pass) scalars() (scalars []*exchange) {
	for _, s := range p.stages {
		for _, scalar := range s.Scalars {
			scalars = appendNew(scalars, p.exchanges[scalar])
		}
	}
	return scalars
}

// stores yields each output of the pass, with the first of its stages to write that.
func (p *pass) stores() iter.Seq2[*output, *stage] {
	return func(yield func(*output, *stage) bool) {
		seen := map[*Output]bool{}
		for _, s := range p.stages {
			for _, declared := range s.Outputs {
				if !seen[declared] && !yield(p.outputs[declared], s) {
					return
				}
				seen[declared] = true
			}
		}
	}
}

// spread shares files out among tasks, in their order.
func spread(tasks, files int) []int {
	fileOf := make([]int, tasks)
	for task := range fileOf {
		fileOf[task] = task * files / tasks
	}
	return fileOf
}

func (p *pass) planParts() {
	tasks := len(p.tasks)
	for i, s := range p.stages {
		count, fileOf := tasks, spread(tasks, tasks)
		if s.from != nil && i == 0 {
			count, fileOf = p.Files, p.FileOf
		} else if s.from != nil && !s.from.Replicated && p.SharesFiles {
			count = p.reduceFiles(s.from)
			fileOf = spread(tasks, count)
		}
		for _, declared := range s.Outputs {
			if i > 0 && declared.Whole {
				p.outputs[declared].plan(s, tasks, spread(tasks, tasks), true)
			} else {
				p.outputs[declared].plan(s, count, fileOf, i == 0 || !p.SharesFiles)
			}
		}
		if s.from != nil && (i == 0 || !s.from.Replicated) {
			p.statsOf(s.Job).Reduces = count
		}
	}
}
