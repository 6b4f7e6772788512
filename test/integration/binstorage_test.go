//go:build integration

package integration

import (
	"fmt"
	"strings"
	"testing"
)

func TestBinStorageAgreesWithPig(t *testing.T) {
	t.Parallel()
	odd := "true\t-1\t9000000000\tNaN\tNaN\té😀\traw\t2020-01-01T01:02:03-05:30\t-129\t1.50E+7\t(1,a)\t{(1,{(x)}),(,)}\t[a#1,b#2]\n" +
		"false\t16909166\t0\t1.5\t-0.0\t" + strings.Repeat("x", 65535) + "\t\t1969-01-01\t128\t0.00\t(,)\t{}\t[]\n" +
		"\t\t\t\t\t" + strings.Repeat("y", 65534) + "\t\t\t-128\t\t\t\t\n"
	// The second field spells the marker of a record, and the file has several splits.
	many := numbered(60_000, func(i int) string {
		return fmt.Sprintf("true\t16909166\t%d\t1\t2\tword\tb\t2021-03-04\t%d\t1\t(1,a)\t{(2,{})}\t[k#3]", i, -i)
	})
	f := newDirectory(t, "in", odd+many)
	const store = `a = LOAD 'in' AS (b:boolean, i:int, l:long, f:float, d:double, s:chararray, y, w:datetime, n:biginteger, e:bigdecimal,
    t:(x:int, y:chararray), g:{(x:int, h:{(z:chararray)})}, m:map[int]);
STORE a INTO 'bin/WHO' USING BinStorage(); exec;`
	const load = `b = LOAD 'bin/theirs' USING BinStorage(); DESCRIBE b; STORE b INTO 'text/WHO';`
	described := f.apachePig(strings.ReplaceAll(store+load, "WHO", "theirs"))
	f.equal(f.run(pigc, f.pig(strings.ReplaceAll(store+load, "WHO", "ours"))...), described)
	f.equal(strings.Count(f.read("text/ours/part*"), "\n"), 60_003)
	f.equal(f.read("text/ours/part*"), f.read("text/theirs/part*"))
	f.equal(f.read("bin/ours/part*"), f.read("bin/theirs/part*"))
}

func TestDirectoriesWhoseStoredSchemasDiffer(t *testing.T) {
	t.Parallel()
	script := "a = LOAD 'in' AS (id:int, word:chararray, n:long); b = FOREACH a GENERATE id, word; c = FOREACH a GENERATE word, id;"
	for _, alias := range []string{"a", "b", "c"} {
		script += strings.ReplaceAll(`STORE @ INTO 'text/@' USING PigStorage('\t', '-schema');
			STORE @ INTO 'json/@' USING JsonStorage(); STORE @ INTO 'bin/@' USING BinStorage();`, "@", alias)
	}
	f := newDirectory(t, "in", "1\toat\t7\n")
	f.equal(f.run(pigc, f.pig(script+"d = LOAD 'text/{a,b}'; DUMP d;")...), "(1,oat,7)\n(1,oat,)\n")
	f.equal(f.run(pigc, f.pig(`a = LOAD 'text/b,text/a'; DUMP a; b = LOAD 'text/b,text/a' AS (x, y); DUMP b;
		c = LOAD 'json/c,json/a' USING JsonLoader(); DUMP c; d = LOAD 'bin/b,bin/a,bin/c' USING BinStorage(); DUMP d;`)...),
		"(1,oat,)\n(1,oat,7)\n"+"(1,oat)\n(1,oat)\n"+"(oat,1,)\n(oat,1,7)\n"+"(1,oat)\n(1,oat,7)\n(oat,1)\n")
	f.fails(f.command(pigc, f.pig("a = LOAD 'text'; DUMP a;")...), "the stored schemas differ", "text/c/.pig_schema has (word:chararray, id:int)")

	f.run(pigc, f.pig("a = LOAD '$text'; DUMP a; b = LOAD '$bin' USING BinStorage(); DUMP b;", "build", "-o", "job", "-p", "text=text/b", "-p", "bin=bin/b")...)
	f.fails(f.command("./job", "-p", "text=text/b,text/a"), "text/a/.pig_schema", "build it again")
	f.fails(f.command("./job", "-p", "bin=bin/b,bin/a"), "the row (1,oat,7) does not fit", "build it again")
	f.fails(f.command("./job", "-p", "bin=bin/c"), "the row (oat,1) does not fit")
}
