//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	library "pigc"
)

func numbered(count int, row func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

func TestSpillGivesTheSameRows(t *testing.T) {
	t.Parallel()
	const rows = 600_000
	line := func(i int) string { return fmt.Sprintf("%d\trow %030d", i, i) }
	f := newDirectory(t, "in", numbered(rows, func(i int) string { return line(i * 7919 % rows) }), "big.pig", `
a = LOAD 'in' AS (n:long, text:chararray);
sorted = ORDER a BY n;
STORE sorted INTO 'sorted';
whole = GROUP a ALL;
again = FOREACH whole { inside = ORDER a BY text; GENERATE FLATTEN(inside); }
STORE again INTO 'again';`)
	f.run(pigc, "--memory", "16MB", "--tmp", "tmp", "--stats", "stats.json", "big.pig")
	want := numbered(rows, line)
	f.equal(f.read("sorted/part-*"), want)
	f.equal(f.read("again/part-*"), want)
	var stats library.Stats
	f.must(json.Unmarshal([]byte(f.read("stats.json")), &stats))
	for _, j := range stats.Jobs {
		if j.SpilledBytes == 0 {
			t.Errorf("%s did not spill", j.ID)
		}
	}
	f.equal([]any{len(stats.Jobs), f.list("tmp/*")}, []any{2, []string{}})
}

func TestInterruptLeavesNoOutput(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", numbered(300_000, func(i int) string { return fmt.Sprint(i) }), "slow.pig", `
a = LOAD 'in' AS (x:long); b = LOAD 'in' AS (y:long);
pairs = CROSS a, b;
none = FILTER pairs BY x + y < 0;
STORE none INTO 'out';`)
	command := f.command(pigc, "slow.pig")
	f.must(command.Start())
	for deadline := time.Now().Add(5 * time.Minute); len(f.list(".pigc-*/*/*")) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the job did not start to write")
		}
	}
	f.must(command.Process.Signal(os.Interrupt))
	if err := command.Wait(); err == nil {
		t.Error("an interrupted job succeeded")
	}
	f.equal(f.list("*"), []string{"in", "slow.pig"})
}

func TestFailureNamesItsPlace(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "1\n2\n-3\n", "dirty", "n\n1\n", "check.pig", `a = LOAD '$in' AS (n:int);
ASSERT a BY n IS NULL OR n > 0, 'n must be positive';
STORE a INTO 'out';`)
	f.fails(f.command(pigc, "-p", "in=in", "check.pig"), "n must be positive", "check.pig:2", "in:3")
	f.fails(f.command(pigc, "-p", "in=dirty", "--strict", "check.pig"), "FIELD_DISCARDED_TYPE_CONVERSION_FAILED", "dirty:1")
	f.equal(f.list("*"), []string{"check.pig", "dirty", "in"})
}
