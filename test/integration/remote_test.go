//go:build integration

package integration

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"pigc/runtime/files"
	"pigc/runtime/files/command"
	"pigc/runtime/files/filestest"
)

// What every remote file system must do. The tests of HDFS and of S3 call each of these.

var buildCopier = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(filepath.Dir(pigc), "copier")
	build := exec.Command(pigc, "build", "--with", "hdfs,s3", "-o", binary, "-e", "rows = LOAD '$in'; STORE rows INTO '$out';")
	build.Env = append(os.Environ(), "PIGC_CACHE="+binary+"-cache", "HADOOP_CONF_DIR=", "HADOOP_HOME=")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return binary, nil
})

// copying returns a job that loads one path and stores another.
func (f *directory) copying(in, out string, flags ...string) *exec.Cmd {
	f.Helper()
	binary, err := buildCopier()
	f.must(err)
	return f.command(binary, append(flags, "--quiet", "-p", "in="+in, "-p", "out="+out)...)
}

func (f *directory) copy(in, out string, flags ...string) {
	f.Helper()
	if output, err := f.copying(in, out, flags...).CombinedOutput(); err != nil {
		f.Fatalf("copying %s to %s: %v\n%s", in, out, err, output)
	}
}

// largeText is 24 MB: several blocks of the mini-cluster, and several parts of an upload for each of two tasks.
var largeText = sync.OnceValue(func() string {
	return numbered(400_000, func(i int) string { return fmt.Sprintf("%07d\t%051d", i, i*7919) })
})

func (s *site) testDrafts() {
	filestest.Drafts(s.T, s.url, func() *files.Systems { return s.connect(nil) })
}

func (s *site) testManyFiles() {
	const count = 1100 // both servers list 1,000 at a time
	draft, err := s.systems.Begin(s.url+"/many", false)
	s.must(err)
	scatter, err := s.systems.Scatter(draft, s.TempDir())
	s.must(err)
	for i := range count {
		s.must(scatter.Append(fmt.Sprintf("%04d.txt", i), fmt.Appendln(nil, i)))
	}
	receipts, err := scatter.Finish()
	s.must(err)
	s.must(s.systems.Commit(draft, receipts, []files.SideFile{{Name: "_hidden", Content: "no row\n"}}))
	s.copy(s.url+"/many", "all")
	s.equal(s.read("all/part-*"), numbered(count, func(i int) string { return fmt.Sprint(i) }))
	s.copy(s.url+"/m*/{000[1-2],109?}.txt,"+s.url+"/many/0500.txt", "some")
	s.equal(strings.Fields(s.read("some/part-*")), "[1 2 1090 1091 1092 1093 1094 1095 1096 1097 1098 1099 500]")
	s.fails(s.copying(s.url+"/many/*.csv", "none"), "matches no file")
	s.fails(s.copying(s.url+"/absent", "none"), "input "+s.url+"/absent does not exist")
}

func (s *site) testExistingOutput() {
	s.write("in", "new\n")
	s.must(s.put("out/old", "old\n"))
	s.fails(s.copying("in", s.url+"/out"), "the output "+s.url+"/out already exists")
	s.fails(s.copying("in", s.url+"/out/old"), "already exists")
	s.equal(s.names("out/*"), "[out/old]")
	script := s.pig(`a = LOAD 'in' AS (word:chararray); ASSERT a BY word != '$bad'; STORE a INTO '$to/out' USING PigStorage(',', '-overwrite true');`, "-p", "to="+s.url)
	s.fails(s.command(pigc, append(script, "-p", "bad=new")...), "ASSERT")
	s.equal(s.names("{*,out/*}"), "[out out/old]")
	s.run(pigc, append(script, "-p", "bad=other")...)
	s.equal(s.names("{*,out/*}"), "[out out/_SUCCESS out/part-m-00000]")
	s.equal(s.get("out/*"), "new\n")

	again := s.pig(`a = LOAD '$to/out'; STORE a INTO '$to/copy';`, "-p", "to="+s.url)
	s.run(pigc, again...)
	s.has(s.exits(0, s.command(pigc, append(again, "--resume")...)), "kept "+s.url+"/copy")
	s.must(s.put("out/part-m-00000", "later\n"))
	s.fails(s.command(pigc, append(again, "--resume")...), "its inputs have changed")
	s.run(pigc, append(again, "--resume", "--overwrite")...)
	s.equal(s.get("copy/*"), "later\n")
	s.has(s.exits(0, s.command(pigc, append(again, "--resume")...)), "kept "+s.url+"/copy")
}

