// Package check turns a script's syntax tree into its logical plan.
//
// It resolves aliases, fields and functions, gives each expression its type
// under Pig's rules, and spells out every cast. Statements that are only a
// short way to write others (SPLIT, CUBE, SAMPLE, ASSERT, a JOIN of many) become
// those others. STOREs and DUMPs gather into a batch until a command needs
// their results.
//
// One error hides no other. An expression with an error has the type Invalid,
// and a relation with one has rows of the type Unknown. What uses them is still
// checked, but is silent on all that depends on them. What the catalog
// cannot know is treated in the same way.
//
// The checker does no I/O. It asks a [catalog.Catalog] about all that lies outside the script.
package check

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/catalog"
	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/compiler/plan"
	"pigc/compiler/preprocess"
	"pigc/compiler/survey"
	"pigc/compiler/symbol"
	"pigc/compiler/types"
	"pigc/runtime/job/property"
)

// A relation is what an alias stands for.
type relation struct {
	node     *plan.Node
	name     string                 // "" if it is written inline
	original string                 // after b = a, Pig still calls its bag a, and its fields a::x
	nested   map[string]*types.Type // the bags of its block, for DESCRIBE
	stored   *plan.Node             // what a STORE of text writes, if Pig's rows need not keep to their schema
	origin   *definition            // of its alias
	symbol   *symbol.Symbol         // of its alias, if there is a table
	group    *plan.Node             // of the GROUP that makes it, if one does
}

func (r *relation) rowType() *types.Type { return r.node.Row.Type }

func (r *relation) prefix() string { return cmp.Or(r.original, r.name) }

type checker struct {
	source  *preprocess.Script
	diags   *diag.List
	catalog catalog.Catalog
	script  *plan.Script

	properties    *property.Tracker // as far as they are known at compile time
	commandPolicy property.Policy

	registry
	aliases map[string]*relation // with @ for the last
	scalars map[*plan.Node]*plan.Node
	views   map[*plan.Node]bool  // the nodes of typedView
	twins   map[*plan.Node]*twin // nil until the script calls a function whose result is unchecked
	vague   vagueness

	definition  *definition // that is being checked, or nil in a statement that has an effect
	definitions []*definition
	hasOutput   bool

	directory int // the number of cd commands so far
	written   []written

	unreadKeys []string // of the directories named key=value that a LOAD has files in
	noted      []Store
	stores     []*plan.Node // of the open batch
	prints     []plan.Step  // that wait for it
	reruns     reruns

	statement *plan.Statement
	alias     string // that the statement assigns
	lines     lineCounter

	recorder
}

// A registry is what REGISTER and DEFINE have given names to.
type registry struct {
	functions  map[string]*function.Function // of the user's
	namespaces map[string]bool               // of registered files
	defines    map[string]*ast.FuncSpec
	defined    map[*ast.FuncSpec]*callee
	commands   map[string]*ast.StreamCommand
	lacking    map[string]bool // names of functions and namespaces whose lack has been reported
	jars       []*ast.Register
	namesClass bool // the script calls, or tries to call, a Java class
}

// Options are what a script is checked with.
type Options struct {
	Catalog    catalog.Catalog
	Properties *property.Tracker // Check adds those that the script sets
	Classes    []string          // the paths of Go that stands in for Java classes
	Only       string            // an alias: the plan is to dump it, and do nothing else
	Symbols    *symbol.Table     // if not nil, Check adds what each name refers to

	// WantsOutput says that nothing but the script's own statements will show its rows.
	WantsOutput bool
	// IsLibrary says that the script is a file of macros, so another script may need any of its statements.
	IsLibrary bool
}

// A Result is what a script has made.
type Result struct {
	Script    *plan.Script           // of no use after an error, or if the catalog is not complete
	Aliases   map[string]*types.Type // with the type of their rows
	Functions []string               // that the script defines or registers
	Stores    []Store
}

