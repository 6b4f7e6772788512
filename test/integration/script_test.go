//go:build integration

package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// tool returns the path of a program that make test-integration has installed.
func tool(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("../../.cache/tools", name))
	if _, missing := os.Stat(path); err != nil || missing != nil {
		t.Fatalf("%s is missing; make test-integration installs it", name)
	}
	return path
}

const pythonFunctions = `# -*- coding: utf-8 -*-
import os
import sys
from pig_util import outputSchema
import marks

@outputSchema("same")
def same(value):
    print("this is not a reply")
    return value

@outputSchema("text:chararray")
def mark(s):
    return s + marks.MARK + u"é"

@outputSchema("n:int")
def awkward(n):
    if n == 2:
        raise ValueError("two is too many")
    if n == 3:
        return "three"
    if n == 4:
        sys.stderr.write("last words\n")
        sys.stderr.flush()
        os._exit(9)
    if n == 5:
        return object()
    while n == 6:
        pass
    return 10 * n

@outputSchemaFunction("first")
def pick(a, b):
    return a

@schemaFunction("first")
def first(schema):
    return "%s_%d:%s" % (schema.getField(0).alias, schema.size(), {10: "int", 55: "chararray"}[schema.getField(0).type])
`

const everyType = "true\t-7\t9000000000\t0.5\t1.0E-300\ta \"b\" \\ é😀\t\xff\x01\t2024-02-28T23:00:00.123+05:30\t123456789012345678901234567890\t1.50\t(1,x)\t{(1),()}\t[k#v]\n" +
	"\t\t\t\tNaN\t\t\t\t\t\t\t\t\n"

func TestPythons(t *testing.T) {
	for _, python := range []string{"python3", "python2", "jython"} {
		t.Run(python, func(t *testing.T) {
			t.Parallel()
			f := newDirectory(t, "lib/udfs.py", pythonFunctions, "lib/marks.py", "MARK = '!'\n", "all", everyType)
			chosen := []string{"--python", tool(t, python)}
			f.run(pigc, f.pig(`REGISTER 'lib/udfs.py' USING streaming_python AS py;
a = LOAD 'all' AS (b:boolean, i:int, l:long, f:float, d:double, s:chararray, y:bytearray, w:datetime, bi:biginteger, bd:bigdecimal, t:(n:int, x:chararray), g:{(n:int)}, m:map[]);
same = FOREACH a GENERATE FLATTEN(py.same(TOTUPLE(*))) AS (b, i, l, f, d, s, y, w, bi, bd, t, g, m);
STORE same INTO '$out/same';
n = LOAD '$n' AS (n:int);
r = FOREACH n GENERATE py.awkward(n), py.mark('x'), py.pick(n, 'b');
DESCRIBE r;
STORE r INTO '$out/r';`, append(chosen, "build", "-o", "job")...)...)
			f.run("rm", "-r", "lib")
			job := func(n int) []string {
				f.write(fmt.Sprint("in", n), fmt.Sprintf("1\n1\n%d\n1\n", n))
				return append([]string{"-p", fmt.Sprint("n=in", n), "-p", fmt.Sprint("out=out", n)}, chosen...)
			}
			f.equal(f.run("./job", job(7)...), "r: {n: int,text: chararray,n_2: int}\n")
			f.equal(f.read("out7/same/part-*"), everyType)
			f.equal(f.read("out7/r/part-*"), "10\tx!é\t1\n10\tx!é\t1\n70\tx!é\t7\n10\tx!é\t1\n")
			f.fails(f.command("./job", job(2)...), "py.awkward(2) failed: udfs.py:19: ValueError: two is too many", "reading in2:3", "at script.pig:6")
			f.fails(f.command("./job", job(3)...), "py.awkward(3) failed: it returned the chararray three, where its schema says int", "reading in3:3", "at script.pig:6")
			f.fails(f.command("./job", job(4)...), "py.awkward(4) failed: its worker died (exit status 9)", "last words", "reading in4:3", "at script.pig:6")
			f.fails(f.command("./job", job(5)...), "py.awkward(5) failed", "Pig has no type for the object", "reading in5:3")
		})
	}
}

