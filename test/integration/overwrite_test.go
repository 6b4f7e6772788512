//go:build integration

package integration

import (
	"strings"
	"testing"
)

const overwriting = ` USING PigStorage('\t', '-overwrite true');`

func TestOverwriteSparesTheInput(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "script.pig", `
a = LOAD '$before'; STORE a INTO 'first'; exec;
b = LOAD '$with'; STORE b INTO 'p'`+overwriting+` exec;
c = LOAD '$after'; STORE c INTO 'last';`)
	f.run(pigc, "build", "-o", "job", "script.pig")
	for _, c := range []struct{ old, before, with, after, refusal string }{
		{"p/in/a", "other", "p/in", "other", "input p/in is in it"},
		{"p/in/a", "other", "*/i?/a", "other", "input p/in/a is in it"},
		{"p/in/a", "p/in", "first", "other", "input p/in is in it"},
		{"p/in/a", "other", "other", "p/in", "input p/in is in it"},
		{"p/a p/b", "other", "p/a", "other", "input p/a, and also p/b"},
		{"p/in/a", "other", "p", "p", ""},
		{"p/in/a", "other", "other", "p/*", ""},
		{"p/part-m-00000 p/_SUCCESS", "other", "p/part-*", "p/part-m-00000", ""},
	} {
		f.remove("p", "first", "last")
		for name := range strings.FieldsSeq(c.old + " other") {
			f.write(name, "row\n")
		}
		args := []string{"--quiet", "-p", "before=" + c.before, "-p", "with=" + c.with, "-p", "after=" + c.after}
		if c.refusal == "" {
			f.run("./job", args...)
			f.equal(f.read("p/part-*")+f.read("last/part-*"), "row\nrow\n")
			continue
		}
		f.fails(f.command("./job", args...), "will not overwrite p", c.refusal)
		for name := range strings.FieldsSeq(c.old) {
			f.equal(f.read(name), "row\n")
		}
		f.equal(f.leftovers(), "[]")
	}
}

// The smaller stage runs first, and completes p before the larger has read it.
func TestOverwriteWaitsForThoseWhoReadTheOldData(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "p/part", "old and longer\n", "small", "new\n", "script.pig", `
old = LOAD 'p'; STORE old INTO 'backup';
new = LOAD 'small'; STORE new INTO 'p'`+overwriting+`
again = LOAD 'p'; STORE again INTO 'copy';`)
	f.run(pigc, "script.pig")
	f.equal(f.read("backup/part*")+f.read("p/part*")+f.read("copy/part*"), "old and longer\nnew\nnew\n")
}
