//go:build integration

package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// faultScript overwrites one output, makes another below a new directory, and prints.
const faultScript = `
%default in in
%default copy new/copy
%default copied 3
%default dumped 3
a = LOAD '$in' AS (n:long, text:chararray);
sorted = ORDER a BY n PARALLEL 2;
STORE sorted INTO 'out' USING PigStorage('\t', '-overwrite true -schema');
few = FILTER a BY n < $copied;
STORE few INTO '$copy';
shown = FILTER a BY n < $dumped;
DUMP shown;`

const (
	oldRows   = "old\n"
	fewRows   = 5
	manyRows  = 300_000 // which spill
	aside     = ".pigc-old-out"
	diskFull  = "no space left on device"
	overLimit = "file too large"
)

var signals = []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGKILL}

// A trial is a directory for the job of faultScript.
type trial struct {
	*directory
	binary, rows string
}

func faultRow(i int) string { return fmt.Sprintf("%d\trow %050d", i, i) }

func newTrial(t *testing.T, binary string, count int) trial {
	rows := numbered(count, faultRow)
	tr := trial{newDirectory(t, "in", rows), binary, rows}
	tr.reset()
	return tr
}

func (tr trial) reset() {
	tr.remove("out", "new")
	tr.write("out/part-old", oldRows)
}

func (tr trial) flags(more ...string) []string {
	return append([]string{"--quiet", "--tmp", "tmp", "--memory", "16MB", "--threads", "2"}, more...)
}

func (tr trial) job(more ...string) *exec.Cmd { return tr.command(tr.binary, tr.flags(more...)...) }

func (tr trial) isNew() bool {
	return tr.read("out/part-*") == tr.rows && len(tr.list("out/*")) == 5 && len(tr.list("out/_SUCCESS")) == 1
}

func (tr trial) isOld(name string) bool { return tr.read(name+"/*") == oldRows }

func (tr trial) hasCopy() bool {
	return tr.read("new/copy/part-*") == numbered(3, faultRow) && len(tr.list("new/copy/_SUCCESS")) == 1
}

// judge checks what must hold however a job has ended, and then that the next run works and leaves nothing.
// Only a disk that cannot exchange may have the old data aside.
func (tr trial) judge(end ending, exchanges bool) {
	tr.Helper()
	switch {
	case end.err == nil && (!tr.isNew() || !tr.hasCopy() || strings.Count(end.stdout, "\n") != 3):
		tr.Errorf("the job succeeded with %v, and printed %q", tr.list("*/*"), end.stdout)
	case !tr.isNew() && !tr.isOld("out") && (exchanges || len(tr.list("out")) > 0 || !tr.isOld(aside)):
		tr.Errorf("the output is neither the old nor the new: %v", tr.list("*/*"))
	case !tr.hasCopy() && len(tr.list("new/copy")) > 0:
		tr.Errorf("the copy is neither whole nor absent: %v", tr.list("new/copy/*"))
	}
	tr.remove("new/copy")
	tr.run(tr.binary, tr.flags()...)
	if left := tr.leftovers(); !tr.isNew() || !tr.hasCopy() || len(left) > 0 {
		tr.Errorf("the next run gave %v, and left %v", tr.list("*/*"), left)
	}
	tr.reset()
}

func (tr trial) wantTidy() {
	tr.Helper()
	tr.equal(tr.leftovers(), []string{})
}

// atEachCall runs the job once for each of its calls to the disk, or for one in every few, with a fault at that call.
func (tr trial) atEachCall(every int, exchanges bool, fault func(call) syscall.Errno, check func(ending, call)) {
	for number := 0; ; number += every {
		var hit call
		end := tr.watch(tr.job(), func(c call) syscall.Errno {
			var answer syscall.Errno
			if c.number == number {
				hit, answer = c, fault(c)
			}
			if c.name == "exchange" && !exchanges {
				return syscall.EINVAL
			}
			return answer
		})
		if hit.job == nil {
			tr.judge(end, exchanges)
			if end.err != nil || number < 40 {
				tr.Errorf("without a fault, the job made %d calls and gave %v", len(end.calls), end.err)
			}
			tr.Logf("%d calls", len(end.calls))
			return
		}
		check(end, hit)
		tr.judge(end, exchanges)
		if tr.Failed() {
			tr.Fatalf("the fault was at call %d, %s %s", hit.number, hit.name, hit.path)
		}
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	binary := buildWatched(t, faultScript)
	run := func(name string, rows int, test func(trial)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newTrial(t, binary, rows))
		})
	}
	for disk, exchanges := range map[string]bool{"": true, " without exchange": false} {
		run("an error at each call"+disk, fewRows, func(tr trial) { tr.errorAtEachCall(exchanges) })
		for _, signal := range signals {
			run(signal.String()+" at each call"+disk, fewRows, func(tr trial) { tr.signalAtEachCall(1, exchanges, signal) })
		}
		run("two runs overwrite"+disk, fewRows, func(tr trial) { tr.rivalAtEachCall(exchanges) })
	}
	for _, signal := range signals {
		run(signal.String()+" while it spills", manyRows, func(tr trial) { tr.signalAtEachCall(67, true, signal) })
	}
	run("syncs come in order", fewRows, trial.syncsInOrder)
	run("two runs make one output", fewRows, trial.rivalMakesTheOutput)
	run("the old data cannot come back", fewRows, trial.oldDataStaysAside)
	run("a signal while nothing reads a DUMP", manyRows, trial.signalInBlockedDump)
	run("large files fail", manyRows, trial.largeFilesFail)
	run("records fail", fewRows, trial.recordsFail)
	run("a spill is corrupt", manyRows, trial.corruptSpill)
}

