// Package probe changes what a script does, for a test or for the shell. It is a pass over the syntax tree, before the checker.
//
// Rows come and go through files under two fixed paths, which the job is told
// with --map-path. So they are no part of its code, and one binary serves all.
package probe

import (
	"maps"
	"slices"

	"pigc/compiler/ast"
	"pigc/compiler/check"
	"pigc/compiler/diag"
	"pigc/compiler/preprocess"
	"pigc/runtime/job/param"
)

// A Probe says what to change.
type Probe struct {
	// Muted is the offset in the script's file above which no statement stores,
	// prints or runs a command.
	Muted int
	// PreludeDone mutes the default statements too, since they have run.
	PreludeDone bool

	// These two change the first statement that assigns an alias.
	Replaced map[string]*diag.File // by other statements
	Given    []string              // by the rows in GivenDirectory/ALIAS, which PigStorage reads

	// Wanted are the aliases whose last rows go to WantedDirectory/ALIAS, as DUMP prints them.
	Wanted []string

	Session *preprocess.Session

	// Result is what the checker has made of the changed script. The compiler fills it in.
	check.Result
}

// The directories of a Probe's rows.
const (
	GivenDirectory  = "pigunit:/given"
	WantedDirectory = "pigunit:/wanted"
)

// A rewriter applies a Probe to one script.
type rewriter struct {
	*Probe
	source       *preprocess.Script
	diags        *diag.List
	replacements map[string][]ast.Stmt // that have not been used yet
	given        map[string]bool       // likewise
	assigned     []string              // all aliases so far
}

// Apply returns the changed statements. A nil Probe changes nothing.
func (p *Probe) Apply(stmts []ast.Stmt, source *preprocess.Script, diags *diag.List) []ast.Stmt {
	if p == nil {
		return stmts
	}
	r := &rewriter{Probe: p, source: source, diags: diags, replacements: map[string][]ast.Stmt{}, given: map[string]bool{}}
	for _, alias := range p.Given {
		r.given[alias] = true
	}
	stmts = r.rewriteAll(r.takeReplacements(stmts))
	if !diags.Failed() {
		for _, alias := range slices.Concat(slices.Sorted(maps.Keys(r.replacements)), slices.Sorted(maps.Keys(r.given))) {
			diags.Add(diag.Error, diag.Pos{}, "the script has no alias "+alias+" to replace").Suggest(alias, r.assigned)
		}
	}
	end := ast.Span{Start: len(source.Text), End: len(source.Text)}
	for _, alias := range p.Wanted {
		stmts = append(stmts, &ast.Capture{Span: end, Alias: alias, Path: param.Literal(WantedDirectory + "/" + alias)})
	}
	return stmts
}

// takeReplacements sets them aside, and returns the script's own statements.
func (r *rewriter) takeReplacements(stmts []ast.Stmt) []ast.Stmt {
	for _, alias := range slices.Sorted(maps.Keys(r.Replaced)) {
		file, assigns := r.Replaced[alias], false
		stmts = slices.DeleteFunc(stmts, func(stmt ast.Stmt) bool {
			if r.root(stmt).File != file {
				return false
			}
			r.replacements[alias] = append(r.replacements[alias], stmt)
			assigns = assigns || slices.Contains(assigned(stmt), alias)
			return true
		})
		if !assigns && !r.diags.Failed() {
			r.diags.Add(diag.Error, diag.Pos{File: file}, "expected a statement that assigns "+alias)
		}
	}
	return stmts
}

func (r *rewriter) root(stmt ast.Stmt) diag.Pos { return r.source.Locate(stmt.Where().Start).Root() }

func assigned(stmt ast.Stmt) (aliases []string) {
	switch s := stmt.(type) {
	case *ast.Assign:
		return []string{s.Alias.Text}
	case *ast.Split:
		for _, branch := range s.Branches {
			aliases = append(aliases, branch.Alias.Text)
		}
	}
	return aliases
}

func (r *rewriter) rewriteAll(stmts []ast.Stmt) (changed []ast.Stmt) {
	for _, stmt := range stmts {
		if command, ok := stmt.(*ast.Command); ok && command.Name.Text == "quit" {
			break // here, so that the checker still reaches the captures
		}
		changed = append(changed, r.rewrite(stmt)...)
	}
	return changed
}

// rewrite returns what stands in the place of a statement.
func (r *rewriter) rewrite(stmt ast.Stmt) (changed []ast.Stmt) {
	if r.isMuted(stmt) && hasEffect(stmt) {
		if command, ok := stmt.(*ast.Command); ok && command.Name.Text == "cd" {
			return []ast.Stmt{&ast.Directory{Span: command.Span, Args: command.Args}}
		}
		r.source.Discard(stmt.Where())
		return nil
	}
	assign, isAssign := stmt.(*ast.Assign)
	switch {
	case isAssign && r.replacements[assign.Alias.Text] != nil:
		r.source.Discard(stmt.Where())
	case isAssign && r.given[assign.Alias.Text]:
		changed = append(changed, forSchemaOnly(assign))
	default:
		changed = append(changed, stmt)
	}
	for _, alias := range assigned(stmt) {
		r.assigned = append(r.assigned, alias)
		if replacement := r.replacements[alias]; replacement != nil {
			delete(r.replacements, alias)
			changed = append(changed, &ast.Block{Span: stmt.Where(), Stmts: r.rewriteAll(replacement)})
		}
		if r.given[alias] {
			delete(r.given, alias)
			changed = append(changed, &ast.Supply{Span: stmt.Where(), Alias: alias, Path: param.Literal(GivenDirectory + "/" + alias)})
		}
	}
	return changed
}

func (r *rewriter) isMuted(stmt ast.Stmt) bool {
	if r.source.InPrelude(stmt.Where().Start) {
		return r.PreludeDone
	}
	return r.root(stmt).Offset < r.Muted
}

func hasEffect(stmt ast.Stmt) bool {
	switch s := stmt.(type) {
	case *ast.Assign:
		_, isStore := s.Operator.(*ast.Store)
		return isStore
	case *ast.Command, *ast.Inspect, *ast.Show:
		return true
	}
	return false
}

func forSchemaOnly(s *ast.Assign) ast.Stmt {
	if load, isLoad := s.Operator.(*ast.Load); isLoad {
		return &ast.Outline{Span: s.Span, Alias: s.Alias, Load: load}
	}
	return s
}
