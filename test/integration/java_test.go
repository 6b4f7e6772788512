//go:build integration

package integration

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	library "pigc"
)

var pigJars = sync.OnceValue(func() string {
	directory, _ := filepath.Abs("../../.cache/oracle/lib")
	return directory
})

// buildJar compiles a directory of Java against Pig's API.
func buildJar(sources string) (string, error) {
	jar := filepath.Join(filepath.Dir(pigc), strings.ReplaceAll(sources, "/", "_")+".jar")
	if output, err := exec.Command("../../templates/build-jar", sources, pigJars()+"/*", jar).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	content, err := os.ReadFile(jar)
	return string(content), err
}

var acmeJar = sync.OnceValues(func() (string, error) { return buildJar("testdata/java") })

const (
	people     = "ada\t36\tx\nbob\t12\tx\n\t50\ty\nzoë \"z\"\t\ty\ncleo\t20\tx\n"
	withPeople = "REGISTER 'lib/*.jar';\np = LOAD 'people' AS (name:chararray, age:int, team:chararray);\n"
)

// newJavaDirectory has acme.jar, and a java that notes each start in the file "starts".
func newJavaDirectory(t *testing.T) *directory {
	t.Parallel()
	jar, err := acmeJar()
	java, missing := exec.LookPath("java")
	f := newDirectory(t, "lib/acme.jar", jar, "people", people, "hosts", "127.0.0.1 localhost\n", "starts", "")
	f.must(err)
	f.must(missing)
	f.write("jdk/bin/java", fmt.Sprintf("#!/bin/sh\necho >>'%s/starts'\nexec '%s' \"$@\"\n", f.path, java))
	f.must(os.Chmod(filepath.Join(f.path, "jdk/bin/java"), 0o700))
	return f.with("JAVA_HOME="+filepath.Join(f.path, "jdk"), "PIG_HOME=", "HADOOP_HOME=", "PIG_CLASSPATH="+pigJars()+"/*",
		"PIG_OPTS=-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file="+filepath.Join(f.path, "hosts"), "PIG_HEAPSIZE=256")
}

// starts returns how many JVMs have started since it was last asked.
func (f *directory) starts() int {
	defer f.write("starts", "")
	return len(f.read("starts"))
}

func (f *directory) statistics() (stats library.Stats) {
	f.Helper()
	f.must(json.Unmarshal([]byte(f.read("stats.json")), &stats))
	return stats
}

// likePig runs a script with pigc and with Apache Pig. It compares what they print, and the rows of each file under out.
func (f *directory) likePig(script string) {
	f.Helper()
	results := func(printed string) map[string][]string {
		rows := map[string][]string{"printed": {printed}}
		for _, file := range f.list("out/*/part-*") {
			name := regexp.MustCompile(`part-[mr]-`).ReplaceAllString(file, "")
			rows[name] = slices.Sorted(strings.Lines(f.read(file)))
		}
		f.must(os.RemoveAll(filepath.Join(f.path, "out")))
		return rows
	}
	got := results(f.run(pigc, f.pig(script, "--stats", "stats.json", "--threads", "1")...))
	want := results(f.apachePig(script))
	if stores := strings.Count(script, "STORE "); len(want) <= stores || len(got) != len(want) {
		f.Errorf("for %d STOREs, Pig wrote %d files and pigc %d", stores, len(want)-1, len(got)-1)
	}
	for name := range want {
		if !slices.Equal(got[name], want[name]) {
			f.Errorf("%s:\n got %.2000q\nwant %.2000q", name, got[name], want[name])
		}
	}
}

func TestJavaWorkerMatchesItsSources(t *testing.T) {
	t.Parallel()
	built, err := buildJar("../../templates/java")
	committed, missing := os.ReadFile("../../runtime/udf/jvm/worker.jar")
	if err != nil || missing != nil || built != string(committed) {
		t.Errorf("runtime/udf/jvm/worker.jar is not what templates/java compiles to; run make generate (%v, %v)", err, missing)
	}
}