// Check returns the plan of a script, and adds its errors and warnings to diags.
func Check(name string, stmts []ast.Stmt, source *preprocess.Script, options Options, diags *diag.List) Result {
	c := &checker{
		source: source, diags: diags, catalog: options.Catalog, script: &plan.Script{Name: filepath.Base(name)},
		properties: options.Properties, commandPolicy: options.Properties.Policy(),
		aliases: map[string]*relation{}, scalars: map[*plan.Node]*plan.Node{}, views: map[*plan.Node]bool{},
		reruns:   reruns{batches: map[*plan.Batch]endedBatch{}, paths: map[*plan.File]string{}},
		recorder: recorder{table: options.Symbols, functionSymbols: map[string]*symbol.Symbol{}},
		registry: registry{
			functions: map[string]*function.Function{}, namespaces: map[string]bool{}, lacking: map[string]bool{},
			defines: map[string]*ast.FuncSpec{}, defined: map[*ast.FuncSpec]*callee{}, commands: map[string]*ast.StreamCommand{},
		},
	}
	c.addJars(stmts)
	c.standInForClasses(options.Classes)
	c.statements(stmts, source.Scopes)
	c.recordEnd()
	c.checkJars()
	c.warnOfUntypedOrders()
	c.link(c.properties.Values.List(property.CacheFiles)...)
	c.endBatch()
	if c.plans() {
		c.deferRemovals()
	}
	if options.Only != "" {
		c.only(options.Only)
	}
	c.settleUnused(options.IsLibrary)
	if options.WantsOutput {
		c.warnOfNoOutput(stmts)
	}
	result := Result{Script: c.script, Aliases: map[string]*types.Type{}, Functions: slices.Concat(sortedKeys(c.defines), sortedKeys(c.functions))}
	result.Stores = c.noted
	for alias, r := range c.aliases {
		result.Aliases[alias] = r.rowType()
	}
	delete(result.Aliases, "@")
	return result
}

// statements checks a script, whose scopes are the scripts that it runs with exec, or explains.
func (c *checker) statements(stmts []ast.Stmt, scopes []preprocess.Scope) {
	for len(stmts) > 0 {
		start := stmts[0].Where().Start
		for len(scopes) > 0 && scopes[0].End <= start {
			scopes = scopes[1:]
		}
		if len(scopes) > 0 && scopes[0].Start <= start {
			end := slices.IndexFunc(stmts, func(s ast.Stmt) bool { return s.Where().Start >= scopes[0].End })
			if end < 0 {
				end = len(stmts)
			}
			aliases := c.aliases
			c.aliases = map[string]*relation{}
			if scopes[0].Inspected {
				c.inspectScript(stmts[:end], scopes[1:])
			} else {
				c.statements(stmts[:end], scopes[1:])
			}
			c.aliases, stmts = aliases, stmts[end:]
			continue
		}
		if command, ok := stmts[0].(*ast.Command); ok && command.Name.Text == "quit" {
			return
		}
		c.stmt(stmts[0])
		stmts = stmts[1:]
	}
}

func (c *checker) stmt(stmt ast.Stmt) {
	pos := c.source.Locate(stmt.Where().Start)
	c.alias = ""
	c.statement = &plan.Statement{File: filepath.Base(pos.File.Name), Line: c.lines.of(pos), Text: oneLine(c.source.Source(stmt.Where()))}
	c.statement.Start, c.statement.End = pos, c.source.Locate(max(stmt.Where().Start, stmt.Where().End-1))
	c.recordStatement()
	c.refuseLogins(stmt)
	c.obey(stmt)
	c.noteQuoted(stmt)
}

func (c *checker) obey(stmt ast.Stmt) {
	c.permitStatement(stmt)
	if isDefinition(stmt) {
		c.defining(func() { c.dispatch(stmt) })
	} else {
		c.dispatch(stmt)
	}
}

