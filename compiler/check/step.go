package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/compiler/survey"
	"pigc/compiler/types"
	"pigc/runtime/files/command"
	"pigc/runtime/job/property"
)

// endBatch makes the STOREs so far a step, and then what prints after them.
func (c *checker) endBatch() {
	c.endBatchForNow()
	c.reruns.section++
}

// endBatchForNow is endBatch for an rmf, after which deferRemovals may join the batch with the next.
func (c *checker) endBatchForNow() {
	if len(c.stores) > 0 && c.plans() {
		batch := c.batch(c.stores...)
		c.reruns.batches[batch] = endedBatch{c.stores, c.reruns.section}
		c.script.Steps = append(c.script.Steps, batch)
	}
	c.script.Steps = append(c.script.Steps, c.prints...)
	c.stores, c.prints = nil, nil
}

// batch returns the plan of some STOREs.
func (c *checker) batch(stores ...*plan.Node) *plan.Batch {
	batch := plan.NewBatch(stores)
	batch.NoSecondaryKey = c.properties.Bool(property.NoSecondaryKey)
	return batch
}

func (c *checker) addStore(from *relation, file *plan.File) {
	c.stores = append(c.stores, c.storeNode(from, file))
	if file.Purpose == plan.Dumped {
		c.prints = append(c.prints, plan.Dump{File: file})
	}
	if !c.properties.Bool(property.MultiQuery) {
		c.endBatch()
	}
}

// print adds a step that waits for the batch only if a DUMP above it does.
func (c *checker) print(step plan.Step) {
	if len(c.prints) > 0 {
		c.prints = append(c.prints, step)
	} else {
		c.script.Steps = append(c.script.Steps, step)
	}
}

func (c *checker) inspect(s *ast.Inspect) {
	outer, inner, isNested := strings.Cut(cmp.Or(s.Alias.Text, "@"), "::")
	if _, ok := c.aliases[outer]; !ok && s.Alias.Text == "" {
		c.errorf(s, "%s needs an alias, since no earlier statement defines one", strings.ToUpper(s.Verb))
		return
	}
	r := c.input(ast.Input{Span: s.Alias.Span, Alias: ast.Name{Text: outer}})
	switch {
	case r.rowType().Unknown:
	case isNested && (r.nested[inner] == nil || s.Verb != "describe"):
		c.errorf(s.Alias, "%s is not a relation that %s can show", s.Alias.Text, strings.ToUpper(s.Verb)).
			Suggest(inner, slices.Collect(maps.Keys(r.nested)))
	case isNested:
		c.print(plan.Print(r.nested[inner].Elem.Describe(s.Alias.Text) + "\n"))
	case s.Verb == "describe":
		schema := r.rowType().Describe(cmp.Or(r.name, r.node.Alias))
		if c.properties.Bool(property.PrettySchema) {
			schema = types.Indent(schema)
		}
		c.print(plan.Print(schema + "\n"))
	case s.Verb == "dump":
		c.recordOutput(r)
		c.addStore(r, &plan.File{Purpose: plan.Dumped, Spec: storage.Spec{Delimiter: '\t'}})
	case s.Verb == "explain" && c.plans():
		store := &plan.Node{Kind: plan.Store, Alias: r.node.Alias, File: &plan.File{Purpose: plan.Dumped}, Inputs: []*plan.Input{plan.From(r.node)}}
		c.explain(s, c.batch(c.asItRuns(c.add(store).node)))
	case s.Verb == "illustrate":
		c.illustrate(r)
	}
}

func (c *checker) illustrate(r *relation) {
	c.endBatch()
	if !c.plans() {
		return
	}
	last := r.node
	if c.views[last] {
		last = last.Inputs[0].From
	}
	subject := c.batch(c.storeNode(&relation{node: last}, new(plan.File)))
	c.script.Steps = append(c.script.Steps, &plan.Illustrate{Statement: c.statement, Subject: subject})
}

func (c *checker) command(s *ast.Command) {
	args := c.source.LateRaw(s.Args)
	name := slices.IndexFunc(command.Names(), func(name string) bool { return strings.EqualFold(name, s.Name.Text) })
	switch {
	case s.Name.Text == "exec":
		c.endBatch()
	case s.Name.Text == "clear" || s.Name.Text == "kill": // there is no screen to clear, and no cluster job to kill
	case name < 0:
		c.lacks(s.Name, "the command "+s.Name.Text)
	default:
		if command.Names()[name] == "rmf" {
			c.endBatchForNow()
		} else {
			c.endBatch()
		}
		if lack := command.CheckSupport(s.Name.Text, args.LeadingWords()); lack != nil {
			c.errorf(s, "%s: %s", s.Name.Text, lack).About(survey.Feature, lack.Feature)
		}
		if s.Name.Text != "sh" {
			c.usePaths(s, c.source.Text[s.Args.Start:s.Args.End])
		}
		c.script.Steps = append(c.script.Steps, plan.Command{Statement: c.statement, Name: command.Names()[name], Args: args})
		if !strings.EqualFold(s.Name.Text, "sh") {
			c.link(strings.Fields(strings.TrimSuffix(c.source.Text[s.Args.Start:s.Args.End], ";") + " .")...)
		}
		if s.Name.Text == "cd" {
			c.directory++
			c.catalog.Paths().ChangeDirectory(strings.Trim(c.source.Text[s.Args.Start:s.Args.End], "'"))
		}
	}
}

func (c *checker) define(s *ast.Define) {
	c.recordDefine(s)
	c.vague.functions = c.vague.functions || c.hole(s.Alias)
	if s.Func != nil {
		c.defines[s.Alias.Text] = s.Func
	} else {
		c.commands[s.Alias.Text] = s.Command
	}
}
