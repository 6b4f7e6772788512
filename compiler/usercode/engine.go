package usercode

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"pigc/compiler/build"
	"pigc/compiler/diag"
	"pigc/compiler/function"
	"pigc/runtime/udf/jvm"
	"pigc/runtime/value"
)

// scriptReference starts the first constructor argument of an engine's function. Scripts.java gives its form.
const scriptReference = "pigc-script:"

// interpreters has a class of each language that one of Pig's engines runs.
var interpreters = map[function.Language]string{
	function.Jython: "org.python.util.PythonInterpreter",
	function.JRuby:  "org.jruby.Ruby",
	function.Groovy: "groovy.util.GroovyScriptEngine",
}

// loadJython takes Pig's Jython, unless the user has chosen an interpreter, or the machine lacks Java or the jars.
func (l *Library) loadJython(file string, at diag.Pos, diags *diag.List) (*function.Module, error) {
	if l.Python != "" || !l.hasEngine(function.Jython) {
		return pythonLoader(function.Jython)(l, file, at, diags)
	}
	return l.loadInEngine(function.Jython, file)
}

func (l *Library) hasEngine(language function.Language) bool {
	if _, err := jvm.Java(); err != nil {
		return false
	}
	for _, class := range []string{"org.apache.pig.scripting.ScriptEngine", "org.apache.hadoop.conf.Configuration", interpreters[language]} {
		if l.FindClass(class) == "" {
			return false
		}
	}
	return true
}

func engineLoader(language function.Language) loader {
	return func(l *Library, file string, _ diag.Pos, _ *diag.List) (*function.Module, error) {
		return l.loadInEngine(language, file)
	}
}

// loadInEngine has Pig's engine run a file. Each function that it registers is a Java class with its constructor's arguments.
func (l *Library) loadInEngine(language function.Language, file string) (*function.Module, error) {
	if err := l.carryJars(); err != nil {
		return nil, err
	}
	if l.FindClass(interpreters[language]) == "" {
		return nil, fmt.Errorf("it needs the jar of %s, which has %s: put it in PIG_HOME/lib or PIG_CLASSPATH, or REGISTER it", language, interpreters[language])
	}
	sources, err := withModules(language, file)
	if err != nil {
		return nil, err
	}
	// The directory is named by its content, so an edit also changes each question about a call.
	directory := sources.Hash(stamps(filepath.SplitList(os.Getenv("JYTHONPATH")), true))[:12]
	carried := build.Files{}
	for name, text := range sources {
		carried[path.Join(javaDirectory, jvm.Scripts, directory, name)] = text
	}
	maps.Copy(l.Files, carried)

	reference := scriptReference + strings.Join([]string{string(language), directory, file}, ":")
	encoded, err := l.Module.Remember(digest(l.frontEnd.identity, reference), func() ([]byte, error) {
		answer, err := l.askJVM("pigc.register", value.BoxOf(reference))
		return encode(answer), err
	})
	if err != nil {
		return nil, err
	}
	source := new(function.Module)
	for _, registered := range (&value.Decoder{Buf: encoded}).Any().Tuple() {
		parts := registered.Tuple()
		spec := &function.Spec{Class: parts.At(1).Text()}
		for _, arg := range parts.At(2).Tuple() {
			spec.Constructor = append(spec.Constructor, arg.Text())
		}
		source.Functions = append(source.Functions, &function.Function{Name: parts.At(0).Text(), Spec: spec})
	}
	return source, nil
}

// isScripted reports whether a call is of a function that an engine has registered.
func isScripted(call function.JavaCall) bool {
	return len(call.Constructor) > 0 && strings.HasPrefix(call.Constructor[0], scriptReference)
}

// readNothing is the outline of a file whose functions only its engine can list.
func readNothing(*Library, string, diag.Pos, *diag.List) (*function.Module, error) {
	return &function.Module{Partial: true}, nil
}
