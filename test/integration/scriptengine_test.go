//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// withJar puts a jar of engines/pom.xml on the class path of both pigc and Apache Pig.
func (f *directory) withJar(name string) *directory {
	jars, _ := filepath.Glob(filepath.Join(tool(f.T, "../engines/lib"), name+"-*.jar"))
	if len(jars) != 1 {
		f.Fatalf("want one jar of %s, got %s; make test-integration installs it", name, jars)
	}
	return f.with("PIG_CLASSPATH="+pigJars()+"/*:"+jars[0], "ORACLE_CLASSPATH="+jars[0])
}

func TestGroovyFunctions(t *testing.T) {
	f := newJavaDirectory(t).withJar("groovy-all")
	f.write("udfs.groovy", `import org.apache.pig.builtin.OutputSchema
import org.apache.pig.scripting.groovy.*

class Udfs {
    @OutputSchema('loud:chararray')
    static String shout(String name) { name == null ? null : name.toUpperCase() + '!' }

    @OutputSchema('letters:{(letter:chararray)}')
    static List letters(String name) { (name ?: '').toList().collect { new groovy.lang.Tuple([it] as Object[]) } }

    @AlgebraicInitial('oldest')
    static groovy.lang.Tuple first(groovy.lang.Tuple ages) { largest(ages) }

    @AlgebraicIntermed('oldest')
    static groovy.lang.Tuple middle(groovy.lang.Tuple ages) { largest(ages) }

    @AlgebraicFinal('oldest')
    static Long last(groovy.lang.Tuple ages) { largest(ages)[0] as Long }

    private static groovy.lang.Tuple largest(groovy.lang.Tuple bag) { new groovy.lang.Tuple([bag[1].collect { it[0] }.max()] as Object[]) }
}
`)
	f.likePig(`REGISTER 'udfs.groovy' USING groovy AS g;
p = LOAD 'people' AS (name:chararray, age:int, team:chararray);
rows = FOREACH p GENERATE g.shout(name), g.letters(name);
DESCRIBE rows;
STORE rows INTO 'out/rows';
teams = FOREACH (GROUP p BY team) GENERATE group, g.oldest(p.age);
STORE teams INTO 'out/teams';`)

	f.write("more/Marks.groovy", "class Marks { static String mark() { '?' } }")
	f.write("more/ask.groovy", "class Ask { @org.apache.pig.builtin.OutputSchema('s:chararray') static String ask(String s) { s + Marks.mark() } }")
	f.run(pigc, f.pig(`REGISTER 'more/ask.groovy' USING org.apache.pig.scripting.groovy.GroovyScriptEngine AS g;
p = LIMIT (LOAD 'people' AS (name:chararray)) 1; q = FOREACH p GENERATE g.ask(name); DUMP q;`, "build", "-o", "job")...)
	f.run("rm", "-r", "more")
	f.equal(f.run("./job"), "(ada?)\n")
}

func TestJRubyFunctions(t *testing.T) {
	f := newJavaDirectory(t).withJar("jruby-complete")
	f.write("marks.rb", "MARK = '!'\n")
	f.write("udfs.rb", `require 'pigudf'
require './marks'

class Udfs < PigUdf
  outputSchema 'loud:chararray'
  def shout(name)
    name && name.upcase + MARK
  end
end

class Total < AlgebraicPigUdf
  output_schema Schema.long
  def initial(age)
    age || 0
  end
  def intermed(parts)
    parts.flatten.inject(:+)
  end
  def final(parts)
    intermed(parts)
  end
end
`)
	f.likePig(`REGISTER 'udfs.rb' USING jruby AS r;
p = LOAD 'people' AS (name:chararray, age:int, team:chararray);
rows = FOREACH p GENERATE r.shout(name);
DESCRIBE rows;
STORE rows INTO 'out/rows';
teams = FOREACH (GROUP p BY team) GENERATE group, r.Total(p.age);
STORE teams INTO 'out/teams';`)
	f.fails(f.with("PIG_CLASSPATH="+pigJars()+"/*").command(pigc, "script.pig"), "script.pig:1", "it needs the jar of jruby")
}

