package hostile

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"pigc"
	"pigc/compiler/diag"
	"pigc/runtime/job/param"
)

var (
	// reachesOut finds whatever can run a program or name a file or server, and the parameters and macros that could spell it.
	reachesOut = regexp.MustCompile("(?i)%de|`|\\bset\\b|returns|import|register|ship|avro|hbase|jdbc|dbstorage|mapreduce|native|run|exec|cd")
	leadsOut   = regexp.MustCompile(`^(PATH$|HOME$|CLASSPATH|PIG|JAVA|HADOOP|HBASE|AWS)`)
	beforePath = regexp.MustCompile(`(?i)load|into`)
	// afterSafely is the rest of a longer word, the alias of a SPLIT, or a path in the working directory.
	afterSafely = regexp.MustCompile(`^(\w|\s+\w|\s*'[\w$]+(\.\w+)?')`)
)

// isConfined reports whether compiling a script surely runs nothing, and reads only the working directory.
func isConfined(script string) bool {
	if reachesOut.MatchString(script) || param.Clean(script) != script {
		return false
	}
	return !slices.ContainsFunc(beforePath.FindAllStringIndex(script, -1), func(at []int) bool { return !afterSafely.MatchString(script[at[1]:]) })
}

// confine leaves the compiler an empty directory, and no way to find a program, a jar or a server.
func confine(t *testing.T, empty string) {
	t.Chdir(empty)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); leadsOut.MatchString(name) {
			t.Setenv(name, "")
		}
	}
	t.Setenv("PIGC_CACHE", empty)
}

func TestFuzzedScriptsAreConfined(t *testing.T) {
	for _, script := range []string{
		"%declare a `date`", "%default a ru\n${a}n job", "DEFINE m(p) RETURNS a { $a = LOAD '$p'; }", "IMPORT 'lib';", "exec job",
		"REGISTER 'f.js' USING javascript;", "b = STREAM a THROUGH `f`;", "cd up", "SET fs.defaultFS far;", "a = LOAD 'in' USING AvroStorage('', '-f up');",
		"a = LOAD '/up';", "a = LOAD '../up';", "a = LOAD 'in,/up';", `a = LOAD '\u002fup';`, "a = LOAD /**/ '/up';", "a = LOAD 'file:up';",
		"STORE a INTO '~';", "-- load \n'load'/up'", "\xff\xfer\x00u\x00n\x00",
	} {
		if isConfined(script) {
			t.Errorf("the fuzzer would compile %q", script)
		}
	}
}

func recordedScripts(t testing.TB) (scripts []string) {
	paths, err := filepath.Glob("../conformance/cases/*/*.txtar")
	must(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		for _, file := range archive.Files {
			if script := string(file.Data); file.Name == "script.pig" && len(script) < 1500 && isConfined(script) {
				scripts = append(scripts, script)
			}
		}
	}
	if len(scripts) < 100 {
		t.Fatalf("found only %d scripts", len(scripts))
	}
	return scripts
}

var word = regexp.MustCompile(`'[^'\n]*'|\$?\w+(\.\d+)?|[=<>!]=|[-+*/%<>]`)

// kin are words that can often stand for each other.
var kin = [][]string{
	strings.Fields("int long float double chararray bytearray boolean datetime biginteger bigdecimal map[] map[int] tuple() bag{} tuple(x:int) bag{(x:int)}"),
	strings.Fields("+ - * / % == != < >= AND OR MATCHES"),
	strings.Fields("GROUP COGROUP JOIN"),
	strings.Fields("COUNT COUNT_STAR SUM AVG MIN MAX SIZE IsEmpty FLATTEN TOTUPLE TOBAG TOMAP CONCAT BagToTuple ABS"),
	strings.Fields("0 1 2 -1 2147483647 9223372036854775807L 0.0 1e308 3e38f 1BI 1.0BD null true '' $0 $1 $9 $0.. * group () {} [] (1,'a') {(1)} ['k'#1]"),
}

// reword replaces a few words of a script. Unlike a change of bytes, that often leaves one that compiles.
func reword(script string, seed uint32) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for range seed % 4 {
		words := word.FindAllStringIndex(script, -1)
		if words == nil {
			break
		}
		at, other := words[random.IntN(len(words))], words[random.IntN(len(words))]
		choices := kin[len(kin)-1]
		if i := slices.IndexFunc(kin, func(words []string) bool { return slices.Contains(words, script[at[0]:at[1]]) }); i >= 0 {
			choices = kin[i]
		} else if random.IntN(2) == 0 {
			choices = []string{script[other[0]:other[1]]}
		}
		script = script[:at[0]] + choices[random.IntN(len(choices))] + script[at[1]:]
	}
	return script
}

// Any script gives errors that have their places, or else valid Go, with the rules on or off.
func FuzzCompile(f *testing.F) {
	for i, script := range recordedScripts(f) {
		f.Add(script, uint32(4*i+1))
	}
	empty := f.TempDir()
	f.Fuzz(func(t *testing.T, script string, seed uint32) {
		confine(t, empty)
		// The length counts, so that a changed script is reworded in new ways.
		for try := range uint32(3) {
			checkCompile(t, reword(script, seed+try*uint32(len(script))), seed>>2%4 == 0)
		}
	})
}

func checkCompile(t *testing.T, script string, plainly bool) {
	if script == "" || len(script) > 4000 || !isConfined(script) {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.Logf("the script:\n%s", script)
			panic(cause)
		}
	}()
	options := pigc.Options{Text: script}
	if plainly {
		options.RulesOff = []string{"All"}
	}
	program, err := pigc.Compile(t.Context(), "s.pig", options)
	if diags := new(diag.List); errors.As(err, &diags) {
		message := diags.Error()
		if slices.ContainsFunc(diags.Items, func(d *diag.Diagnostic) bool { return d.Pos.File == nil }) {
			t.Errorf("%s\nan error has no place: %s", script, message)
		}
		return
	}
	if err == nil {
		program.Explain()
		_, err = typeCheck(program)
	}
	if err != nil {
		t.Errorf("%s\n%v", script, err)
	}
}
