//go:build integration

package integration

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A hiveServer is a Hive metastore and an H2 database, which hive/Server.java describes.
type hiveServer struct {
	directory                   string // has the warehouse
	metastorePort, databasePort string

	lock     sync.Mutex
	commands io.Writer
	replies  *bufio.Reader
}

var startHive = sync.OnceValues(func() (*hiveServer, error) {
	directory, err := serverDirectory("hive")
	if err != nil {
		return nil, err
	}
	java := toolCommand("hive-server", directory)
	commands, inErr := java.StdinPipe()
	replies, outErr := java.StdoutPipe()
	if err := errors.Join(inErr, outErr, startServer(java, directory)); err != nil {
		return nil, err
	}
	s := &hiveServer{directory: directory, commands: commands, replies: bufio.NewReader(replies)}
	if _, err := fmt.Fscanln(s.replies, &s.metastorePort, &s.databasePort); err != nil {
		return nil, withLog(fmt.Errorf("the metastore did not start: %w", err), directory)
	}
	return s, nil
})

// do gives the server a command, and returns its reply.
func (s *hiveServer) do(t *testing.T, command string) string {
	t.Helper()
	s.lock.Lock()
	defer s.lock.Unlock()
	_, err := fmt.Fprintln(s.commands, command)
	reply, readErr := s.replies.ReadString('\n')
	result, ok := strings.CutPrefix(strings.TrimSuffix(reply, "\n"), "ok ")
	if !ok {
		t.Fatalf("%s: %s %v", command, reply, errors.Join(err, readErr))
	}
	return result
}

var hiveJars = sync.OnceValue(func() string {
	directory, _ := filepath.Abs("../../.cache/hive/lib")
	return directory
})

// Hive 3 uses private fields of the JDK, which Java 17 hides.
const hiveOptions = "--add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

// newHiveDirectory gives Hive's jars to Apache Pig, but not yet to pigc.
func newHiveDirectory(t *testing.T, files ...string) *directory {
	t.Parallel()
	f := newDirectory(t, append(files, "hosts", "127.0.0.1 localhost\n")...)
	return f.with("PIG_HOME=", "HADOOP_HOME=", "HIVE_HOME=", "HCAT_HOME=", "HIVE_CONF_DIR=", "PIG_CLASSPATH="+pigJars()+"/*",
		"PIG_OPTS="+hiveOptions+" -Djdk.net.hosts.file="+filepath.Join(f.path, "hosts"), "PIG_JAVA_OPTS="+hiveOptions,
		"ORACLE_CLASSPATH="+hiveJars()+"/*:"+filepath.Join(f.path, "hive/conf"))
}

// installHive lays the jars out as Hive's archive does, and returns the directory with HIVE_HOME.
func (f *directory) installHive(metastorePort string) *directory {
	f.Helper()
	f.write("hive/conf/hive-site.xml", `<configuration>
		<property><name>hive.metastore.uris</name><value>thrift://127.0.0.1:`+metastorePort+`</value></property>
	</configuration>`)
	jars, err := os.ReadDir(hiveJars())
	f.must(err)
	for _, jar := range jars {
		directory := filepath.Join(f.path, "hive/lib")
		if strings.Contains(jar.Name(), "hcatalog") {
			directory = filepath.Join(f.path, "hive/hcatalog/share/hcatalog")
		}
		f.must(os.MkdirAll(directory, 0o777))
		f.must(os.Symlink(filepath.Join(hiveJars(), jar.Name()), filepath.Join(directory, jar.Name())))
	}
	return f.with("HIVE_HOME="+filepath.Join(f.path, "hive"), "HCAT_HOME="+filepath.Join(f.path, "hive/hcatalog"))
}

// sortedRows returns the rows of the part files in a directory.
func (f *directory) sortedRows(directory string) string {
	f.Helper()
	return strings.Join(slices.Sorted(strings.Lines(f.read(directory+"/part-*"))), "")
}