func TestJythonInTheJVM(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("py/marks.py", "from text import signs\nMARK = signs.BANG\n")
	f.write("py/text/__init__.py", "")
	f.write("py/text/signs.py", "BANG = '!'\n")
	f.write("py/udfs.py", `from java.lang import StringBuilder

@outputSchema('s:chararray')
def back(name):
    import marks
    if name == 'bob':
        raise ValueError('not bob')
    return StringBuilder(name).reverse().toString() + marks.MARK

@outputSchema('n:int')
def first(key, files):
    return 0
`)
	build := f.pig(`REGISTER 'py/udfs.py' USING jython AS u;
p = FILTER (LOAD 'people' AS (name:chararray)) BY name == '$who';
g = GROUP p BY name PARTITION BY u.first PARALLEL 2;
q = FOREACH g GENERATE u.back(group); DUMP q;`, "build", "-o", "job")
	f.run(pigc, build...)
	f.equal(f.starts(), 1)
	f.run(pigc, build...)
	f.equal(f.starts(), 0)
	f.equal(f.list("py/*.class"), []string{})
	f.run("rm", "-r", "py")
	f.equal(f.run("./job", "--threads", "1", "-p", "who=cleo"), "(oelc!)\n")
	f.fails(f.command("./job", "--threads", "1", "-p", "who=bob"), "u.back", "ValueError: not bob", "udfs.py", "at script.pig:4")
}

func TestMacrosOfDataFu(t *testing.T) {
	f := newJavaDirectory(t).withJar("opennlp-tools")
	f.write("old", "1\ttea\t3\n1\ttea\t5\n2\tjam\t1\n3\trye\t9\n3\toat\t2\n")
	f.write("new", "2\tjam\t4\n3\trye\t9\n4\toil\t7\n")
	f.likePig("REGISTER '" + tool(t, "datafu.jar") + `';
IMPORT 'datafu/count_macros.pig';
IMPORT 'datafu/dedup.pig';
IMPORT 'datafu/diff_macros.pig';
IMPORT 'datafu/left_outer_join.pig';
IMPORT 'datafu/sample_by_keys.pig';
IMPORT 'datafu/tf_idf.pig';
a = LOAD 'old' AS (id:int, item:chararray, version:int);
b = LOAD 'new' AS (id:int, item:chararray, version:int);
latest = dedup(a, id, version);
STORE latest INTO 'out/latest';
rows = count_all_non_distinct(a);
STORE rows INTO 'out/rows';
keys = count_distinct_keys(a, id);
STORE keys INTO 'out/keys';
changes = diff_macro(latest, b, id, '');
STORE changes INTO 'out/changes';
joined = left_outer_join(a, id, b, id, latest, id);
STORE joined INTO 'out/joined';
sampled = sample_by_keys(a, b, id, id);
STORE sampled INTO 'out/sampled';
documents = FOREACH b GENERATE id, (chararray)CONCAT(item, (id == 2 ? ' jam tea' : ' bread')) AS text;
vectors = DataFu_NlpTFIDF(documents, 1);
STORE vectors INTO 'out/vectors';`)
}

func TestClassPathNeedsNoRegister(t *testing.T) {
	f := newJavaDirectory(t).with("PIG_CLASSPATH=" + pigJars() + "/*:" + tool(t, "datafu.jar"))
	f.write("in", "1\t3\n1\t5\n")
	script := f.pig("IMPORT 'datafu/dedup.pig'; a = LOAD 'in' AS (id:int, n:int); b = dedup(a, id, n); DUMP b;")
	f.equal(f.run(pigc, script...), "(1,5)\n")
}

