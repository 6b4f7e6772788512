//go:build integration && unix

package integration

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A grunt is the shell on a pseudo-terminal.
type grunt struct {
	*directory
	process  *exec.Cmd
	terminal *os.File
	output   chan string
	unread   string
}

func (f *directory) startShell(args ...string) *grunt {
	g := &grunt{directory: f, process: f.with("TERM=xterm", "HOME="+f.path, "GOCACHE="+f.goEnv("GOCACHE"), "GOMODCACHE="+f.goEnv("GOMODCACHE")).command(pigc, args...), output: make(chan string, 1000)}
	var err error
	g.terminal, err = pty.StartWithSize(g.process, &pty.Winsize{Rows: 40, Cols: 200})
	f.must(err)
	f.Cleanup(func() { _ = g.terminal.Close() })
	go func() {
		defer close(g.output)
		buffer := make([]byte, 4096)
		for n, err := g.terminal.Read(buffer); err == nil; n, err = g.terminal.Read(buffer) {
			g.output <- strings.ReplaceAll(string(buffer[:n]), "\r", "")
		}
	}()
	g.await("grunt> ")
	return g
}

func (f *directory) goEnv(name string) string { return strings.TrimSpace(f.run("go", "env", name)) }

// await returns what the terminal shows before a text.
func (g *grunt) await(text string) (before string) {
	g.Helper()
	for !strings.Contains(g.unread, text) {
		select {
		case more, open := <-g.output:
			g.unread += more
			if !open {
				g.Fatalf("the shell ended before %q:\n%s", text, g.unread)
			}
		case <-time.After(3 * time.Minute):
			g.Fatalf("no %q in\n%s", text, g.unread)
		}
	}
	before, g.unread, _ = strings.Cut(g.unread, text)
	return before
}

func (g *grunt) press(keys string) {
	_, err := io.WriteString(g.terminal, keys)
	g.must(err)
}

// enter types a line, and returns what is printed between it and the next prompt.
func (g *grunt) enter(line, prompt string) string {
	g.Helper()
	g.press(line + "\r")
	g.await("\n")
	return g.await(prompt)
}

func (g *grunt) do(line string) string {
	g.Helper()
	return g.enter(line, "grunt> ")
}

const shopSales = "north\t3\nnorth\t4\nsouth\t1\n"

func TestShell(t *testing.T) {
	g := newDirectory(t, "sales.tsv", shopSales).startShell("-p", "least=2")
	g.enter("sales = LOAD 'sales.tsv'", ">> ")
	g.equal(g.do("  AS (shop:chararray, amount:int); big = FILTER sales BY amount >= $least;"), "")
	g.equal(g.do("describe big"), "big: {shop: chararray,amount: int}\n")
	g.has(g.do("big = FILTER sales BY amont > 9;"), "grunt:4:23: error: there is no field amont", "did you mean amount?")
	g.has(g.do("big = LOAD '$unset';"), "undefined parameter unset")
	g.enter("big = FOREACH sales {", ">> ")
	// The editor shows its prompt a moment before it takes Ctrl-C as a key. Its echo shows that it does.
	g.press("x")
	g.await("x")
	g.press("\x03")
	g.await("grunt> ")
	g.has(g.do("DUMP big;"), "(north,3)\n(north,4)\n")
	g.has(g.do("absent = LOAD 'absent'; DUMP absent;"), "error: ", "absent")
	g.equal(g.do("aliases"), "aliases: [absent, big, sales]\n")

	g.equal(g.do("totals = FOREA\t (GROUP sal\t BY sho\t) GENERATE COUNT_S\t(sales);"), "")
	g.has(g.do("history"), "1   sales = LOAD", "5   totals = FOREACH (GROUP sales BY shop) GENERATE COUNT_STAR(sales);\n")
	g.has(g.do("EXPLAIN totals"), "COMBINER")
	g.has(g.do("\x1b[A"), "COMBINER")
	g.has(g.do("help ToDate"), "Converts text")
	g.has(g.do("help ToDat;"), "error: ", "did you mean ToDate?")
	g.has(g.do("help"), "ILLUSTRATE")
	g.press("quit\r")
	g.must(g.process.Wait())

	g = g.startShell()
	g.has(g.do("\x1b[A\x1b[A"), "ILLUSTRATE") // the lines of the last session
	g.press("\x04")
	g.must(g.process.Wait())
}

func TestShellDoesNothingTwice(t *testing.T) {
	g := newDirectory(t, "in/sales.tsv", shopSales, "sales.tsv", "west\t9\n", "more.pig", "sh echo run >> log\nb = LIMIT a 1;\nSTORE b INTO 'first';\n").startShell()
	g.do("%declare name `sh -c 'echo declare >> log; echo sales'`")
	g.do("a = LOAD '$name.tsv';")
	g.do("run more.pig")
	g.write("more.pig", "other = a;")
	g.equal(g.do("run more.pig")+g.do("aliases"), "aliases: [a, b, other]\n")
	g.do("rm more.pig")
	g.do("STORE a INTO 'all'; sh echo sh >> log")
	g.do("cd in")
	g.do("c = LOAD '$name.tsv';")
	g.has(g.do("d = UNION b, c; DUMP d;"), "(west,9)", "(south,1)")
	g.do("cd ..")
	g.do("rmf in")
	g.has(g.do("DUMP b"), "(west,9)")
	g.equal(g.read("log"), "declare\nrun\nsh\n")
	g.equal(g.read("first/part*")+g.read("all/part*"), "west\t9\nwest\t9\n")
}

func TestCtrlCEndsTheJobAndKeepsTheAliases(t *testing.T) {
	g := newDirectory(t, "sales.tsv", shopSales).startShell()
	g.do("a = LOAD 'sales.tsv'; slow = STREAM a THROUGH `sh -c 'touch " + g.path + "/started; sleep 600'`;")
	g.press("STORE slow INTO 'out'; never = a;\r")
	g.await("\n")
	for began := time.Now(); g.list("started") == nil; time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > 3*time.Minute {
			t.Fatal("the job did not start")
		}
	}
	g.press("\x03")
	g.has(g.await("grunt> "), "interrupt")
	g.equal(append(g.list("out"), g.list(".pigc-*")...), "[]")
	g.equal(g.do("aliases"), "aliases: [a, slow]\n")
	g.has(g.do("DUMP a"), "(south,1)")
}

func TestAPipeIsAScript(t *testing.T) {
	f := newDirectory(t, "sales.tsv", shopSales)
	command := f.command(pigc)
	command.Stdin = strings.NewReader("a = LOAD 'sales.tsv';\nb = LIMIT a 1;\ndump b")
	output, err := command.Output()
	f.must(err)
	f.equal(string(output), "(north,3)\n")
	f.fails(f.command(pigc), "expected a script")
}
