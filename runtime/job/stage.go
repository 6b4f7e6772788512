package job

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"pigc/runtime/shuffle"
)

// A pass is the work of one stage, and of those that hash joins fuse into it.
type pass struct {
	*batch
	stages []*stage
	splits [][]Split       // for each task, if it reads files
	ranges []shuffle.Range // or else
	feeds  []*exchange     // each before those that its rows go on to
}

func (b *batch) runStage(s *stage) error {
	if s.Input != nil && !s.listed {
		if err := b.list(s); err != nil {
			return err
		}
	}
	p := &pass{batch: b}
	if err := catch(func() { p.plan(s) }, nil); err != nil {
		return err
	}
	results := make([]result, len(p.splits)+len(p.ranges))
	if err := p.createParts(len(results)); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(b.ctx)
	group.SetLimit(b.budget.Workers())
	for i := 0; i < len(results) && ctx.Err() == nil; i++ {
		group.Go(func() error { return p.runTask(ctx, i, &results[i]) })
	}
	err := group.Wait()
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

func (p *pass) plan(s *stage) {
	p.stages = p.fuse(s)
	for _, s := range p.stages {
		for _, feed := range s.Feeds {
			if x := p.exchanges[feed.Shuffle]; !slices.Contains(p.feeds, x) {
				p.feeds = append(p.feeds, x)
			}
		}
		for _, scalar := range s.Scalars {
			p.exchanges[scalar].data.Seal()
		}
	}
	slices.SortStableFunc(p.feeds, func(a, b *exchange) int { return p.closingOrder(a) - p.closingOrder(b) })
	if s.from == nil {
		p.splits = p.split(s.files, p.budget.Workers())
		return
	}
	s.from.data.Seal()
	p.ranges = []shuffle.Range{{}}
	if !s.from.Serial {
		// Every reader of a shuffle must cut it alike, to draw the same random numbers.
		p.ranges = s.from.data.Ranges(p.reduceFiles(s.from))
	}
}

// closingOrder puts a probe, which writes on when it is closed, before what it writes to.
func (p *pass) closingOrder(x *exchange) int {
	if x.table != nil {
		return x.readers[0].index
	}
	return len(p.batch.stages)
}

func (p *pass) createParts(tasks int) error {
	for _, s := range p.stages {
		count, inOrder := tasks, s == p.stages[0]
		if s.from != nil && (inOrder || !s.from.Replicated) {
			count = p.reduceFiles(s.from)
			p.stats.job(s.Job).Reduces = count
		}
		for _, declared := range s.Outputs {
			if err := p.outputs[declared].create(s, count, tasks, inOrder); err != nil {
				return at(err, declared.Statement)
			}
		}
	}
	return nil
}

// record adds the results of the tasks to the statistics.
func (p *pass) record(results []result) {
	rows := map[*stage]int64{}
	for _, r := range results {
		rows[p.stages[0]] += r.rows
		for s, n := range r.joined {
			rows[s] += n
		}
		for _, warning := range r.warnings {
			p.stats.addWarning(warning)
		}
	}
	for _, s := range p.stages {
		var jobs []*Job
		if s.from == nil {
			jobs = append(jobs, s.Job)
		}
		for _, feed := range s.Feeds {
			x := p.exchanges[feed.Shuffle]
			if !slices.Contains(jobs, x.Job) {
				jobs = append(jobs, x.Job)
			}
			stats := p.stats.job(x.Job)
			stats.ShuffleRecords, stats.ShuffleBytes = x.data.Size()
			stats.SpilledBytes = x.data.Spilled()
		}
		for _, job := range jobs {
			stats := p.stats.job(job)
			stats.Maps += len(results)
			stats.InputRecords += rows[s]
		}
	}
	for _, r := range results {
		p.stats.job(p.stages[0].Job).SpilledBytes += r.spilled
	}
}
