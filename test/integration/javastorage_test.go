//go:build integration

package integration

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// runCases gives cases to the runner of the conformance suite, which builds their Java.
func (f *directory) runCases(command string, names ...string) {
	f.Helper()
	suite, err := filepath.Abs("../conformance")
	f.must(err)
	args := []string{"--pig", command, "--timeout", "600"}
	for _, name := range names {
		args = append(args, filepath.Join(suite, "cases", name))
	}
	if output, err := f.command(filepath.Join(suite, "run"), args...).CombinedOutput(); err != nil {
		f.Errorf("%v\n%s", err, output)
	}
}

func TestJavaConformanceCases(t *testing.T) { newJavaDirectory(t).runCases(pigc, "java") }

func TestJavaConformanceCasesOnSpark(t *testing.T) {
	newJavaDirectory(t).onSpark().runCases(pigc+" --master local[2]", "java/loader_input_that_is_not_files.txtar", "java/storer_own_output_format_and_committer.txtar")
}

func TestJavaLoaderGivesEveryType(t *testing.T) {
	f := newJavaDirectory(t)
	f.likePig(`REGISTER 'lib/*.jar';
a = LOAD 'people' USING acme.Extremes() AS (v, m:map[]);
b = FOREACH a GENERATE v, m#'key a', m#'key q', m#'key z';
STORE b INTO 'out/native';
STORE b INTO 'out/java' USING acme.Loader();`)
	var names []string
	for _, calls := range f.statistics().Calls {
		names = append(names, calls.Function)
	}
	f.has(strings.Join(names, " "), "acme.Extremes", "acme.Loader")
}

func TestJavaLoaderIsToldWhatTheScriptNeeds(t *testing.T) {
	f := newJavaDirectory(t)
	f.run(pigc, f.pig(`REGISTER 'lib/*.jar';
p = LOAD 'people' USING acme.Days();
a = FILTER p BY (team == '$team' OR team > 'y') AND name != 'bob';
b = FOREACH a GENERATE name;
DUMP b;`, "build", "-o", "job")...)
	told := new(strings.Builder)
	job := f.command("./job", "-p", "team=x")
	job.Stderr = told
	rows, err := job.Output()
	f.must(err)
	f.equal(string(rows), "(ada)\n(cleo)\n")
	f.has(told.String(), "filter ((team == 'x') or (team > 'y'))\n", "projection 0=name 2=team.\n")

	f.fails(f.command("./job", "-p", "team=x", "-Dacme.schema=age:int, name:chararray, team:chararray"), "script.pig:2", "acme.Days finds the schema (age:int,", "compile it again")
}

func TestJavaStorageOnHDFS(t *testing.T) {
	s, _ := newJavaDirectory(t).onHDFS()
	s.must(s.put("in/people", people))
	s.run(pigc, s.pig(`REGISTER 'lib/*.jar';
p = LOAD '$root/in' USING acme.Loader() AS (name:chararray, age:int);
old = FILTER p BY age > 30;
STORE old INTO '$root/out' USING acme.Loader();`, "-p", "root="+s.url)...)
	s.equal([]any{s.get("out/part-*"), s.names("out/_*")}, []any{"ada\t36\n\t50\n", "[out/_SUCCESS]"})
}

func TestJavaStorerInARerun(t *testing.T) {
	f := newJavaDirectory(t)
	f.run(pigc, f.pig(`REGISTER 'lib/*.jar';
p = LOAD 'in' AS (name:chararray); ASSERT p BY name != 'bad';
STORE p INTO 'out' USING acme.Loader();`, "build", "-o", "job")...)
	f.write("out/old", "old\n")
	f.write("in", "bad\n")
	f.exits(2, f.command("./job", "--overwrite"))
	f.equal(f.read("out/*"), "old\n")
	f.write("in", "ada\n")
	f.run("./job", "--overwrite")
	f.equal([]any{f.read("out/[op]*"), f.leftovers()}, []any{"ada\n", "[]"})
	f.has(f.exits(0, f.command("./job", "--resume")), "kept out")
}

func TestJavaStorerThatIsStopped(t *testing.T) {
	f := newJavaDirectory(t)
	f.run(pigc, f.pig(withPeople+"STORE p INTO 'out' USING acme.Stalls();", "build", "-o", "job")...)
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		job := f.command("./job", "--tmp", "tmp", "--quiet")
		pipe, err := job.StderrPipe()
		f.must(err)
		f.must(job.Start())
		stderr := bufio.NewReader(pipe)
		stalled := f.stalledProcess(stderr)
		f.must(job.Process.Signal(signal))
		_, _ = io.Copy(io.Discard, stderr)
		f.equal(job.Wait() != nil, true)
		f.awaitDeath(stalled)
		f.equal(f.list("out/[p_][aS]*"), "[]")
		f.equal(len(f.list("out")) == 0, signal == syscall.SIGTERM) // only a job that lives on can have the storer clean up
	}
}
