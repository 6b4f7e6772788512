//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOverwriteFlag(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "1\n", "script.pig", `%default second 'two'
a = LOAD '$in' AS (n:int); ASSERT a BY n > 0; STORE a INTO 'out/one' USING JsonStorage(); exec;
STORE a INTO '$second';`)
	f.run(pigc, "build", "-o", "job", "script.pig")
	f.run("./job", "-p", "in=in")
	f.has(f.exits(6, f.command("./job", "-p", "in=in")), "out/one already exists; give --overwrite")

	f.write("in", "-1\n")
	f.exits(2, f.command("./job", "-p", "in=in", "--overwrite"))
	f.equal(f.read("out/one/part-*")+f.read("two/part-*"), "{\"n\":1}\n1\n")

	f.write("in", "2\n")
	f.write("two/stray", "old\n")
	f.run("./job", "-p", "in=in", "--overwrite")
	f.equal(f.read("out/one/part-*")+f.read("two/*"), "{\"n\":2}\n2\n")

	f.write("data/raw/in", "3\n")
	for second, refusal := range map[string]string{
		"out": "this run has stored out/one", "data": "input data/raw/in is in it", ".": "contains the job's working directory",
	} {
		f.has(f.exits(6, f.command("./job", "-p", "in=data/raw/in", "-p", "second="+second, "--overwrite")), refusal)
	}
	f.equal(f.read("out/one/part-*")+f.read("data/raw/in"), "{\"n\":3}\n3\n")
	f.equal(f.leftovers(), "[]")
}

// The command of the STREAM hangs for as long as the file hold is there. By then the first output is stored, and the others are not.
const threeOutputs = "%default least 0\n" + `a = LOAD 'in' AS (k:chararray, n:int);
big = FILTER a BY n > $least;
sums = FOREACH (GROUP big BY k) GENERATE group, SUM(big.n);
STORE sums INTO 'first';
again = LOAD 'first';
slow = STREAM again THROUGH ` + "`touch reached; while test -e hold; do sleep 0.05; done; cat`" + `;
STORE slow INTO 'second';
last = LOAD 'second';
both = ORDER (JOIN last BY $0, a BY k) BY $3;
STORE both INTO 'third';`

func TestResumeAfterAKill(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "x\t1\ny\t2\nx\t3\n", "hold", "", "script.pig", threeOutputs)
	f.run(pigc, "build", "-o", "job", "script.pig")
	outputs := func() string { return f.read("first/part-*") + f.read("second/part-*") + f.read("third/part-*") }

	killed := f.command("./job")
	f.must(killed.Start())
	f.awaitFile("reached")
	f.must(killed.Process.Kill())
	_ = killed.Wait()
	f.remove("hold")
	f.equal(f.list("*/_SUCCESS"), "[first/_SUCCESS]")

	before, err := os.Stat(filepath.Join(f.path, "first/part-r-00000"))
	f.must(err)
	f.run("./job", "--resume", "--stats", "stats.json", "--threads", "1")
	after, err := os.Stat(filepath.Join(f.path, "first/part-r-00000"))
	f.must(err)
	statistics := strings.Join(strings.Fields(f.read("stats.json")), "")
	f.has(statistics, `{"path":"first","status":"kept"},{"path":"second","status":"stored"}`)
	f.equal([]any{os.SameFile(before, after), strings.Contains(statistics, `"path":"first","records":2,"bytes":8}]}`)}, "[true false]")
	resumed := outputs()

	f.run("./job", "--resume", "--stats", "stats.json")
	f.has(f.read("stats.json"), `"jobs": []`)
	f.run("./job", "--overwrite")
	f.equal(resumed, outputs())

	refuses := func(cause string, args ...string) {
		t.Helper()
		f.has(f.exits(6, f.command("./job", append(args, "--resume")...)), "first already exists, and --resume cannot keep it, since "+cause)
	}
	refuses("it was made with other parameters", "-p", "least=1")
	refuses("it was made with other parameters or properties", "-Dpig.datetime.default.tz=+02:00")
	f.write("first/part-r-00000", "x\t4\n")
	refuses("its files have changed")
	f.write("in", "x\t1\ny\t2\nx\t4\n")
	refuses("its inputs have changed")
	f.run("./job", "--resume", "--overwrite")
	f.has(f.read("third/part-*"), "x\t5\tx\t4\n")
	f.remove("first/_SUCCESS")
	refuses("it is not complete")
	f.remove("first")
	f.has(f.exits(6, f.command("./job", "--resume")), "second already exists", "its input first is to be made again")
	f.write("first/part-0", "other\n")
	refuses("it has no record")
}

func TestResumeOfOutputsThatShareAScan(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "a\nb\n", "words", "a\n", "script.pig", `a = LOAD 'in' AS (k:chararray);
STORE a INTO 'one'; STORE a INTO 'two' USING ParquetStorer(); d = DISTINCT a; STORE d INTO 'three'; exec;
known = FILTER a BY org.apache.pig.piggybank.evaluation.string.LookupInFiles(k, 'words') == 1; STORE known INTO 'looked-up';
cat one; ls one`)
	f.run(pigc, "build", "-o", "job", "script.pig")
	shown := f.run("./job")
	f.equal(strings.Count(shown, "\n"), 4) // two rows, the part and _SUCCESS
	f.remove("one", "looked-up")
	f.equal(f.run("./job", "--resume", "--stats", "stats.json"), shown)
	f.equal([]any{strings.Count(f.read("stats.json"), `"kept"`), strings.Contains(f.read("stats.json"), `"success": false`)}, "[2 false]")
	f.has(f.exits(6, f.command("./job", "--resume")), "looked-up already exists", "cannot verify that all its inputs are unchanged")
	f.equal(f.leftovers(), "[]")
}

func TestRemovalWaitsForItsStore(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "script.pig", `a = LOAD '$a' AS (n:int); b = LOAD '$b' AS (n:int);
rmf one
STORE a INTO 'one';
rmf $two
ASSERT b BY n > 0;
both = UNION b, a; both = ORDER both BY n;
STORE both INTO '$two';`)
	f.run(pigc, "build", "-o", "job", "script.pig")
	for _, c := range []struct{ a, b, two, want, failure string }{
		{"in", "more", "days/2", "1 | 1 5", ""},
		{"in", "days/*", "days/2", "1 | 1 7", ""}, // the old rows of day 2 count as removed
		{"in", "one", "days/2", "1 | 1 1", ""},    // the new rows of one are read, though the LOAD stands above its STORE
		{"missing", "more", "days/2", "9 | 8", "input missing does not exist"},
		{"in", "bad", "days/2", "1 | 8", "ssert"},
		{"in", "days/2", "days/2", "1 | 8", "which an rmf removes before it is read"},
		{"days/2", "more", "days/2", "9 | 8", "is read both before and after days/2 changes"},
		{"in", "more", "link", "1 | 8", ""}, // only the link is replaced
	} {
		f.remove("one", "days", "link")
		for name, rows := range map[string]string{"in": "1\n", "more": "5\n", "bad": "-1\n", "one/old": "9\n", "days/1/old": "7\n", "days/2/old": "8\n"} {
			f.write(name, rows)
		}
		f.must(os.Symlink("days/2", filepath.Join(f.path, "link")))
		job := f.command("./job", "-p", "a="+c.a, "-p", "b="+c.b, "-p", "two="+c.two)
		if c.failure != "" {
			f.fails(job, c.failure)
		} else {
			f.run("./job", job.Args[1:]...)
		}
		f.equal(strings.Join(strings.Fields(f.read("one/*")+" | "+f.read("days/2/*")), " "), c.want)
		f.equal(f.leftovers(), "[]")
	}
}