// testFormats stores in one run, so that the next must find the schemas on the server.
func (s *site) testFormats() {
	const rows = 200_000
	s.write("in", numbered(rows, func(i int) string { return fmt.Sprintf("%d\tkey %d\ttext %040d", i, i%3, i*7919) }))
	s.run(pigc, s.pig(`SET parquet.block.size 2000000; SET parquet.compression 'uncompressed';
a = LOAD 'in' AS (n:long, key:chararray, text:chararray);
STORE a INTO '$to/parquet' USING ParquetStorer(); STORE a INTO '$to/avro' USING AvroStorage();
STORE a INTO '$to/text.gz' USING PigStorage('\t', '-schema');
STORE a INTO '$to/keys' USING org.apache.pig.piggybank.storage.MultiStorage('$to/keys', '1');
g = GROUP a BY key PARALLEL 40; c = FOREACH g GENERATE group, COUNT(a); STORE c INTO '$to/counts';`, "-p", "to="+s.url)...)
	s.equal(len(s.names("counts/part-r-*")), 40)
	s.equal(s.get("counts/*"), "key 0\t66667\nkey 1\t66667\nkey 2\t66666\n")
	s.equal(s.names("keys/*"), "[keys/_SUCCESS keys/key 0 keys/key 1 keys/key 2]")

	script := `k = LOAD '$from/keys/key 1' USING PigStorage('\t', '-tagPath'); k = LIMIT k 1; k = FOREACH k GENERATE $0; DUMP k;`
	for _, load := range []string{"parquet' USING ParquetLoader()", "avro' USING AvroStorage()", "text.gz'", "keys' AS (n:long, key, text:chararray)"} {
		script += "a = LOAD '$from/" + load + "; g = GROUP a ALL; t = FOREACH g GENERATE COUNT(a), SUM(a.n), MAX(a.text); DUMP t;\n"
	}
	totals := fmt.Sprintf("(%d,%d,text %040d)\n", rows, rows*(rows-1)/2, (rows-1)*7919)
	s.equal(s.run(pigc, s.pig(script, "-p", "from="+s.url)...), "("+s.url+"/keys/key 1/key 1-0,000)\n"+strings.Repeat(totals, 4))
	s.has(s.run(pigc, "compare", s.url+"/parquet", s.url+"/text.gz"), "200,000 rows, read with ParquetLoader()")
	s.has(s.run(pigc, "compare", s.url, s.url), "7 equal, 0 different")
	s.testPartitionsAreAdded(s.url + "/days")
}

func (s *site) testCommands() {
	s.write("notes/a.txt", "A\n")
	s.write("notes/deep/b.txt", "B\n")
	output := s.run(pigc, s.pig(`mkdir $at
copyFromLocal notes $at/first
cd $at
pwd
fs -put notes/a.txt put.txt
cp first second
mv second/a.txt second/c.txt
fs -mv second third
fs -mkdir empty
fs -touchz zero
fs -ls -C -R third
cat third/deep
fs -cat fi*/a.txt put.txt
fs -du -s first
fs -test -d empty
fs -rmdir empty
a = LOAD 'third'; STORE a INTO 'stored';
DEFINE joined `+"`cat - extra`"+` CACHE('put.txt#extra'); s = STREAM a THROUGH joined; DUMP s;
fs -put -f notes/deep/b.txt put.txt
DUMP s;
fs -getmerge stored merged
copyToLocal third back
rmf first
rmf never`, "-p", "at="+s.url)...)
	s.equal(output, s.url+"\nthird/c.txt\nthird/deep\nthird/deep/b.txt\nB\nA\nA\n4  4  first\n(A)\n(B)\n(A)\n(A)\n(B)\n(B)\n")
	s.equal(s.read("merged")+s.read("back/c.txt")+s.read("back/deep/*"), "A\nB\nA\nB\n")
	s.equal(s.names("*"), "[put.txt stored third zero]")
}

