//go:build linux

package hostile

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pigc"
)

// refuses checks that a command fails within 1 GB of memory, with a short message that has all the parts.
func refuses(t *testing.T, directory string, args []string, parts ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 1048576 && exec "$@"`, "sh"}, args...)...)
	command.Dir = directory
	output, err := command.CombinedOutput()
	t.Log(command.ProcessState.UserTime()+command.ProcessState.SystemTime(), "of CPU")
	if err == nil || ctx.Err() != nil || len(output) > 20_000 || strings.Contains(string(output), "goroutine ") {
		t.Fatalf("want a clean failure, got %v and %d bytes:\n%.600s", err, len(output), output)
	}
	for _, part := range parts {
		if !strings.Contains(string(output), part) {
			t.Errorf("want %q in\n%.600s", part, output)
		}
	}
}

func nest(open, inner, closed string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(closed, depth)
}

// deepScripts nest in each way that the grammar has.
var deepScripts = map[string]func(depth int) string{
	"parentheses": func(n int) string { return generating(nest("(", "n", " + 1)", n)) },
	"calls":       func(n int) string { return generating(nest("UPPER(", "k", ")", n)) },
	"tuples":      func(n int) string { return generating(nest("TOTUPLE(", "k", ")", n)) },
	"binconds":    func(n int) string { return generating(nest("(n > 0 ? ", "n", " : 1)", n)) },
	"cases":       func(n int) string { return generating(nest("CASE WHEN n > 0 THEN ", "n", " END", n)) },
	"casts":       func(n int) string { return generating(nest("(int)(long)", "n", "", n/2)) },
	"nots":        func(n int) string { return first + "b = FILTER a0 BY " + nest("NOT ", "n > 0; DUMP b;", "", n) },
	"schemas":     func(n int) string { return "a = LOAD 'in' AS " + nest("(t:", "int", ")", n) + "; DUMP a;" },
	"maps":        func(n int) string { return "a = LOAD 'in' AS m:" + nest("[", "int", "]", n) + "; DUMP a;" },
	"operators":   func(n int) string { return first + "b = " + nest("(DISTINCT ", "a0", ")", n) + "; DUMP b;" },
}

func TestNestingWithinTheLimitCompiles(t *testing.T) {
	for name, script := range deepScripts {
		t.Run(name, func(t *testing.T) {
			depth := 499
			if name == "schemas" || name == "maps" { // Go needs seconds to check such types
				depth = 150
			}
			program := compile(t, "s.pig", pigc.Options{Text: script(depth)})
			_, err := typeCheck(program)
			must(t, err)
		})
	}
}

func TestEndlessScriptsAreRefused(t *testing.T) {
	const large, deep, long, bulky = "limit of 16 MB", "500", "the limit is 5,000", "the limit is 1 MB"
	type refusal struct{ script, want string }
	scripts := map[string]refusal{
		"doubling parameters":  {"%declare a0 x\n" + each(60, "%declare a@ '$a^$a^'", "\n"), large},
		"one parameter, often": {"%declare a0 x\n" + each(23, "%declare a@ '$a^$a^'", "\n") + "\n" + strings.Repeat("rmf $a23\n", 1000), large},
		"doubling macros":      {"DEFINE m0() RETURNS void { rmf x; };" + each(60, "DEFINE m@() RETURNS void { m^(); m^(); };", "\n") + "m60();", large},
		"doubling arguments":   {"DEFINE m0(a) RETURNS void { rmf $a; };" + each(60, "DEFINE m@(a) RETURNS void { m^('$a$a'); };", "\n") + "m60('x');", large},
		"recursive macros":     {"DEFINE m() RETURNS void { m(); }; m();", "calls itself"},
		"deep macros":          {"DEFINE m0() RETURNS void { };" + each(600, "DEFINE m@() RETURNS void { m^(); };", "\n") + "m600();", deep},
		"deep imports":         {"IMPORT 'lib0';", deep},
		"doubling runs":        {"run s.pig\nrun s.pig", deep},
		"large script":         {strings.Repeat("-- a comment\n", 1<<21), large},
		"large import":         {"IMPORT 'endless';", large},
		"long statement":       {generating(strings.Repeat("n,", 7<<20) + "n"), "the limit is 500,000"},
		"terms":                {generating(strings.Repeat("n+", 100_000) + "n"), long},
		"nested terms":         {generating(nest("(", "n", strings.Repeat("+n", 4000)+")", 40)), long},
		"conditions":           {first + "b = FILTER a0 BY " + strings.Repeat("n>0 OR ", 50_000) + "n>0;", long},
		"whens":                {generating("(CASE n " + strings.Repeat("WHEN 1 THEN 2 ", 50_000) + "END)"), long},
		"lookups":              {"a = LOAD 'in'; b = FOREACH a GENERATE $0" + strings.Repeat("#'k'", 50_000) + ";", long},
		"deepening groups":     {chain("a@ = GROUP a^ ALL;")(2000), deep},
		"doubling fields":      {chain("a@ = FOREACH a^ GENERATE FLATTEN(TOTUPLE(*)) , FLATTEN(TOTUPLE(*));")(60), bulky},
		"doubling tuples":      {chain("a@ = FOREACH a^ GENERATE TOTUPLE($0, $0);")(60), bulky},
		"doubling in a block":  {first + "b = FOREACH a0 { v0 = n; " + each(60, "v@ = TOTUPLE(v^, v^);", " ") + " GENERATE v60; } DUMP b;", bulky},
		"lengthening names":    {chain("l@ = LOAD 'in' AS (k:chararray); a@ = JOIN a^ BY $0, l@ BY k;")(4000), bulky},
	}
	for name, script := range deepScripts {
		scripts["deep "+name] = refusal{script(50_000), deep}
	}
	directory := t.TempDir()
	for line := range strings.Lines(each(600, "lib^ IMPORT 'lib@';\n", "")) {
		name, text, _ := strings.Cut(line, " ")
		must(t, os.WriteFile(filepath.Join(directory, name), []byte(text), 0o666))
	}
	endless(t, filepath.Join(directory, "endless"), "")
	self, err := os.Executable()
	must(t, err)
	for name, r := range scripts {
		t.Run(name, func(t *testing.T) {
			must(t, os.WriteFile(filepath.Join(directory, "s.pig"), []byte(r.script), 0o666))
			refuses(t, directory, []string{self, compileVerb, "s.pig"}, r.want)
		})
	}
}

// endless makes a file of 8 GB that takes no room: its start, and then zeros.
func endless(t *testing.T, path, start string) {
	must(t, os.WriteFile(path, []byte(start), 0o666))
	must(t, os.Truncate(path, 8<<30))
}

const piggybank = "org.apache.pig.piggybank.storage."

func loading(using string) *job {
	return declare("a = LOAD 'in' USING " + using + "; STORE a INTO 'out';")
}

var endlessRecords = map[string]struct {
	start string
	job   *job
}{
	"text":  {"a\n", loading("PigStorage()")},
	"json":  {`{"k":"`, loading("JsonLoader('k:chararray')")},
	"csv":   {"\"a\n", loading(piggybank + "CSVExcelStorage(',', 'YES_MULTILINE')")},
	"xml":   {"<a>", loading(piggybank + "XMLLoader('a')")},
	"fixed": {"", loading(piggybank + "FixedWidthLoader('1-3')")},
}

func TestEndlessRecordsAreRefused(t *testing.T) {
	for name, record := range endlessRecords {
		t.Run(name, func(t *testing.T) {
			directory := t.TempDir()
			endless(t, filepath.Join(directory, "in"), record.start)
			refuses(t, directory, record.job.command(t, "--threads", "4").Args, "s.pig:1", "pigc.max.record.bytes")
		})
	}
}

var (
	deepJSON  = declare("a = LOAD 'in' USING JsonLoader('k:chararray'); DUMP a;")
	deepText  = declare("a = LOAD 'in' AS (t:tuple()); b = FOREACH a GENERATE SIZE(t); DUMP b;")
	deepRegex = declare("a = LOAD 'in' AS (k:chararray); b = FOREACH a GENERATE REGEX_EXTRACT('a', k, 1); DUMP b;")
)

func TestDeepValuesInData(t *testing.T) {
	const depth = 400_000
	for _, test := range []struct {
		job        *job
		data, want string
	}{
		{deepJSON, `{"k":` + nest("[", "", "]", depth) + "}", "nested more than 500 deep"},
		{deepText, nest("(", "", ")", depth), "(1)"},
		{deepRegex, nest("(", "a", ")", depth), "nested more than 500 deep"},
	} {
		if output, _ := test.job.run(t, t.TempDir(), test.data); !strings.Contains(output, test.want) || strings.Contains(output, "goroutine ") {
			t.Errorf("%s: want %q in\n%.600s", test.job.text, test.want, output)
		}
	}
}
