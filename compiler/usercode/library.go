// Package usercode reads the code that a script brings with it.
//
// A Library turns a registered file into entries like those of the function
// table, so that the checker and the passes treat all functions alike. It also
// gathers the files that the job must be built with. Go is type-checked, and
// its signatures are the schemas. A file of a scripting language is run, as Pig
// runs it, and asked what it declares. A Java class is asked about each call of
// it, and the answer is cached, so that an unchanged script starts no JVM.
// Pig's own engines turn a file of Jython, JRuby or Groovy into such classes.
package usercode

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"pigc/compiler/build"
	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/runtime/files"
	"pigc/runtime/job/property"
	"pigc/runtime/system/scratch"
	"pigc/runtime/udf/worker"
)

// A Library is the user code of one script.
type Library struct {
	Context context.Context
	Module  build.Module
	Python  string // the interpreter, or "" for the first that starts

	SitePython string // the interpreter that the site's properties name for streaming_python

	Classpath string          // as for --classpath
	Site      property.Values // the properties before the script's first statement

	// Files are what the job is built with, beside its main.go.
	Files build.Files

	carried map[string]string
	workers []*worker.Process
	scratch string

	jars     jars
	frontEnd frontEnd
}

// A loader reads a file of one language. It reports what is doubtful in it to diags.
type loader func(l *Library, path string, at diag.Pos, diags *diag.List) (*function.Module, error)

type loaders struct{ load, outline loader }

var languages = map[function.Language]loaders{
	function.Go:         {(*Library).loadGo, readGo},
	function.Jython:     {(*Library).loadJython, readPython},
	function.JRuby:      {engineLoader(function.JRuby), readNothing},
	function.Groovy:     {engineLoader(function.Groovy), readNothing},
	function.Python:     {pythonLoader(function.Python), readPython},
	function.JavaScript: {(*Library).loadJavaScript, readJavaScript},
}

// Register reads a file, or a directory of Go. at is the statement that asks for it.
func (l *Library) Register(path, language string, at diag.Pos, diags *diag.List) (*function.Module, error) {
	loaders, err := loadersOf(path, language)
	if err != nil {
		return nil, err
	}
	return loaders.load(l, path, at, diags)
}

// Outline is Register for pigc check. It only reads the file's text, and so may not know all of its functions and their schemas.
func Outline(path, language string, at diag.Pos, diags *diag.List) (*function.Module, error) {
	loaders, err := loadersOf(path, language)
	if err != nil {
		return nil, err
	}
	return loaders.outline(nil, path, at, diags)
}

func loadersOf(path, language string) (loaders, error) {
	found, known := languages[function.LanguageOf(language)]
	if !known {
		return found, function.ErrLanguage
	}
	_, err := os.Stat(path)
	return found, errors.Unwrap(err)
}

// largestCarried keeps a SHIP of the wrong directory from making a binary of gigabytes.
const largestCarried = 256 << 20

// Carry puts a file or a directory in the job, and returns its name there. Files of one directory stay side by side.
func (l *Library) Carry(source string) (string, error) {
	source = filepath.Clean(source)
	if l.carried == nil {
		l.carried = map[string]string{}
	}
	directory := filepath.Dir(source)
	if l.carried[directory] == "" {
		l.carried[directory] = path.Join(build.CarriedDirectory, strconv.Itoa(len(l.carried)+1))
	}
	name, size := path.Join(l.carried[directory], filepath.Base(source)), int64(0)
	return name, files.Walk(source, func(file string, info fs.FileInfo) error {
		size += info.Size()
		if size > largestCarried {
			return fmt.Errorf("a job's binary can embed at most %d MB of it; use CACHE", largestCarried>>20)
		}
		below, err := filepath.Rel(source, file)
		if err != nil || info.IsDir() {
			return err
		}
		carried := path.Join(name, below)
		if module.CheckFilePath(carried) != nil { // which go:embed obeys
			return fmt.Errorf("a job's binary cannot embed a file named %q; rename it", file)
		}
		return l.copy(file, carried)
	})
}

// Carries reports whether the job has files to embed.
func (l *Library) Carries() bool { return l.carried != nil || l.frontEnd.classpath != nil }

func (l *Library) copy(file, name string) (err error) {
	l.Files[name], err = os.ReadFile(file)
	return err
}

// directory returns a new private directory, which lasts until Close.
func (l *Library) directory() (_ string, err error) {
	if l.scratch == "" {
		l.scratch, err = scratch.Directory("")
		if err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(l.scratch, "")
}

// Close ends the workers that were asked about their functions.
func (l *Library) Close() {
	for _, p := range l.workers {
		p.Close()
	}
	_ = scratch.Remove(l.scratch) // it is in the system's directory for such things
}

// posOf returns a place in a user's file. The column counts bytes, from 1.
func posOf(name string, line, column int, caller diag.Pos) diag.Pos {
	text, _ := os.ReadFile(name) // it was just read
	pos := diag.Pos{File: &diag.File{Name: name, Text: string(text)}}
	for lineText := range strings.Lines(pos.File.Text) {
		line--
		if line <= 0 {
			pos.Offset += min(max(column-1, len(lineText)-len(strings.TrimLeft(lineText, " \t"))), len(lineText))
			break
		}
		pos.Offset += len(lineText)
	}
	if caller.File != nil {
		pos.Caller = &caller
	}
	return pos
}