func TestOrcAndHiveFunctions(t *testing.T) {
	f := newHiveDirectory(t, "kinds", "true\t1\t2\t0.1\t1e300\t1.50\t2024-02-28T23:00:00.000Z\té x\traw\t(1,x)\t{(1,a),(2,b)}\t[k#5]\t{(p),(q)}\n"+
		"\t3"+strings.Repeat("\t", 11)+"\nfalse\t7\t8\t0.5\t2.5\t-3\t1999-01-01T00:00:00.123Z\tb a\tr\t(2,)\t{}\t[]\t{}\n")
	f = f.with("PIG_CLASSPATH=" + pigJars() + "/*:" + hiveJars() + "/*")

	// Both read what pigc has written. What Pig has written is read at the end.
	const write = `k = LOAD 'kinds' AS (b:boolean, i:int, l:long, f:float, d:double, bd:bigdecimal, t:datetime, s:chararray, raw:bytearray,
    pair:(n:int, s:chararray), rows:{r:(n:long, s:chararray)}, typed:map[long], words:{w:(word:chararray)});
STORE k INTO '$by.orc' USING OrcStorage('-c SNAPPY');
`
	const read = `DEFINE sin HiveUDF('sin');
DEFINE upper HiveUDF('upper');
DEFINE average HiveUDAF('avg');
DEFINE explode HiveUDTF('explode');
whole = LOAD 'pigc.orc' USING OrcStorage();
STORE whole INTO '$by/whole';
called = FOREACH whole GENERATE sin(d), upper(s);
DESCRIBE called;
STORE called INTO '$by/called';
averaged = FOREACH (GROUP whole ALL) GENERATE average(whole.i);
STORE averaged INTO '$by/averaged';
exploded = FOREACH (FILTER whole BY b) GENERATE FLATTEN(explode(words));
STORE exploded INTO '$by/exploded';
some = FOREACH (FILTER (LOAD '$by.orc' USING OrcStorage()) BY i > 1) GENERATE s, typed#'k', pair.n;
STORE some INTO '$by/some';
`
	printed := f.run(pigc, f.pig(write+"exec;\n"+read, "-p", "by=pigc", "--threads", "1")...)
	f.apachePig("%declare by pig\n" + write) // apart, since Pig's DESCRIBE would find that this output exists
	printedByPig := f.apachePig("%declare by pig\n" + read + "DESCRIBE whole;")
	for output, rows := range map[string]int{"whole": 3, "called": 3, "averaged": 1, "exploded": 2, "some": 2} {
		f.equal(f.sortedRows("pigc/"+output), f.sortedRows("pig/"+output))
		f.equal(strings.Count(f.sortedRows("pigc/"+output), "\n"), rows)
	}
	printed += f.run(pigc, f.pig("whole = LOAD 'pig.orc' USING OrcStorage(); DESCRIBE whole; STORE whole INTO 'back';")...)
	f.equal(printed, printedByPig)
	f.equal(f.sortedRows("back"), f.sortedRows("pig/whole"))
	f.has(f.run(pigc, "compare", "pig.orc", "pigc.orc"), "new: 3 rows, read with OrcStorage()")
}

const (
	hcatLoader = "org.apache.hive.hcatalog.pig.HCatLoader"
	hcatStorer = "org.apache.hive.hcatalog.pig.HCatStorer"
	dailySales = "1\ttea\t1.5\t{(a),(b)}\td1\t1\n2\tzoë\t\t{}\td1\t2\n3\t\t4.0\t\td2\t1\n4\tjam\t2.25\t{(c)}\td3\t1\n5\ttea\t1.0\t{}\td3\t2\n"
	withSales  = "s = LOAD 'sales' AS (id:int, item:chararray, price:double, tags:{t:(tag:chararray)}, day:chararray, shop:int);\n"
)

