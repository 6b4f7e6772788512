//go:build integration

package integration

import (
	"fmt"
	"strings"
	"testing"
)

// withLooseResults has relations whose rows differ from their schemas: s by a type, t and b inside a field, and f by its width.
const withLooseResults = withPeople + `DEFINE AsInt acme.Loose('n:int');
DEFINE AsPair acme.Loose('t:(a:int, b:chararray)');
DEFINE AsBag acme.Loose('b:{(a:int)}');
DEFINE AsMap acme.Loose('m:[int]');
s = FOREACH p GENERATE team, AsInt(name) AS n, age;
t = FOREACH p GENERATE team, AsPair((name, age, 1.5)) AS t;
b = FOREACH p GENERATE team, AsBag({(name, age), (team, 1)}) AS b;
f = FOREACH p GENERATE age AS id, FLATTEN(AsPair((name, age, 1.5))), 'end' AS e;
adults = FILTER p BY age > 15;
`

// storingEach assigns and stores each operator.
func storingEach(operators ...string) string {
	var script strings.Builder
	for i, operator := range operators {
		fmt.Fprintf(&script, "r%d = %s;\nDESCRIBE r%[1]d;\nSTORE r%[1]d INTO 'out/%[1]d';\n", i, operator)
	}
	return script.String()
}

func TestJavaResultsAreCarriedAsTheyCame(t *testing.T) {
	f := newJavaDirectory(t)
	f.likePig(withLooseResults + "few = FILTER f BY id > 30;\nplain = FOREACH p GENERATE age, age AS years, name, team;\n" + storingEach(
		"GROUP s BY (n, team)",
		"GROUP t BY t",
		"COGROUP f BY id, adults BY age",
		"JOIN adults BY age LEFT, few BY id",
		"JOIN s BY (n, team), adults BY (age, team)",
		"ORDER s BY team, n",
		"DISTINCT (UNION f, plain)",
		"FILTER s BY n IS NOT NULL",
		"FOREACH f GENERATE e",
		"FOREACH t GENERATE t.b, FLATTEN(t) AS (u:int, v:chararray), acme.Echo(t) AS echo",
		"FOREACH b GENERATE b.a, COUNT(b), BagToString(b), FLATTEN(b)",
		"FOREACH s GENERATE acme.Types(n) AS types, (age > 20 ? n : 0), TOBAG(n), TOMAP('k', n)",
		"FOREACH p GENERATE FLATTEN(AsInt({(name, 1), (team, 2)})), FLATTEN(AsBag((name, 1))), FLATTEN(AsPair(null)), FLATTEN(AsMap(['k', name]))",
		"FOREACH (GROUP (FOREACH p GENERATE team, AsInt(age) AS n) BY team) GENERATE group, SUM($1.n), acme.Mean($1.n)",
	))
}

func TestJavaResultFailsWhereItsTypeIsNeeded(t *testing.T) {
	f := newJavaDirectory(t)
	f.run(pigc, f.pig(withLooseResults+`sum = FOREACH (FILTER s BY '$how' == 'sum') GENERATE n + 1;
key = GROUP (FILTER s BY '$how' == 'key') BY n;
json = FILTER t BY '$how' == 'json';
STORE sum INTO '$how/sum'; STORE key INTO '$how/key'; STORE json INTO '$how/json' USING JsonStorage();`, "build", "-o", "job")...)
	const message = "acme.Loose failed: it returned the chararray ada, where its schema says int"
	f.fails(f.command("./job", "-p", "how=sum"), message, "reading people:1", "script.pig:12: sum =")
	f.fails(f.command("./job", "-p", "how=key"), message, "script.pig:13: key =")
	f.fails(f.command("./job", "-p", "how=json"), message, "STORE json")
}

func TestJavaLifeCycle(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("days/1", "a\nb\n")
	f.write("days/2", "c\n")
	f.likePig("SET pig.splitCombination false;\n" + withPeople + `named = FILTER p BY name IS NOT NULL;
sorted = FOREACH (GROUP p BY team) { o = ORDER p BY age; GENERATE group, acme.Batches(o), COUNT(p); }
STORE sorted INTO 'out/sorted';
filtered = FOREACH (GROUP p BY team) { o = FILTER p BY age > 15; GENERATE group, acme.Batches(o); }
STORE filtered INTO 'out/filtered';
shouted = FOREACH (GROUP p BY team) GENERATE UPPER(group), acme.Batches(p);
STORE shouted INTO 'out/shouted';
sized = FOREACH (GROUP p BY team) GENERATE SIZE(p), acme.Batches(p);
STORE sized INTO 'out/sized';
tallied = FOREACH p GENERATE name, acme.Tally(age, team);
STORE tallied INTO 'out/tallied';
placed = JOIN p BY name, named BY name PARTITION BY acme.ByRow PARALLEL 3;
STORE placed INTO 'out/placed';
spread = GROUP p BY age PARTITION BY acme.ByRow PARALLEL 3;
STORE spread INTO 'out/spread';
origins = DISTINCT (FOREACH (LOAD 'days') GENERATE $0, acme.Origin());
STORE origins INTO 'out/origins';
`)
}

func TestJavaComparator(t *testing.T) {
	f := newJavaDirectory(t)
	f.likePig(withPeople + `byAge = ORDER p BY age DESC USING acme.Backward;
DUMP byAge;
byAll = ORDER p BY * USING acme.Backward;
DUMP byAll;
nested = FOREACH (GROUP p BY team) { keys = ORDER p BY age USING acme.Backward; rows = ORDER p BY name USING acme.Backward; GENERATE keys, rows; }
STORE nested INTO 'out/nested';
`)
}

func TestJavaReservoirSample(t *testing.T) {
	f := newJavaDirectory(t)
	f.write("numbers", numbered(3000, func(i int) string { return fmt.Sprintf("%d\t%d\tn%d", min(i/2, 2), i, i) }))
	// The rows are drawn at random, so only a group that the reservoir holds whole can be compared row by row.
	f.likePig("REGISTER '" + tool(t, "datafu.jar") + `';
DEFINE Sample3 datafu.pig.sampling.ReservoirSample('3');
n = LOAD 'numbers' AS (key:int, x:int, label:chararray);
drawn = FOREACH (GROUP n BY key) GENERATE FLATTEN(Sample3(n)) AS (key, x, label);
DESCRIBE drawn;
whole = FILTER drawn BY key < 2;
STORE whole INTO 'out/whole';
genuine = FILTER drawn BY label == CONCAT('n', (chararray)x);
counts = FOREACH (GROUP genuine BY key) { different = DISTINCT genuine; GENERATE group, COUNT(different); }
STORE counts INTO 'out/counts';
projected = FOREACH (GROUP (FILTER n BY key < 2) BY key) GENERATE group, FLATTEN(Sample3($1.(x, label)));
STORE projected INTO 'out/projected';
`)
}
