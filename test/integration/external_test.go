//go:build integration

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestStreamShipsAndCaches(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "a\nb\n", "bin/tag", "#!/bin/sh\necho started >&2\nsed \"s/$/\t$(cat lib/word)\t$(cat table)\t$1/\"\n", "lib/word", "shipped",
		"auto.sh", "tr a-z A-Z\n", "elsewhere/in", "c\n", "elsewhere/data/t.txt", "cached")
	f.run(pigc, f.pig("DEFINE tag `tag $day` SHIP('bin/tag', 'lib') CACHE('$cache#table') STDERR('/tagging' LIMIT 10);\n"+
		"a = LOAD 'in'; b = STREAM a THROUGH tag; c = STREAM b THROUGH `sh auto.sh`; DUMP b; DUMP c;", "build", "-o", "elsewhere/job")...)
	f.run("rm", "-r", "bin", "lib", "auto.sh")
	there := &directory{t, filepath.Join(f.path, "elsewhere"), f.env}
	f.equal(there.run("./job", "-p", "day=monday", "-p", "cache=data/t.txt", "--tmp", "tmp"), "(c,shipped,cached,monday)\n(C,SHIPPED,CACHED,MONDAY)\n")
	f.equal([]any{there.read("_logs/tagging/*"), there.list("tmp/*")}, []any{"started\n", []string{}})
	f.fails(there.command("./job", "-p", "day=monday", "-p", "cache=none"), "cannot CACHE none", "script.pig:2")
}

func TestStreamNeverHangs(t *testing.T) {
	t.Parallel()
	const rows = 400_000
	f := newDirectory(t, "in", numbered(rows, func(i int) string { return fmt.Sprint(rows-i, "\tsome padding to fill the pipes") }))
	f.run(pigc, f.pig("a = LOAD 'in' AS (n:long, s);\nb = ORDER a BY n;\nc = STREAM a THROUGH `$map`;\nd = STREAM b THROUGH `$reduce`;\nDUMP c; DUMP d;", "build", "-o", "job")...)
	job := func(mapSide, reduceSide string) []string {
		f.write("map.sh", mapSide)
		f.write("reduce.sh", reduceSide)
		return []string{"-p", "map=sh map.sh", "-p", "reduce=sh reduce.sh"}
	}
	// Many tasks wrote each input, and one process sees it whole and in order.
	f.equal(f.run("./job", job("wc -l", "awk '$1 != NR { bad++ } END { print NR, bad + 0 }'")...), "(400000)\n(400000 0)\n")
	f.equal(f.run("./job", job("head -1 | cut -f 1", "true")...), "(400000)\n")
	f.fails(f.command("./job", job("echo out of paper >&2; exit 3", "cat")...), "the command `sh map.sh` failed: exit status 3", "out of paper", "script.pig:3")
	f.fails(f.command("./job", job("true", "no-such-command")...), "exit status 127", "script.pig:4")
}

const mapReduce = `text = LOAD 'text' USING TextLoader() AS (line:chararray);
counts = MAPREDUCE %s STORE text INTO 'inputDir'
    LOAD 'outputDir' AS (word:chararray, count:int) ` + "`%s`" + `;
common = FILTER counts BY count > 1;
DUMP common;`

const text, commonWords = "the tide and the moon\nthe moon\n", "(moon,2)\n(the,3)\n"

func TestMapReduceRunsAProgram(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "text", text, "count.pig", `a = LOAD '$in' AS (line:chararray);
b = FOREACH (GROUP (FOREACH a GENERATE FLATTEN(TOKENIZE(line))) BY $0) GENERATE group, COUNT($1);
STORE b INTO '$out';`)
	f.run(pigc, "build", "-o", "tools/word-count", "count.pig")
	f.fails(f.command(pigc, f.pig(fmt.Sprintf(mapReduce, "'tools/word-count'", "-p in=none -p out=outputDir"))...),
		"the program tools/word-count failed: exit status 2", "its last output was:", "none", "script.pig:2")
	f.run("rm", "-r", "inputDir")
	f.equal(f.run(pigc, f.pig(fmt.Sprintf(mapReduce, "./tools/word-count", "-p in=inputDir -p 'out=outputDir'"))...), commonWords)
}

func TestMapReduceRunsHadoop(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "text", text)
	f.run("cp", tool(t, "hadoop-examples.jar"), "examples.jar")
	script := f.pig(fmt.Sprintf(mapReduce, "examples.jar", "wordcount inputDir outputDir"))
	f.fails(f.command(pigc, script...), "no hadoop on the PATH")
	f.run("rm", "-r", "inputDir")
	withHadoop := f.with("PATH=" + filepath.Dir(tool(t, "hadoop")) + string(os.PathListSeparator) + os.Getenv("PATH"))
	f.equal(withHadoop.run(pigc, script...), commonWords)
	f.run("rm", "-r", "inputDir")
	f.fails(withHadoop.command(pigc, script...), "the program examples.jar failed", "already exists")
}
