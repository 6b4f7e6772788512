package stage

import (
	"fmt"
	"slices"
	"strings"

	"pigc/compiler/plan"
)

// A Job is a shuffle with the work on both sides of it, or a scan that needs none.
type Job struct {
	ID       string
	Shuffle  *plan.Node   // nil if the job has only a map side
	Map      []*plan.Node // from its LOADs; what follows another job's shuffle is that job's
	Reduce   []*plan.Node
	Stores   []*plan.Node
	Parents  []*Job
	Features []string
}

func (p *Plan) makeJobs(jobsBefore int) {
	add := func(shuffle *plan.Node) *Job {
		job := &Job{ID: fmt.Sprintf("job_%d", jobsBefore+len(p.Jobs)+1), Shuffle: shuffle, Features: features(shuffle)}
		p.Jobs = append(p.Jobs, job)
		return job
	}
	for _, s := range p.Stages {
		if s.Source.Kind != plan.Load {
			if p.JobOf[s.Source] == nil {
				p.JobOf[s.Source] = add(s.Source)
			}
			s.Job = p.JobOf[s.Source]
		} else if slices.ContainsFunc(s.Ends, func(e plan.Edge) bool { return e.To.Kind == plan.Store || e.To.Kind == plan.Scalar }) {
			s.Job = add(nil)
		}
	}
	makers := map[any][]*Job{} // of each scalar and file
	for _, s := range p.Stages {
		for _, end := range s.Ends {
			switch end.To.Kind {
			case plan.Store:
				makers[end.To.File] = append(makers[end.To.File], s.Job)
			case plan.Scalar:
				makers[end.To] = append(makers[end.To], s.Job)
			}
		}
	}
	for _, s := range p.Stages {
		p.assign(s, makers)
	}
}

// assign adds the work of a stage to the jobs that it is part of.
func (p *Plan) assign(s *Stage, makers map[any][]*Job) {
	var parents []*Job
	for _, scalar := range s.Scalars {
		parents = append(parents, makers[scalar]...)
	}
	if s.Source.Kind == plan.Load {
		for _, file := range s.Source.File.After {
			parents = append(parents, makers[file]...)
		}
	} else {
		parents = append(parents, s.Job)
		for _, n := range s.Nodes[1:] {
			s.Job.Reduce = appendNew(s.Job.Reduce, n)
		}
	}
	mapped := map[*Job]map[*plan.Node]bool{}
	for _, end := range s.Ends {
		job := p.JobOf[end.To]
		if job == nil {
			job = s.Job
		}
		if end.To.Kind == plan.Store {
			job.Stores = appendNew(job.Stores, end.To)
		}
		for _, parent := range parents {
			if parent != job && slices.Index(p.Jobs, parent) < slices.Index(p.Jobs, job) {
				job.Parents = appendNew(job.Parents, parent)
			}
		}
		if s.Source.Kind == plan.Load {
			if mapped[job] == nil {
				mapped[job] = map[*plan.Node]bool{}
			}
			for _, n := range s.leadingTo(end, mapped[job]) {
				job.Map = appendNew(job.Map, n)
			}
		}
		if store := s.Source.Needs; store != nil && store.File.Streamed {
			job.Features = appendNew(job.Features, "STREAMING")
		} else if store != nil {
			job.Features = appendNew(job.Features, "NATIVE")
		}
		if len(s.Ends) > 1 {
			job.Features = appendNew(job.Features, "MULTI_QUERY")
		}
	}
}

// leadingTo returns the nodes of the stage whose rows reach one of its ends, but for those already in leads.
func (s *Stage) leadingTo(end plan.Edge, leads map[*plan.Node]bool) (nodes []*plan.Node) {
	var mark func(*plan.Node)
	mark = func(n *plan.Node) {
		if !leads[n] {
			leads[n], nodes = true, append(nodes, n)
			for _, from := range s.from[n] {
				mark(from)
			}
		}
	}
	mark(end.Input().From)
	slices.SortFunc(nodes, func(a, b *plan.Node) int { return s.place[a] - s.place[b] })
	return nodes
}

// features returns Pig's names for what a shuffle does.
func features(n *plan.Node) []string {
	if n == nil {
		return []string{"MAP_ONLY"}
	}
	name := map[plan.Kind]string{
		plan.Group: "GROUP_BY", plan.Join: "HASH_JOIN", plan.Distinct: "DISTINCT", plan.Order: "ORDER_BY", plan.Rank: "RANK", plan.Limit: "LIMIT",
	}[n.Kind]
	switch {
	case n.Kind == plan.Group && len(n.Inputs) > 1:
		name = "COGROUP"
	case n.Form == plan.Replicated:
		name = "REPLICATED_JOIN"
	case n.Form == plan.Cross:
		name = "CROSS"
	}
	names := []string{name}
	if n.Kind == plan.Order { // its ranges are cut from a sample of the keys, which in Pig is a job of its own
		names = append(names, "SAMPLER")
	}
	if Combines(n) {
		names = append(names, "COMBINER")
	}
	return names
}

// Combines reports whether the map tasks of a shuffle do part of its reducer's work.
func Combines(n *plan.Node) bool {
	return n.Combines || n.Keep != nil || slices.ContainsFunc(n.Inputs, func(in *plan.Input) bool { return in.Dropped || in.Combined != nil })
}

// Aliases returns the aliases that the job computes, in order.
func (j *Job) Aliases() []string { return aliases(j.Nodes()) }

// Nodes returns the nodes that the job runs, in order.
func (j *Job) Nodes() []*plan.Node {
	if j.Shuffle == nil {
		return j.Map
	}
	return slices.Concat(j.Map, []*plan.Node{j.Shuffle}, j.Reduce)
}

func aliases(nodes []*plan.Node) (names []string) {
	seen := map[string]bool{}
	for _, n := range nodes {
		if !seen[n.Alias] {
			seen[n.Alias], names = true, append(names, n.Alias)
		}
	}
	return names
}

// String sums the job up in one line.
func (j *Job) String() string {
	text := j.ID
	if inputs := aliases(j.Map); inputs != nil {
		text += "  map: " + strings.Join(inputs, ", ")
	}
	if n := j.Shuffle; n != nil {
		var rules []string
		for _, note := range n.Notes {
			if note.Rule != "" {
				rules = appendNew(rules, note.Rule)
			}
		}
		if Combines(n) {
			text += "  combine: " + n.Alias + " (" + strings.Join(rules, ", ") + ")"
		} else {
			text += "  shuffle: " + n.Alias
		}
		if j.Reduce != nil {
			text += "  reduce: " + strings.Join(aliases(j.Reduce), ", ")
		}
	}
	for i, store := range j.Stores {
		if i == 0 {
			text += " -> " + destination(store)
		} else {
			text += ", " + destination(store)
		}
	}
	return text
}

func destination(store *plan.Node) string {
	if store.File.Streamed {
		return "the command"
	}
	if store.File.Path == "" {
		return "standard output"
	}
	return string(store.File.Path)
}