// syncsInOrder checks what a power cut would find: no name before its data, and no old data gone before the new name.
func (tr trial) syncsInOrder() {
	calls := tr.watch(tr.job(), func(call) syscall.Errno { return 0 }).calls
	find := func(from int, name, ending string) int {
		i := slices.IndexFunc(calls[from:], func(c call) bool { return c.is(name, ending) })
		if i < 0 {
			tr.Fatalf("after call %d there is no %s of %s", from, name, ending)
		}
		return from + i
	}
	copyShown, outShown := find(0, "rename", "new/copy"), find(0, "exchange", "/out")
	created := 0
	for i, c := range calls {
		if c.name == "create" && strings.Contains(c.path, "/tmp/.pigc-") { // the rows of the DUMP
			tr.equal(slices.ContainsFunc(calls, func(other call) bool { return other.is("sync", c.path) }), false)
		} else if c.name == "create" {
			directory := strings.TrimSuffix(filepath.Dir(c.path), "-sealed") + "-sealed"
			directorySynced := find(find(i, "sync", c.path), "sync", directory)
			tr.equal(directorySynced+2 == copyShown || directorySynced+2 == outShown, true) // with only the making of the parent between
			created++
		}
	}
	tr.equal(created, 9) // five parts, and for each output _SUCCESS and the mark of its origin
	tr.equal(find(outShown, "sync", tr.path) < find(outShown, "release", ""), true)
	tr.equal(max(find(copyShown, "sync", "/new"), find(copyShown, "sync", tr.path)) < find(copyShown, "release", ""), true)

	tr.reset()
	unsynced := tr.watch(tr.job("-Dpigc.output.sync=false"), func(c call) syscall.Errno {
		if c.name == "sync" {
			return syscall.EIO
		}
		return 0
	})
	tr.must(unsynced.err)
	tr.judge(unsynced, true)
}

func (tr trial) errorAtEachCall(exchanges bool) {
	tr.atEachCall(1, exchanges, func(call) syscall.Errno { return syscall.ENOSPC }, func(end ending, hit call) {
		if end.err != nil {
			tr.failed(end, diskFull)
		} else if slices.Contains([]string{"create", "write", "sync", "close", "open"}, hit.name) {
			tr.Error("the job took no notice")
		}
		if strings.Contains(end.stderr, "the old data is now in") { // since the new name could not be synced
			tr.equal([]any{hit.name, tr.isNew(), tr.isOld(aside)}, "[sync true true]")
		} else if hit.name != "release" && !hit.is("rename", "/draft") { // which are the clean-up itself
			tr.wantTidy()
		}
	})
}

func (tr trial) signalAtEachCall(every int, exchanges bool, signal syscall.Signal) {
	stopped := 0
	tr.atEachCall(every, exchanges, func(c call) syscall.Errno {
		tr.must(c.job.Signal(signal))
		return 0
	}, func(end ending, _ call) {
		if end.err != nil { // or else it was done before it heard
			stopped++
		}
		if signal != syscall.SIGKILL {
			tr.wantTidy()
			if end.err != nil {
				tr.failed(end, signal.String())
			}
		}
	})
	if stopped == 0 {
		tr.Error("no signal stopped the job")
	}
}