func TestEmbeddedProgramLikePig(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("helpers.py", "@outputSchema('n:int')\ndef size(s):\n    return len(s or '')\n")
	f.write("team.pig", "p = LOAD 'people' AS (name:chararray, age:int, team:chararray);\nq = FILTER p BY team == '$team';\nSTORE q INTO 'out/$team' USING BinStorage();")
	f.write("main.py", `import sys
from java.util import HashMap
from org.apache.pig.scripting import *
from org.apache.pig.scripting import Pig

print sys.argv
Pig.registerJar('lib/acme.jar')
Pig.registerUDF('helpers.py', 'h')
Pig.define('Loud', 'acme.Shout()')
Pig.set('mapreduce.output.basename', 'rows')
values = HashMap()
values.put('column', '$0')
values.put('price', 'US$s 5')
values.put('rate', 0.1 + 0.2)
stats = Pig.compile('named', """p = LOAD 'people' AS (name:chararray, age:int, team:chararray);
q = FOREACH (FILTER p BY age < 30) GENERATE Loud($column), h.size(name), '$price', $rate, '$given';
STORE q INTO 'out/q' USING PigStorage(',');""").bind(values).runSingle()
result = stats.result('q')
print stats.successful, stats.getReturnCode(), result.getNumberRecords(), result.getName(), result.alias, stats.result('p')
print stats.getRecordWritten(), stats.getNumberRecords('q'), stats.getOutputNames()
rows = result.iterator()
while rows.hasNext():
    print rows.next().toDelimitedString('|')
print Pig.fs('test -e out/q'), Pig.fs('-test -e out/none')

bound = Pig.compileFromFile('team.pig').bind([{'team': 'x'}, {'team': 'y'}])
for each in bound.run():
    print sorted(row.get(1) for row in each.result('q').iterator())
try:
    Pig.compile('a = DISTINCT nothing; DUMP a;').bind().runSingle()
except:
    print 'refused'
`)
	args := []string{"-x", "local", "-p", "given=g", "main.py", "one", "two"}
	got := f.run(pigc, slices.Concat([]string{"--threads", "1"}, args)...)
	f.equal(len(f.list("out/q/rows-*")), 1)
	f.must(os.RemoveAll(filepath.Join(f.path, "out")))
	oracle, err := filepath.Abs("../conformance/oracle/pig")
	f.must(err)
	f.equal(got, f.run(oracle, args...))
	f.has(got, "['main.py', 'one', 'two']", "|US$s 5|", "refused")
}

func TestEmbeddedLoopBuildsOnce(t *testing.T) {
	f := newJavaDirectory(t)
	cache := t.TempDir()
	f.write("loop.py", `import os, sys
from org.apache.pig.scripting import Pig
step = Pig.compile("p = LOAD '$source' AS (name, age:int); q = FILTER p BY age > $least; STORE q INTO 'out/$least';")
source = 'people'
for least in (10, 20, 40):
    print step.bind().runSingle().result('q').getNumberRecords(), sum(len(files) for _, _, files in os.walk(sys.argv[1]))
step.bind().describe('q')
source, least = 'gone', 0
stats = step.bind().runSingle()
print stats.isSuccessful(), 'gone' in stats.getErrorMessage()
`)
	output, err := f.with("PIGC_CACHE="+cache).command(pigc, "run", "--quiet", "loop.py", cache).Output()
	lines := strings.Split(string(output), "\n")
	_, cached, _ := strings.Cut(lines[0], " ")
	f.equal(lines, []string{"4 " + cached, "2 " + cached, "1 " + cached, "q: {name: bytearray,age: int}", "False True", ""})
	f.equal(err, "exit status 3")

	f.write("bad.py", "from org.apache.pig.scripting import Pig\nPig.compile('''\\na = DISTINCT nothing;''').bind().runSingle()\n")
	f.has(f.exits(6, f.command(pigc, "bad.py")), `bad.py", line 2`, "bad.py@2:2:", "nothing")
	f.fails(f.command(pigc, "build", "bad.py"), "bad.py is a Python program")
	f.fails(f.with("PIG_CLASSPATH=").command(pigc, "bad.py"), "cannot run the Python program bad.py", "PIG_HOME")
}
