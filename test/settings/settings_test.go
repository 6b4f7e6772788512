package settings

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pigc"
	"pigc/test/bundle"
)

// The jobs of the bundle, which are built with no site configuration.
const (
	days = iota
	grouped
	streamed
	builtWithZone
)

const dayScript = `a = LOAD 'in' AS (ms:long); b = FOREACH a GENERATE ToString(ToDate(ms), 'yyyy-MM-dd'); DUMP b;`

var sources = []pigc.Options{
	days:          {Text: "rmf old\n" + dayScript},
	grouped:       {Text: `a = LOAD 'in'; g = GROUP a BY $0 PARALLEL 3; STORE g INTO 'out.bz2';`},
	streamed:      {Text: "a = LOAD 'in'; s = STREAM a THROUGH `printenv acme.level; cat words`; DUMP s;"},
	builtWithZone: {Text: dayScript, Properties: map[string]string{zone: "America/Los_Angeles"}},
}

const zone = "pig.datetime.default.tz"

var jobs *bundle.Bundle

func TestMain(m *testing.M) {
	directory, err := os.MkdirTemp("", "pigc-settings")
	if err == nil {
		err = build(directory)
	}
	if err == nil {
		m.Run()
	}
	if err := errors.Join(err, os.RemoveAll(directory)); err != nil {
		log.Fatal(err)
	}
}

func build(directory string) (err error) {
	programs := make([]*pigc.Program, len(sources))
	for i, options := range sources {
		programs[i], err = pigc.Compile(context.Background(), "script.pig", options)
		if err != nil {
			return err
		}
	}
	jobs, err = bundle.Build(context.Background(), directory, programs)
	return err
}

// enter moves the test to a new directory, which is also the home and Pig's configuration directory. It takes the names and contents of files in turn.
func enter(t *testing.T, files ...string) {
	directory := t.TempDir()
	t.Chdir(directory)
	for name, text := range map[string]string{"HOME": directory, "PIG_CONF_DIR": directory, "HADOOP_HOME": directory, "HADOOP_CONF_DIR": "", "PIG_OPTS": "", "TZ": "UTC"} {
		t.Setenv(name, text)
	}
	files = append([]string{"in", "1577836800000\n", "old", ""}, files...)
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func wantOutput(t *testing.T, job int, want string, args ...string) {
	t.Helper()
	output, err := jobs.Command(t.Context(), job, append(args, "--quiet")...).CombinedOutput()
	if err != nil || string(output) != want {
		t.Errorf("%s: got %q, %v; want %q", args, output, err, want)
	}
}

// wantRefusal also checks that the script's first command has not run.
func wantRefusal(t *testing.T, cause string, args ...string) {
	t.Helper()
	output, err := jobs.Command(t.Context(), days, args...).CombinedOutput()
	if err == nil || !strings.Contains(string(output), cause) {
		t.Errorf("%s: got %q, %v; want a failure with %q", args, output, err, cause)
	}
	if _, err := os.Stat("old"); err != nil {
		t.Errorf("%s: the job has run", args)
	}
}

func TestABuiltJobReadsTheSiteWhereItRuns(t *testing.T) {
	const west, east = "(2019-12-31)\n", "(2020-01-01)\n"
	enter(t, "pig.properties", zone+"=America/Los_Angeles\n", "tokyo", zone+"=Asia/Tokyo\n")
	wantOutput(t, days, west)
	wantOutput(t, days, east, "-D"+zone+"=UTC")
	wantOutput(t, days, east, "-P", "tokyo", "-D"+zone+"=America/Lima")
	enter(t, "pig-env.sh", "PIG_OPTS=-Duser.timezone=America/Lima\n")
	wantOutput(t, days, west)
	enter(t, "pig.properties", zone+"=Asia/Tokyo\n")
	wantOutput(t, builtWithZone, west)
	wantOutput(t, builtWithZone, east, "-D"+zone+"=UTC")
}

func TestABuiltJobRefusesWhatItCannotFollow(t *testing.T) {
	enter(t)
	wantRefusal(t, "-x local", "-x", "mapreduce")
	wantRefusal(t, "pathFilter.class=acme.Recent", "-Dmapred.input.pathFilter.class=acme.Recent")
	wantRefusal(t, "rebuild", "-Dpig.default.load.func=TextLoader")
	enter(t, "pig.properties", "pig.blacklist=rmf\n")
	wantRefusal(t, "pig.blacklist")
	enter(t, ".pigbootup", "SET "+zone+" 'America/Lima';\n")
	wantRefusal(t, ".pigbootup")

	// Neither a default that is spelt out nor a property that the script has no use for needs a new build.
	enter(t, "pig.properties", "opt.multiquery=true\nparquet.compression=gzip\npig.additional.jars=acme.jar\n")
	wantOutput(t, days, "(2020-01-01)\n")
}

func TestNamesOfOutputFiles(t *testing.T) {
	const gzip = "org.apache.hadoop.io.compress.GzipCodec"
	for properties, want := range map[string]string{
		"":                     "[_SUCCESS part-r-00000.bz2 part-r-00001.bz2 part-r-00002.bz2]",
		"pig.output.lazy=true": "[_SUCCESS part-r-0000?.bz2]",
		"pig.output.lazy=true\nmapreduce.output.basename=sales\nmapreduce.fileoutputcommitter.marksuccessfuljobs=false": "[sales-r-0000?.bz2]",
		"pig.output.lazy=true\nmapred.output.compress=true\nmapreduce.output.fileoutputformat.compress.codec=" + gzip +
			"\noutput.compression.enabled=true": "[_SUCCESS part-r-0000?.gz]",
	} {
		enter(t, "pig.properties", properties)
		wantOutput(t, grouped, "")
		entries, err := os.ReadDir("out.bz2")
		var names []string
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") {
				names = append(names, entry.Name())
			}
		}
		if matches, _ := filepath.Match(strings.Trim(want, "[]"), strings.Join(names, " ")); !matches || err != nil {
			t.Errorf("%q: got %s, %v; want %s", properties, names, err, want)
		}
	}
}