// rivalAtEachCall has a whole run come between two calls of another. Its sweep must spare the first one's drafts.
func (tr trial) rivalAtEachCall(exchanges bool) {
	tr.write("other", "7\tthe rival's\n")
	tr.atEachCall(1, exchanges, func(call) syscall.Errno {
		tr.remove("rival")
		tr.run(tr.binary, tr.flags("-p", "in=other", "-p", "copy=rival")...)
		return 0
	}, func(end ending, _ call) {
		tr.wantTidy()
		if end.err != nil {
			tr.Errorf("%v\n%s", end.err, end.stderr)
		}
		if tr.read("out/part-*") == tr.read("other") { // the rival was the later, and is as whole as a next run
			tr.equal(len(tr.list("out/*")), 5)
			tr.run(tr.binary, tr.flags("-p", "copy=again")...)
			tr.remove("again")
		}
	})
}

func (tr trial) rivalMakesTheOutput() {
	tr.write("other", "1\tthe rival's\n")
	end := tr.watch(tr.job(), once(func(c call) bool { return c.is("rename", "new/copy") }, func(call) {
		tr.run(tr.binary, tr.flags("-p", "in=other")...)
	}))
	tr.failed(end, "cannot finish the output new/copy", "another run", "script.pig:10")
	tr.equal(tr.read("new/copy/*"), tr.read("other"))
	tr.wantTidy()
	tr.fails(tr.job(), "the output new/copy already exists")
}

func (tr trial) oldDataStaysAside() {
	refuse := func(c call) syscall.Errno {
		if c.is("exchange", "/out") || c.is("rename", "/out") {
			return syscall.EIO
		}
		return 0
	}
	tr.failed(tr.watch(tr.job(), refuse), "input/output error", "the old data is now in", aside)
	tr.remove("new")
	end := tr.watch(tr.job(), refuse)
	tr.failed(end, "input/output error")
	tr.equal(tr.read(aside+"/*"), oldRows)
	tr.judge(end, false)
}

func (tr trial) signalInBlockedDump() {
	command := tr.job("-p", "dumped=1000000")
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	tr.must(err)
	tr.must(command.Start())
	_, err = stdout.Read(make([]byte, 1))
	tr.must(err)
	tr.must(command.Process.Signal(syscall.SIGTERM))
	err = command.Wait()
	tr.failed(ending{err: err, stderr: stderr.String()}, "terminated")
	tr.wantTidy()
}

// limited is a run that can make no file larger than some blocks of 512 bytes.
func (tr trial) limited(blocks int, more ...string) ending {
	limit := fmt.Sprintf(`ulimit -f %d && exec "$0" "$@"`, blocks)
	return tr.watch(tr.command("sh", append([]string{"-c", limit, tr.binary}, tr.flags(more...)...)...), func(call) syscall.Errno { return 0 })
}

func (tr trial) largeFilesFail() {
	for flags, want := range map[string]string{
		"--memory 1GB":                   "cannot write the output out",
		"--memory 1GB -p copied=1000000": "cannot write the output new/copy",
		"--memory 1GB -p dumped=1000000": "cannot write the temporary file of a DUMP",
		"--memory 16MB":                  "cannot spill to disk in tmp (--tmp",
	} {
		end := tr.limited(1000, strings.Fields(flags)...)
		tr.failed(end, want, overLimit)
		tr.equal(tr.read("out/*"), oldRows)
		tr.wantTidy()
		tr.judge(end, true)
	}
}

func (tr trial) recordsFail() {
	end := tr.limited(1, "--stats", "stats.json", "--history", "history")
	tr.failed(end, "--stats: write stats.json: "+overLimit, "--history: cannot write in history: "+overLimit)
	tr.equal([]any{tr.read("stats.json"), tr.list("history/*"), tr.isNew()}, []any{"", []string{}, true})
	tr.judge(end, true)
}

// corruptSpill reaches the job's spill, which has no name, by its descriptor.
func (tr trial) corruptSpill() {
	for want, damage := range map[string]func(size int64) []byte{
		"the data is corrupt": func(size int64) []byte { return make([]byte, size) },
		"EOF":                 func(int64) []byte { return nil },
	} {
		end := tr.watch(tr.job(), once(func(c call) bool { return c.is("create", "part-r-00000") }, func(c call) {
			descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", c.job.Pid))
			tr.must(err)
			for _, descriptor := range descriptors {
				if target, _ := os.Readlink(descriptor); strings.Contains(target, "/tmp/pigc-") && strings.HasSuffix(target, "(deleted)") {
					info, err := os.Stat(descriptor)
					tr.must(err)
					tr.must(os.WriteFile(descriptor, damage(info.Size()), 0))
				}
			}
		}))
		tr.failed(end, "cannot read back what was spilled to tmp", want)
		tr.equal(tr.read("out/*"), oldRows)
		tr.wantTidy()
		tr.judge(end, true)
	}
}
