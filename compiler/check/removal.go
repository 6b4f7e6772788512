package check

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/catalog"
	"pigc/compiler/plan"
	"pigc/runtime/files/command"
	"pigc/runtime/job/param"
)

// Pig's idiom for a rerun is `rmf out` above `STORE ... INTO 'out'`. Run as it stands, each rmf would end a batch, so that
// the inputs are read once for each output, and it would destroy the old output before there is a new one.
// So the removal is deferred: the STORE replaces its path when it commits, and the batches around the rmf become one.
// The engine still gives each LOAD what it would have found; see job.Output.

// reruns is what deferRemovals needs to know of the statements.
type reruns struct {
	batches map[*plan.Batch]endedBatch
	section int                   // rises wherever a batch must end, for any reason but an rmf
	paths   map[*plan.File]string // of each LOAD and STORE, with the parameters that the compiler has
	quoted  []string              // the other texts in quotes, any of which may name a file that a function opens
}

// An endedBatch is a step, with its STOREs as they were before the step copied them.
type endedBatch struct {
	stores  []*plan.Node
	section int
}

var quotedText = regexp.MustCompile("'[^']*'|`[^`]*`")

// noteQuoted keeps the quoted texts of a statement that has been checked.
func (c *checker) noteQuoted(stmt ast.Stmt) {
	texts := quotedText.FindAllString(c.source.Text[stmt.Where().Start:stmt.Where().End], -1)
	switch s := stmt.(type) {
	case *ast.Command, *ast.Block:
		return
	case *ast.Assign:
		switch s.Operator.(type) {
		case *ast.Load, *ast.Store:
			if len(texts) > 0 { // the first is its own path, which MultiStorage repeats
				own := texts[0]
				texts = slices.DeleteFunc(texts, func(text string) bool { return text == own })
			}
		}
	}
	c.reruns.quoted = append(c.reruns.quoted, texts...)
}

// isMentioned reports whether a function or a program may open the files of a STORE, which the engine would not see.
func (c *checker) isMentioned(store *plan.File) bool {
	written := strings.TrimRight(c.reruns.paths[store], "/")
	if written == "" {
		return false
	}
	return slices.ContainsFunc(c.reruns.quoted, func(text string) bool {
		if !strings.Contains(text, written) {
			return false
		}
		words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("'`\" ,#=", r) })
		return slices.ContainsFunc(words, func(word string) bool { return catalog.IsWithin(strings.TrimPrefix(word, "./"), written) })
	})
}

// deferRemovals hands each path of an rmf to the STORE that replaces it, and joins the batches that only such commands kept apart.
func (c *checker) deferRemovals() {
	var steps []plan.Step
	turn := 0
	for i, step := range c.script.Steps {
		switch step := step.(type) {
		case *plan.Batch:
			for _, store := range step.Stores {
				store.File.Turn = turn
			}
		case plan.Command:
			_, words := command.Paths(step.Name, string(step.Args))
			if step.Name != "rmf" || len(words) == 0 {
				break
			}
			var left []string
			for _, word := range words {
				if store := c.replacer(word, c.script.Steps[i+1:]); store == nil {
					left = append(left, word)
				} else if store.RemovedAt == 0 {
					store.RemovedAt = turn + 1
				}
			}
			if len(left) < len(words) {
				turn++
				if left != nil {
					step.Args = param.Template(strings.Join(left, " "))
					steps = append(steps, step)
				}
				continue
			}
		}
		steps = append(steps, step)
	}
	if turn > 0 {
		c.script.Steps = c.joinBatches(steps)
	}
}

