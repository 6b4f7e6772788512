//go:build integration && unix

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withSite gives the directory a site's configuration, which is in its subdirectories hadoop and pig.
func (f *directory) withSite() *directory {
	return f.with("HADOOP_CONF_DIR="+filepath.Join(f.path, "hadoop"), "PIG_CONF_DIR="+filepath.Join(f.path, "pig"))
}

// hadoopXML takes the names and values of properties in turn.
func hadoopXML(properties ...string) string {
	var text strings.Builder
	for i := 0; i < len(properties); i += 2 {
		fmt.Fprintf(&text, "<property><name>%s</name><value>%s</value></property>\n", properties[i], properties[i+1])
	}
	return "<configuration>\n" + text.String() + "</configuration>\n"
}

func TestJavaSeesTheSiteAndCarriesNoSecret(t *testing.T) {
	const buildSecret, runSecret = "secret-where-it-was-built", "secret-where-it-runs"
	f := newJavaDirectory(t).withSite()
	f.write("hadoop/core-site.xml", hadoopXML("acme.region", "north", "acme.level", "low", "fs.s3a.secret.key", buildSecret))
	f.write("pig/pig.properties", "acme.level=high\nacme.title=${acme.region}-${acme.level}\n")
	f.write("keys", "acme.region\nacme.level\nacme.title\nfs.s3a.secret.key\n")
	f.run(pigc, f.pig(`REGISTER 'lib/acme.jar';
keys = LOAD 'keys' AS (key:chararray);
settings = FOREACH keys GENERATE acme.Setting(key);
DUMP settings;`, "build", "-o", "job")...)
	f.equal(f.run("./job"), "(north)\n(high)\n(north-high)\n("+buildSecret+")\n")

	binary := f.read("job")
	f.has(binary, "acme/Setting.class") // what the job carries can be searched, since it is not packed
	if strings.Contains(binary, buildSecret) {
		t.Error("the binary has the secret of core-site.xml")
	}

	f.write("hadoop/core-site.xml", hadoopXML("acme.region", "south", "fs.s3a.secret.key", runSecret))
	f.equal(f.run("./job"), "(south)\n(high)\n(south-high)\n("+runSecret+")\n")
	f.write("hadoop/core-site.xml", hadoopXML())
	f.write("pig/pig.properties", "")
	f.equal(f.run("./job"), "()\n()\n()\n()\n")
}

func TestPythonUsesTheSitesInterpreterAndCachedFiles(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", "bolt\n", "lists/prices.txt", "bolt 4\n", "hadoop/core-site.xml", hadoopXML(),
		"site-python", "#!/bin/sh\nINTERPRETER=site exec python3 \"$@\"\n",
		"udfs.py", `import os

@outputSchema("price:chararray")
def price(part):
    prices = dict(line.split() for line in open("prices"))
    return prices[part] + " by " + os.environ.get("INTERPRETER", "default")
`).withSite()
	interpreter := filepath.Join(f.path, "site-python")
	f.must(os.Chmod(interpreter, 0o700))
	f.write("pig/pig.properties", "pig.streaming.udf.python.command="+interpreter+"\nmapreduce.job.cache.files=lists/prices.txt#prices\n")
	script := f.pig(`REGISTER 'udfs.py' USING streaming_python AS py;
parts = LOAD 'in' AS (part:chararray);
priced = FOREACH parts GENERATE py.price(part);
DUMP priced;`)
	f.equal(f.run(pigc, script...), "(4 by site)\n")
	f.equal(f.run(pigc, append(script, "--python", "python3")...), "(4 by default)\n")
	f.equal(f.run(pigc, append(script, "-Dpig.streaming.udf.python.command=./site-python")...), "(4 by site)\n")
	f.fails(f.command(pigc, append(script, "-Dpig.streaming.udf.python.command=absent-python")...), "absent-python", "pig.streaming.udf.python.command")
	f.fails(f.command(pigc, append(script, "-Dmapreduce.job.cache.files=lists/absent.txt#prices")...), "lists/absent.txt")
}

func TestShellRunsTheDefaultStatementsOnce(t *testing.T) {
	const bootup = "sh echo command >> log\n%declare file `sh -c 'echo backticks >> log; echo sales.tsv'`\nDEFINE Loud UPPER();\n" +
		"sales = LOAD '$file' AS (shop:chararray, amount:int);\nSET mapreduce.output.basename 'shops';\n"
	g := newDirectory(t, "sales.tsv", shopSales, ".pigbootup", bootup).startShell()
	g.has(g.do("wrong = FILTER sales BY amont > 9;"), "there is no field amont")
	g.do("loud = FOREACH sales GENERATE Loud(shop);")
	g.equal(g.read("log"), "backticks\ncommand\n")
	g.equal(g.do("aliases"), "aliases: [loud, sales]\n")
	g.has(g.do("DUMP loud;"), "(NORTH)\n(NORTH)\n(SOUTH)\n")
	g.do("STORE loud INTO '$file.out';")
	g.equal(g.read("sales.tsv.out/shops-m-*"), "NORTH\nNORTH\nSOUTH\n")
	g.equal(g.read("log"), "backticks\ncommand\n")
}

func TestShellDoesNotRepeatTheDefaultStatementsAfterAFailure(t *testing.T) {
	g := newDirectory(t, ".pigbootup", "sh echo command >> log\n%declare word `sh -c 'echo backticks >> log; echo kept'`\n").startShell()
	g.has(g.do("cat absent"), "absent")
	g.has(g.do("sh echo $word"), "kept\n")
	g.has(g.do("sh echo $word"), "kept\n")
	g.equal(g.read("log"), "backticks\ncommand\n")
}

func TestPigcTestReadsRowsUnderTheSitesOutputSettings(t *testing.T) {
	t.Parallel()
	const script = "-- script.pig --\na = LOAD 'in' AS (n:int); b = FOREACH a GENERATE n + 1; STORE b INTO 'out';\n-- given/a.rows --\n1\n"
	f := newDirectory(t, "hadoop/core-site.xml", hadoopXML(),
		"alias.txtar", script+"-- want/b.rows --\n(2)\n",
		"stored.txtar", script+"-- want/out --\n2\n").withSite()
	for _, properties := range []string{
		"mapreduce.output.basename=sales",
		"mapreduce.output.basename=sales\noutput.compression.enabled=true\noutput.compression.codec=org.apache.hadoop.io.compress.GzipCodec",
		"pig.output.lazy=true\nmapreduce.fileoutputcommitter.marksuccessfuljobs=false",
	} {
		f.write("pig/pig.properties", properties)
		f.equal(f.run(pigc, "test"), "2 passed, 0 failed\n")
	}
}
