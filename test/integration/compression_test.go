//go:build integration

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// apachePig runs a script with Apache Pig, and so with Hadoop's own codecs.
func (f *directory) apachePig(script string) string {
	f.Helper()
	oracle, err := filepath.Abs("../conformance/oracle/pig")
	f.must(err)
	return f.run(oracle, f.pig(script, "-x", "local")...)
}

// Hadoop has zstd only in a native library, which its jars lack.
var hadoopCodecs = map[string]string{"gz": "GzipCodec", "bz2": "BZip2Codec", "deflate": "DefaultCodec", "snappy": "SnappyCodec", "lz4": "Lz4Codec"}

// severalMembers has one line that is longer than Hadoop's buffers, and so repetitive that its bzip2 randomises the block.
func severalMembers() string {
	return numbered(90_000, func(i int) string { return fmt.Sprint(i, "\tline ", i*i%9973) }) + "-1\t" + strings.Repeat("long ", 120_000) + "\n"
}

func TestCodecsAgreeWithHadoop(t *testing.T) {
	t.Parallel()
	content := severalMembers()
	f := newDirectory(t, "in", content)
	var ours, theirs, back string
	const storeBoth = "SET output.compression.enabled true; SET output.compression.codec org.apache.hadoop.io.compress.%s;\n" +
		"a = LOAD 'in'; STORE a INTO '%[2]s/all'; b = FILTER a BY $0 == 'none'; STORE b INTO '%[2]s/none'; exec;\n"
	for extension, class := range hadoopCodecs {
		ours += fmt.Sprintf(storeBoth, class, "ours/"+extension+"_")
		theirs += fmt.Sprintf(storeBoth, class, "theirs/"+extension+"_")
		back += fmt.Sprintf("a = LOAD 'FROM/%s_/{all,none}/part*.%[1]s'; STORE a INTO 'read/FROM/%[1]s_';\n", extension)
	}
	f.run(pigc, f.pig(ours)...)
	f.apachePig(strings.ReplaceAll(back, "FROM", "ours") + "exec;\n" + theirs)
	f.run(pigc, f.pig(strings.ReplaceAll(back, "FROM", "theirs"))...)
	for extension := range hadoopCodecs {
		for _, writer := range []string{"ours", "theirs"} {
			if got := f.read("read/" + writer + "/" + extension + "_/part*"); got != content {
				t.Errorf("%s of %s: read %d bytes of %d", extension, writer, len(got), len(content))
			}
			if f.read(writer+"/"+extension+"_/none/part*."+extension) == "" {
				t.Errorf("%s of %s: the file without rows has no member", extension, writer)
			}
		}
	}
}

func TestZstdAgreesWithDuckDB(t *testing.T) {
	t.Parallel()
	content := severalMembers()
	f := newDirectory(t, "in", content)
	const tsv = "delim = '\t', header = false, auto_detect = false, columns = {n: 'INT', s: 'VARCHAR'}"
	f.run(tool(t, "duckdb"), "-c", "COPY (FROM read_csv('in', "+tsv+")) TO 'theirs.zst' (FORMAT csv, DELIMITER '\t', HEADER false, COMPRESSION zstd)")
	f.run(pigc, f.pig("a = LOAD 'theirs.zst'; STORE a INTO 'ours.zst';")...)
	f.run(tool(t, "duckdb"), "-c", "COPY (FROM read_csv('ours.zst/part*.zst', "+tsv+")) TO 'back' (FORMAT csv, DELIMITER '\t', HEADER false)")
	f.equal(f.read("back"), content)
}

func TestFilesOfXZAndLzopLoad(t *testing.T) {
	t.Parallel()
	content := severalMembers()
	f := newDirectory(t, "in", content, "empty", "")
	f.run(pigc, f.pig("a = LOAD '$in'; STORE a INTO '$out'; fs -text $in;", "build", "-o", "job")...)
	for _, c := range []struct {
		extension, program string
		flags              []string
	}{
		{".xz", "xz", []string{"-6", "--check=sha256", "--check=crc32", "--block-size=100000"}},
		{".lzo", "lzop", []string{"-1", "-7", "--crc32", "--no-checksum"}},
	} {
		for _, flag := range c.flags {
			compress := func(name string) string { return f.run(tool(t, c.program), flag, "-c", name) }
			packed := compress("in")
			name := c.program + flag + c.extension
			f.write(name, packed+compress("empty")+packed)
			f.equal(f.run("./job", "-p", "in="+name, "-p", "out=out/"+name) == content+content, true)
			f.equal(f.read("out/"+name+"/part-m-00000") == content+content, true) // as in Pig, that name compresses nothing
			f.write(name, packed[:len(packed)-4])
			f.fails(f.command("./job", "-p", "in="+name, "-p", "out=failed"), name, "cut short")
		}
		packed := []byte(f.run(tool(t, c.program), "-c", "in"))
		f.write("misnamed", string(packed))
		f.fails(f.command("./job", "-p", "in=misnamed", "-p", "out=failed"), c.program+" file, not text", c.extension)
		packed[len(packed)/2] ^= 1
		f.write("damaged"+c.extension, string(packed))
		f.fails(f.command("./job", "-p", "in=damaged"+c.extension, "-p", "out=failed"), "corrupt")
		f.fails(f.command("./job", "--strict", "-p", "in=empty", "-p", "out=strict"+c.extension), "OUTPUT_NOT_COMPRESSED")
	}
	f.equal(f.list("failed"), []string{})
}

func TestTextLoadersNameOtherFormats(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "in", severalMembers(), "orc.py", "import pyarrow, pyarrow.orc\npyarrow.orc.write_table(pyarrow.table({'n': [1, 2]}), 'ORC')\n")
	f.run(tool(t, "python3"), "orc.py")
	f.run(pigc, f.pig("a = LOAD 'in' AS (n:int, s:chararray); STORE a INTO 'Parquet' USING ParquetStorer();\n"+
		"STORE a INTO 'Avro' USING AvroStorage(); STORE a INTO 'BinStorage' USING BinStorage();")...)
	f.run(pigc, f.pig("a = LOAD '$in'; STORE a INTO 'out';", "build", "-o", "job")...)
	for _, format := range []string{"Parquet", "Avro", "BinStorage", "ORC"} {
		f.fails(f.command("./job", "-p", "in="+format), format+" file, not text")
	}
}

func TestCompressedFilesPrintOrFailByName(t *testing.T) {
	t.Parallel()
	content := severalMembers()
	f := newDirectory(t, "in", content)
	f.run(pigc, f.pig("a = LOAD '$in'; STORE a INTO '$out'; fs -text $out/part*;", "build", "-o", "job")...)
	for _, extension := range []string{".gz", ".bz2", ".zst", ".deflate", ".snappy", ".lz4"} {
		f.equal(f.run("./job", "-p", "in=in", "-p", "out=out"+extension), content)
		part := "out" + extension + "/part-m-00000" + extension
		f.must(os.Truncate(filepath.Join(f.path, part), int64(len(f.read(part))-3)))
		f.fails(f.command("./job", "-p", "in="+part, "-p", "out=failed"), part, "cut short")
		f.equal(f.list("failed"), []string{})
	}
}
