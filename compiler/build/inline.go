package build

import (
	"bytes"
	"maps"
	"path"
	"slices"
)

// Go inlines only tiny functions, unless a profile says that a call is hot. A job makes a dozen calls for each row, to parse and
// encode its fields, and inlining them saves up to a tenth of its time. pigc knows which calls those are without running the job,
// so it writes the profile itself. Only the speed depends on it.

// inlineDirective marks a function of the runtime. It is inlined into generated code, and into the other functions of its package.
const inlineDirective = "//pigc:inline"

// Limits on the calls that are inlined, nested ones included, so that a wide row or a long script still compiles quickly.
const (
	mostCallsInCallee = 24
	mostCallsInCaller = 40
	mostCallsInJob    = 160
)

// A hotCall is an edge of a profile. Go gives a call that is nested in an inlined function to the outermost caller, with its own line.
type hotCall struct {
	caller, callee *function
	line           int
}

// An inlining is what the runtime offers to inline.
type inlining struct {
	packages []string    // that have marked functions, as directories of the module
	callers  []*function // all functions of those
	marked   callGraph
}

func newInlining(runtime Files) *inlining {
	in := &inlining{marked: callGraph{}}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(runtime)), func(name string) bool { return path.Ext(name) != ".go" })
	for _, name := range names {
		if directory := path.Dir(name); bytes.Contains(runtime[name], []byte(inlineDirective)) && !slices.Contains(in.packages, directory) {
			in.packages = append(in.packages, directory)
		}
	}
	for _, name := range names {
		if directory := path.Dir(name); slices.Contains(in.packages, directory) {
			in.callers = append(in.callers, functionsIn(ModulePath+"/"+directory, runtime[name])...)
		}
	}
	for _, f := range in.callers {
		if f.isMarked {
			in.marked.add(f)
		}
	}
	return in
}

// reach lists the calls of marked functions that some calls lead to, each once.
func (in *inlining) reach(caller *function, calls []call, found []hotCall) []hotCall {
	for _, c := range calls {
		for _, callee := range in.marked[c.name] {
			if hot := (hotCall{caller, callee, c.line}); !slices.Contains(found, hot) {
				found = in.reach(caller, callee.calls, append(found, hot))
			}
		}
	}
	return found
}

// runtimeCalls returns the hot calls within the runtime. Go keeps the body of a large function for other packages only if that is
// called hot in its own, so each marked function is also called from a stand-in for generated code.
func (in *inlining) runtimeCalls() (hot []hotCall) {
	job := &function{symbol: "main.main", line: 1}
	for _, f := range in.callers {
		if f.isMarked {
			hot = append(hot, hotCall{job, f, 1})
		}
		hot = append(hot, in.reach(f, f.calls, nil)...)
	}
	return hot
}

// jobCalls returns the hot calls of a job's generated files: those of marked functions, and of its own small ones.
func (in *inlining) jobCalls(files Files) (hot []hotCall) {
	job := jobGraph{runtime: in, own: callGraph{}, sizes: map[*function]int{}}
	functions := append(functionsIn("main", files[MainFile]), functionsIn("main", files[SupportFile])...)
	for _, f := range functions {
		if f.symbol == "main."+f.name { // a method could have the name of one of the runtime
			job.own.add(f)
		}
	}
	total := 0
	for _, f := range functions {
		if size := job.size(f); size <= mostCallsInCaller && total+size <= mostCallsInJob {
			hot, total = append(hot, job.reach(f, f.calls, nil)...), total+size
		}
	}
	return hot
}

// A jobGraph is the functions of a job, on top of those of the runtime.
type jobGraph struct {
	runtime *inlining
	own     callGraph
	sizes   map[*function]int
}

// small returns the job's own function that a call is of, if it is small enough to inline.
func (g jobGraph) small(c call) *function {
	if callees := g.own[c.name]; len(callees) == 1 && g.size(callees[0]) <= mostCallsInCallee {
		return callees[0]
	}
	return nil
}

// size returns how many calls are inlined into a function.
func (g jobGraph) size(f *function) int {
	size, known := g.sizes[f]
	if known {
		return size
	}
	g.sizes[f] = mostCallsInCaller + 1 // for a call back to f
	for _, c := range f.calls {
		if callee := g.small(c); callee != nil {
			size += 1 + g.size(callee)
		} else if g.runtime.marked[c.name] != nil {
			size++
		}
	}
	g.sizes[f] = size
	return size
}

func (g jobGraph) reach(caller *function, calls []call, found []hotCall) []hotCall {
	found = g.runtime.reach(caller, calls, found)
	for _, c := range calls {
		callee := g.small(c)
		if hot := (hotCall{caller, callee, c.line}); callee != nil && !slices.Contains(found, hot) {
			found = g.reach(caller, callee.calls, append(found, hot))
		}
	}
	return found
}
