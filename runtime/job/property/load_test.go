package property

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// site moves the test to a machine that has only some files and variables. It takes paths and contents in turn.
// A path that ends in = is a variable, and a $ in its value stands for the test's directory.
func site(t *testing.T, pairs ...string) {
	root := t.TempDir()
	t.Chdir(root)
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "PIG") || strings.HasPrefix(name, "HADOOP") || name == "JAVA_TOOL_OPTIONS" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", filepath.Join(root, "home"))
	t.Setenv("PIG_CONF_DIR", filepath.Join(root, "pig"))
	t.Setenv("HADOOP_HOME", filepath.Join(root, "hadoop"))
	for i := 0; i < len(pairs); i += 2 {
		if name, isVariable := strings.CutSuffix(pairs[i], "="); isVariable {
			t.Setenv(name, strings.ReplaceAll(pairs[i+1], "$", root))
			continue
		}
		must(t, os.MkdirAll(filepath.Dir(pairs[i]), 0o777))
		must(t, os.WriteFile(pairs[i], []byte(pairs[i+1]), 0o777))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func configuration(pairs ...string) string {
	text := "<configuration>"
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf("<property><name>%s</name><value>%s</value></property>", pairs[i], pairs[i+1])
	}
	return text + "</configuration>"
}

func load(t *testing.T, commandLine map[string]string) Values {
	t.Helper()
	loaded, err := Load(commandLine, "")
	must(t, err)
	return loaded.Values
}

func want(t *testing.T, values Values, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := values.Get(pairs[i]); got != pairs[i+1] {
			t.Errorf("%s is %q, want %q", pairs[i], got, pairs[i+1])
		}
	}
}

const core = "hadoop/etc/hadoop/core-site.xml"

func TestLaterSourcesWin(t *testing.T) {
	site(t, core, configuration("a", "core", "b", "core"),
		"hadoop/etc/hadoop/mapred-site.xml", configuration("b", "mapred", "c", "mapred"),
		"home/.pigrc", "c=pigrc\nd=pigrc\n",
		"pig/pig.properties", "\ufeff# the site\r\nd : properties\r\ne=properties\r\n",
		"PIG_OPTS=", "-Xmx1g -De=options -Df=options")
	want(t, load(t, map[string]string{"f": "flag"}), "a", "core", "b", "mapred", "c", "pigrc", "d", "properties", "e", "options", "f", "flag")
}

func TestAliasesAreOneProperty(t *testing.T) {
	site(t, core, configuration(DefaultFS, "hdfs://new", "mapred.output.compress", "true"), "pig/pig.properties", "fs.default.name=hdfs://old\n")
	values := load(t, map[string]string{"dfs.block.size": "1m", "dfs.blocksize": "2m"})
	want(t, values, DefaultFS, "hdfs://old", Compress, "true", "dfs.block.size", "2m")
	if got := fmt.Sprint(values.Keys()); got != "[dfs.blocksize fs.defaultFS "+Compress+"]" {
		t.Errorf("the keys are %s", got)
	}
}

func TestConfigurationIsFoundWhereTheLaunchersLook(t *testing.T) {
	found := configuration(DefaultFS, "hdfs://found")
	for name, machine := range map[string][]string{
		"HADOOP_CONF_DIR":  {"c/core-site.xml", found, "HADOOP_CONF_DIR=", "$/c", core, configuration(DefaultFS, "hdfs://home")},
		"HADOOP_HOME/conf": {"hadoop/conf/core-site.xml", found},
		"HADOOP_PREFIX":    {"p/etc/hadoop/core-site.xml", found, "HADOOP_HOME=", "", "HADOOP_PREFIX=", "$/p"},
		"PATH":             {"p/etc/hadoop/core-site.xml", found, "p/bin/hadoop", "", "HADOOP_HOME=", "", "PATH=", "$/p/bin"},
		"PIG_CLASSPATH":    {"c/core-site.xml", found, "PIG_CLASSPATH=", "$/a.jar:$/c"},
		"PIG_CONF_DIR":     {"pig/hadoop-site.xml", found},
		"PIG_HOME/conf":    {"p/conf/pig.properties", DefaultFS + "=hdfs://found", "PIG_CONF_DIR=", "", "PIG_HOME=", "$/p"},
		"pig-env.sh":       {"c/core-site.xml", found, "pig/pig-env.sh", "echo hello\nHADOOP_CONF_DIR=$PWD/c\n", "HADOOP_CONF_DIR=", ""},
		"hadoop-env.sh":    {core, configuration(), "hadoop/etc/hadoop/hadoop-env.sh", "export HADOOP_OPTS=-Dfs.defaultFS=hdfs://found\n", "HADOOP_OPTS=", ""},
	} {
		t.Run(name, func(t *testing.T) {
			site(t, append(machine, sourcedMark+"=", "")...)
			must(t, SourceEnvironment())
			want(t, load(t, nil), DefaultFS, "hdfs://found")
		})
	}
}