func TestJavaFunctionsOfRows(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("kinds", "true\t1\t2\t0.1\t1e300\t3\t1.50\t2024-02-28T23:00:00.000+05:30\té\\\t(1,x)\t{(1),(2)}\t[k#5]\t[k#v]\n"+strings.Repeat("\t", 12)+"\n")
	f.likePig(`SET acme.sign '=';
` + withPeople + `DEFINE Calm acme.Shout('\\.\u00e9\', (');
DEFINE Initial InvokeForString('acme.Tools.initial', 'String int');
DEFINE Digits InvokeForInt('java.lang.Character.charCount', 'int');
k = LOAD 'kinds' AS (b:boolean, i:int, l:long, f:float, d:double, bi:biginteger, bd:bigdecimal, t:datetime, raw,
    pair:(n:int, s:chararray), rows:{r:(n:long)}, typed:map[long], loose:map[]);
echoed = FOREACH k GENERATE FLATTEN(acme.Echo(*));
DESCRIBE echoed;
STORE echoed INTO 'out/echoed';
types = FOREACH k GENERATE acme.Types(*), acme.Types(typed#'k', loose#'k', null);
STORE types INTO 'out/types';
fitted = FOREACH (FILTER k BY b) GENERATE acme.Overloaded(i), acme.Overloaded(f), acme.Overloaded('a', i), acme.Overloaded(i, l),
    acme.Overloaded(l, i, i), acme.Overloaded(raw, 1, 3), acme.Overloaded({(1)});
STORE fitted INTO 'out/fitted';
rows = FOREACH (FILTER p BY acme.IsAdult(age)) GENERATE acme.Shout(name), Calm(team) AS calm, acme.Labelled(name), acme.Labelled(age),
    acme.Next(), acme.Next(), Initial(name, 2), Digits(age * 2000);
DESCRIBE rows;
STORE rows INTO 'out/rows';
`)
	stats := f.statistics()
	f.equal(stats.Counters, map[string]int64{"acme.finished": 2, "acme.shouts": 5})
	i := slices.IndexFunc(stats.Warnings, func(w *library.WarningStats) bool { return w.Kind == "UDF_WARNING_2" })
	if i < 0 {
		t.Fatal("the function's warning is not among", stats.Warnings)
	}
	f.has(fmt.Sprint(*stats.Warnings[i]), "UDF_WARNING_2 1 ", "acme.Shout: nothing to shout", "rows = FOREACH")
	i = slices.IndexFunc(stats.Calls, func(c *library.CallStats) bool { return c.Function == "acme.IsAdult" })
	if i < 0 || stats.Calls[i].Language != "java" || stats.Calls[i].Calls != 5 || stats.Calls[i].Seconds <= 0 {
		t.Error("the calls of acme.IsAdult are not right in", f.read("stats.json"))
	}
	f.has(f.run(pigc, "explain", "--stats", "stats.json", "script.pig"), "acme.IsAdult runs in the JVM", "java acme.IsAdult: 5 calls in ")
}

func TestJavaFunctionsOfGroups(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("numbers", numbered(60_000, func(i int) string { return fmt.Sprintf("%d\t%d\t%030d", i%3*(i%1000), i, i) }))
	f.likePig(withPeople + `n = LOAD 'numbers' AS (key:int, x:int, padding:chararray);
means = FOREACH (GROUP n BY key) GENERATE group, acme.Mean(n.x), acme.Mean(n.x, 3), COUNT(n);
STORE means INTO 'out/means';
batches = FOREACH (GROUP n ALL) GENERATE acme.Batches(n);
STORE batches INTO 'out/batches';
whole = FOREACH (GROUP p BY team) { sorted = ORDER p BY age; GENERATE group, acme.Mean(sorted.age), SIZE(acme.Echo(sorted)); }
STORE whole INTO 'out/whole';
adults = FILTER p BY age > 30;
both = FOREACH (COGROUP p BY name, adults BY name) GENERATE group, acme.Mean(adults.age, 2);
STORE both INTO 'out/both';
placed = FOREACH (GROUP p BY name PARTITION BY acme.ByLength PARALLEL 3) GENERATE group, COUNT_STAR(p), acme.Batches({(1)});
STORE placed INTO 'out/placed';
`)
	stats := f.statistics()
	means := stats.Jobs[slices.IndexFunc(stats.Jobs, func(j *library.JobStats) bool { return slices.Contains(j.Aliases, "means") })]
	if !slices.Contains(means.Features, "COMBINER") || means.ShuffleRecords > 2000 || means.ShuffleBytes > 300_000 {
		t.Errorf("the means were not combined: %+v", means)
	}
}

