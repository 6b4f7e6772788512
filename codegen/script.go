package codegen

import (
	"maps"
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"

	"pigc/compiler/build"
	"pigc/compiler/physical"
	"pigc/compiler/plan"
	"pigc/compiler/types"
	"pigc/runtime/job"
	"pigc/runtime/job/param"
)

func (g *generator) mainFunction(steps []jen.Code) jen.Code {
	script := jen.Id("newProgram").Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: len(steps) > 0}, steps...)
	run := jen.Qual(runnerPackage, "Main").Call(script)
	if g.served != nil {
		run = workerName("Main").Call(jen.Map(jen.String()).Add(workerName("Served"), lines(g.served)), script)
	}
	body := []jen.Code{run}
	if len(g.userPackages) > 0 {
		args := []jen.Code{jen.Id("lineTable")}
		for _, importPath := range slices.Sorted(maps.Keys(g.userPackages)) {
			args = append(args, jen.Lit(importPath))
		}
		body = []jen.Code{nativeName("Guard").Call(args...), run}
	}
	return comment("main runs the steps of the script. A batch lists its stages, each after those that it reads.").Line().Func().Id("main").Params().Block(body...)
}

// scriptFunction declares all that may differ between two builds of one script.
func (g *generator) scriptFunction(script *plan.Script, params *param.Table, carries bool) (declarations []jen.Code) {
	fields := []jen.Code{
		keyed("Name", jen.Lit(script.Name)), keyed("Steps", jen.Id("steps")),
		keyed("Lines", jen.Id("lineTable")), keyed("Fingerprint", jen.Id("fingerprint")), keyed("Outline", jen.Id("outline")), keyed("About", jen.Id("about")),
	}
	declarations = append(declarations, comment("about says what the job was built from. %s fills it in.", build.AboutFile).Line().Var().Id("about").Add(jobName("About")))
	if carries {
		fields = append(fields, keyed("Files", jen.Id("carried")))
		declarations = append(declarations, jen.Comment("//go:embed all:"+build.CarriedDirectory).Line().Var().Id("carried").Qual("embed", "FS"))
	}
	if !reflect.ValueOf(*params).IsZero() {
		fields = append(fields, keyed("Params", g.typedLiteral(*params)))
	}
	var workers, defaults, shape []jen.Code
	for _, worker := range g.workers {
		workers = append(workers, g.typedLiteral(worker))
	}
	fields = appendList(fields, "Workers", jobName("Worker"), workers)
	for _, set := range script.Defaults {
		defaults = append(defaults, g.dataLiteral(reflect.ValueOf(set)))
	}
	fields = appendList(fields, "Defaults", jobName("Set"), defaults)
	for _, key := range slices.Sorted(maps.Keys(script.Shape)) {
		shape = append(shape, jen.Lit(key).Op(":").Add(stringLiteral(script.Shape[key])))
	}
	fields = append(fields, keyed("Shape", jen.Map(jen.String()).String().Add(lines(shape))))
	program := jen.Op("&").Add(taskName("Program"), lines([]jen.Code{keyed("NewState", jen.Id("newTaskState")), keyed("Script", jobName("Script").Add(lines(fields)))}))
	return append(declarations, comment("newProgram adds to the steps what the job was built with.").Line().
		Func().Id("newProgram").Params(jen.Id("steps").Op("...").Add(jobName("Step"))).Op("*").Add(taskName("Program")).
		Block(jen.Return(program)))
}

func (g *generator) step(step plan.Step) jen.Code {
	switch s := step.(type) {
	case plan.Command:
		return jobName("Command").Values(keyed("Name", jen.Lit(s.Name)), keyed("Args", jen.Lit(string(s.Args))), keyed("Statement", stringLiteral(s.Statement.String())))
	case plan.Directory:
		return jobName("Directory").Call(jen.Lit(string(s)))
	case plan.Set:
		return jobName("Set").Add(g.dataLiteral(reflect.ValueOf(s)))
	case plan.Print:
		return jobName("Print").Call(jen.Lit(string(s)))
	case plan.Show:
		return jobName("Show").Call(jen.Lit(string(s)))
	case plan.SavePlan:
		return jobName("SavePlan").Add(g.dataLiteral(reflect.ValueOf(s)))
	case *plan.Illustrate:
		return g.illustrate(s)
	case plan.Dump:
		return jobName("Dump").Values(keyed("Rows", g.output(s.File)))
	}
	return g.batch(step.(*physical.Plan))
}

func (g *generator) batch(batch *physical.Plan) jen.Code {
	g.plan = batch
	g.survey()
	if batch.Results != nil {
		for _, s := range batch.Stages {
			g.counters.assign(s.Source.Output(), 0)
		}
		g.outline.add(batch, g.counters)
	}
	for _, job := range batch.Jobs { // so that they are declared in their order
		g.job(job)
	}
	for _, x := range batch.Exchanges {
		g.declareExchange(x)
	}
	for _, x := range batch.Exchanges {
		if x.Limit != nil {
			g.limitWriters(x)
		}
	}
	for _, n := range g.plan.Nodes {
		if n.Kind == plan.Store {
			fields := g.fieldLiterals(reflect.ValueOf(physical.OutputOf(n)))
			g.made[n.File] = g.variableOf(&g.outputs, n.Alias+" output", pointerToJob("Output", fields))
		}
	}
	var stages []jen.Code
	for _, s := range g.plan.Stages {
		stages = append(stages, g.stage(s))
	}
	return jobName("Batch").Add(lines(stages))
}

