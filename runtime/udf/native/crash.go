package native

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pigc/runtime/job"
)

// A crash is what has been read of the trace that Go prints after a fatal error.
type crash struct {
	lines    job.LineTable
	packages []string // the users'

	cause      string
	goroutines int
	inRuntime  bool   // the fault is in no goroutine, as when the collector is refused memory
	previous   string // line

	// Of the first goroutine that is in a user's code:
	function  string // the outermost, which the script called
	place     string // the innermost line
	statement string
}

var causeLine = regexp.MustCompile(`^(fatal error|panic|SIGSEGV): `)

// A frame of a trace is a line with the function, and then one like this.
var frameLine = regexp.MustCompile(`^\t(.+):(\d+)( .*)?\n`)

// reportCrash writes a short message as soon as it knows it, since the job exits when its trace has been read.
// A crash that is not of the users' code, nor for lack of memory, is a bug in pigc, and its trace is passed on.
func reportCrash(out io.Writer, trace io.Reader, lines job.LineTable, packages []string) {
	c, in := crash{lines: lines, packages: packages}, bufio.NewReader(trace)
	var seen strings.Builder
	for {
		line, err := in.ReadString('\n')
		seen.WriteString(line)
		if c.read(line) || err != nil {
			break
		}
	}
	if c.function == "" && !c.isOutOfMemory() {
		_, _ = io.Copy(out, io.MultiReader(strings.NewReader(seen.String()), in))
		return
	}
	_, _ = io.WriteString(out, c.message())
	_, _ = io.Copy(io.Discard, in)
}

// read takes a line of the trace, and reports whether the rest can tell nothing more.
func (c *crash) read(line string) (done bool) {
	call := c.previous
	c.previous = line
	frame := frameLine.FindStringSubmatch(line)
	switch {
	case c.cause == "" && causeLine.MatchString(line):
		c.cause = strings.TrimSpace(line)
	case strings.HasPrefix(line, "goroutine "):
		if c.function != "" {
			return true
		}
		c.goroutines++
		c.inRuntime = c.inRuntime || strings.HasPrefix(line, "goroutine 0 ")
		// The first is the one that failed. But the last straw need not be of the function that has filled the memory.
		return c.goroutines > 1 && !c.isOutOfMemory() && !c.inRuntime
	case frame == nil:
	case c.isUsers(call, frame[1]):
		c.function = functionOf(call)
		c.place = cmp.Or(c.place, path.Base(frame[1])+":"+frame[2])
		return strings.HasPrefix(call, "created by ")
	case c.function != "" && strings.HasPrefix(call, "main."):
		number, _ := strconv.Atoi(frame[2])
		c.statement = c.lines.StatementAt(path.Base(frame[1]), number)
	}
	return c.statement != ""
}

func (c *crash) isOutOfMemory() bool {
	return strings.Contains(c.cause, "out of memory") || strings.Contains(c.cause, "cannot allocate memory")
}

var moduleVersion = regexp.MustCompile(`@[^/]*`)

// isUsers looks at the file too, since a closure that was inlined has the name of its caller's package.
func (c *crash) isUsers(call, file string) bool {
	call = strings.ReplaceAll(strings.TrimPrefix(call, "created by "), "%2e", ".")
	directory := moduleVersion.ReplaceAllString(path.Dir(file), "")
	return slices.ContainsFunc(c.packages, func(name string) bool { return directory == name || strings.HasPrefix(call, name+".") })
}

// decorations are what a trace adds to the name of a function: its arguments, type arguments and the numbers of closures.
var decorations = regexp.MustCompile(`\([^()]*\)$| in goroutine \d+$|\[\.\.\.\]|(\.func|\.gowrap|\.deferwrap|-range|\.)\d+|[(*)]`)

// functionOf returns Deep for `pigc/usercode/f.Deep(0x1)`, and Mean.Add for a method.
func functionOf(call string) string {
	name := decorations.ReplaceAllString(strings.TrimSpace(call), "")
	_, name, _ = strings.Cut(path.Base(name), ".")
	return name
}

func (c *crash) message() string {
	text := "error: " + c.cause + "\n"
	if c.function != "" {
		role := "stopped the job"
		if c.goroutines > 1 {
			role = "was running when the job stopped"
		}
		text = fmt.Sprintf("error: the Go function %s %s: %s: %s\n", c.function, role, c.place, c.cause)
	}
	if c.statement != "" {
		text += "  at " + c.statement + "\n"
	}
	if c.isOutOfMemory() || c.inRuntime {
		text += "  memory that a Go UDF allocates cannot spill to disk, and --memory does not limit it\n"
	}
	return text
}
