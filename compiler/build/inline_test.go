package build

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

// reporter returns a function that is too large for Go to inline by itself, and prints whether it was.
func reporter(directive, name, more string) string {
	const source = `
%s
func %s() {
	var places [1]uintptr
	runtime.Callers(1, places[:])
	frame, _ := runtime.CallersFrames(places[:]).Next()
	print(%[2]q, "=", frame.Func == nil, " ")
	%s
}
`
	return fmt.Sprintf(source, directive, name, more)
}

func TestMarkedFunctionsAreInlined(t *testing.T) {
	newCache(t)
	library := "package library\n\nimport \"runtime\"\n" +
		reporter(inlineDirective, "Marked", "nested()") + reporter(inlineDirective, "nested", "") + reporter("", "Plain", "")
	module := Module{fstest.MapFS{
		"go.mod":             {Data: []byte("module pigc\n\ngo 1.26\n")},
		"library/library.go": {Data: []byte(library)},
	}}
	job := "package main\n\nimport (\n\"runtime\"\n\"pigc/library\"\n)\n" +
		reporter("", "helper", "library.Marked()") + "func main() {\nhelper()\nlibrary.Plain()\n}\n"

	binary, err := module.Cached(t.Context(), Files{MainFile: []byte(job)})
	must(t, err)
	const want = "helper=true Marked=true nested=true Plain=false "
	if got, err := exec.Command(binary).CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestInliningIsLimited(t *testing.T) {
	in := newInlining(Files{"library/library.go": []byte("package library\n" + inlineDirective + "\nfunc Marked() {}\n")})
	function := func(name string, calls int) string {
		return "func " + name + "() {\n" + strings.Repeat("library.Marked()\n", calls) + "}\n"
	}
	var many strings.Builder
	for i := range 100 {
		many.WriteString(function(fmt.Sprint("f", i), 10))
	}
	for name, test := range map[string]struct {
		source string
		want   int
	}{
		"a narrow row":   {function("f", 10), 10},
		"a wide row":     {function("f", mostCallsInCaller+1), 0},
		"a large callee": {function("f", mostCallsInCallee+1) + "func g() { f() }", mostCallsInCallee + 1},
		"a long script":  {many.String(), mostCallsInJob},
		"recursion":      {"func f() {\nf()\nlibrary.Marked()\n}", 2},
		"a syntax error": {"func f( {", 0},
	} {
		if got := len(in.jobCalls(Files{MainFile: []byte("package main\n" + test.source)})); got != test.want {
			t.Errorf("%s: got %d hot calls, want %d", name, got, test.want)
		}
	}
}