// replacer returns the STORE to which the removal of a path can be left, or nil.
// That is the next STORE to the path, unless something before it could tell that the old files are still there.
func (c *checker) replacer(word string, later []plan.Step) *plan.File {
	if strings.ContainsAny(word, `'"\`) { // they mean one thing to rmf, and another in the path of a STORE
		return nil
	}
	var passed []*plan.Node
	for _, step := range later {
		switch step := step.(type) {
		case plan.Command:
			if step.Name != "rmf" {
				return nil
			}
		case plan.Directory, *plan.Illustrate:
			return nil
		case *plan.Batch:
			passed = append(passed, step.Stores...)
			for _, store := range step.Stores {
				if file := store.File; file.Purpose == plan.Written && path.Clean(string(file.Path)) == path.Clean(word) {
					return c.ifItCanReplace(file, passed)
				}
			}
		}
	}
	return nil
}

// ifItCanReplace returns the file of a STORE, or nil. The stores are those from the rmf to the end of its batch.
func (c *checker) ifItCanReplace(file *plan.File, stores []*plan.Node) *plan.File {
	if !file.UsesFiles() || c.isMentioned(file) {
		return nil
	}
	for _, n := range (&plan.Batch{Stores: stores}).Nodes() {
		switch {
		case n.File == nil || n.File == file:
		case runsProgramOnFiles(n):
			return nil
		case n.Kind == plan.Store && c.overlap(n.File, file):
			return nil
		case n.Kind == plan.Load && !n.File.UsesFiles() && !slices.Contains(n.File.After, file) && c.isKnownToRead(n.File, file):
			return nil // the job can hide old files only from its own loaders
		}
	}
	return file
}

// runsProgramOnFiles reports whether a node is the result of a MAPREDUCE, whose program may open any path.
func runsProgramOnFiles(n *plan.Node) bool { return n.Needs != nil && !n.Needs.File.IsSpooled() }

func (c *checker) overlap(store, other *plan.File) bool {
	if store.Purpose != plan.Written || other.Purpose != plan.Written {
		return false
	}
	a, b := path.Clean(c.reruns.paths[store]), path.Clean(c.reruns.paths[other])
	return catalog.IsWithin(a, b) || catalog.IsWithin(b, a)
}

func (c *checker) isKnownToRead(load, store *plan.File) bool {
	return c.reruns.paths[load] != "" && store.Purpose == plan.Written && c.catalog.Paths().ReadsAsWritten(c.reruns.paths[load], c.reruns.paths[store])
}

// joinBatches makes one batch of each series that has only prints in between, as far as they can run together.
func (c *checker) joinBatches(steps []plan.Step) (joined []plan.Step) {
	var series []*plan.Batch
	first := 0 // the index in joined of the series
	endSeries := func() {
		if len(series) > 1 {
			together := plan.NewBatch(c.storesOf(series))
			together.NoSecondaryKey = series[0].NoSecondaryKey
			joined[first] = together
		}
		series = nil
	}
	for i, step := range steps {
		switch step := step.(type) {
		case plan.Print, plan.Dump:
		case *plan.Batch:
			if series != nil && c.canJoin(series, step, steps[i:]) {
				series = append(series, step)
				continue
			}
			endSeries()
			series, first = []*plan.Batch{step}, len(joined)
		default:
			endSeries()
		}
		joined = append(joined, step)
	}
	endSeries()
	return joined
}

func (c *checker) storesOf(batches []*plan.Batch) (stores []*plan.Node) {
	for _, batch := range batches {
		stores = append(stores, c.reruns.batches[batch].stores...)
	}
	return stores
}

// canJoin reports whether the next batch gives the same rows if it runs with some earlier ones. The later steps start with it.
func (c *checker) canJoin(earlier []*plan.Batch, next *plan.Batch, later []plan.Step) bool {
	if c.reruns.batches[earlier[0]].section != c.reruns.batches[next].section {
		return false
	}
	before := plan.Batch{Stores: c.storesOf(earlier)}
	nodesBefore, nodesAfter := before.Nodes(), next.Nodes()
	if slices.ContainsFunc(slices.Concat(nodesBefore, nodesAfter), runsProgramOnFiles) {
		return false
	}
	var changed []*plan.File // whose paths hold something else for the next batch
	for _, store := range before.Stores {
		overlaps := func(other *plan.Node) bool { return c.overlap(store.File, other.File) }
		if c.isMentioned(store.File) || slices.ContainsFunc(next.Stores, overlaps) {
			return false
		}
		changed = append(changed, store.File)
	}
	for _, step := range later {
		if batch, isBatch := step.(*plan.Batch); isBatch {
			for _, store := range batch.Stores {
				if at := store.File.RemovedAt; at > 0 && at <= next.Stores[0].File.Turn {
					changed = append(changed, store.File)
				}
			}
		}
	}
	// One scan cannot give the rows from before a change and those from after it.
	return !slices.ContainsFunc(changed, func(store *plan.File) bool {
		reads := func(n *plan.Node) bool { return n.Kind == plan.Load && c.isKnownToRead(n.File, store) }
		return slices.ContainsFunc(nodesAfter, reads) && slices.ContainsFunc(nodesBefore, reads)
	})
}
