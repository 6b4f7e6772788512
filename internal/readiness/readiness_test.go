package readiness_test

import (
	"archive/zip"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pigc/internal/pipeline"
	"pigc/internal/readiness"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enter moves to a new directory with some files.
func enter(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

func check(t *testing.T, options pipeline.Options, paths ...string) *readiness.Report {
	t.Helper()
	report, err := readiness.Check(t.Context(), paths, options)
	must(t, err)
	return report
}

// outline gives a verdict, the line of each cause, and what is needed.
func outline(s *readiness.Script) string {
	words := []string{string(s.Verdict)}
	for _, cause := range s.Causes {
		words = append(words, fmt.Sprint(cause.Line))
	}
	for _, need := range s.Needs {
		words = append(words, need.Name)
	}
	return strings.Join(slices.Compact(words), " ")
}

func jar(t *testing.T, entry string) string {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	_, err := archive.Create(entry)
	must(t, err)
	must(t, archive.Close())
	return content.String()
}

func TestEmbeddingPrograms(t *testing.T) {
	enter(t, map[string]string{"loop.py": "from org.apache.pig.scripting import Pig\n", "udfs.py": "def f(): pass\n"})
	report := check(t, pipeline.Options{}, ".")
	if len(report.Scripts) != 1 || report.Scripts[0].Kind != "program" || outline(report.Scripts[0]) != "needs Java" {
		t.Errorf("want only loop.py, as a program that needs Java; got\n%s", report.Text())
	}
}

func TestMacrosAreCheckedWithUnknownArguments(t *testing.T) {
	enter(t, map[string]string{"m.pig": `DEFINE read(p) RETURNS r { $r = LOAD '$p' AS (k:chararray); };
DEFINE save(r, p) RETURNS void { STORE $r INTO '$p'; };
DEFINE make(x) RETURNS links { $links = FOREACH $x GENERATE k; };
DEFINE wrap(links) RETURNS o { $o = FOREACH $links GENERATE k, extra; };
DEFINE wrong(p) RETURNS o { x = read('$p'); $o = FILTER x BY absent > 1; };`})
	if report := check(t, pipeline.Options{}, "m.pig"); outline(report.Scripts[0]) != "blocked 5" {
		t.Errorf("want only line 5 to block, got\n%s", report.Text())
	}
}

func TestVerdicts(t *testing.T) {
	enter(t, map[string]string{
		"here.jar":   jar(t, "com/acme/Here.class"),
		"u.py":       "from lib import shared\n@outputSchema('n:int')\ndef known(x): pass\n@outputSchemaFunction('s')\ndef varies(x): pass\n",
		"macros.jar": jar(t, "acme/m.pig"),
		"u.rb":       "",
		"u.js":       "twice.outputSchema = 'n:int';\nfunction twice(x) { return 2 * x }",
		"broken.js":  "function (",
		"u.go":       "package u\nimport \"example.com/far\"\nfunc Near(s string) int { return 0 }\nfunc Far(x far.T) far.T { return x }",
		"lib.pig":    "DEFINE older(r) RETURNS s { $s = FILTER $r BY age > 1; };",
	})
	const first = "a = LOAD 'in' AS (name:chararray, age:int); "
	for script, want := range map[string]string{
		// Parameters
		"b = LIMIT a $n; c = GROUP b BY ($keys) PARALLEL $p; STORE c INTO '$out' USING PigStorage('$d');":      "ready",
		"b = FOREACH a GENERATE $fields; c = FILTER b BY any > 0.$x; d = ORDER a BY $k $way; $more":            "ready",
		"b = LOAD $path USING $loader AS (x:$type, y:int);\nc = FOREACH b GENERATE x + 1;\nd = FILTER b BY z;": "blocked 3",
		"b = LOAD 'in' AS ($schema); c = JOIN a BY name LEFT, b BY k; d = CUBE c BY CUBE(b::k);":               "ready",
		"g = GROUP $rel ALL; b = FOREACH g GENERATE SUM(a.age), ($type)group;":                                 "ready",
		"b = FILTER a BY age > $n AND nmae == '$x';":                                                           "blocked 1",
		"IMPORT '$dir/m.pig'; b = m(a); c = FOREACH b GENERATE Defined(x);":                                    "ready",
		"b = FILTER a BY $condition;\nc = FILTER a BY;":                                                        "blocked 2",

		// One fault hides no other, and causes none.
		"b = FOREACH a GENERATE FLATTEN(nope(name));\nc = FILTER b BY x > 1;\nd = FOREACH c GENERATE upper(x);":              "blocked 1 3",
		"IMPORT 'gone.pig';\nb = m(a);\nc = FILTER b BY x;\nd = FILTER a BY x;\ne = DISTINCT nothing;":                       "blocked 1 4 5",
		"IMPORT 'lib.pig';\nb = older(a, 1);\nc = ORDER b BY x;\nd = newer(a);\ne = older(d);":                               "blocked 2 4",
		"run gone.pig\nb = DISTINCT theirs;\nc = FILTER a BY x;":                                                             "blocked 1 3",
		"DEFINE f UPPER(;\nb = FOREACH a GENERATE f(name);\nc = FILTER a BY x;":                                              "blocked 1 3",
		"b = LOAD 'in' USING com.acme.In() AS (x:int);\nc = FILTER b BY x > 1;\nd = FILTER b BY y > 1;":                      "blocked 3 com.acme.In Java",
		"b = LOAD 'in' USING AvroStorage();\nc = FOREACH b GENERATE (int)x AS x;\nd = FILTER c BY x == 'a';":                 "blocked 3",
		"b = LOAD 'in' USING AvroStorage(); STORE b INTO 'o' USING AvroStorage();\nSTORE b INTO 'p' USING PigStorage('ab');": "blocked 2",

		// Java
		"REGISTER gone.jar;": "ready",
		"REGISTER here.jar; b = FOREACH a GENERATE com.acme.Here(name); c = FILTER b BY itsName > 1;":      "needs Java here.jar",
		"REGISTER here.jar; b = FOREACH a GENERATE com.acme.Gone(name);":                                   "needs com.acme.Gone Java",
		"REGISTER '$lib/gone.jar'; b = GROUP a BY name PARTITION BY com.acme.Gone;":                        "needs Java gone.jar",
		"REGISTER gone.jar; b = FILTER a BY IsGood(name);\nc = FOREACH b GENERATE Upper(name);":            "blocked 2 Java gone.jar",
		"REGISTER here.jar; STORE a INTO 'out' USING com.acme.Here();":                                     "needs Java here.jar",
		"DEFINE f InvokeForString('java.lang.String.valueOf', 'int'); b = FOREACH a GENERATE f(age);":      "ready",
		"DEFINE f InvokeForString('java.util.UUID.fromString', 'String'); b = FOREACH a GENERATE f(name);": "needs Java",

		// Other languages
		"REGISTER u.py USING jython AS u; b = FOREACH a GENERATE FLATTEN(u.varies(age)), u.shared(); c = FILTER b BY x;":  "needs Python",
		"REGISTER u.py USING jython AS u; b = FOREACH a GENERATE u.known(age);\nc = FILTER b BY n == 'a';":                "blocked 2 Python",
		"REGISTER gone.py USING jython AS u;\nb = FOREACH a GENERATE u.f(age);":                                           "blocked 1 Python",
		"REGISTER u.js USING javascript AS u; b = FOREACH a GENERATE u.twice(age);\nc = FILTER b BY m > n;":               "blocked 2",
		"REGISTER broken.js USING javascript AS u;":                                                                       "blocked 1",
		"REGISTER u.go USING go AS u; b = FOREACH a GENERATE u.Far(age), u.Near(name);\nc = FILTER a BY u.Near(age) > 0;": "blocked 2",
		"REGISTER u.rb USING perl AS u;":                                     "blocked 1",
		"REGISTER u.rb USING jruby AS u; b = FOREACH a GENERATE u.any(age);": "needs Java",
		"REGISTER gone.groovy USING groovy AS u;":                            "blocked 1 Java",

		// Macros in jars
		"REGISTER macros.jar; IMPORT 'acme/m.pig';":         "ready",
		"REGISTER macros.jar; IMPORT 'acme/other.pig';":     "blocked 1",
		"REGISTER gone.jar; IMPORT 'acme/m.pig'; b = m(a);": "needs gone.jar",

		// Patterns
		"b = FILTER a BY name MATCHES '[a-'; DUMP b;":                                              "blocked 1",
		"b = LOAD 'in' USING AvroStorage(); c = FILTER b BY x MATCHES '('; DUMP c;":                "blocked 1",
		"b = FOREACH a GENERATE REGEX_EXTRACT(name, '(a', 1); DUMP b;":                             "blocked 1",
		"b = FOREACH a GENERATE ToDate(name, 'yyyy-MM-ddTHH'); DUMP b;":                            "blocked 1",
		"b = FOREACH a GENERATE REPLACE(name, '(', ''), REGEX_EXTRACT(name, '($rest', 1); DUMP b;": "ready",

		// Commands
		"fs -frobnicate $out":               "blocked 1",
		"fs -rm -rf $out":                   "blocked 1",
		"fs -$verb out\nfs -rm -r$more out": "ready",
		"EXPLAIN -script gone.pig;":         "blocked 1",

		// Programs and servers
		"IMPORT 'hdfs://nn/lib.pig'; b = m(a);\nrun s3a://b/more.pig":              "needs HDFS S3",
		"b = STREAM a THROUGH `python3 -c pass`; c = STREAM b THROUGH `cut -f1`;":  "needs Python",
		"b = MAPREDUCE 'job.jar' STORE a INTO 'i' LOAD 'o' AS (n:int);":            "needs hadoop",
		"b = LOAD 'hdfs:///in'; c = FILTER b BY x > 1; STORE c INTO 's3a://b/$o';": "needs HDFS S3",
		"sql drop table $t;\nsql = LIMIT a 1; DUMP sql;":                           "blocked 1",
		"STORE a INTO 'gs://bucket/out';":                                          "blocked 1",
	} {
		must(t, os.WriteFile("s.pig", []byte(first+script), 0o666))
		if report := check(t, pipeline.Options{}, "s.pig"); outline(report.Scripts[0]) != want {
			t.Errorf("%s\nwant %s, got\n%s", script, want, report.Text())
		}
	}
}

func TestTree(t *testing.T) {
	const load, export = "a = LOAD '$in' AS (n:int);\n", "STORE a INTO 'out' USING Export();\n"
	enter(t, map[string]string{
		"etl/a.pig":          "%default least 10\n%declare own 1\nIMPORT 'lib/m.pig';\n" + load + "b = above(a, $least);\nexec lib/m.pig",
		"etl/lib/m.pig":      "DEFINE above(r, min) RETURNS s { $s = FILTER $r BY n > $min AND Theirs(n); };",
		"etl/lib/bad.macro":  "DEFINE one(r) RETURNS s {\n$s = FILTER $r BY;\n};\nDEFINE two(r) RETURNS s {\n$s = FOREACH $r GENERATE upper(x);\n};",
		"etl/b.pig":          load + export + "IMPORT 'gone.pig';",
		"etl/c.pig":          "\uFEFF" + strings.ReplaceAll(load+export, "\n", "\r\n"),
		"etl/empty.pig":      "",
		"etl/latin1.pig":     "-- caf\xe9\n" + load + "DUMP a;",
		"etl/utf16.pig":      "\xff\xfe" + strings.Join(strings.Split(load+"DUMP a;", ""), "\x00") + "\x00",
		"etl/zeros.pig":      "\x00\x01\xff",
		"etl/.hidden/no.pig": "no",
		"etl/notes.txt":      "no",
	})
	must(t, os.Symlink("loop.pig", "etl/loop.pig"))
	must(t, os.Symlink("..", "etl/lib/up"))
	report := check(t, pipeline.Options{}, "etl", "etl/a.pig")
	var got []string
	for _, s := range report.Scripts {
		got = append(got, fmt.Sprintf("%s %s: %s, %d warnings", s.Kind, strings.TrimPrefix(s.Path, "etl/"), outline(s), len(s.Warnings)))
	}
	want := []string{
		"script a.pig: blocked 1, 1 warnings", "script b.pig: blocked 2 3, 0 warnings", "script c.pig: blocked 2, 0 warnings",
		"script empty.pig: ready, 1 warnings", "script latin1.pig: ready, 1 warnings", "macros lib/bad.macro: blocked 2 5, 0 warnings",
		"macros lib/m.pig: ready, 1 warnings", "script loop.pig: blocked 0, 0 warnings", "script utf16.pig: ready, 0 warnings",
		"script zeros.pig: blocked 0, 0 warnings",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nfrom\n%s", strings.Join(got, "\n"), report.Text())
	}
	for _, part := range []string{
		"parameters: least (default '10'), in\n", "etl/lib/m.pig:1:65: error: there is no function Theirs\n      reached from etl/a.pig:5:5\n",
		"4 ready, 0 needs, 6 blocked", "what\n     2          0  storer: Export\n     1          0  file: gone.pig\n",
	} {
		if !strings.Contains(report.Text(), part) {
			t.Errorf("want %q in\n%s", part, report.Text())
		}
	}
}

func TestIncludedScriptNeedsNoOutput(t *testing.T) {
	const load = "a = LOAD 'in';"
	enter(t, map[string]string{"etl/alone.pig": load, "etl/lib/loads.pig": load, "etl/main.pig": "run etl/lib/loads.pig\nDUMP a;"})
	report := check(t, pipeline.Options{}, "./etl")
	if report.Warned() != 1 || !strings.Contains(report.Text(), "alone.pig:1:1: warning: the script has no output") {
		t.Error(report.Text())
	}
}

func TestGivenParametersAreChecked(t *testing.T) {
	enter(t, map[string]string{"s.pig": "a = LOAD 'in' AS (n:int); b = FOREACH a GENERATE $field;", "params": "field = m"})
	for want, options := range map[string]pipeline.Options{
		"ready":     {Flags: pipeline.Flags{Params: []string{"field=n"}}},
		"blocked 1": {Flags: pipeline.Flags{ParamFiles: []string{"params"}}},
	} {
		if got := outline(check(t, options, "s.pig").Scripts[0]); got != want {
			t.Errorf("want %s, got %s", want, got)
		}
	}
}

func TestNothingRuns(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer func() { _ = listener.Close() }()
	files := map[string]string{
		"s.pig": "%declare field `touch declared; echo n`\n%default rows `touch defaulted; echo 1`\n" +
			"sh touch shelled\nfs -mkdir made\nrmf u.py\nexec other.pig\n" +
			"REGISTER u.py USING streaming_python AS p;\nREGISTER u.js USING javascript AS j;\nREGISTER u.go USING go AS g;\n" +
			"DEFINE quote InvokeForString('strconv.Quote', 'String');\n" +
			"a = LOAD 'hdfs://" + listener.Addr().String() + "/in' USING AvroStorage();\n" +
			"b = FOREACH a GENERATE p.f($field), j.f(n), g.F(n), quote(n), $given;\nc = LIMIT b $rows;\n" +
			"d = STREAM c THROUGH `touch streamed`;\nSTORE d INTO 'out';\nILLUSTRATE d;",
		"other.pig": "sh touch other",
		"u.py":      "open('python', 'w')\ndef f(x): pass",
		"u.js":      "throw 'it ran'; function f(x) {}",
		"u.go":      "package u\nimport \"example.com/far\"\nfunc F(n int) int { return far.F(n) }",
	}
	enter(t, files)
	t.Setenv("TMPDIR", ".")
	t.Setenv("PIGC_CACHE", "cache")
	report := check(t, pipeline.Options{Flags: pipeline.Flags{Params: []string{"given=`touch given; echo n`"}}}, "s.pig")
	if got := outline(report.Scripts[0]); got != "needs Python HDFS" {
		t.Error(report.Text())
	}
	if entries, err := os.ReadDir("."); err != nil || len(entries) != len(files) {
		t.Errorf("the folder now has %v; %v", entries, err)
	}
	must(t, listener.SetDeadline(time.Now().Add(50*time.Millisecond)))
	if _, err := listener.Accept(); err == nil {
		t.Error("a connection was opened")
	}
}
