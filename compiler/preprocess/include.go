package preprocess

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/diag"
	"pigc/compiler/survey"
	"pigc/runtime/files"
	"pigc/runtime/job/param"
)

// A library holds the macros of a script. One that exec runs has its own.
type library struct {
	macros     map[string]*macro
	imported   map[*diag.File]bool
	importPath []string
	partial    bool // a file that could not be read may have had more macros
}

func newLibrary(importPath []string) *library {
	return &library{macros: map[string]*macro{}, imported: map[*diag.File]bool{}, importPath: importPath}
}

// noteImportPath obeys SET pig.import.search.path.
func (r *rewriter) noteImportPath(key, value token) {
	if r.text.at(r.text.unquoted(key.Span)) == "pig.import.search.path" {
		r.library.importPath = slices.Concat(strings.Split(r.fileName(value), ","), r.opts.ImportPath)
	}
}

// fileName returns a path that is needed now.
func (r *rewriter) fileName(t token) string {
	r.text.pin(t.Span)
	name := t.text
	if inner := r.text.unquoted(t.Span); inner != t.Span {
		name = param.Unescape(r.text.at(inner))
	}
	return localPath(name)
}

// localPath sees each path that a script names. The fuzzer replaces it, to keep to its own files.
var localPath = func(name string) string { return strings.TrimPrefix(name, "file://") }

func (e *expander) read(path string) (*diag.File, error) {
	if err := e.opts.Survey.Readable(path); err != nil {
		return nil, err
	}
	return e.opts.Session.read(e.outermost, path, e.readFile)
}

func (e *expander) readFile(path string) (*diag.File, error) {
	if e.opts.Read == nil {
		return ReadFile(path)
	}
	text, err := e.opts.Read(path)
	if err != nil {
		return nil, err
	}
	return &diag.File{Name: path, Text: text}, nil
}

func isRelative(path string) bool { return !filepath.IsAbs(path) && !files.IsRemote(path) }

// inDirectory leaves a name as it is if the directory is "".
func inDirectory(directory, name string) string {
	if directory == "" {
		return name
	}
	return files.Join(strings.TrimSpace(directory), name)
}

// loadFirst loads a file from the first directory that has it.
func (e *expander) loadFirst(name string, directories []string) (file *diag.File, err error) {
	for _, directory := range directories {
		file, err = e.load(inDirectory(directory, name))
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return file, err
}

// load reads a file of Pig Latin, once by whatever name.
func (e *expander) load(path string) (*diag.File, error) {
	key, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if old := e.loaded[key]; old == nil || e.opts.Session != nil {
		file, err := e.read(path)
		if err != nil {
			return nil, err
		}
		if old == nil || old.Text != file.Text {
			e.loaded[key], e.script.files = file, append(e.script.files, file)
		}
	}
	return e.loaded[key], nil
}

func (r *rewriter) importFile(whole ast.Span, tokens []token) {
	r.drop(whole)
	r.script.hasMacros = true
	if len(tokens) > 2 && !tokens[2].is(";") {
		r.errorAt(tokens[1].End, "expected `;` after the file of IMPORT")
		return
	}
	name := r.fileName(tokens[1])
	var directories []string
	if isRelative(name) && !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
		directories = r.library.importPath
	}
	file, err := r.loadFirst(name, append([]string{""}, directories...))
	var missingJars []string
	if errors.Is(err, fs.ErrNotExist) {
		file, missingJars, err = r.importFromJars(name)
	}
	if errors.Is(err, fs.ErrNotExist) && isRelative(name) { // where Pig does not look
		file, err = r.loadFirst(name, []string{files.Dir(r.text.locate(whole.Start).File.Name), files.Dir(r.script.files[0].Name)})
	}
	for _, directory := range append([]string{""}, directories...) {
		if errors.Is(err, fs.ErrNotExist) && r.opts.Survey != nil {
			file, err = r.load(r.opts.Survey.Find(inDirectory(directory, name)))
		}
	}
	if err != nil {
		r.skipFile(whole.Start, anyFunction)
	} else {
		r.noteFile(tokens[1], file)
	}
	switch {
	case err != nil && (r.hole(tokens[1].Span) || r.needsServer(tokens[1].Start, name, err)):
	case err != nil && missingJars != nil && r.opts.Survey != nil:
		r.needJars(tokens[1].Start, name, missingJars)
	case errors.Is(err, fs.ErrNotExist):
		if r.registered != nil {
			directories = append(slices.Clip(directories), "the registered jars")
		}
		message := r.errorAt(tokens[1].Start, "cannot import %s: no such file", name).About(survey.File, name)
		if isRelative(name) {
			message.Notef("looked in %s, and beside the script", strings.Join(append([]string{"the working directory"}, directories...), ", "))
		}
	case err != nil:
		r.errorAt(tokens[1].Start, "cannot import %s: %v", name, err).About(survey.File, name)
	case !r.library.imported[file]:
		r.library.imported[file] = true
		r.visit(origin{file: file, to: len(file.Text), caller: new(r.text.locate(whole.Start))}, r.place)
	}
}