func TestHadoopsForms(t *testing.T) {
	site(t, core, "<?xml version='1.0' encoding='ISO-8859-1'?>"+`<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
		<property><name> fs.default.name </name><value> hdfs://${host}:${port} </value><description>caf`+"\xe9"+`</description></property>
		<property name="attribute" value="yes"/>
		<property><name>fixed</name><value>first</value><final>true</final></property>
		<property><name>kept</name><value>first</value></property>
		<configuration><property><name>nested</name><value><![CDATA[a<b]]></value></property></configuration>
		<xi:include href="more.xml"/>
		<xi:include href="absent.xml"><xi:fallback><property name="fallback" value="used"/></xi:fallback></xi:include>
		</configuration>`,
		"hadoop/etc/hadoop/more.xml", "\ufeff"+configuration("host", "${env.NODE}", "fixed", "second", "kept", ""),
		"NODE=", "nn", "PIG_OPTS=", "-Dport=9")
	want(t, load(t, nil), DefaultFS, "hdfs://nn:9", "attribute", "yes", "fixed", "first", "kept", "first", "nested", "a<b", "fallback", "used")
}

func TestBrokenConfigurationIsAnError(t *testing.T) {
	for text, cause := range map[string]string{
		"<configuration>": "core-site.xml: XML syntax error",
		`<configuration><include href="core-site.xml"/></configuration>`: "includes itself",
		`<configuration><include href="gone.xml"/></configuration>`:      "includes gone.xml, which is missing",
	} {
		site(t, core, text)
		if _, err := Load(nil, ""); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestReferences(t *testing.T) {
	site(t, "SET=", "x", "EMPTY=", "")
	values := Values{"a": "1", "b1": "inner", "loop": "${loop}${loop}"}
	for text, expanded := range map[string]string{
		"${a}${a}":                "11",
		"${b${a}}":                "inner",
		"${env.SET:-d}":           "x",
		"${env.EMPTY:-d-e}":       "d-e",
		"${env.EMPTY-d}":          "",
		"${env.PIGC_UNSET-d}":     "d",
		"${env.PIGC_UNSET:-${a}}": "1",
		"${env.PIGC_UNSET}/${a}":  "${env.PIGC_UNSET}/${a}",
		"${} ${a b} $${a} ${":     "${} ${a b} $1 ${",
		"${user.home}":            os.Getenv("HOME"),
	} {
		values["text"] = text
		want(t, values, "text", expanded)
	}
	if _, err := values.Number("loop", 0); err == nil {
		t.Error("a property that refers to itself is a number")
	}
}

func TestNumbers(t *testing.T) {
	for text, number := range map[string]int64{"3M": 3 << 20, " 12L ": 12, "0": 0, "-1": 7, "": 7, "1t": 1 << 40} {
		if got, err := (Values{"n": text}).Number("n", 7); got != number || err != nil {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"l", "k", "1.5", "9999999999999g"} {
		if got, err := (Values{"n": text}).Number("n", 7); err == nil {
			t.Errorf("%q: got %d", text, got)
		}
	}
}

func TestLocalModeKeepsOnlyTheClustersFileSystems(t *testing.T) {
	site(t, core, configuration(DefaultFS, "hdfs://nn", Compress, "true", "fs.s3a.endpoint", "store", "dfs.ha.namenodes.one", "a,b"),
		"pig/pig.properties", "exectype=LOCAL\n"+LazyOutput+"=true\n")
	want(t, load(t, nil), DefaultFS, LocalFS, Compress, "false", "fs.s3a.endpoint", "store", "dfs.ha.namenodes.one", "a,b", LazyOutput, "true")
	want(t, load(t, map[string]string{ExecType: "tez"}), DefaultFS, "hdfs://nn", Compress, "true")
}

func TestAClusterThatIsAskedForMustBeConfigured(t *testing.T) {
	for _, c := range []struct {
		machine []string
		mode    string
		refused bool
	}{
		{nil, "", false},
		{nil, "spark", false},
		{nil, "mapreduce", true},
		{nil, "tez", true},
		{[]string{core, configuration()}, "tez", false},
		{[]string{"PIG_OPTS=", "-Dfs.defaultFS=hdfs://nn"}, "tez", false},
		{[]string{"HADOOP_CONF_DIR=", "$/typo"}, "", true},
		{[]string{"HADOOP_CONF_DIR=", "$/typo"}, "local", false},
	} {
		site(t, c.machine...)
		loaded, err := Load(map[string]string{ExecType: c.mode}, "")
		must(t, err)
		if err := loaded.CheckCluster(); strings.Contains(fmt.Sprint(err), "-x local") != c.refused {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestZone(t *testing.T) {
	site(t, "PIG_OPTS=", "-Duser.timezone=Asia/Tokyo")
	const taskOptions = "-Xmx1g -Duser.timezone=Europe/Oslo"
	for zone, commandLine := range map[string]map[string]string{
		"Asia/Tokyo":  {ExecType: "local", mapOptions: taskOptions, jvmZoneOption: "UTC"},
		"Europe/Oslo": {childOptions: taskOptions},
		"+01:00":      {mapOptions: taskOptions, TimeZone: "+01:00"},
	} {
		if got := load(t, commandLine).Zone(); got != zone {
			t.Errorf("%v: got %s, want %s", commandLine, got, zone)
		}
	}
}
