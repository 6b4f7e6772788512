//go:build integration

package integration

import (
	"debug/elf"
	"debug/macho"
	"path/filepath"
	"strings"
	"testing"
)

const totals = `%default in 'monday.tsv'
sales   = LOAD '$in' AS (shop:chararray, amount:int);
grouped = GROUP sales BY shop;
totals  = FOREACH grouped GENERATE group, SUM(sales.amount);
STORE totals INTO '$out';
`

const mondayTotals, tuesdayTotals = "a\t4\nb\t2\n", "c\t7\n"

func newShop(t *testing.T) *directory {
	t.Parallel()
	return newDirectory(t, "totals.pig", totals, "monday.tsv", "a\t1\nb\t2\na\t3\n", "tuesday.tsv", "c\t7\n")
}

func TestDoc(t *testing.T) {
	f := newDirectory(t)
	f.has(f.run(pigc, "doc"), "Date and time functions:", " ToDate ", "PigStorage")
	f.has(f.run(pigc, "doc", "todate"), "ToDate(value: long) -> datetime")
	f.fails(f.command(pigc, "doc", "ToDat"), "did you mean ToDate?")
	f.fails(f.command(pigc, "doc", "SUM", "AVG"), "at most one name")
	f.fails(f.command(pigc, "lsp", "daily.pig"), "takes no files")
}

func TestRun(t *testing.T) {
	f := newShop(t)
	f.equal(f.run(pigc, "run", "-p", "out=first", "totals.pig"), "")
	f.equal(f.list("first/*"), []string{"first/_SUCCESS", "first/part-r-00000"})
	f.equal(f.read("first/part-*"), mondayTotals)

	f.run(pigc, "-param", "out=second", "-x", "local", "-f", "totals.pig", "-p", "in=tuesday.tsv")
	f.equal(f.read("second/part-*"), tuesdayTotals)
	f.equal(f.run(pigc, "-e", "a = LOAD 'tuesday.tsv'; DUMP a;"), "(c,7)\n")
}

func TestBuiltJobNeedsNothing(t *testing.T) {
	f := newShop(t)
	f.run(pigc, "build", "totals.pig")
	bare := &directory{t, f.path, []string{"PATH="}}
	bare.run("./totals", "-p", "out=first")
	bare.run("./totals", "-p", "out=second", "-p", "in=tuesday.tsv")
	bare.run("./totals", "-p", "out=hdfs://cluster/third", "-p", "in=/logs/tuesday.tsv", "--map-path", "hdfs://cluster=.", "--map-path", "/logs=.")
	f.equal(f.read("first/part-*")+f.read("second/part-*")+f.read("third/part-*"), mondayTotals+tuesdayTotals+tuesdayTotals)
	f.has(bare.run("./totals", "--help"), "totals.pig", "monday.tsv", "--memory")
	f.fails(bare.command("./totals"), "out")
}

func TestGenIsAModule(t *testing.T) {
	f := newShop(t)
	f.run(pigc, "gen", "-o", "module", "totals.pig")
	f.has(f.read("module/main.go"), "func mapGrouped", "func combineGrouped", "func reduceGrouped", "// totals.pig:3: grouped = GROUP sales BY shop;")
	f.equal(f.run("gofmt", "-l", "module/main.go"), "")
	f.run("go", "-C", "module", "build", "-o", "../job")
	f.run("./job", "-p", "out=out")
	f.equal(f.read("out/part-*"), mondayTotals)
}

func TestBuildForOtherMachines(t *testing.T) {
	f := newShop(t)
	f.with("GOOS=linux", "GOARCH=arm64").run(pigc, "build", "-o", "arm", "totals.pig")
	arm, err := elf.Open(filepath.Join(f.path, "arm"))
	f.must(err)
	libraries, _ := arm.ImportedLibraries()
	f.equal([]any{arm.Machine, len(libraries), arm.Close()}, []any{elf.EM_AARCH64, 0, nil})

	f.with("GOOS=darwin", "GOARCH=arm64").run(pigc, "build", "-o", "mac", "totals.pig")
	mac, err := macho.Open(filepath.Join(f.path, "mac"))
	f.must(err)
	f.must(mac.Close())

	f.fails(f.with("GOOS=windows").command(pigc, "build", "totals.pig"), "only on linux and darwin")
}