func TestJythonFindsPython2(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "7\n", "half.py", "@outputSchema('n:double')\ndef half(n):\n    return n / 2\n",
		"old.py", "def f(n):\n    print 'old'\n", "broken/jython", "#!/bin/sh\nexit 1\n")
	f.run("chmod", "+x", "broken/jython")
	f.run("ln", "-s", tool(t, "python3"), "broken/python3")
	f.run("ln", "-s", tool(t, "python3"), "broken/python")
	f.run("ln", "-s", strings.TrimSpace(f.run("go", "env", "GOROOT"))+"/bin/go", "broken/go")
	onlyThree := f.with("PATH="+filepath.Join(f.path, "broken"), "PIG_HOME=", "PIG_CLASSPATH=")
	script := f.pig("REGISTER half.py USING jython AS u; a = LOAD 'in' AS (n:int); b = FOREACH a GENERATE u.half(n); DUMP b;", "--quiet")
	f.fails(onlyThree.command(pigc, script...), "needs Jython or Python 2", "PATH", "PIG_HOME", "--python python3")
	output, err := onlyThree.command(pigc, append(script, "--python", "python3")...).CombinedOutput()
	f.must(err)
	f.has(string(output), "half.py:3:5: warning: this runs under Python 3", "(3.5)\n")
	f.fails(onlyThree.command(pigc, "--python", "python3", "-e", "REGISTER old.py USING jython AS u;"), "old.py:2: SyntaxError", "If the file is Python 2", "--python")

	f.run(pigc, "build", "--python", tool(t, "python2"), "-o", "job", "script.pig")
	f.fails(onlyThree.command("./job"), "needs Jython or Python 2", "--python python3")
	f.equal(onlyThree.run("./job", "--quiet", "--python", "python3"), "(3.5)\n")
	java, err := exec.LookPath("java")
	f.must(err)
	f.run("ln", "-s", java, "broken/java")
	f.equal(onlyThree.with("PIG_HOME="+tool(t, "../oracle")).run("./job", "--quiet"), "(3)\n")

	f.run("ln", "-s", tool(t, "python2"), "broken/python2")
	output, err = onlyThree.command(pigc, script...).CombinedOutput()
	f.equal([]any{string(output), err}, []any{"(3)\n", nil})
	f.fails(f.command(pigc, append(script, "--python", "no-such-python")...), "it needs no-such-python")
}

