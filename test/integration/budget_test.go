//go:build integration

package integration

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pigc/test/peak"
)

// withinBudget runs a job that has been given --memory 64MB, and returns what it prints.
func (f *directory) withinBudget(job *exec.Cmd) string {
	f.Helper()
	var printed, messages strings.Builder
	job.Stdout, job.Stderr = &printed, &messages
	bytes, err := peak.Run(job)
	if err != nil {
		f.Fatalf("%s: %v\n%s", job.Args, err, &messages)
	}
	if bytes > peak.Allowed {
		f.Errorf("%s had %d MB", job.Args, bytes>>20)
	}
	return printed.String()
}

// testLargeResults calls a function that returns the numbers below n: for many bags that together pass the budget, and for one that does alone.
func (f *directory) testLargeResults(register, function string, flags ...string) {
	sizes := func(i int) int { return map[bool]int{false: i % 7 * 500, true: 800_000}[i == 300] }
	f.write("sizes", numbered(900, func(i int) string { return fmt.Sprintf("%d\t%d", i, sizes(i)) }))
	f.run(pigc, f.pig(register+`
s = LOAD 'sizes' AS (id:int, n:int);
b = FOREACH s GENERATE id, `+function+`(n) AS numbers;
r = FOREACH b GENERATE id, SIZE(numbers), (long)SUM(numbers);
DUMP r;`, append(flags, "build", "-o", "job")...)...)
	got := f.withinBudget(f.command("./job", append(flags, "--memory", "64MB", "--threads", "2", "--stats", "stats.json")...))
	f.equal(got, numbered(900, func(i int) string {
		if n := sizes(i); n > 0 {
			return fmt.Sprintf("(%d,%d,%d)", i, n, n*(n-1)/2)
		}
		return fmt.Sprintf("(%d,0,)", i)
	}))
	if calls := f.statistics().Calls[0]; calls.Calls != 900 || calls.WorkerPeakBytes < 10<<20 {
		f.Errorf("the statistics have %+v", *calls)
	}
}

func TestLargeResultsOfPython(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "fan.py", "@outputSchema('b:{(x:long)}')\ndef fan(n):\n    return [(i,) for i in range(n)]\n")
	f.testLargeResults("REGISTER fan.py USING jython AS py;", "py.fan", "--python", tool(t, "python2"))
}

func TestLargeResultsOfJava(t *testing.T) {
	newJavaDirectory(t).testLargeResults("REGISTER lib/acme.jar;", "acme.Fan")
}

// testWithinBudget copies a file that is larger than the budget to the server, and back.
func (s *site) testWithinBudget() {
	s.write("in", strings.Repeat(largeText(), 5))
	s.withinBudget(s.copying("in", s.url+"/out", "--memory", "64MB", "--threads", "8"))
	s.withinBudget(s.copying(s.url+"/out", "back", "--memory", "64MB", "--threads", "8"))
	s.equal(len(s.read("back/part-*")), 5*len(largeText()))
}

func TestS3WithinBudget(t *testing.T)   { onlyS3(t).testWithinBudget() }
func TestHDFSWithinBudget(t *testing.T) { newHDFS(t).testWithinBudget() }

func TestDefaultBudgetIsWithinUlimit(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", strings.Repeat(largeText(), 5))
	f.run(pigc, f.pig("a = LOAD 'in' AS (n:int, s:chararray); o = ORDER a BY s; STORE o INTO '$out';", "build", "-o", "job")...)
	for i, limit := range []string{"-d 250000", "-v 1500000"} {
		f.run("sh", "-c", fmt.Sprintf("ulimit %s; exec ./job --threads 2 -Dpigc.output.sync=false --stats stats.json -p out=out%d", limit, i))
		if f.statistics().Jobs[0].SpilledBytes == 0 {
			f.Errorf("nothing spilled under ulimit %s", limit)
		}
	}
}

const fatalFunctions = `package udfs

import (
	"log"
	"sync"
)

var counts, hoard = map[int]int{}, [][]byte{}

func Break(how string) int {
	log.Print("about to break")
	println("by " + how)
	switch how {
	case "stack":
		return deep(0)
	case "map":
		go count()
		count()
	case "memory":
		for {
			hoard = append(hoard, make([]byte, 64<<20))
		}
	case "unlock":
		new(sync.Mutex).Unlock()
	case "goroutine":
		go func() { panic("on its own") }()
		select {}
	}
	return 1
}

func deep(n int) int { return deep(n+1) + 1 }

func count() {
	for i := 0; ; i++ {
		counts[i%100]++
	}
}
`

func TestFatalErrorsOfGoFunctions(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "f.go", fatalFunctions)
	script := "REGISTER f.go USING go AS f;\na = LOAD '$how' AS (how:chararray);\nb = FOREACH a GENERATE f.Break(how);\nDUMP b;"
	f.run(pigc, f.pig(script, "build", "-o", "job")...)
	for how, parts := range map[string][]string{
		"stack":     {"function Break", "f.go:32: fatal error: stack overflow", "at script.pig:3"},
		"map":       {"function Break", "f.go:36: fatal error: concurrent map"},
		"memory":    {"function Break", "f.go:21: ", "--memory does not limit it", "at script.pig:3"},
		"unlock":    {"function Break", "f.go:24: fatal error: sync: unlock of unlocked mutex", "at script.pig:3"},
		"goroutine": {"function Break", "f.go:26: panic: on its own"},
	} {
		f.write(how, how+"\n")
		f.fails(f.command("sh", "-c", "ulimit -d 600000; exec ./job --memory 64MB -p how="+how), append(parts, "about to break\n", "by "+how+"\n")...)
	}
	f.fails(f.command(pigc, f.pig(script, "--memory", "64MB", "-p", "how=stack")...), "function Break", "stack overflow")
	f.fails(f.command("./job", "--log-format", "json", "--memory", "64MB", "-p", "how=stack"), `about to break","source":"stderr"`, "function Break")
	f.write("sound", "sound\n")
	f.equal(f.run("./job", "-p", "how=sound"), "(1)\n")
}
