//go:build integration

package integration

import (
	"fmt"
	"net"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"pigc/test/contract"
)

// loads checks the rows of many LOADs in one job. Each case is what follows USING H, and its rows with spaces between them.
func (f *hbaseDirectory) loads(table string, cases [][2]string) {
	f.Helper()
	var script strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&script, "a = LOAD '%s' USING H%s; STORE @ INTO 'out%d' USING PigStorage(',');\n", table, c[0], i)
	}
	f.build(script.String())
	f.job()
	for i, c := range cases {
		if got := strings.Join(strings.Fields(f.read(fmt.Sprint("out", i, "/part-*"))), " "); got != c[1] {
			f.Errorf("%s\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestHBaseColumnsAndOptions(t *testing.T) {
	f := newHBaseDirectory(t)
	f.java("create farm:options k3")
	f.java(`put farm:options k1/a/x/1 k1/a/y/one k1/a/p1/10 k1/a/p2/20 k1/b/z/1.5 k2/a/y/two k3/a/x/ k3/b/z/ k4/a/p1/11
		k5/b/other/o k5\x00/a/x/5 k6/a/x/old/100 k6/a/x/mid/200 k6/a/x/new/300 k7/a/x/(1,2) k7/a/y/[a#1]
		k8/b/s,\x20t/odd \xC3\xA9/b/u/1 \xC3\xBC/b/u/2 \x80/b/u/3`)
	const keys = "; b = FOREACH a GENERATE $0"
	f.loads("hbase://farm:options", [][2]string{
		{`('a:x a:y b:z', '-loadKey')`, "k1,1,one,1.5 k2,,two, k3,,, k5\x00,5,, k6,new,, k7,(1,2),[a#1],"},
		{`(' a:y,b:other , ', '-loadKey false')`, "one, two, ,o [a#1],"},
		{`('a:p* b: a:x', '--loadKey=true -lt k6') AS (k, p:map[int], b, x)`, "k1,[p1#10,p2#20],[z#1.5],1 k3,[],[z#], k4,[p1#11],[], k5,[],[other#o], k5\x00,[],[],5"},
		{`('a:x a:y', '-gte k7') AS (x:(i:int, j:int), y:map[int]); b = FOREACH a GENERATE x.j + y#'a'`, "3"},
		{`('a:x b:z', '-gt k2 -lt k4') AS (x:chararray, z:double); b = FOREACH a GENERATE SIZE(x), (z IS NULL ? 'null' : '')`, "0,null"},
		{`('', '-loadKey -lt k3')`, "k1 k2"},

		{`('a:*', '-loadKey -gt k1 -lt k4')` + keys, "k2 k3"},
		{`('a:*', '-loadKey -gte k2 -lte k5')` + keys, "k2 k3 k4"},
		{`('a:*', '-loadKey -gte=k5\\x00 -lte "k6"')` + keys, "k5\x00 k6"},
		{`('a:*', '-loadKey -gt k7 -lt k2')`, ""},
		{`('a:*', '-loadKey -regex [16]$|^k\\d.')` + keys, "k1 k5\x00 k6"},
		{`('a:*', '-loadKey -limit 1 -gt k1')` + keys, "k2 k3"},
		{`('a:*', '-loadKey -limit 3 -caching 2 -cacheBlocks true')` + keys, "k1 k2 k3 k4 k5\x00"},
		{`('a:x;a:y', '-delim ; -lte k1')`, "1,one"},
		{`('b:s, t;a:x', '-delim ; -ignoreWhitespace false -gt k7')`, "odd,"},
		{`('a:x', '-maxTimestamp 300')`, "mid"},
		{`('a:x', '-minTimestamp 300 -maxTimestamp 301')`, "new"},
		{`('a:x', '-minTimestamp 301 -gte k6')`, "(1,2)"},
		{`('a:x', '-timestamp 100 -caster Utf8StorageConverter')`, "old"},

		// The columns that a script uses do not change which rows there are.
		{`('a:p* b:other a:y') AS (p, o, y); b = FOREACH a GENERATE '-', y`, "-,one -,two -, -, -,[a#1]"},
		{`('a:* a:p1', '-lt k5') AS (m, p); b = FOREACH a GENERATE '-', p`, "-,10 -, -, -,11"},
		{`('a:p* a:p1 a:y', '-lt k5') AS (m, p, y); b = FOREACH a GENERATE m`, "[p1#10,p2#20] [] [p1#11]"},
		{`('a:x', '-maxTimestamp 300') AS (x); b = FOREACH a GENERATE 'row'`, "row"},

		// Nor does a FILTER that is pushed to the server.
		{`('a:*', '-loadKey') AS (k, m); c = FILTER a BY k > 'k2' AND 'k5' >= k; b = FOREACH c GENERATE k`, "k3 k4"},
		{`('a:*', '-loadKey'); c = FILTER a BY $0 == 'k4'`, "k4,[p1#11]"},
		{`('a:*', '-loadKey -limit 1') AS (k:chararray, m); c = FILTER a BY k >= 'k2'; b = FOREACH c GENERATE k`, "k3"},
		{`('b:u', '-loadKey') AS (k:chararray, u); c = FILTER a BY k > 'é'; b = FOREACH c GENERATE u`, "3 2"},
		{`('b:u', '-loadKey') AS (k:chararray, u); c = FILTER a BY k <= 'é'; b = FOREACH c GENERATE u`, "1"},
	})
}

func TestHBaseLoadsBinaryValuesOfJava(t *testing.T) {
	f := newHBaseDirectory(t)
	f.java("create numbers long:2")
	f.java(`put numbers long:1/a/i/int:-5 long:1/a/l/long:9000000000 long:1/a/f/float:0.1 long:1/a/d/double:-1.5e300 long:1/a/t/boolean:true
		long:1/a/s/text:é long:1/b/n/long:9 long:2/a/i/ long:2/a/l/int:-1 long:2/a/t/boolean:false long:3/a/i/long:4294967298 long:3/b/n/long:4
		long:-7/a/k/ long:0/a/k/ long:300/a/k/ int:200/a/k/`)
	const binary = "'-loadKey -caster HBaseBinaryConverter')"
	filter := func(condition string) string {
		return `('a:k', ` + binary + ` AS (k:long); c = FILTER a BY ` + condition
	}
	f.loads("numbers", [][2]string{
		{`('a:i a:l a:f a:d a:t a:s', ` + binary + ` AS (k:long, i:int, l:long, f:float, d:double, t:boolean, s:chararray)`,
			"1,-5,9000000000,0.1,-1.5E300,true,é 2,0,4294967295,,,false, 3,1,,,,,"},
		{`('b:*', ` + binary + ` AS (k:long, m:map[long])`, "1,[n#9] 3,[n#4]"},
		{`('b:* a:i', ` + binary + ` AS (k, m:map[], i); b = FOREACH a GENERATE (long)k, (long)m#'n', i + 1`, "1,9,-4 2,,1 3,4,2"},
		{`('b:n', ` + binary + ` AS (k:long, n); o = ORDER a BY k DESC; b = FOREACH o GENERATE k, (long)n`, "3,4 1,9"},
		{filter("k > 0"), "300 200"},
		{filter("k < 250"), "0 200 -7"},
		{filter("k >= -7 AND k <= 0"), "0 -7"},
		{filter("k == 200"), "200"},
		{filter("k < -1"), "-7"},
	})
}

func TestHBaseJavaReadsWhatIsStored(t *testing.T) {
	f := newHBaseDirectory(t, "in", "k1\t-5\t9000000000\t0.1\t-1.5e300\ttrue\t[n#7]\t(1,a)\nk2\t1\t1\t1\t1\ttrue\nk2\t2\t3\t4\t5\tfalse\n")
	for _, table := range []string{"binary", "text", "maps"} {
		f.java("create " + table)
	}
	f.build(`a = LOAD 'in' AS (k:chararray, i:int, l:long, f:float, d:double, t:boolean, m:map[long], u:(n:int, s:chararray));
		b = FOREACH a GENERATE k .. m; STORE b INTO 'hbase://binary' USING H('a:int a:long a:float a:double a:boolean b:*');
		STORE a INTO 'hbase://text' USING H('a:i a:l a:f a:d a:t a:m a:u a:more', '-caster Utf8StorageConverter');
		c = FOREACH a GENERATE i, m; STORE c INTO 'hbase://maps' USING H('b:ignored*');`, "-Dpig.hbase.caster=HBaseBinaryConverter")
	f.job()
	const seven = `/b/n/\x00\x00\x00\x00\x00\x00\x00\x07`
	f.equal(f.java("scan binary"), "k1/a/boolean/true k1/a/double/-1.5E300 k1/a/float/0.1 k1/a/int/-5 k1/a/long/9000000000 k1"+seven+
		" k2/a/boolean/false k2/a/double/5.0 k2/a/float/4.0 k2/a/int/2 k2/a/long/3")
	f.equal(f.java("scan text"), "k1/a/d/-1.5E300 k1/a/f/0.1 k1/a/i/-5 k1/a/l/9000000000 k1/a/m/[n#7] k1/a/t/true k1/a/u/(1,a)"+
		" k2/a/d/5.0 k2/a/f/4.0 k2/a/i/2 k2/a/l/3 k2/a/m/ k2/a/t/false k2/a/u/")
	f.equal(f.java("scan maps"), `\xFF\xFF\xFF\xFB`+seven)
}

func TestHBaseNoWAL(t *testing.T) {
	f := newHBaseDirectory(t, "unlogged", "k1\tnot-in-the-log\n", "logged", "k2\tkept-in-the-log"+strings.Repeat(".", 1<<20)+"\n")
	f.java("create wal")
	f.build(`a = LOAD 'unlogged'; STORE a INTO 'wal' USING H('a:x', '-noWAL'); exec;
		b = LOAD 'logged'; STORE b INTO 'wal' USING H('a:x', '-noWAL false');`)
	f.job()
	f.has(f.java("scan wal"), "k1/a/x/not-in-the-log k2/a/x/kept-in-the-log")
	log := (&directory{T: t, path: f.server.directory}).read("root/WALs/*/*")
	f.equal([]bool{strings.Contains(log, "not-in-the-log"), strings.Contains(log, "kept-in-the-log")}, []bool{false, true})
}

func TestHBaseManualsScript(t *testing.T) {
	manual, err := os.ReadFile("../../docs/hbase.md")
	blocks := regexp.MustCompile("(?s)```\\w*\n(.*?)```").FindAllStringSubmatch(string(manual), 3)
	if len(blocks) < 3 {
		t.Fatalf("the manual should start with an input, a script and its output: %v", err)
	}
	f := newHBaseDirectory(t, "harvest.csv", blocks[0][1], "harvest.pig", blocks[1][1])
	f.java("create harvest")
	f.equal(f.run(pigc, "run", "harvest.pig"), blocks[2][1])
}

func TestHBaseFailures(t *testing.T) {
	f := newHBaseDirectory(t, "in", "k\t1\n")
	for _, command := range []string{"create here", "create off", "disable off", "put here k/a/x/one"} {
		f.java(command)
	}
	f.build(`SET hbase.client.pause '$pause';
		a = LOAD 'hbase://$from' USING H('a:x', '-loadKey') AS (k, x:int); STORE a INTO 'hbase://$to' USING H('a:y');`,
		"-p", "from=here", "-p", "to=here", "-p", "pause=1")
	fails := func(args string, parts ...string) {
		t.Helper()
		f.fails(f.command("./job", strings.Fields(args)...), parts...)
	}
	fails("-p from=absent", "the HBase table absent: it does not exist", "s.pig:2")
	fails("-p to=her", "the HBase table her: it does not exist", "STORE a")
	fails("-p to=off", "the HBase table off: it is disabled")
	fails("-p to=hbase:acl", "Column family a does not exist")
	fails("-p from=host/here", "hbase://TABLE")
	fails("-p pause=soon", "hbase.client.pause must be a whole number")
	fails("-Dzookeeper.znode.parent=/other", "cannot find HBase through ZooKeeper", "under /other", "does not exist")
	fails("-Dhbase.security.authentication=kerberos", "hbase.regionserver.kerberos.principal must be a principal")
	fails("--strict", `hbase://here, key "k": field x`, "the run had written 1 row to hbase://here")
	f.fails(f.with("HADOOP_USER_NAME=stranger").command("./job"), "stranger", "AccessDeniedException")

	silent, err := net.Listen("tcp", "127.0.0.1:0")
	f.must(err)
	quorum := "-Dhbase.zookeeper.quorum=" + silent.Addr().String()
	fails(quorum, "cannot find HBase through ZooKeeper at "+silent.Addr().String(), "no answer in 10s")
	f.must(silent.Close())
	fails(quorum, "cannot find HBase through ZooKeeper at "+silent.Addr().String(), "could not connect")

	told, _ := f.command("./job", "-p", "to=absent", "--stats", "stats", "--history", "history").CombinedOutput()
	f.has(f.read("stats"), "absent")
	f.equal(strings.Contains(string(told)+f.read("stats")+f.read("history/*")+f.read("job"), "open-sesame"), false)
}

func TestHBaseIsNeitherCalledByTheCompilerNorLinkedUnasked(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f := newDirectory(t, "plain.pig", "a = LOAD 'in'; DUMP a;")
	f.must(err)
	defer func() { f.must(listener.Close()) }()
	var called atomic.Bool
	go func() {
		_, err := listener.Accept()
		called.Store(err == nil)
	}()
	f.write("s.pig", `SET hbase.zookeeper.quorum '`+listener.Addr().String()+`';
		a = LOAD 'hbase://t' USING `+hbaseStorage+`('a:x b:*', '-loadKey -gt a -lt m') AS (k:chararray, x, m);
		b = FILTER a BY k >= 'c'; c = FOREACH b GENERATE x; DUMP c;`)
	f.has(strings.Join(strings.Fields(f.run(pigc, "explain", "s.pig")), " "), `asking the server for columns a:x b:*, keys from "a\x00", keys before "m"`,
		"only these are fetched: k, x", "the server sends only the keys that can have k >= 'c'")
	for script, linked := range map[string]bool{"s.pig": true, "plain.pig": false} {
		f.run(pigc, "build", "-o", "job", script)
		f.equal(regexp.MustCompile("gohbase|zookeeper").MatchString(f.run("go", "version", "-m", "job")), linked)
	}
	f.equal(called.Load(), false)
}

func TestHBaseKeepsTheContractOfSourcesAndSinks(t *testing.T) {
	f, tables := newHBaseDirectory(t), 0
	contract.Run(t, contract.Pair{
		Storer: []string{hbaseStorage, "a:text"}, Loader: []string{hbaseStorage, "a:text", "-loadKey"}, Publishes: true,
		Properties: map[string]string{"hbase.zookeeper.quorum": "127.0.0.1", "hbase.zookeeper.property.clientPort": f.server.port},
		Location: func(*testing.T) string {
			tables++
			f.java(fmt.Sprintf("create contract%d k1 k20350", tables))
			return fmt.Sprint("hbase://contract", tables)
		},
	})
	f.equal(f.java("versions contract2"), "2100") // each task was tried twice there, and one a third time
}
