//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func (f *directory) duckdb(sql string) string {
	f.Helper()
	return f.run(tool(f.T, "duckdb"), "-noheader", "-list", "-separator", " ", "-c", "SET autoinstall_known_extensions = false; "+sql)
}

func TestParquetCodecsBothWays(t *testing.T) {
	codecs := []string{"uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4_raw"}
	script, copies := "", ""
	for _, codec := range codecs {
		script += fmt.Sprintf(`SET parquet.compression '%[1]s';
			a = LOAD 'in/%[1]s.parquet' USING ParquetLoader(); STORE a INTO '%[1]s' USING ParquetStorer();`, codec)
		copies += fmt.Sprintf("COPY (FROM 'in/%[1]s.parquet') TO 'in/duck-%[1]s.parquet' (COMPRESSION %[1]s);", codec)
	}
	f := newDirectory(t, "s.pig", script+"a = LOAD 'in/duck-*' USING parquet.pig.ParquetLoader(); STORE a INTO 'out' USING PigStorage(' ');")
	f.python("parquet_files.py", append([]string{"codecs"}, codecs...)...)
	f.duckdb(copies)
	f.run(pigc, "s.pig")
	rows := counting("%[1]d é%[1]d", 20000)
	f.equal(f.read("out/part*"), strings.Repeat(rows, len(codecs)))
	for _, codec := range codecs {
		f.equal(f.python("parquet_files.py", "read", codec+"/*.parquet"), strings.ToUpper(strings.TrimSuffix(codec, "_raw"))+"\n"+rows)
		f.equal(f.duckdb("FROM '"+codec+"/*.parquet'"), rows)
	}
}

func TestParquetNestedValuesBothWays(t *testing.T) {
	f := newDirectory(t, "s.pig", `a = LOAD 'in' USING org.apache.parquet.pig.ParquetLoader(); DUMP a;
		b = LOAD 'in/v2.parquet' USING ParquetLoader(); STORE b INTO 'out' USING ParquetStorer();
		c = LOAD 'out' USING ParquetLoader(); DUMP c;`)
	rows := f.python("parquet_files.py", "nested")
	f.duckdb("COPY (FROM 'in/v2.parquet') TO 'in/duck.parquet'")
	f.equal(f.run(pigc, "s.pig"), strings.Repeat(rows, 5))
	f.equal(f.python("parquet_files.py", "compare", "in/v2.parquet", "out"), "3000 []\n")
	f.equal(f.duckdb("FROM 'out/*.parquet'"), f.duckdb("FROM 'in/v2.parquet'"))
}

func TestParquetTypesBothWays(t *testing.T) {
	f := newDirectory(t, "crops", "{(oat,3),(rye,)}\n", "s.pig", `a = LOAD 'in/kinds.parquet' USING ParquetLoader(); DESCRIBE a; DUMP a;
		b = LOAD 'in/int96.parquet' USING ParquetLoader(); DUMP b;
		c = LOAD 'in/kinds.parquet' USING ParquetLoader('day:datetime, at:datetime, absent:int, small:bigdecimal, u64:biginteger');
		STORE c INTO 'out' USING ParquetStorer();
		d = LOAD 'in/kinds.parquet' USING ParquetLoader('price:double', 'true'); DUMP d;
		e = LOAD 'crops' AS (crops:{(crop:chararray, ha:int)}); STORE e INTO 'bags' USING ParquetStorer();`)
	f.python("parquet_files.py", "kinds")
	f.equal(f.run(pigc, "s.pig"), "a: {small: bigdecimal,medium: bigdecimal,large: bigdecimal,at: long,day: int,u32: long,u64: biginteger,"+
		`a name: bytearray,nothing: bytearray,keyed: map[chararray]}
(-12.50,-12.50,-1250000000000000000000.00,-82676995500,3,4294967295,18446744073709551615,hi,,[1#one])
(,,,,,,,,,)
(1969-12-31T01:02:03.004Z)
()
(-12.5)
()
`)
	const numbers = " -12.500000000000000000 18446744073709551615\n"
	f.equal(f.python("parquet_files.py", "read", "out/*.parquet"), "UNCOMPRESSED\n259200.0 -82676.996 None"+numbers+"None None None None None\n")
	f.equal(f.duckdb("SELECT epoch_ms(day), small, u64 FROM 'out/*.parquet' LIMIT 1"), "259200000"+numbers)
	f.equal(f.python("parquet_files.py", "read", "bags/*.parquet"), "UNCOMPRESSED\n[{'crop': 'oat', 'ha': 3}, {'crop': 'rye', 'ha': None}]\n")
	f.equal(f.duckdb("FROM 'bags/*.parquet'"), "[{'crop': oat, 'ha': 3}, {'crop': rye, 'ha': NULL}]\n")
}