func TestHCatalogAndDatabase(t *testing.T) {
	f := newHiveDirectory(t, "sales", dailySales)
	server, err := startHive()
	f.must(err)
	f = f.installHive(server.metastorePort)
	for _, by := range []string{"pig", "pigc"} {
		server.do(t, "table "+by+"_sales orc id:int;item:string;price:double;tags:array<string> day:string;shop:int")
		server.do(t, "table "+by+"_counts text item:string;sold:bigint day:string")
		server.do(t, "sql CREATE TABLE "+by+"_prices (id INT, item VARCHAR, price DOUBLE)")
	}

	// The first table gets its partitions from the rows, and the second from the storer's argument.
	script := withSales + `STORE s INTO '${by}_sales' USING ` + hcatStorer + `();
counts = FOREACH (GROUP s BY item PARALLEL 2) GENERATE group AS item, COUNT(s) AS sold;
STORE counts INTO '${by}_counts' USING ` + hcatStorer + `('day=d9');
prices = FOREACH s GENERATE id, item, price;
STORE prices INTO 'unused' USING org.apache.pig.piggybank.storage.DBStorage('org.h2.Driver',
    'jdbc:h2:tcp://127.0.0.1:` + server.databasePort + `/mem:shop', 'tester', 'hush', 'INSERT INTO ${by}_prices VALUES (?, ?, ?)', '2');
exec;
sales = LOAD '${by}_sales' USING ` + hcatLoader + `();
DESCRIBE sales;
late = FILTER sales BY day >= 'd2' AND shop == 1;
STORE late INTO '$by/late';
counted = FOREACH (LOAD 'pigc_counts' USING ` + hcatLoader + `()) GENERATE day, sold, item;
STORE counted INTO '$by/counted';
`
	driver := "REGISTER '" + hiveJars() + "/h2-*.jar';\n"
	printed := f.run(pigc, f.pig(driver+script, "-useHCatalog", "-p", "by=pigc", "--threads", "1")...)
	// Under Pig, these storers get in each other's way if they share a job.
	f.equal(printed, f.with("PIG_JAVA_OPTS="+hiveOptions+" -Dopt.multiquery=false").apachePig("%declare by pig\n"+script))

	f.equal(f.sortedRows("pigc/late"), "3\t\t4.0\t\td2\t1\n4\tjam\t2.25\t{(c)}\td3\t1\n")
	f.equal(f.sortedRows("pigc/counted"), "d9\t1\t\nd9\t1\tjam\nd9\t1\tzoë\nd9\t2\ttea\n")
	f.equal(server.do(t, "partitions pigc_sales"), "day=d1/shop=1 day=d1/shop=2 day=d2/shop=1 day=d3/shop=1 day=d3/shop=2")
	f.equal(server.do(t, "sql SELECT COUNT(*) FROM pigc_prices"), "(5)")
	for _, output := range []string{"late", "counted"} {
		f.equal(f.sortedRows("pigc/"+output), f.sortedRows("pig/"+output))
	}
	for _, question := range []string{"partitions %s_sales", "partitions %s_counts", "sql SELECT * FROM %s_prices ORDER BY id"} {
		f.equal(server.do(t, fmt.Sprintf(question, "pigc")), server.do(t, fmt.Sprintf(question, "pig")))
	}
	warehouse := &directory{t, filepath.Join(server.directory, "warehouse"), nil}
	f.equal(warehouse.sortedRows("pigc_counts/day=d9"), warehouse.sortedRows("pig_counts/day=d9"))

	// A built job remembers the flag. It reads the table that Pig has written, but not the partition that is spoilt here.
	warehouse.write("pig_sales/day=d1/shop=1/part-m-00000", "not ORC")
	f.run(pigc, f.pig("a = LOAD 'pig_sales' USING "+hcatLoader+"();\nb = FOREACH (FILTER a BY day == '$day') GENERATE item, id;\n"+
		"c = FOREACH b GENERATE item, (long)id AS sold;\nSTORE c INTO 'pigc_counts' USING "+hcatStorer+"('day=d3');",
		"build", "-o", "job", "-useHCatalog")...)
	f.fails(f.command("./job", "-p", "day=d1"), "HCatLoader", "script.pig:1")
	f.equal(server.do(t, "partitions pigc_counts"), "day=d9")
	f.run("./job", "-p", "day=d3", "--threads", "1")
	f.equal(server.do(t, "partitions pigc_counts"), "day=d3 day=d9")
	f.equal(warehouse.sortedRows("pigc_counts/day=d3"), "jam\x014\ntea\x015\n")
	f.run("./job", "-p", "day=d2") // HCatStorer adds to a partition that exists
	f.equal(warehouse.sortedRows("pigc_counts/day=d3"), "\\N\x013\njam\x014\ntea\x015\n")
	f.fails(f.with("HIVE_HOME="+f.path).command("./job", "-p", "day=d2"), "-useHCatalog: HIVE_HOME is "+f.path+", which has no lib/hive-exec-*.jar")
}

func TestHCatalogIsMissing(t *testing.T) {
	f := newHiveDirectory(t, "sales", dailySales).installHive("0")
	load := f.pig("a = LOAD 'sales' USING " + hcatLoader + "();\nDUMP a;")
	f.fails(f.command(pigc, load...), "script.pig:1:24", "not on the class path", "need -useHCatalog")
	f = f.with("HCAT_HOME=" + f.path)
	f.fails(f.command(pigc, append(load, "-useHCatalog")...), "script.pig:1:24", "HCAT_HOME is "+f.path+", which has no share/hcatalog/*hcatalog-core-*.jar")
	f.run(pigc, f.pig(withSales+"DUMP s;", "-useHCatalog", "-check")...) // a script with no Java needs no jars
}
