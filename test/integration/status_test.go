//go:build integration

package integration

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

// exits checks the status of a command, and returns all that it has printed.
func (f *directory) exits(status int, command *exec.Cmd) string {
	f.Helper()
	output, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status || strings.Contains(string(output), "goroutine ") {
		f.Errorf("%s: the status is %d, want %d\n%s", command.Args, got, status, output)
	}
	return string(output)
}

func TestStatusOfTheCompiler(t *testing.T) {
	f := newDirectory(t, "wrong.pig", "a = LOAD 'in' AS (n:int); b = FILTER a BY m > 1; DUMP b;", "right.pig", "a = LOAD 'in'; DUMP a;")
	for args, status := range map[string]int{
		"wrong.pig": 6, "-c wrong.pig": 6, "build wrong.pig": 6, "explain wrong.pig": 6, "-c right.pig": 0,
		"right.pig -zzz": 4, "absent.pig": 4, "absent.py": 4, "-m absent right.pig": 4, "-t NoRule right.pig": 4,
	} {
		f.exits(status, f.command(pigc, strings.Fields(args)...))
	}
}

const partialScript = `a = LOAD '$in' AS (n:int); ASSERT a BY n != (int)'$bad';
g = GROUP a BY n; first = FOREACH g GENERATE group; STORE first INTO 'out/first' USING PigStorage(',', '-overwrite true');
b = LOAD 'other'; STORE b INTO 'out/second';
mkdir out/made
c = LOAD 'out/first'; STORE c INTO 'out/third';
d = LOAD 'out/second'; STORE d INTO 'out/fourth';
rmf $removed
fs -$verb $copied out/copy
e = LOAD '$dumped'; DUMP e;
mkdir out/last`

func TestPartialFailure(t *testing.T) {
	f := newDirectory(t, "script.pig", partialScript, "in", "1\n", "other", "2\n", "defaults", "in=in\nbad=0\nremoved=nothing\ncopied=other\ndumped=other\nverb=cp\n")
	f.run(pigc, "build", "-o", "job", "script.pig")
	run := func(status int, args, made string, parts ...string) {
		t.Helper()
		f.remove("out")
		f.write("out/first/old", "9\n")
		f.has(f.exits(status, f.command("./job", append(strings.Fields(args), "-m", "defaults", "--stats", "stats.json")...)), parts...)
		f.equal(strings.ReplaceAll(strings.Join(f.list("out/*"), " "), "out/", ""), made)
		f.equal(f.leftovers(), "[]")
	}
	run(0, "", "copy first fourth last made second third")
	const summary = "failed:  out/first\nstored:  out/second\nskipped: out/third\nstored:  out/fourth\n"
	for args, cause := range map[string]string{"-p in=late": "late does not exist", "-p bad=1": "ASSERT"} {
		run(3, args, "copy first fourth last made second", cause, "(2)\n", "failed:  out/first\n", "skipped: out/third\n", "stored:  out/fourth\n")
		f.equal(f.read("out/first/*"), "9\n")
	}
	var stats struct {
		Outputs []struct{ Path, Status string }
	}
	f.must(json.Unmarshal([]byte(f.read("stats.json")), &stats))
	f.equal(len(stats.Outputs), strings.Count(summary, "\n"))
	for _, o := range stats.Outputs {
		f.has(strings.Join(strings.Fields(summary), " "), o.Status+": "+o.Path)
	}
	for _, flag := range []string{"-F", "-stop_on_failure", "-Dstop.on.failure=true"} {
		run(2, "-p in=late "+flag, "first", "failed:  out/first\n", "skipped: out/second\n")
	}
	run(6, "-p verb=frobnicate", "first", "-frobnicate is not supported")
	run(3, "-p dumped=late", "copy first fourth made second third", "late does not exist")
	run(3, "-p copied=late", "first fourth made second third", "late does not exist")

	// No command may take away what the next run needs, or go on with what an earlier run has left.
	run(3, "-p bad=1 -p removed=in", "first fourth made second", "ASSERT", "error: the script stops, since a command would remove in")
	run(3, "-p bad=1 -p removed=other -p copied=out/first", "first fourth made second", "a command needs out/first, which was not stored")
	f.equal(f.read("in")+f.read("other"), "1\n2\n")

	f.has(f.exits(6, f.command("./job", "-m", "defaults")), "out/second already exists", "skipped: out/first\n")
	f.has(f.exits(6, f.command("./job")), "parameter")
	f.exits(4, f.command("./job", "--zzz"))
}
