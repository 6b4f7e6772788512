//go:build integration

package integration

import (
	"fmt"
	"path/filepath"
	"testing"
)

// python runs a function of a file in testdata, and returns what it prints.
func (f *directory) python(file string, args ...string) string {
	f.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", file))
	f.must(err)
	return f.run(tool(f.T, "python3"), append([]string{path}, args...)...)
}

// counting returns count lines, each with its number in a format.
func counting(format string, count int) string {
	return numbered(count, func(n int) string { return fmt.Sprintf(format, n) })
}

func TestAvroCodecsBothWays(t *testing.T) {
	codecs := []string{"null", "deflate", "snappy", "zstandard", "bzip2", "xz"}
	script := "SET mapred.output.compress true;"
	for _, codec := range codecs {
		script += fmt.Sprintf(`SET avro.output.codec '%[1]s';
			a = LOAD 'in/%[1]s.avro' USING AvroStorage(); STORE a INTO '%[1]s' USING AvroStorage();`, codec)
	}
	f := newDirectory(t, "s.pig", script)
	f.python("avro_files.py", append([]string{"codecs"}, codecs...)...)
	f.run(pigc, "s.pig")
	for _, codec := range codecs {
		f.equal(f.python("avro_files.py", "read", codec+"/*.avro"), codec+" pig_output\n"+counting("%[1]d é%[1]d", 20000))
	}
}

func TestAvroTypesBothWays(t *testing.T) {
	f := newDirectory(t, "s.pig", `a = LOAD 'in' USING AvroStorage(); DESCRIBE a; DUMP a;
		STORE a INTO 'same' USING AvroStorage('', '-examplefile in/kinds.avro');
		b = FOREACH a GENERATE points, named, ToDate(at);
		STORE b INTO 'derived' USING AvroStorage('B', '-namespace farm');
		c = LOAD 'in' USING AvroStorage(); last = FOREACH c GENERATE price; DUMP last;`)
	f.python("avro_files.py", "kinds")
	f.equal(f.run(pigc, "s.pig"), "a: {point: (x: int),points: {Point: (x: int)},grid: {array: (array: {(float)})},named: map[(x: int)],"+
		`either: bytearray,suit: chararray,code: bytearray,day: int,at: long,price: bytearray}
((1),{(2)},{({(0.5)}),({})},[k#(3)],5,COINS,hi,3,1577923200000,A)
((1),{},{({(0.5)}),({})},[],five,COINS,hi,3,,A)
(A)
(A)
`)
	f.equal(f.python("avro_files.py", "read", "same/*.avro"), f.python("avro_files.py", "read", "in/*.avro"))
	f.equal(f.python("avro_files.py", "read", "derived/*.avro"), "null farm.B\n[{'x': 2}] {'k': {'x': 3}} 1577923200000\n[] {} None\n")
}

func TestAvroFilesWhoseSchemaChanged(t *testing.T) {
	f := newDirectory(t, "s.pig", "a = LOAD '$in' USING AvroStorage(); DUMP a;")
	f.python("avro_files.py", "evolved")
	f.run(pigc, "build", "-o", "job", "-p", "in=in", "s.pig")
	f.equal(f.run("./job"), "(oat,1,9,x)\n(rye,2,3,)\n")
	f.fails(f.command("./job", "-p", "in=wider"), "wider/a.avro", "the field new would be lost", "build it again")
	f.fails(f.command("./job", "-p", "in=other"), "other/a.avro", "string cannot be read as long", "build it again")
	f.equal(f.run(pigc, "-p", "in=other", "s.pig"), "(pea,three)\n")
}

func TestAllCoresShareAnAvroFile(t *testing.T) {
	const count = 600_000
	f := newDirectory(t, "in", counting("%[1]d\tword%[1]d", count), "s.pig", `a = LOAD 'in' AS (n:int, word:chararray);
		b = ORDER a BY n; STORE b INTO 'avro' USING AvroStorage();
		c = LOAD 'avro' USING AvroStorage(); STORE c INTO 'out';`)
	f.run(pigc, "--threads", "4", "s.pig")
	f.equal(f.python("avro_files.py", "read", "avro/*.avro"), "null pig_output\n"+counting("%[1]d word%[1]d", count))
	f.equal(len(f.list("out/part*")) > 1, true)
	f.equal(f.read("out/part*"), f.read("in"))
}
