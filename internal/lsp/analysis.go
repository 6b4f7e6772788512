package lsp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"pigc/compiler/diag"
	"pigc/compiler/survey"
	"pigc/compiler/symbol"
	"pigc/runtime/files"
)

// An analysis is what a survey of a document found.
type analysis struct {
	*document
	diags    []*diag.Diagnostic
	symbols  *symbol.Table
	includes []string // the canonical paths of the files that it imports or runs
	crash    string   // the stack of a panic in the compiler
}

// survey checks a text in the place of the document's own. The cursor may be nil.
// If the compiler fails, that is the one diagnostic, and the symbols are those that it had come to.
func (d *document) survey(content string, cursor *symbol.Cursor) (a *analysis) {
	a = &analysis{document: d, symbols: &symbol.Table{Cursor: cursor}}
	fail := func(message string) { a.diags = []*diag.Diagnostic{{Severity: diag.Error, Message: message}} }
	defer func() {
		if cause := recover(); cause != nil {
			fail(fmt.Sprintf("a bug in pigc: %v", cause))
			a.crash = fmt.Sprintf("%s: %v\n%s", d.path, cause, debug.Stack())
		}
	}()
	findings := &survey.Survey{Directories: d.directories, Buffers: d.buffers, Symbols: a.symbols}
	if err := d.compile(d.path, cmp.Or(content, " "), findings); err != nil { // without a text, it would read the file
		fail(err.Error())
		return a
	}
	a.diags = findings.Distinct()
	for _, file := range findings.Files {
		a.includes = append(a.includes, files.Canonical(file.Name))
	}
	return a
}

// has reports whether a place is in the document itself.
func (d *document) has(place diag.Pos) bool { return place.File != nil && place.File.Name == d.path }

// useAt returns the name at a position, which may be just after it. Of the calls of a macro, the first gives the meaning.
func (a *analysis) useAt(position protocol.Position) (found symbol.Use, ok bool) {
	offset := a.text.offset(position)
	for _, use := range a.symbols.Uses {
		switch {
		case !a.has(use.At.Pos):
		case use.At.Offset <= offset && offset < use.At.End:
			return use, true
		case offset == use.At.End && !ok:
			found, ok = use, true
		}
	}
	return found, ok
}

// locate returns a range as the editor knows it. ok is false if it is in no file that an editor can open.
func (a *analysis) locate(r diag.Range) (location protocol.Location, ok bool) {
	if a.has(r.Pos) {
		return protocol.Location{URI: a.uri, Range: a.text.span(r.Offset, r.End)}, true
	}
	if r.File == nil || strings.Contains(r.File.Name, "!/") { // in a jar
		return protocol.Location{}, false
	}
	path, err := filepath.Abs(r.File.Name)
	return protocol.Location{URI: uri.File(path), Range: newText(r.File.Text).span(r.Offset, r.End)}, err == nil
}