// testScripts keeps a script and all that it reads on the server.
func (s *site) testScripts(flags ...string) {
	s.write("in", "1\n2\n")
	for name, text := range map[string]string{
		"etl/main.pig": "IMPORT '$at/whole.pig'; IMPORT 'searched.pig'; IMPORT 'beside.pig';\n" +
			"a = LOAD 'in' AS (n:int); b = above(a); c = doubled(b); d = same(c);\nrun -param_file $at/alias.params $at/show.pig",
		"whole.pig":        "DEFINE above(x) RETURNS y { $y = FILTER $x BY n > $least; };",
		"lib/searched.pig": "DEFINE doubled(x) RETURNS y { $y = FOREACH $x GENERATE 2 * n; };",
		"etl/beside.pig":   "\uFEFFDEFINE same(x) RETURNS y {\r\n$y = FOREACH $x GENERATE *;\r\n};",
		"show.pig":         "DUMP $shown;",
		"alias.params":     "shown = d\n",
		"job.params":       "least = 1\nat = " + s.url + "\n",
	} {
		s.must(s.put(name, text))
	}
	pig := func(params, script string) []string {
		return append(flags[:len(flags):len(flags)], "-Dpig.import.search.path=none,"+s.url+"/lib", "-m", s.url+params, s.url+script)
	}
	s.equal(s.run(pigc, pig("/job.params", "/etl/main.pig")...), "(4)\n")
	s.run(pigc, append(pig("/job.params", "/etl/main.pig"), "-dryrun")...)
	s.has(s.read("main.pig.expanded"), "n > 1")
	s.has(s.exits(4, s.command(pigc, pig("/job.params", "/absent.pig")...)), s.Name()+"/absent.pig", "does not exist")
	s.has(s.exits(4, s.command(pigc, pig("/absent", "/etl/main.pig")...)), "cannot read the parameter file", s.Name()+"/absent")
}

// commands runs file commands in the site's directory, with more properties, until one fails. It returns all that they print.
func (s *site) commands(more map[string]string, lines ...string) (string, error) {
	var output strings.Builder
	resolver := &files.Resolver{Dir: s.url, Systems: s.connect(more)}
	for _, line := range lines {
		name, args, _ := strings.Cut(line, " ")
		if err := command.Run(s.Context(), resolver, name, args, &output, &output); err != nil {
			return output.String(), err
		}
	}
	return output.String(), nil
}

// connect returns new connections, with more properties.
func (s *site) connect(more map[string]string) *files.Systems {
	properties := maps.Clone(s.properties)
	maps.Copy(properties, more)
	systems := files.NewSystems(context.Background(), properties)
	s.Cleanup(systems.Close)
	return systems
}

// testReplacedInput lists in one process, and reads in another, as a task on Spark does.
func (s *site) testReplacedInput() {
	for _, location := range []string{"in", "in/part", "in/p*"} {
		for _, replacement := range []string{"new\n", "longer\n", ""} {
			s.must(s.put("in/part", "old\n"))
			listed, err := (&files.Resolver{Dir: s.url, Systems: s.systems}).First(location)
			s.must(err)
			var received files.File
			sent, err := json.Marshal(listed)
			s.must(errors.Join(err, json.Unmarshal(sent, &received)))
			read := func(file files.Reader) error {
				content, err := io.ReadAll(file)
				if err == nil {
					s.equal(string(content), "old\n")
				}
				return err
			}
			s.must(s.connect(nil).Use(received, read))
			s.must(s.put("in/part", replacement))
			s.has(fmt.Sprint(s.connect(nil).Use(received, read)), s.url+"/in/part", "has changed since the job started")
		}
	}
}

// testCutReads takes the flags that lead a job through the proxy.
func (s *site) testCutReads(proxy *cutter, flags ...string) {
	s.must(s.put("large", largeText()))
	proxy.set(700_001, 0, 12)
	s.copy(s.url+"/large", "resumed", flags...)
	s.equal(s.read("resumed/part-*"), largeText())
	s.equal(proxy.cuts.Load(), 12)

	proxy.set(100, 0, 1<<30)
	s.fails(s.copying(s.url+"/large", "lost", append(flags, "-Dpigc.fs.retry.seconds=1")...), "error: ")
	s.equal(append(s.list("lost"), s.list(".pigc-*")...), "[]")
}

// manualScript returns the first script on a page of the manual.
func (f *directory) manualScript(page string) string {
	text, err := os.ReadFile(filepath.Join("../../docs", page))
	f.must(err)
	return regexp.MustCompile(`(?m)(^    .*\n)*^    .*LOAD.*\n(^    .*\n)*`).FindString(string(text))
}