func TestUsersGoSettingsAreIgnored(t *testing.T) {
	f := newShop(t)
	f.write("go.work", "not a workspace")
	f.with("GOFLAGS=-mod=vendor", "GOWORK="+filepath.Join(f.path, "go.work"), "GOOS=plan9").run(pigc, "-p", "out=out", "totals.pig")
	f.equal(f.read("out/part-*"), mondayTotals)
}

func TestExplain(t *testing.T) {
	f := newShop(t)
	f.has(f.run(pigc, "explain", "totals.pig"), "job_1", "rule foreach-algebraic:")
	f.has(f.run(pigc, "explain", "-t", "foreach-algebraic", "totals.pig"), "no combiner")
	f.fails(f.command(pigc, "explain", "-t", "foreach-algebra", "totals.pig"), "did you mean foreach-algebraic?")
}

func TestErrorsComeBeforeWork(t *testing.T) {
	f := newShop(t)
	f.write("bad.pig", strings.Replace(totals, "BY shop", "BY shob", 1))
	f.fails(f.command(pigc, "-p", "out=out", "bad.pig"), "bad.pig:3:26", "^", "shop")

	f.write("two.pig", "a = LOAD 'monday.tsv'; STORE a INTO 'copy';\n"+totals)
	f.write("taken/keep", "mine")
	f.has(f.exits(2, f.command(pigc, "-F", "-p", "out=out", "-p", "in=sunday.tsv", "two.pig")), "sunday.tsv", "two.pig:3")
	f.has(f.exits(6, f.command(pigc, "-p", "out=taken", "two.pig")), "taken already exists", "two.pig:6")
	f.equal(f.list("*"), []string{"bad.pig", "monday.tsv", "taken", "totals.pig", "tuesday.tsv", "two.pig"})
	f.equal(f.read("taken/*"), "mine")
}

func TestCommandsInABuiltJob(t *testing.T) {
	f := newShop(t)
	f.write("daily.pig", "%declare day `cat today`\nrmf $out\n"+strings.Replace(totals, "'$in'", "'$day.tsv'", 1)+"cat $out\nsh echo done $day\n")
	f.run(pigc, "build", "daily.pig")
	f.write("today", "monday\n")
	f.equal(f.run("./daily", "-p", "out=out"), mondayTotals+"done monday\n")
	f.write("today", "tuesday\n")
	f.equal(f.run("./daily", "-p", "out=out"), tuesdayTotals+"done tuesday\n")
}

func TestExplainOfAScriptAndSetAlone(t *testing.T) {
	f := newDirectory(t, "in", "1\n", "plans/old", "", "other.pig", `SET theirs 'kept';
x = LOAD '$source' AS (n:int); DUMP x; rmf in
g = GROUP x BY n; STORE g INTO 'first';
exec
d = DISTINCT x; STORE d INTO 'second';`)
	output := f.run(pigc, f.pig(`a = LOAD 'in';
EXPLAIN -script other.pig -param source=in -out $to.txt
EXPLAIN -brief -out plans a;
SET mine '$to'; SET fs.s3a.secret.key 'hush';
SET mine; SET theirs; SET absent; SET fs.s3a.secret.key;
EXPLAIN -script other.pig -param source=in d`, "-p", "to=plan")...)
	shown, plan, _ := strings.Cut(output, "***\n")
	f.equal(shown, "mine=plan\ntheirs=kept\nabsent is not defined\nfs.s3a.secret.key=")
	f.has(plan, "DISTINCT")
	f.equal(strings.Contains(plan, "GROUP"), false)
	f.has(f.read("plan.txt"), "store g into first", "store d into second")
	f.has(f.read("plans/exec_plan-*.text"), "MAP_ONLY")
	f.equal(f.list("*"), "[in other.pig plan.txt plans script.pig]")
}
