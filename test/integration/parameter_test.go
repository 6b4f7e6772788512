//go:build integration

package integration

import (
	"strings"
	"testing"
)

func TestEmptyParameterRemovesNothing(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "days/monday/kept", "1\n", "in", "1\n", "inner.pig", "rmf days/$day")
	const macro = "DEFINE wipe(day) RETURNS void { fs -rm -r days/$day/*; };\n"
	for _, script := range []string{
		"%declare day `true`\nrmf days/$day",
		"%declare day ''\n%declare path 'days/$day/'\na$day = LOAD 'in';\nrmf $path",
		"%declare day ''\n%declare path 'days/$day'\n%declare wipe 'rmf $path'\n$wipe",
		macro + "wipe('');",
		"%default day ''\n" + macro + "wipe('$day');",
		"run -param day='' inner.pig",
		"%default day ''\na = LOAD 'in'; STORE a INTO 'days/$day' USING PigStorage(',', '-overwrite true');",
	} {
		f.fails(f.command(pigc, f.pig(script)...), "parameter day is empty")
	}
	f.run(pigc, "build", "-o", "job", "inner.pig")
	f.fails(f.command("./job", "-p", "day=''"), "parameter day is empty", "at inner.pig:1")
	f.equal(f.read("days/monday/kept"), "1\n")
	f.run("./job", "-p", "day=monday")
	f.equal(f.run("ls", "days"), "")
}

func TestMisspeltParameter(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "s.pig", "%default day yesterday\nsh echo $day", "shared", "Day = monday\nqueue = fast\n")
	f.fails(f.command(pigc, "-p", "dya=monday", "s.pig"), "no parameter dya; did you mean day?")
	f.fails(f.command(pigc, "build", "-m", "shared", "s.pig"), "no parameter Day; did you mean day?")
	f.run(pigc, "build", "s.pig")
	f.fails(f.command("./s", "-m", "shared"), "no parameter Day; did you mean day?")
	f.equal(f.run("./s", "--quiet", "-m", "shared", "-p", "day=friday"), "friday\n")
	f.equal(f.run("./s", "--quiet", "-p", "day2=friday"), "yesterday\n")
}

func TestSecretsStayOffTheCommandLineOfAJob(t *testing.T) {
	t.Parallel()
	f := newDirectory(t)
	script := f.pig("SET fs.s3a.secret.key '$k';\n%declare none `ps -ww -o args= -p \\$PPID > line`\nsh echo $k > key")
	f.run(pigc, append(script, "-p", "half=hush", "-param", "k=${half}1", "-p", "db_password=hush2", "-p", "day=3", "-Dfs.s3a.access.key=hush3")...)
	line := f.read("line")
	f.has(line, "--p=day=3")
	f.equal(strings.Count(line, "hush"), 0)
	f.equal(f.read("key"), "hush1\n")
}