func TestAStreamGetsItsVariablesAndCachedFiles(t *testing.T) {
	enter(t, "list.txt", "bolt\n", "pig.properties", "acme.level=high\npig.streaming.environment=acme.level\nmapred.cache.files=list.txt#words\n")
	wantOutput(t, streamed, "(high)\n(bolt)\n")
}

func TestDefaultStatementsComeFirst(t *testing.T) {
	enter(t, ".pigbootup", "%default type long\nDEFINE Size SIZE();\nSET opt.multiquery false", "wrong", "\nb = FILTER;")
	script := pigc.Options{Text: "a = LOAD 'in' AS (n:$type); b = FOREACH a GENERATE Size(n); DESCRIBE b;"}
	if _, err := pigc.Compile(t.Context(), "script.pig", script); err != nil {
		t.Error(err)
	}
	script.Text, script.Properties = "pwd", map[string]string{"pig.load.default.statements": "wrong"}
	if _, err := pigc.Compile(t.Context(), "script.pig", script); !strings.HasPrefix(fmt.Sprint(err), "wrong:2:") {
		t.Errorf("got %v", err)
	}
}

func TestBlacklistAndWhitelist(t *testing.T) {
	enter(t, "other.pig", "")
	for _, c := range []struct{ property, list, script, refused string }{
		{"pig.blacklist", " RM ,ls", "rmf old", "rmf"},
		{"pig.blacklist", "rmf", "SET pig.blacklist '';\nrmf old", "rmf"},
		{"pig.blacklist", "cogroup", "a = LOAD 'in'; b = FOREACH (GROUP a ALL) GENERATE 1;", "group"},
		{"pig.blacklist", "", "SET pig.blacklist 'limit';\na = LOAD 'in'; b = LIMIT a 1;", "limit"},
		{"pig.blacklist", "sh", "%declare now `touch ran`\na = LOAD 'in' AS ($now);", "sh"},
		{"pig.blacklist", "declare", "%declare now 1", "declare"},
		{"pig.blacklist", "import", "IMPORT 'other.pig';", "import"},
		{"pig.blacklist", "run", "run other.pig", "run"},
		{"pig.blacklist", "exec", "exec", "exec"},
		{"pig.blacklist", "rmf,join,declare", "%default n 1\na = LOAD 'in'; DUMP a;\nls", ""},
		{"pig.whitelist", "load,store", "a = LOAD 'in'; DESCRIBE a; STORE a INTO 'out';", ""},
		{"pig.whitelist", "load,store", "a = LOAD 'in'; DUMP a;", "dump"},
	} {
		_, err := pigc.Compile(t.Context(), "script.pig", pigc.Options{Text: c.script, Properties: map[string]string{c.property: c.list}})
		if c.refused == "" && err != nil || c.refused != "" && !strings.Contains(fmt.Sprint(err), "error: "+c.refused+" is not permitted") {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	if _, err := os.Stat("ran"); err == nil {
		t.Error("a forbidden command has run")
	}
}
