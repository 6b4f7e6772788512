//go:build integration

package integration

import (
	"crypto/sha512"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// onSpark returns the directory with Spark in its environment, set to stay on loopback.
func (f *directory) onSpark() *directory {
	conf, err := filepath.Abs("testdata/spark")
	f.must(err)
	return f.with("SPARK_HOME="+tool(f.T, "spark"), "SPARK_CONF_DIR="+conf, "SPARK_LOCAL_DIRS="+f.TempDir())
}

// smallTasks makes many tasks of a test's small input.
const smallTasks = "-Dpigc.spark.task.bytes=100000"

func (f *directory) writeVisits() {
	f.write("visits", numbered(30_000, func(i int) string {
		if i == 20_000 {
			return "20000\tu1\tmany"
		}
		return fmt.Sprintf("%d\tu%d\t%d", i, i*7919%3001, i*31%97)
	}))
	f.write("users", numbered(2500, func(i int) string { return fmt.Sprintf("u%d\tcity %d", i, i%17) }))
}

const loadVisits = `visits = LOAD 'visits' AS (id:long, user:chararray, seconds:int);
users = LOAD 'users' AS (name:chararray, city:chararray);
`

// sameRows compares the directories of two runs. Only the rows of a directory named free-* may be in another order.
func (f *directory) sameRows(got, want string) {
	f.Helper()
	outputs := f.list(want + "/*")
	f.equal(len(f.list(got+"/*/_SUCCESS")), len(outputs))
	for _, output := range outputs {
		name := filepath.Base(output)
		rows := func(run string) []string {
			lines := strings.Split(f.run("gzip", slices.Concat([]string{"-dcf"}, f.list(run+"/"+name+"/part-*"), f.list(run+"/"+name+"/*/*"))...), "\n")
			if strings.HasPrefix(name, "free-") {
				slices.Sort(lines)
			}
			return lines
		}
		if len(rows(want)) < 2 || !slices.Equal(rows(got), rows(want)) {
			f.Errorf("%s: got %d rows, which are not the %d of the local engine", name, len(rows(got))-1, len(rows(want))-1)
		}
	}
	f.equal(slices.Concat(f.list(".pigc-*"), f.list(got+"/.pigc-*"), f.list(got+"/*/.pigc-*")), []string{})
}

type sparkStats struct {
	Application string `json:"spark_application"`
	Jobs        []struct {
		Aliases []string
		Join    string
		Maps    int
		Reduces int
	}
	Inputs   []struct{ Records int64 }
	Warnings []struct {
		Count   int64
		Example string
	}
	Counters map[string]int64
}

func TestSparkGivesTheRowsOfTheLocalEngine(t *testing.T) {
	f := newGoDirectory(t).onSpark()
	f.writeVisits()
	f.write("udfs.py", "@outputSchema('back:chararray')\ndef back(s):\n    return s and s[::-1]\n")
	f.write("copy.sh", "#!/bin/sh\nmkdir \"$2\" && cat \"$1\"/part-* >\"$2/rows\"\n")
	f.run("chmod", "+x", "copy.sh")
	f.run(pigc, f.pig(`REGISTER 'udfs.go' USING go AS u; REGISTER 'udfs.py' USING streaming_python AS py;
%declare greeting `+"`echo hello`"+`
`+loadVisits+`joined = JOIN visits BY user LEFT, users BY name;
by_city = FOREACH (GROUP joined BY city) GENERATE group, COUNT(joined) AS n, SUM(joined.seconds), u.Commonest(joined.city);
STORE by_city INTO '$out/cities';
total = FOREACH (GROUP users ALL) GENERATE COUNT(users) AS n;
shares = FOREACH by_city GENERATE '$greeting', py.back(group), (double)n / total.n, u.Slow(1), ToString(ToDate(0L));
DUMP shares;
both = JOIN visits BY user FULL, users BY name;
STORE both INTO '$out/free-full.gz';
replicated = JOIN visits BY user, users BY name USING 'replicated';
STORE replicated INTO '$out/replicated';
sorted = ORDER visits BY seconds DESC PARALLEL 3;
STORE sorted INTO '$out/sorted';
numbered = RANK visits;
dense = RANK visits BY user DENSE;
tied = RANK visits BY seconds;
STORE numbered INTO '$out/numbered'; STORE dense INTO '$out/dense'; STORE tied INTO '$out/tied';
names = DISTINCT (STREAM visits THROUGH `+"`cut -f 2`"+` AS (name:chararray));
first = LIMIT names 5;
counted = STREAM names THROUGH `+"`wc -l`"+`;
head = LIMIT visits 12345;
STORE head INTO '$out/head';
STORE first INTO '$out/first'; STORE counted INTO '$out/counted';
parted = FOREACH (GROUP users BY name PARTITION BY u.ByLength PARALLEL 3) GENERATE group;
STORE parted INTO '$out/parted';
STORE users INTO '$out/free-split' USING org.apache.pig.piggybank.storage.MultiStorage('free-split', '1');
copied = MAPREDUCE './copy.sh' STORE by_city INTO '$out-in' LOAD '$out-out' `+"`$out-in $out-out`"+`;
STORE copied INTO '$out/copied';
DEFINE remember u.Remember();
kept = FILTER users BY remember(name) IS NULL;
DUMP kept;`, "build", "-o", "job")...)
	f = f.with("TZ=Asia/Tokyo")
	f.must(os.Mkdir(filepath.Join(f.path, "events"), 0o777))
	dumped := f.run("./job", "-p", "out=local", "--stats", "local.json")
	f.has(dumped, "(hello,0 ytic,", "09:00:00.000+09:00")
	f.equal(f.run("./job", "-p", "out=spark", "--stats", "spark.json", "--history", "history", smallTasks, "-x", "local", "--master", "local[2]",
		"--conf", "spark.eventLog.enabled=true", "--conf", "spark.eventLog.dir="+f.path+"/events", "--conf", "spark.eventLog.compress=false",
		"--conf", "spark.executor.cores=2", "--memory", "200MB"), dumped)
	f.sameRows("spark", "local")
	f.equal([]int{len(f.list("spark/sorted/part-r-*")), len(f.list("spark/first/part-*"))}, []int{3, 1})
	for _, part := range f.list("local/parted/part-r-*") {
		f.equal(f.read(strings.Replace(part, "local", "spark", 1)), f.read(part))
	}

	var local, spark sparkStats
	f.must(json.Unmarshal([]byte(f.read("local.json")), &local))
	f.must(json.Unmarshal([]byte(f.read("spark.json")), &spark))
	f.equal(spark.Counters, local.Counters)
	f.equal(spark.Warnings[1], local.Warnings[1])
	f.has(spark.Warnings[1].Example, "visits:20001")
	f.has(f.read("history/*"), spark.Application, "local-")
	for _, job := range spark.Jobs {
		if slices.Contains(job.Aliases, "numbered") && (job.Maps < 4 || job.Reduces < 4) || slices.Contains(job.Aliases, "joined") && job.Join != "hash" {
			t.Errorf("the job is not spread out or broadcast: %+v", job)
		}
	}
	properties := regexp.MustCompile(`"(pig\.[a-z.]+|spark\.job\.description|spark\.executor\.memoryOverhead)":"[^"]*"`).FindAllString(f.read("events/*/events_*"), -1)
	f.has(strings.Join(slices.Compact(slices.Sorted(slices.Values(properties))), "\n"), `"spark.executor.memoryOverhead":"1808m"`, `"pig.script":"script.pig"`, `"pig.parent.jobid":"job_`,
		"reduce: visits, sorted (ORDER_BY, SAMPLER", "script.pig:15: sorted")
}

func TestSparkSharesAHotKey(t *testing.T) {
	t.Parallel()
	f := newDirectory(t).onSpark()
	const rows = 120_000
	f.write("left", numbered(rows, func(i int) string { return fmt.Sprintf("%d\t%d", i%2*i, i) }))
	f.write("right", numbered(rows, func(i int) string { return fmt.Sprintf("%d\tr%d", i, i) }))
	f.run(pigc, f.pig(`a = LOAD 'left' AS (k:int, n:int); b = LOAD 'right' AS (k:int, name:chararray);
joined = JOIN a BY k FULL, b BY k; STORE joined INTO '$out/free-joined';
sorted = ORDER a BY k; STORE sorted INTO '$out/sorted';
counted = FOREACH (GROUP a ALL) { different = DISTINCT a.n; GENERATE COUNT(different), COUNT(a); }; STORE counted INTO '$out/counted';`, "build", "-o", "job")...)
	f.run("./job", "-p", "out=local")
	f.run("./job", "-p", "out=spark", "-Dpigc.spark.task.bytes=400000", "--master", "local[2]")
	f.sameRows("spark", "local")
	for _, output := range []string{"free-joined", "sorted"} {
		var counts []int // a task has a part of its own
		for _, part := range f.list("spark/" + output + "/part-*") {
			counts = append(counts, strings.Count(f.read(part), "\n"))
		}
		slices.Sort(counts)
		t.Logf("the tasks of %s have these rows: %v", output, counts)
		if len(counts) < 4 || slices.Max(counts) > 3*counts[len(counts)/2] || slices.Max(counts) >= rows/2 {
			t.Errorf("the tasks of %s are not even", output)
		}
	}
}

func TestSparkPassesConformanceCases(t *testing.T) {
	t.Parallel()
	newDirectory(t).onSpark().runCases(pigc+" --master local[2]", "core/word_count.txtar", "core/share_of_group_total.txtar",
		"manual/rank_forms.txtar", "manual/cross_split_sample.txtar", "streaming/after_order.txtar")
}

func TestSparkFailuresAreClear(t *testing.T) {
	t.Parallel()
	f := newDirectory(t).onSpark()
	f.writeVisits()
	script := f.pig(loadVisits + "ASSERT visits BY id != 25000, 'that visit is wrong';\nSTORE visits INTO 'out';\n" +
		"twice = LOAD 'visits,visits'; STORE twice INTO 'beside';\nexec\nSTORE users INTO 'later';")
	f.run(pigc, "build", "-o", "job", script[0])
	f.run(pigc, "build", "-o", "twin", "-Dpig.splitCombination=true", script[0])
	job := func(args ...string) []string { return append([]string{"--master", "local[2]", smallTasks}, args...) }

	output := f.exits(3, f.command("./job", job("--executor-binary", "twin")...))
	f.has(output, "error: ", "that visit is wrong", "visits:25001", "script.pig:3", "failed:  out\n")
	f.equal(f.read("beside/part-*")+f.read("later/part-*"), f.read("visits")+f.read("visits")+f.read("users"))
	f.remove("beside", "later")
	if strings.Contains(output, "org.apache.spark") {
		t.Errorf("Java shows through:\n%s", output)
	}
	f.fails(f.with("SPARK_HOME=", "PATH="+f.TempDir()).command("./job", "-x", "spark"), "cannot find spark-submit", "SPARK_HOME")
	f.fails(f.command("./job", "--master", "nonsense"), "spark-submit ended early", "Master must")

	other := map[string]string{"amd64": "arm64", "arm64": "amd64"}[runtime.GOARCH]
	f.write("empty.go", "package main\n\nfunc main() {}\n")
	f.with("GOARCH="+other).run("go", "build", "-o", "foreign", "empty.go")
	f.fails(f.command("./job", job("-F", "--executor-binary", "foreign")...), "is for "+runtime.GOOS+"/"+other, "GOARCH="+runtime.GOARCH+" pigc build")
	f.run(pigc, f.pig("a = LOAD 'users'; DUMP a;", "build", "-o", "another")...)
	f.fails(f.command("./job", job("-F", "--executor-binary", "another")...), "is another job")
	f.equal(slices.Concat(f.list("out"), f.list(".pigc-*")), []string{})
}

func TestSparkDumpsMoreThanItsDriverHolds(t *testing.T) {
	t.Parallel()
	f := newDirectory(t).onSpark()
	f.write("in", numbered(400_000, func(i int) string { return fmt.Sprintf("%x", sha512.Sum512(fmt.Append(nil, i))) })) // 25 MB, however compressed
	f.run(pigc, f.pig("a = LOAD 'in'; DUMP a;", "build", "-o", "job")...)
	if f.run("./job", "--master", "local[1]", "--conf", "spark.driver.maxResultSize=12m") != f.run("./job") {
		t.Error("the rows are not those of the local engine")
	}
}

// Only the job's own process has the descriptor 9, as only its machine would have a disk.
func TestSparkNamesAPathThatExecutorsLack(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "disk/in", "a\n").onSpark()
	f.run(pigc, f.pig("a = LOAD '/dev/fd/9/in'; STORE a INTO 'out';", "build", "-o", "job")...)
	f.fails(f.command("sh", "-c", "exec ./job --master 'local[1]' 9<disk"), "/dev/fd/9/in", "on the Spark executor", "a disk that every machine mounts")
}