func (c *checker) dispatch(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.Assign:
		c.alias = s.Alias.Text
		result := c.operator(s.Operator)
		if _, isStore := s.Operator.(*ast.Store); !isStore {
			c.assign(s.Alias.Text, result)
			c.recordAlias(s.Alias)
			c.vague.aliases = c.vague.aliases || s.Alias.Text != "" && c.hole(s.Alias)
		}
	case *ast.Split:
		c.split(s)
	case *ast.Assert:
		c.assert(s)
	case *ast.Inspect:
		c.inspect(s)
	case *ast.Define:
		c.define(s)
	case *ast.Register:
		c.register(s)
	case *ast.Set:
		c.set(s)
	case *ast.Show:
		c.print(plan.Show(s.Key.Text))
	case *ast.Command:
		c.command(s)
	case *ast.Block:
		c.statements(s.Stmts, nil)
	case *ast.Outline:
		c.outline(s)
	case *ast.Supply:
		c.supply(s)
	case *ast.Capture:
		c.capture(s)
	case *ast.Directory:
		c.script.Steps = append(c.script.Steps, plan.Directory(c.source.LateRaw(s.Args)))
		c.directory++
	case *ast.Bad:
		for _, alias := range s.Aliases {
			c.assign(alias.Text, nil)
			c.recordAlias(alias)
		}
		if c.hole(ast.Span{Start: s.Start, End: s.Start + 1}) {
			c.vague = vagueness{aliases: true, functions: true}
		} else if words := strings.Fields(c.statement.Text); len(words) > 1 && strings.EqualFold(words[0], "define") {
			c.lacking[words[1]] = true
		}
	}
}

func (c *checker) assign(alias string, r *relation) {
	r = new(*c.orUnknown(r))
	r.name, r.origin = alias, c.definition
	c.aliases["@"] = r
	if alias != "" {
		c.aliases[alias] = r
	}
}

func (c *checker) input(in ast.Input) *relation {
	if in.Inline != nil {
		return c.orUnknown(c.operator(in.Inline))
	}
	r, ok := c.aliases[in.Alias.Text]
	if !ok {
		doubt(c.errorf(in, "there is no alias %s", in.Alias.Text), c.vague.aliases).Suggest(in.Alias.Text, sortedKeys(c.aliases))
	}
	r = c.orUnknown(r)
	c.use(r.origin)
	c.recordInput(in, r)
	return r
}

func (c *checker) inputs(ins []ast.Input) []*relation {
	relations := make([]*relation, len(ins))
	for i, in := range ins {
		relations[i] = c.input(in)
	}
	return relations
}

// add completes a node of the current statement.
func (c *checker) add(n *plan.Node) *relation {
	n.Alias, n.Statement = cmp.Or(n.Alias, c.alias, string(n.Kind)), c.statement
	return &relation{node: n.Typed()}
}

// derive adds a node that makes a value, a row or for a Flatten a bag, of each row of another.
func (c *checker) derive(kind plan.Kind, from *relation, value *plan.Expr) *relation {
	return c.add(&plan.Node{Kind: kind, Inputs: []*plan.Input{{From: from.node, Value: value}}})
}

// errorf reports an error, unless the node has a hole, whose text may mend it.
func (c *checker) errorf(at ast.Node, format string, args ...any) *diag.Diagnostic {
	c.recordDoubt()
	if c.hole(at) {
		return new(diag.Diagnostic)
	}
	return c.diags.Errorf(at.Where().Start, format, args...)
}

// lacks reports a feature of Pig that pigc does not have.
func (c *checker) lacks(at ast.Node, feature string) *diag.Diagnostic {
	return c.errorf(at, "pigc does not support %s yet", feature).About(survey.Feature, feature)
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(text, "\ufffd")), " ") + ";"
}

// A lineCounter finds the lines of statements without reading a file from its start for each.
type lineCounter struct {
	last diag.Pos
	line int
}

func (l *lineCounter) of(pos diag.Pos) int {
	if pos.File != l.last.File || pos.Offset < l.last.Offset {
		l.last, l.line = diag.Pos{File: pos.File}, 1
	}
	l.line += strings.Count(pos.File.Text[l.last.Offset:pos.Offset], "\n")
	l.last = pos
	return l.line
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
