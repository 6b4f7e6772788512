//go:build integration

package integration

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestJobTellsWhatItWasBuiltFrom(t *testing.T) {
	t.Parallel()
	const script = "%default db_password 'hush-db'\r\nSET fs.s3a.secret.key 'hush-key';\r\nSET db.url 'jdbc:x://h/d?user=a&password=hush-url';\r\n" +
		"IMPORT 'count.pig';\r\na = LOAD 'in' AS (k:chararray, n:int);\r\nb = FILTER a BY k MATCHES '$db_password';\r\nc = count(a, $field); STORE c INTO 'out';\r\n"
	const macro = "DEFINE count(r, f) RETURNS c { g = GROUP $r BY $f; $c = FOREACH g GENERATE group, COUNT($r); };\n"
	f := newDirectory(t, "daily.pig", script, "count.pig", macro, "elsewhere/daily.pig", script, "elsewhere/count.pig", macro, "in", "x\t1\n")
	f.run(pigc, "build", "-p", "field=k", "daily.pig")
	f.run(pigc, "build", "-p", "field=k", "-o", "again", f.path+"/elsewhere/daily.pig")
	f.equal(f.read("daily") == f.read("again"), true)

	bare, hash := f.with("PATH=", "PIGC_SECRET_fs_s3a_secret_key=hush-key"), fmt.Sprintf("%x", sha256.Sum256([]byte(script)))
	for args, parts := range map[string][]string{
		"--version":     {"script: daily.pig\nsha256: " + hash + "\npigc:   ", "param:  field=k\n"},
		"--show script": {"c = count(a, $field);", "-- ==> count.pig <==\n" + macro},
		"--show plan":   {"job_1: GROUP_BY, COMBINER"},
		"--show go":     {"func combine", "func newProgram("},
	} {
		shown := bare.run("./daily", strings.Fields(args)...)
		f.has(shown, parts...)
		f.equal(strings.Count(shown, "hush"), 0)
	}
	f.has(f.exits(4, bare.command("./daily", "--show", "all")), "expected script, plan or go")
	bare.run("./daily", "--stats", "stats.json", "--history", "runs")
	f.has(f.read("stats.json"), hash, `"field": "k"`)
	f.has(f.read("runs/*"), hash, `"field":"k"`)
}

// records returns the level and the message of each line of a JSON log, and the last record.
func (f *directory) records(log string) (heads string, last map[string]any) {
	f.Helper()
	for line := range strings.Lines(log) {
		last = nil
		if err := json.Unmarshal([]byte(line), &last); err != nil || last["time"] == nil {
			f.Fatalf("this line is no record: %s", line)
		}
		heads += fmt.Sprintln(last["level"], last["msg"])
	}
	return heads, last
}

func TestLogOfJSON(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "1\nmany\n", "wrong.pig", "a = LOAD;", "script.pig", `SET pig.no.such.key 1;
sh echo noise >&2; a = LOAD '$in' AS (n:int); b = FILTER a BY n > 0; STORE b INTO 'out';`)
	logged := func(status int, args ...string) (string, map[string]any) {
		t.Helper()
		return f.records(f.exits(status, f.command(pigc, append(args, "--log-format", "json")...)))
	}
	heads, last := logged(0, "-p", "in=in", "script.pig")
	f.has(heads, "WARN script warning\nINFO run started\n", "INFO noise\n", "INFO job finished\n", "WARN data warning\nINFO output\nINFO run finished\n")
	f.equal([]any{last["rows_read"], last["rows_stored"], last["exit_status"]}, "[2 1 0]")

	heads, last = logged(2, "-p", "in=absent", "--overwrite", "--quiet", "script.pig")
	f.equal(heads, "WARN script warning\nINFO noise\nWARN output\nERROR run failed\n")
	f.has(fmt.Sprint(last["error"]), "input absent does not exist")
	for status, args := range map[int][]string{6: {"wrong.pig"}, 4: {"--no-such-flag", "script.pig"}} {
		heads, last = logged(status, args...)
		f.equal([]any{heads, last["exit_status"]}, []any{"ERROR run failed\n", status})
	}
}

