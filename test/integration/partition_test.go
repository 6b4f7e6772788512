//go:build integration

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPartitionsBothWays(t *testing.T) {
	t.Parallel()
	rows := []string{"1 20 Oslo", "2 20 a b/c=%41+é:", "3 NULL Oslo", "4 -3 NULL", "5 20 007"}
	want := strings.Join(rows, "\n") + "\n"
	f := newDirectory(t, "in", strings.ReplaceAll(numbered(len(rows), func(i int) string { return strings.Replace(rows[i], " ", "\t", 2) }), "NULL", ""))
	f.run(pigc, f.pig("a = LOAD 'in' AS (n:int, day:int, town:chararray); STORE a INTO 'ours' USING ParquetStorer('-partitionBy day, town');")...)

	f.equal(f.python("parquet_files.py", "repartition", "ours", "theirs/arrow"), want)
	const fromOurs = "SELECT n, day, town FROM 'ours/*/*/*.parquet' ORDER BY n"
	f.equal(f.duckdb(fromOurs+"; COPY ("+fromOurs+") TO 'theirs/duck' (FORMAT parquet, PARTITION_BY (day, town))"), want)
	sql := strings.ReplaceAll("CREATE TEMPORARY VIEW ours USING parquet OPTIONS (path 'file://HERE/ours'); SELECT n, day, town FROM ours ORDER BY n;"+
		"CREATE TABLE copied USING parquet PARTITIONED BY (day, town) LOCATION 'file://HERE/theirs/spark' AS SELECT n, day, town FROM ours", "HERE", f.path)
	printed := f.onSpark().with("LC_ALL=C.UTF-8").run(filepath.Join(tool(t, "spark"), "bin", "spark-sql"), "--master", "local[1]", "--conf", "spark.sql.catalogImplementation=in-memory", "-S", "-e", sql)
	f.has(strings.ReplaceAll(printed, "\t", " "), want)

	script := ""
	for _, directory := range []string{"ours", "theirs/arrow", "theirs/duck", "theirs/spark"} {
		script += "a = LOAD '" + directory + "' USING ParquetLoader('-partitions'); DESCRIBE a; b = ORDER a BY n; DUMP b;"
	}
	const loaded = "a: {n: int,day: long,town: chararray}\n(1,20,Oslo)\n(2,20,a b/c=%41+é:)\n(3,,Oslo)\n(4,-3,)\n(5,20,007)\n"
	f.equal(f.run(pigc, f.pig(script, "--strict")...), strings.Repeat(loaded, 4))
	f.fails(f.command(pigc, f.pig("a = LOAD 'ours' USING ParquetLoader(); b = FILTER a BY day == 20; DUMP b;")...), "there is no field day", "ParquetLoader('-partitions')")
}

// testPartitionsAreAdded runs a daily job into a directory of any file system.
func (f *directory) testPartitionsAreAdded(to string) {
	const all = "b = LOAD '$to' USING ParquetLoader('n:int, day:chararray', '-partitions'); c = ORDER b BY n; DUMP c;"
	f.run(pigc, f.pig("a = LOAD 'today' AS (day:chararray, n:int); STORE a INTO '$to' USING ParquetStorer('-partitionBy day');"+all, "build", "-o", "daily", "-p", "to="+to)...)
	f.write("today", "mon\t1\ntue\t2\n")
	f.equal(f.run("./daily"), "(1,mon)\n(2,tue)\n")
	f.write("today", "wed\t3\n")
	f.equal(f.run("./daily", "--resume"), "(1,mon)\n(2,tue)\n(3,wed)\n")
	f.equal(f.run("./daily", "--resume"), "(1,mon)\n(2,tue)\n(3,wed)\n")
	f.write("today", "fri\t4\ntue\t5\n")
	f.fails(f.command("./daily"), "partition day=tue already exists", "--overwrite")
	f.equal(f.run("./daily", "--overwrite"), "(1,mon)\n(3,wed)\n(4,fri)\n(5,tue)\n")
}

func TestPartitionsAreAddedAndReplaced(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "plain/part-m-00000", "1\n")
	f.testPartitionsAreAdded("days")
	f.equal(f.list("days/*"), "[days/_SUCCESS days/day=fri days/day=mon days/day=tue days/day=wed]")
	f.fails(f.command("./daily", "--overwrite", "-p", "to=plain"), "plain/part-m-00000, which is not in a partition by day")
}

func TestAFilterSkipsPartitions(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "s.pig", `a = LOAD 'in' USING ParquetLoader('-partitions') AS (n, d, t);
		b = FILTER a BY (d == $day OR d > 11) AND t != 'b'; c = ORDER b BY n; DUMP c;`)
	f.duckdb("COPY (SELECT range AS n, range % 4 + 9 AS day, ['a', 'b', NULL][range % 3 + 1] AS town FROM range(12)) TO 'in' (FORMAT parquet, PARTITION_BY (day, town))")
	f.run(pigc, "build", "-o", "job", "-p", "day=0", "s.pig")
	for _, pattern := range []string{"in/day=10/*/*", "in/*/town=b/*"} {
		for _, name := range f.list(pattern) {
			f.must(os.WriteFile(filepath.Join(f.path, name), []byte("no Parquet"), 0o666))
		}
	}
	f.equal(f.run("./job", "-p", "day=9"), "(0,9,a)\n(3,12,a)\n")
	f.fails(f.command("./job", "-p", "day=10"), "day=10", "not a Parquet file")
}

// Every storer with buffers of its own, in many outputs, and with few descriptors.
func TestManyOutputsKeepToTheBudget(t *testing.T) {
	t.Parallel()
	const rows = 400_000
	storers := []string{"ParquetStorer()", "PigStorage()", "AvroStorage()", "ParquetStorer()", "org.apache.pig.piggybank.storage.MultiStorage('unused', '0')"}
	script := "SET parquet.compression zstd; a = LOAD 'in' AS (kind:int, n:int, text:chararray); STORE a INTO 'parts' USING ParquetStorer('-partitionBy kind');"
	for i := range 50 {
		script += fmt.Sprintf("a%[1]d = FILTER a BY kind %% 50 == %[1]d; STORE a%[1]d INTO 'out/%[1]d' USING %s;\n", i, storers[i%len(storers)])
	}
	f := newDirectory(t, "in", numbered(rows, func(i int) string { return fmt.Sprintf("%d\t%d\t%0200d", i%100, i, i) }))
	f.run(pigc, f.pig(script, "build", "-o", "job")...)
	f.withinBudget(f.command("sh", "-c", "ulimit -n 128; exec ./job --memory 64MB --threads 4 -Dpigc.output.sync=false"))
	f.equal(f.duckdb("SELECT count(DISTINCT n) FROM 'parts/*/*.parquet' WHERE kind = n % 100 AND text::INT = n"), fmt.Sprintln(rows))
	f.equal(f.duckdb("SELECT count(DISTINCT n) FROM 'out/*/*.parquet' WHERE text::INT = n"), fmt.Sprintln(rows*2/5))
}