func TestParquetFilesWhoseSchemaChanged(t *testing.T) {
	f := newDirectory(t, "s.pig", "a = LOAD '$in' USING ParquetLoader(); DUMP a;", "text", "1\toat\n")
	f.python("parquet_files.py", "evolved")
	f.run(pigc, "build", "-o", "job", "-p", "in=in", "s.pig")
	f.equal(f.run("./job"), "(1,oat,)\n(2,rye,0.5)\n")
	f.fails(f.command("./job", "-p", "in=wider"), "wider/a.parquet", "the column new would be lost", "build it again")
	f.run(pigc, f.pig("a = LOAD '$in' USING ParquetLoader(); b = FOREACH a GENERATE n, word, more; DUMP b;", "build", "-o", "named", "-p", "in=in")...)
	f.equal(f.run("./named", "-p", "in=wider"), "(3,pea,1.5)\n")
	f.fails(f.command("./job", "-p", "in=other"), "other/a.parquet", "the chararray n cannot be read as long", "build it again")
	f.fails(f.command("./job", "-p", "in=text"), "text: it is not a Parquet file")
}

func TestParquetSchemasMerge(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "s.pig", `a = LOAD 'in' USING ParquetLoader(); DESCRIBE a; DUMP a;
		b = LOAD 'in' USING ParquetLoader() AS (id, later, words, points); c = FOREACH b GENERATE words; DUMP c;
		d = LOAD 'nulls' USING ParquetLoader(); DUMP d;`)
	f.python("parquet_files.py", "layouts")
	f.python("parquet_files.py", "nulls")
	f.equal(f.run(pigc, "--strict", "s.pig"),
		`a: {id: long,later: {list: (element: double)},words: {list: (item: chararray)},points: {list: (item: (x: long,y: long))},town: chararray}
(1,,{(oat)},{((1,))},)
(1099511627776,{(0.5)},{(rye)},{((2,3))},Oslo)
({(oat)})
({(rye)})
`+strings.Repeat("(,,,,)\n", 36))
}

func TestParquetTimesKeepTheirUnitAndHour(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "s.pig", `a = LOAD 'times' USING ParquetLoader();
		b = FOREACH a GENERATE ToDate(day), ToDate(plain), (datetime)utc, ToDate(clock), ToDate(named#'k'); DUMP b;
		c = FOREACH a GENERATE day, utc, ToDate(utc / 1000), ToDate((long)day * 86400000L); DUMP c;
		d = FOREACH a GENERATE day, FLATTEN(visits); e = JOIN d BY day, a BY day; g = GROUP e BY d::day;
		h = FOREACH g { i = FOREACH e GENERATE ToDate(element.at); GENERATE ToDate(group), ToDate(MAX(e.utc)), i; }; DUMP h;
		j = LOAD 'times' USING ParquetLoader('day:datetime, utc:long, visits:{(at:datetime)}, plain');
		k = FOREACH j GENERATE day, ToDate(utc), visits, (datetime)plain; DUMP k;
		STORE k INTO 'out' USING ParquetStorer(); l = LOAD 'out' USING ParquetLoader(); m = FOREACH l GENERATE ToDate(day); DUMP m;
		n = LOAD 'int96' USING ParquetLoader(); DUMP n;
		o = LOAD 'units' USING ParquetLoader(); p = FOREACH o GENERATE ToDate(at); DUMP p;
		q = CUBE a BY CUBE(utc); r = FILTER q BY group IS NOT NULL; s = FOREACH r GENERATE ToDate(group); DUMP s;`).with("TZ=America/New_York")
	f.python("parquet_files.py", "times")
	f.equal(f.run(pigc, "s.pig"), strings.NewReplacer("DAY", "2024-03-10T00:00:00.000-05:00", "LOCAL", "2024-03-10T02:30:00.000-05:00",
		"UTC", "2024-03-09T21:30:00.000-05:00").Replace(`(DAY,LOCAL,UTC,1970-01-01T02:30:00.000-05:00,LOCAL)
(19792,1710037800000000,UTC,2024-03-09T19:00:00.000-05:00)
(DAY,UTC,{(LOCAL)})
(DAY,UTC,{(LOCAL)},LOCAL)
(DAY)
({((LOCAL))},UTC,LOCAL)
(2024-02-29T21:30:00.000-05:00)
(2024-02-29T21:30:00.000-05:00)
(2024-03-01T02:30:00.000-05:00)
(UTC)
`))
	f.fails(f.command(pigc, f.pig("a = LOAD 'units' USING ParquetLoader(); b = FOREACH a GENERATE ToDate(at / 1000); DUMP b;")...),
		"the files differ in the unit of at", "microseconds")
	f.fails(f.command(pigc, f.pig(`a = LOAD 'times' USING ParquetLoader('utc:long'); b = LOAD 'times' USING ParquetLoader('plain:long');
		c = UNION a, b; d = FOREACH c GENERATE ToDate($0); DUMP d;`)...), "microseconds in some rows, and nanoseconds")

	f.run(pigc, f.pig("a = LOAD '$in' USING ParquetLoader('at:long'); b = FOREACH a GENERATE GetYear(ToDate(at)); DUMP b;", "build", "-o", "job", "-p", "in=none")...)
	f.equal(f.run("./job", "-p", "in=units/a.parquet"), "(2024)\n")
	f.fails(f.command("./job", "-p", "in=units/b.parquet"), "the column at holds microseconds")
}