// Calls wait for their batch, and must keep their rows, their order and their conditions.
func TestPythonInEveryPlace(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", numbered(5000, func(i int) string { return fmt.Sprintf("%d\tw%d", i, i%7) }), "few", "w1\tone\nw3\tthree\n", "f.py", `
@outputSchema("n:int")
def inverse(n):
    return 10000 // n

@outputSchema("parts:{(n:int)}")
def parts(n):
    return [n, -n]

@outputSchema("n:long")
def total(rows):
    return sum(row[0] for row in rows)
`)
	script := f.pig(`REGISTER f.py USING streaming_python;
a = LOAD 'in' AS (n:int, w:chararray);
few = LOAD 'few' AS (w:chararray, name:chararray);
guarded = FOREACH a GENERATE n, (n == 0 ? -1 : inverse(n)), (n > 0 AND inverse(inverse(n)) > 9 ? 1 : 0);
STORE guarded INTO '$out/guarded';
kept = FILTER a BY n == 0 OR inverse(n) % 2 == 0;
flat = FOREACH kept GENERATE w, FLATTEN(parts(n)) AS part;
j = JOIN flat BY w, few BY w;
again = FOREACH j GENERATE name, inverse(part) AS n;
g = GROUP again BY (name, inverse(n * n + 1) % 3);
sums = FOREACH g { small = FILTER again BY inverse(n * n + 1) > 5; GENERATE group, total(again.n), COUNT(small); }
STORE sums INTO '$out/sums';`, "--python", tool(t, "python3"))
	f.has(f.run(pigc, append([]string{"explain"}, script...)...), "rule batch-calls: inverse", "IF not (n == 0)")
	f.run(pigc, append(script, "-p", "out=on")...)
	f.run(pigc, append(script, "-p", "out=off", "-t", "All")...)
	f.has(f.read("on/guarded/part-*"), "0\t-1\t0\n1\t10000\t0\n2\t5000\t0\n", "4999\t2\t1\n")
	f.equal(strings.Count(f.read("on/sums/part-*"), "\n"), 6)
	f.equal(f.read("on/*/part-*"), f.read("off/*/part-*"))
}

func TestJavaScript(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "udfs.js", `
describe.outputSchema = "kind:chararray, size:long, keys:map[]";
function describe(s, m) { print("not a row"); return {kind: typeof s, size: s.length * 3e9, keys: {first: m.a}}; }
awkward.outputSchema = "n:int";
function awkward(n) {
    if (n == 2) throw new Error("two is too many");
    return n == 3 ? "three" : n == 4 ? awkward(n) : n / 1;
}`, "in", "é😀\t[a#1]\n", "1", "1\n", "2", "1\n2\n", "3", "3\n", "4", "4\n", "broken.js", "\nfunction (")
	f.run(pigc, f.pig(`REGISTER 'udfs.js' USING javascript AS js;
a = LOAD 'in' AS (s:chararray, m:map[]);
b = FOREACH a GENERATE FLATTEN(js.describe(s, m));
DUMP b;
n = FOREACH (LOAD '$n' AS (n:int)) GENERATE js.awkward(n);
DUMP n;`, "build", "-o", "job")...)
	f.run("rm", "udfs.js")
	f.equal(f.run("./job", "-p", "n=1"), "(string,9000000000,[first#1])\n(1)\n")
	f.fails(f.command("./job", "-p", "n=2"), "js.awkward(2) failed: Error: two is too many", "udfs.js:6", "reading 2:2", "at script.pig:5")
	f.fails(f.command("./job", "-p", "n=3"), "js.awkward(3) failed: it returned the chararray three")
	f.fails(f.command("./job", "-p", "n=4"), "js.awkward(4) failed")
	f.fails(f.command(pigc, "-e", "REGISTER broken.js USING javascript AS js;"), "SyntaxError", "broken.js:2:10")
	f.fails(f.command(pigc, "-e", "REGISTER broken.js USING perl AS r;"), "Pig has no language named perl")
}

func TestMonitoredCallsAreKilled(t *testing.T) {
	f := newGoDirectory(t)
	f.write("lib/udfs.py", pythonFunctions)
	f.write("lib/marks.py", "")
	f.write("udfs.js", "spin.outputSchema = 's:chararray';\nfunction spin(n) { while (n == 1) {} return 'n' + n; }")
	f.write("in", "1\n2\n6\n\n7\n")
	f.write("py", "1\n6\n7\n6\n")
	f.write("9", "1\n9\n")
	f.write("3", "1\n3\n")
	python := []string{"--python", tool(t, "python3")}
	f.run(pigc, f.pig(withPets+`REGISTER lib/udfs.py USING streaming_python AS py;
REGISTER udfs.js USING javascript AS js;
DEFINE awkward Monitored('py.awkward', '2s', '-2');
DEFINE spin Monitored('js.spin', '2s');
DEFINE check Monitored('u.Check', '10s');
DEFINE upper Monitored('UPPER', '10s');
a = LOAD '$in' AS (n:int);
b = FOREACH a GENERATE n, u.Slow(n), spin(n), check((n == 2 ? 1 : n)), upper('é');
c = FOREACH (LOAD 'py' AS (n:int)) GENERATE awkward(n);
DUMP b; DUMP c;`, append(python, "build", "-o", "job")...)...)
	f.equal(f.run("./job", append(python, "-p", "in=in", "--stats", "stats.json")...),
		"(1,10,,1,É)\n(2,-1,n2,1,É)\n(6,60,n6,6,É)\n(,,nnull,,É)\n(7,70,n7,7,É)\n(10)\n(-2)\n(70)\n(-2)\n")
	f.has(f.read("stats.json"), `"kind": "UDF_TIMEOUT"`, `"count": 4`, "py:2: py.awkward(6) ran past 2s")
	f.fails(f.command("./job", append(python, "-p", "in=9")...), "u.Slow(9) failed: its worker died (exit status 7)", "reading 9:2", "at script.pig:10")
	f.fails(f.command("./job", append(python, "-p", "in=3")...), "u.Check(3) failed: udfs.go:", "index out of range", "reading 3:2")
	f.fails(f.command(pigc, f.pig(withPets+`DEFINE a Monitored('u.Check', 'soon'); DEFINE b Monitored('u.Check', '1s', 'none'); DEFINE c Monitored('COUNT', '1s');
r = FOREACH p GENERATE a(age), b(age), c(TOBAG(age));`)...), "a time such as 200ms", "'none', is not a long", "COUNT is algebraic")
}