// await returns the text of some files, once it has a part.
func (f *directory) await(glob, part string) string {
	f.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !strings.Contains(f.read(glob), part); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("%s never said %q:\n%s", glob, part, f.read(glob))
		}
	}
	return f.read(glob)
}

func TestSparkStopsAtAnInterrupt(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "a\n", "hang.sh", "echo $$ >pid; exec sleep 600\n").onSpark()
	command := f.command(pigc, f.pig("a = LOAD 'in'; b = STREAM a THROUGH `exec sh hang.sh`; STORE b INTO 'out';", "--master", "local[2]", "--tmp", "tmp")...)
	f.must(command.Start())
	pid := strings.TrimSpace(f.await("pid", "\n"))
	f.must(command.Process.Signal(os.Interrupt))
	if command.Wait() == nil {
		t.Error("an interrupted job succeeded")
	}
	for deadline := time.Now().Add(time.Minute); f.command("ps", "-p", pid).Run() == nil || len(f.list("tmp/*")) > 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the command or the scratch files %v outlive the job", f.list("tmp/*"))
		}
	}
	f.equal(f.list("*"), []string{"hang.sh", "in", "pid", "script.pig", "tmp"})
}

func TestSparkDriverIsBuiltFromItsSource(t *testing.T) {
	t.Parallel()
	f := newDirectory(t)
	root := &directory{t, "../..", f.env}
	root.run("templates/build-jar", "templates/spark", tool(t, "spark3")+"/jars/*", filepath.Join(f.path, "driver.jar"))
	if f.read("driver.jar") != root.read("runtime/engine/spark/bridge/driver.jar") {
		t.Error("runtime/engine/spark/bridge/driver.jar is not what its source gives; run make generate")
	}
}
