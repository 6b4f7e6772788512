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
	f := newFolder(t, "in", odd+many)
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