func TestAFilterSkipsRowGroups(t *testing.T) {
	f := newDirectory(t, "s.pig", `a = LOAD 'in.parquet' USING ParquetLoader() AS (number, text);
		b = FILTER a BY number >= $from AND '$to' > text; DUMP b;`)
	f.duckdb("COPY (SELECT range::INT AS n, printf('%06d', range) AS word FROM range(102400)) TO 'in.parquet' (ROW_GROUP_SIZE 2048)")
	for flag, read := range map[string]int{"hash-join": 4096, "skip-blocks": 102400} {
		f.equal(f.run(pigc, "-t", flag, "-p", "from=10239", "-p", "to=010241", "--stats", "stats", "s.pig"), "(10239,010239)\n(10240,010240)\n")
		var stats struct{ Jobs []map[string]any }
		f.must(json.Unmarshal([]byte(f.read("stats")), &stats))
		f.equal(stats.Jobs[0]["input_records"], read)
	}
}

func TestManyTasksWriteOneSortedParquetFile(t *testing.T) {
	t.Parallel()
	const rows = 100_000
	f := newDirectory(t, "in", numbered(rows, func(i int) string { return fmt.Sprintf("%d\ttext %d", i*7919%rows, i*7919%rows) }), "s.pig",
		`a = LOAD 'in' AS (n:int, text:chararray); b = ORDER a BY n; STORE b INTO 'sorted' USING ParquetStorer();
		c = JOIN a BY n, b BY n; STORE c INTO 'joined' USING ParquetStorer();`)
	f.run(pigc, "--threads", "4", "s.pig")
	f.equal(f.list("*/part-*"), "[joined/part-r-00000.parquet sorted/part-r-00000.parquet]")
	f.equal(f.python("parquet_files.py", "read", "sorted/*.parquet"), "UNCOMPRESSED\n"+counting("%[1]d text %[1]d", rows))
	f.equal(f.duckdb("SELECT count(DISTINCT row_group_id) > 3 FROM parquet_metadata('sorted/*.parquet')"), "true\n")
	f.equal(f.duckdb(`SELECT count(DISTINCT "a::n") FROM 'joined/*.parquet' WHERE "a::text" = "b::text"`), fmt.Sprintln(rows))
}

func TestOtherToolsReadPartsWithoutRows(t *testing.T) {
	f := newDirectory(t, "in", "7\n", "s.pig", `a = LOAD 'in' AS (n:int); b = DISTINCT a PARALLEL 3;
		STORE b INTO 'parquet' USING ParquetStorer(); STORE b INTO 'avro' USING AvroStorage();`)
	f.run(pigc, "s.pig")
	f.equal(f.duckdb("FROM 'parquet/*.parquet'"), "7\n")
	f.equal(f.python("avro_files.py", "read", "avro/*.avro"), "null pig_output\n7\nnull pig_output\nnull pig_output\n")
}