func TestJavaBagLargerThanTheHeap(t *testing.T) {
	f := newJavaDirectory(t).with("PIG_HEAPSIZE=48")
	f.write("wide", numbered(300_000, func(i int) string { return fmt.Sprintf("%d\t%0200d", i, i) }))
	f.equal(f.run(pigc, f.pig(`REGISTER lib/acme.jar;
w = LOAD 'wide' AS (x:int, padding:chararray);
r = FOREACH (GROUP w ALL) GENERATE acme.Batches(w), acme.Mean(w);
DUMP r;
r = FOREACH (GROUP w BY 1) GENERATE acme.Batches(w);
DUMP r;`, "--memory", "64MB")...), "(300000 at once,149999.5)\n(300000 in 15)\n") // Mean is no Accumulator, so beside it a bag comes whole
}

func TestJavaFromDataFu(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("visits", "2024-01-01T01:00:00Z\tada\t3\n2024-01-01T01:10:00Z\tada\t8\n2024-01-01T01:05:00Z\tbob\t4\n2024-01-01T09:00:00Z\tada\t1\n")
	f.likePig("REGISTER '" + tool(t, "datafu.jar") + `';
DEFINE Quantile datafu.pig.stats.StreamingQuantile('0.0', '0.5', '1.0');
DEFINE Enumerate datafu.pig.bags.Enumerate('1');
DEFINE Sessions datafu.pig.sessions.SessionCount('30m');
DEFINE Transpose datafu.pig.util.TransposeTupleToBag();
v = LOAD 'visits' AS (at:chararray, user:chararray, pages:int);
g = GROUP v BY user;
spread = FOREACH g GENERATE group, datafu.pig.stats.VAR(v.pages), datafu.pig.bags.CountEach(v.user);
STORE spread INTO 'out/spread';
ordered = FOREACH g { s = ORDER v BY at; GENERATE group, Sessions(s) AS sessions, Quantile(v.pages) AS q, FLATTEN(Enumerate(s)) AS (at, user, pages, i); }
DESCRIBE ordered;
STORE ordered INTO 'out/ordered';
rows = FOREACH v GENERATE datafu.pig.hash.MD5(user) AS hash, datafu.pig.util.Coalesce((pages > 3 ? pages : null), 0) AS pages, Transpose(at, user) AS pairs;
DESCRIBE rows;
STORE rows INTO 'out/rows';
`)
}

func TestJavaMonitoredAndWithFiles(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("files/shipped.txt", "ship")
	f.write("files/cached.txt", "cache")
	f.run(pigc, f.pig(withPeople+`DEFINE Noisy acme.Shout('?');
r = FOREACH p GENERATE acme.Patient(name), Next(), acme.Lookup(), Noisy(team);
DUMP r;`, "build", "-Dudf.import.list=acme", "-o", "job")...)
	f.must(os.RemoveAll(filepath.Join(f.path, "lib")))
	f.must(os.Remove(filepath.Join(f.path, "files/shipped.txt")))
	f.equal(f.with("PIG_CLASSPATH=").run("./job", "--classpath", pigJars()+"/*", "--stats", "stats.json"),
		"(3,1,shipcache,X?)\n(-1,2,shipcache,X?)\n(-1,3,shipcache,Y?)\n(7,4,shipcache,Y?)\n(4,5,shipcache,X?)\n")
	f.has(f.read("stats.json"), "UDF_TIMEOUT", "acme.Patient('bob') ran past 2.5s", "NullPointerException")
	f.fails(f.with("PIG_CLASSPATH=").command("./job"), "acme.Patient cannot start", "set PIG_HOME, or give --classpath", "script.pig:4")
	f.fails(f.with("JAVA_HOME=/none").command("./job"), "it needs Java 8 or later", "script.pig:4")
}