// runScript inlines `run` or `exec` [-param name=value] [-param_file file] script.
func (r *rewriter) runScript(whole ast.Span, apart bool, words []token) {
	in := r.place
	in.scope = newScope(r.scope)
	var params []token
	c := cursor{tokens: words, end: words[len(words)-1].End}
	for len(c.tokens) > 1 && (c.peek().is("-param") || c.peek().is("-param_file")) {
		if c.next().is("-param") {
			params = append(params, c.next())
		} else {
			r.passFile(c.next(), in.scope)
		}
	}
	var values []ast.Span
	for _, word := range params {
		values = append(values, r.passParam(word, in.scope))
	}
	r.drop(whole, values...)
	if len(c.tokens) != 1 || strings.HasPrefix(c.peek().text, "-") {
		r.errorAt(c.peek().Start, "expected -param name=value, -param_file FILE, or one script")
		return
	}
	file := r.loadScript(c.peek())
	if file == nil {
		if !apart {
			r.skipFile(whole.Start, anyAlias+anyFunction)
		}
		return
	}
	command := r.text.originAt(whole.Start)
	source := origin{file: file, to: len(file.Text), caller: new(command.pos())}
	if !apart {
		r.visit(source, in)
		return
	}
	in.library, in.call = newLibrary(r.library.importPath), nil
	r.out.add("exec;\n", piece{origin: command})
	index := len(r.script.Scopes)
	r.script.Scopes = append(r.script.Scopes, Scope{Span: ast.Span{Start: r.out.size()}})
	r.visit(source, in)
	r.script.Scopes[index].End = r.out.size()
	r.out.add("exec;", piece{origin: command})
}

// loadScript reports a script that cannot be read, and then returns nil.
func (r *rewriter) loadScript(word token) *diag.File {
	name := r.fileName(word)
	file, err := r.load(r.opts.Survey.Find(name))
	if err != nil && !r.hole(word.Span) && !r.needsServer(word.Start, name, err) {
		r.errorAt(word.Start, "cannot read the script: %v", err).About(survey.File, name)
	}
	if err == nil {
		r.noteFile(word, file)
	}
	return file
}

func isScriptFlag(word token) bool { return word.is("-script") }

// inspectScript inlines the script of an EXPLAIN or an ILLUSTRATE above that statement, in a scope that holds both.
func (r *rewriter) inspectScript(whole ast.Span, words []token) {
	in := r.place
	in.scope, in.library, in.call = newScope(r.scope), newLibrary(r.library.importPath), nil
	var file *diag.File
	for i, word := range words[1:] {
		switch flag := words[i]; {
		case isScriptFlag(flag):
			file = r.loadScript(word)
		case flag.is("-param_file"):
			r.passFile(word, in.scope)
		}
	}
	for i, word := range words[1:] { // these win over the files
		if words[i].is("-param") {
			r.passParam(word, in.scope)
		}
	}
	if last := words[len(words)-1]; isScriptFlag(last) {
		r.errorAt(last.Start, "expected a script after -script")
	}
	if file == nil {
		r.drop(whole)
		return
	}
	r.copyTo(whole.Start)
	command := r.text.originAt(whole.Start)
	index := len(r.script.Scopes)
	r.script.Scopes = append(r.script.Scopes, Scope{Span: ast.Span{Start: r.out.size()}, Inspected: true})
	r.visit(origin{file: file, to: len(file.Text), caller: new(command.pos())}, in)
	r.out.add(";\n", piece{origin: command})
	r.copyTo(whole.End)
	r.script.Scopes[index].End = r.out.size()
}

func (r *rewriter) passFile(word token, names *scope) {
	path := r.opts.Survey.Find(r.fileName(word))
	var given param.Given
	file, err := r.read(path) // and not load, since nothing may show a file that can hold a secret
	if err == nil {
		err = given.Lines(path, file.Text)
	}
	if err != nil && !r.hole(word.Span) && !r.needsServer(word.Start, path, err) {
		r.errorAt(word.Start, "%v", err).About(survey.File, path)
	}
	for _, d := range given.Definitions() {
		r.define(d, true, r.text.locate(word.Start), names)
	}
}

// passParam binds one name=value, and returns the span of its value.
func (r *rewriter) passParam(word token, names *scope) ast.Span {
	span := r.text.unquoted(word.Span)
	name := param.LeadingName(r.text.at(span))
	if name == "" || !strings.HasPrefix(r.text.at(span)[len(name):], "=") {
		r.errorAt(word.Start, "expected name=value after -param")
		return ast.Span{Start: word.End, End: word.End}
	}
	span.Start += len(name) + len("=")
	inner := r.text.unquoted(span)
	entry := param.Param{Declared: true, Command: inner != span && r.text.string[span.Start] == '`'}
	r.bind(name, r.text.value(span), entry, r.text.locate(word.Start), names)
	return inner
}
