//go:build integration

package integration

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// stalling tells its process id on standard error and waits, if the file $STALL has its name.
const stalling = `import os
import sys
import time

def stall(name):
    if open(os.environ["STALL"]).read() == name:
        sys.stderr.write("stalled %d\n" % os.getpid())
        sys.stderr.flush()
        time.sleep(600)
`

func TestWorkersAndTheirJobDie(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "1\n2\n", "stall", "",
		"udf.py", stalling+"\n@outputSchema('n:int')\ndef same(n):\n    stall('worker')\n    return n\n",
		"pass.py", stalling+"\nsys.stdout.write(sys.stdin.read())\nsys.stdout.flush()\nstall('command')\n",
		"script.pig", "REGISTER 'udf.py' USING streaming_python AS py;\nDEFINE pass `exec python3 pass.py` SHIP('pass.py');\n"+`
a = LOAD 'in' AS (n:int);
b = FOREACH a GENERATE py.same(n);
c = STREAM b THROUGH pass;
STORE c INTO 'out' USING PigStorage('\t', '-overwrite true');`)
	f.run(pigc, "build", "-o", "job", "script.pig")
	f = f.with("STALL=" + filepath.Join(f.path, "stall"))
	for _, name := range []string{"worker", "command"} {
		for _, victim := range []struct {
			isJob  bool
			signal syscall.Signal
			want   string
		}{{false, syscall.SIGKILL, "killed"}, {true, syscall.SIGTERM, "terminated"}, {true, syscall.SIGKILL, ""}} {
			f.remove("out")
			f.write("out/part-old", oldRows)
			f.write("stall", name)
			job := f.command("./job", "--tmp", "tmp", "--quiet")
			pipe, err := job.StderrPipe()
			f.must(err)
			f.must(job.Start())
			stderr := bufio.NewReader(pipe)
			stalled := f.stalledProcess(stderr)
			f.write("stall", "") // a second worker is given the rows of a dead one, to find the row at fault
			if victim.isJob {
				f.must(job.Process.Signal(victim.signal))
			} else {
				f.must(syscall.Kill(stalled, victim.signal))
			}
			said, _ := io.ReadAll(stderr)
			end := (ending{err: job.Wait(), stderr: string(said)})
			if victim.want != "" {
				f.failed(end, victim.want)
				f.equal(f.leftovers(), []string{})
			} else if len(f.list("tmp/*")) == 0 {
				t.Error("the killed job has left nothing to sweep")
			}
			f.awaitDeath(stalled)
			f.equal(f.read("out/*"), oldRows)

			f.run("./job", "--tmp", "tmp")
			f.equal([]any{f.read("out/*"), f.leftovers()}, []any{"1\n2\n", []string{}})
		}
	}
}

func (f *directory) stalledProcess(lines *bufio.Reader) (id int) {
	f.Helper()
	line, _ := lines.ReadString('\n')
	if _, err := fmt.Sscanf(line, "stalled %d", &id); err != nil {
		f.Fatalf("got %q", line)
	}
	return id
}

func (f *directory) awaitDeath(id int) {
	f.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if state, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id)); err != nil || strings.Contains(string(state), ") Z ") {
			return
		}
	}
	f.Errorf("the process %d outlives its parent", id)
	f.must(syscall.Kill(id, syscall.SIGKILL))
}

func TestSignalWhileCompiling(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "1\n", "script.pig", "a = LOAD 'in'; STORE a INTO 'out';", "tmp/keep", "",
		"slow/go", "#!/bin/sh\necho stalled $$ > \"$GOTMPDIR/id\"\nmv \"$GOTMPDIR/id\" \"$GOTMPDIR/stalled\"\nexec sleep 600\n")
	f.must(os.Chmod(filepath.Join(f.path, "slow/go"), 0o700))
	f = f.with("TMPDIR="+filepath.Join(f.path, "tmp"), "PIGC_CACHE="+filepath.Join(f.path, "cache"))
	slow := f.with("PATH=" + filepath.Join(f.path, "slow") + ":" + os.Getenv("PATH"))
	stop := func(in *directory, signal syscall.Signal, wait func()) {
		var stderr strings.Builder
		command := in.command(pigc, "script.pig")
		command.Stderr = &stderr
		f.must(command.Start())
		wait()
		f.must(command.Process.Signal(signal))
		err := command.Wait()
		if signal != syscall.SIGKILL {
			f.failed(ending{err: err, stderr: stderr.String()}, signal.String())
			f.equal(f.leftovers(), []string{})
		}
		f.equal(append(f.list("out"), f.list("cache/job-*")...), []string{})
	}
	for _, signal := range signals {
		var id int
		stop(slow, signal, func() {
			f.awaitFile("tmp/*/stalled")
			id = f.stalledProcess(bufio.NewReader(strings.NewReader(f.read("tmp/*/stalled"))))
		})
		f.awaitDeath(id)
	}
	for _, signal := range signals { // the true go command has all its work before it
		stop(f, signal, func() { f.awaitFile("tmp/*/go-build*") })
	}
	f.run(pigc, "script.pig")
	f.equal([]any{f.read("out/part-*"), f.list("tmp/*"), f.leftovers()}, []any{"1\n", "[tmp/keep]", "[]"})
}