func TestJavaStartsOnlyWhenNeeded(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("ported.go", "package udfs\n\n//pig:name acme.Shout\nfunc Shout(s string) string { return s + \" in Go\" }\n")
	script := f.pig(`REGISTER '$lib/acme.jar';
p = LOAD 'people' AS (name:chararray);
r = FOREACH (LIMIT p 1) GENERATE acme.Shout(name), UPPER(name);
DUMP r;`, "-p", "lib=lib", "--threads", "1")
	f.equal([]any{f.run(pigc, append(script, "--udf", "ported.go")...), f.starts()}, []any{"(ada in Go,ADA)\n", 0})

	// An installation: Pig's jar at the top, its libraries in lib, and Hadoop's in a directory of their own.
	jars, err := filepath.Glob(pigJars() + "/*.jar")
	f.must(err)
	for _, jar := range jars {
		name := filepath.Base(jar)
		directory := map[string]string{"pig": "pig", "hadoop": "hadoop/share/hadoop/common"}[strings.Split(name, "-")[0]]
		directory = filepath.Join(f.path, cmp.Or(directory, "pig/lib"))
		f.must(errors.Join(os.MkdirAll(directory, 0o777), os.Symlink(jar, filepath.Join(directory, name))))
	}
	f = f.with("PIG_CLASSPATH=", "PIG_HOME=pig")
	f.fails(f.command(pigc, script...), "script.pig:3:", "Hadoop's classes are not on the class path")
	f = f.with("HADOOP_HOME=hadoop")
	f.starts()
	f.equal([]any{f.run(pigc, script...), f.starts()}, []any{"(ADA!,ADA)\n", 2})
	f.run(pigc, append(script, "-c")...)
	f.equal(f.starts(), 0)
	f.write("lib/acme.jar", strings.Replace(f.read("lib/acme.jar"), "loud:chararray", "LOUD:chararray", 1))
	_ = f.command(pigc, append(script, "-c")...).Run() // its checksum is now wrong, which Java may or may not mind
	f.equal(f.starts(), 1)
}

func TestJavaFailures(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("lib/broken.jar", "not a zip")
	f.fails(f.command(pigc, f.pig(withPeople+`a = FOREACH p GENERATE acme.Shoot(name);
b = LOAD 'people' USING acme.Loder();
REGISTER 'ivy://org.example:udfs:1.0';
REGISTER gone.jar;`)...),
		"script.pig:3:24: error: acme.Shoot is not built in, and no registered jar has it", "did you mean acme.Shout?", "cannot read broken.jar",
		"script.pig:4:", "did you mean acme.Loader?", "pigc does not download jars", "there is no file gone.jar")
	f.must(os.Remove(filepath.Join(f.path, "lib/broken.jar")))
	call := f.pig(withPeople + "a = FOREACH p GENERATE acme.Shout(name);")
	f.fails(f.with("JAVA_HOME=/none").command(pigc, call...), "script.pig:3:24", "it needs Java 8 or later")
	f.fails(f.with("PIG_CLASSPATH=").command(pigc, call...), "script.pig:3:24", "set PIG_HOME, or give --classpath")
	f.equal(f.starts(), 0)

	f.fails(f.command(pigc, f.pig(withPeople+`DEFINE Twice acme.Shout('a', 'b');
DEFINE Gone InvokeForInt('acme.Tools.gone', 'int');
a = FOREACH p GENERATE Twice(name), acme.Tools(name), acme.Overloaded(name), acme.Overloaded(null), Gone(age);
b = GROUP p BY name PARTITION BY acme.Shout;
c = LOAD 'people' USING acme.Shout(); STORE p INTO 'out' USING acme.Extremes();`)...),
		"does not extend LoadFunc", "does not implement StoreFuncInterface",
		"no constructor of 2 strings", "does not extend org.apache.pig.EvalFunc", "and gets (chararray)", "choose with a cast",
		"NoSuchMethodException: acme.Tools.gone(int)", "does not extend org.apache.hadoop.mapreduce.Partitioner")

	f.run(pigc, f.pig(withPeople+`DEFINE Throws acme.Shout('throw');
DEFINE Exits acme.Shout('exit'); DEFINE Late acme.Shout('late');
a = FOREACH p GENERATE ('$how' == 'throw' ? Throws(name) : ('$how' == 'exit' ? Exits(name) : Late(name)));
DUMP a;`, "build", "-o", "job")...)
	f.fails(f.command("./job", "-p", "how=throw"), "acme.Shout('bob') failed: java.io.IOException: cannot shout", "in acme.Shout.exec(Shout.java:",
		"caused by java.lang.IllegalStateException: hoarse", "reading people:2", "script.pig:5")
	f.fails(f.command("./job", "-p", "how=exit"), "acme.Shout('bob') failed: its worker died (exit status 3)", "script.pig:5")
	f.fails(f.command("./job", "-p", "how=late"), "acme.Shout failed at the end of its task: java.lang.IllegalStateException: unfinished", "script.pig:5")
}