// pointerToJob returns a pointer to a struct of package job.
func pointerToJob(goType string, fields []jen.Code) jen.Code {
	return jen.Op("&").Add(jobName(goType), lines(fields))
}

func (g *generator) output(file *plan.File) jen.Code { return jen.Id(g.made[file]) }

func (g *generator) stage(s *physical.Stage) jen.Code {
	fields := []jen.Code{keyed("Run", jobName("Call").Call(jen.Id(g.stageFunction(s))))}
	if finish := g.finishFunction(s); finish != "" {
		fields = append(fields, keyed("Finish", jobName("Call").Call(jen.Id(finish))))
	}
	if x := s.Reads(); x != nil {
		if len(x.FoldedLanes()) > 0 {
			fields = append(fields, keyed("Fold", jobName("Call").Call(jen.Id(g.foldFunction(x)))))
		}
		fields = append(fields, keyed("Shuffle", g.shuffle(x)))
	} else {
		fields = append(fields, keyed("Input", g.input(s.Source.Output().Node)))
	}
	if s.Job != nil {
		fields = append(fields, keyed("Job", g.job(s.Job)))
	}
	if s.Filters {
		fields = append(fields, keyed("Filters", jen.True()))
	}
	fields = appendCounter(fields, g.counters.own[s.Source.Output()])
	if s.OpensFiles {
		fields = append(fields, keyed("OpensFiles", jen.True()))
	}
	var feeds, filters, outputs, scalars []jen.Code
	for _, end := range s.Ends {
		switch end := end.(type) {
		case *physical.Store:
			outputs = append(outputs, g.output(end.Node.File))
		case physical.Sender:
			feeds = append(feeds, jen.Values(appendCounter(g.feedFields(end.Input().To, end.Input().Index), g.counters.ofEnd[end])...))
		}
	}
	for _, filter := range s.KeyFilters {
		fields := g.feedFields(filter.Exchange, filter.Input)
		if filter.Selective {
			fields = append(fields, keyed("Selective", jen.True()))
		}
		filters = append(filters, jen.Values(fields...))
	}
	for _, scalar := range s.Scalars {
		scalars = append(scalars, g.shuffle(scalar))
	}
	fields = appendList(fields, "Feeds", jobName("Feed"), feeds)
	fields = appendList(fields, "KeyFilters", jobName("KeyFilter"), filters)
	fields = appendList(fields, "Outputs", jen.Op("*").Add(jobName("Output")), outputs)
	return lines(appendList(fields, "Scalars", jen.Op("*").Add(jobName("Shuffle")), scalars))
}

func (g *generator) feedFields(x *physical.Exchange, input int) []jen.Code {
	fields := []jen.Code{keyed("Shuffle", g.shuffle(x))}
	if x.IsJoin() {
		fields = append(fields, keyed("Side", g.lane(x.Lanes[input])))
	} else if len(x.Node.Inputs) == 2 {
		fields = append(fields, keyed("Side", jen.Lit(input)))
	}
	return fields
}

func (g *generator) input(n *plan.Node) jen.Code {
	return jen.Id(g.once(n, func() string {
		fields := g.fieldLiterals(reflect.ValueOf(physical.InputOf(n)))
		if n.Needs != nil {
			fields = append(fields, keyed("From", g.output(n.Needs.File)))
		} else {
			fields = appendList(fields, "After", jen.Op("*").Add(jobName("Output")), g.outputsAbove(n))
		}
		return g.variableOf(&g.inputs, n.Alias+" input", pointerToJob("Input", fields))
	}))
}

// outputsAbove returns the STOREs of the batch that come before a LOAD.
func (g *generator) outputsAbove(load *plan.Node) (outputs []jen.Code) {
	for _, file := range load.File.After {
		if slices.ContainsFunc(g.plan.Nodes, func(store *plan.Node) bool { return store.File == file }) {
			outputs = append(outputs, g.output(file))
		}
	}
	return outputs
}

func (g *generator) job(job *physical.Job) jen.Code {
	return jen.Id(g.once(job, func() string {
		fields := []jen.Code{keyed("ID", jen.Lit(job.ID)), keyed("Lines", g.aliasLines(job)), keyed("Features", stringList(job.Features))}
		var parents []jen.Code
		for _, parent := range job.Parents {
			parents = append(parents, jen.Lit(parent.ID))
		}
		return g.variableOf(&g.jobs, job.ID, pointerToJob("Job", appendList(fields, "Parents", jen.String(), parents)))
	}))
}

// aliasLines lists where the script defines the aliases of a job.
func (g *generator) aliasLines(of *physical.Job) jen.Code {
	var found []job.Line
	for _, n := range of.Nodes() {
		if line := (job.Line{Alias: n.Alias, File: n.Statement.File, Line: n.Statement.Line}); !slices.Contains(found, line) {
			found = append(found, line)
		}
	}
	return g.dataLiteral(reflect.ValueOf(found))
}

// survey offers the aliases of a batch as names for its structs, and counts
// the uses of its expressions.
func (g *generator) survey() {
	g.suggestNames(g.plan)
	for _, n := range g.plan.Nodes {
		g.usesDates = g.usesDates || n.File != nil && !n.File.IsText() && n.File.Row.Contains(types.KindDatetime)
		exprs := plan.At(n.Exprs())
		for _, e := range exprs {
			g.shared[e]++
		}
		for e := range plan.Walk(exprs...) {
			for _, arg := range e.Args {
				g.shared[arg]++
			}
			servesCalls := e.Call != nil && e.Call.Served != nil // its worker is told the zone by its name
			g.usesDates = g.usesDates || servesCalls || e.Type.Contains(types.KindDatetime)
		}
	}
}