func TestPipesAsPaths(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "more", "9\n", "script.pig", `%default other '/dev/null'
a = LOAD '$in' AS (n:int); b = LOAD '$other' AS (n:int); c = ORDER (UNION a, b) BY n PARALLEL 3; ASSERT c BY n > 0;
rmf $out
STORE c INTO '$out' USING org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'NO_MULTILINE', 'UNIX', 'WRITE_OUTPUT_HEADER');`)
	f.run(pigc, "build", "-o", "job", "script.pig")
	f.run("mkfifo", "left", "right", "result", "packed.gz")
	const job = "./job --quiet --overwrite "
	for command, want := range map[string]string{
		"seq 3 -1 1 | " + job + "-p in=/dev/stdin -p out=/dev/stdout":                                   "n 1 2 3",
		"echo 1 | " + job + "-p in=/dev/stdin,more -p other=/dev/stdin -p out=/dev/stdout":              "n 1 1 9",
		"{ echo first; " + job + "-p in=/dev/stdin -p out=/dev/stdout <more; } >got; cat got":           "first n 9",
		job + "-p in=<(echo 4) -p out=result & cat result; wait $!":                                     "n 4",
		"echo 5 | gzip >packed.gz & " + job + "-p in=packed.gz -p out=/dev/stdout":                      "n 5",
		"seq 90000 | tee left >right & " + job + "-p in=left -p other=right -p out=/dev/stdout | wc -l": "180001",
		"seq 0 9 | " + job + "-p in=/dev/stdin -p out=/dev/stdout; echo $?":                             "2",
		"timeout 0.3 " + job + "-p in=left -p out=out; test -p result && echo $?":                       "0",
	} {
		f.equal(strings.Join(strings.Fields(f.run("bash", "-c", command)), " "), want)
	}
	f.equal(f.leftovers(), "[]")
}

func TestGenInARepository(t *testing.T) {
	f := newShop(t)
	f.write("repo/go.mod", "module example.com/shop\n\ngo 1.26\n")
	f.run(pigc, "gen", "-o", "repo/jobs/totals", "totals.pig")
	f.run(pigc, "gen", "-o", "repo/other", "--module", "example.com/other", "totals.pig")
	f.has(f.read("repo/jobs/totals/go.mod"), "\nmodule example.com/shop/jobs/totals\n")
	f.equal([]any{strings.Contains(f.read("repo/other/go.mod"), "parquet"), f.list("repo/other/runtime/format/parquet")}, "[false []]")
	f.run("go", "-C", "repo/other", "mod", "tidy", "-diff")
	f.run("go", "-C", "repo", "work", "init", ".", "jobs/totals", "other")
	f.has(f.run("go", "-C", "repo", "list", "-deps", "./jobs/totals", "./other"), "example.com/other/runtime/job\n", "example.com/shop/jobs/totals/runtime/job\n")

	check := []string{"gen", "--check", "-o", "repo/other", "totals.pig"}
	f.with("PATH=").run(pigc, check...)
	f.write("totals.pig", totals+"DUMP totals;")
	f.write("repo/other/runtime/mine.go", "package runtime\n")
	f.has(f.exits(1, f.command(pigc, check...)), "repo/other is stale", "main.go differs", "runtime/mine.go is not part of the job")
	f.run(pigc, "gen", "-o", "repo/other", "totals.pig")
	f.run(pigc, check...)
	f.has(f.read("repo/other/go.mod"), "\nmodule example.com/other\n")
	f.fails(f.command(pigc, "gen", "-o", "repo", "totals.pig"), "go.mod exists")
}

func TestEachCommandHasItsHelp(t *testing.T) {
	f := newDirectory(t)
	for _, name := range []string{"run", "build", "gen", "explain", "check", "test", "compare", "completion", "version"} {
		f.equal(strings.HasPrefix(f.run(pigc, name, "--help"), "pigc "+name+" "), true)
		f.equal(f.run(pigc, "help", name), f.run(pigc, name, "-h"))
	}
	f.equal(f.run(pigc, "version"), f.run(pigc, "-version"))
}
