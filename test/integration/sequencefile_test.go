//go:build integration

package integration

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	piggybankSequence = "org.apache.pig.piggybank.storage.SequenceFileLoader()"
	birdLoader        = "com.twitter.elephantbird.pig.load.SequenceFileLoader"
	birdStorage       = "com.twitter.elephantbird.pig.store.SequenceFileStorage"
)

// converters returns elephant-bird's arguments for a key and a value.
func converters(key, value string) string {
	return fmt.Sprintf("('-c com.twitter.elephantbird.pig.util.%sConverter', '-c com.twitter.elephantbird.pig.util.%sConverter')", key, value)
}

// hadoopSequenceFiles runs the commands that testdata/SequenceFiles.java describes.
func (f *directory) hadoopSequenceFiles(commands ...string) string {
	f.Helper()
	program, err := filepath.Abs("testdata/SequenceFiles.java")
	f.must(err)
	return f.run("java", append([]string{"-XX:TieredStopAtLevel=1", "-cp", pigJars() + "/*", program}, commands...)...)
}

// noisyPairs compress so badly that each kind of file has several splits.
func noisyPairs() string {
	return numbered(30_000, func(i int) string {
		line := fmt.Sprint(i, "\té")
		for n := uint64(i); len(line) < 170; n = n*6364136223846793005 + 1442695040888963407 {
			line += fmt.Sprintf("%x", n)
		}
		return line
	})
}

// fewPairs has an empty value, and one that is longer than the buffers of Hadoop's codecs.
func fewPairs() string { return "1\toat\n-2\t\n3\t" + strings.Repeat("long ", 60_000) + "\n4\trye\n" }

func TestSequenceFilesOfHadoopLoad(t *testing.T) {
	t.Parallel()
	many, few := noisyPairs(), fewPairs()
	f := newDirectory(t, "many", many, "few", few, "small", "1\t2\n0\t-100\n")
	var commands []string
	for _, kind := range []string{"NONE", "RECORD", "BLOCK"} {
		commands = append(commands, fmt.Sprintf("write many large/%s Long Text %[1]s DefaultCodec", kind))
	}
	// Without its native library, Hadoop writes no SequenceFile with gzip or zstd.
	for _, codec := range []string{"BZip2Codec", "SnappyCodec", "Lz4Codec"} {
		for _, kind := range []string{"RECORD", "BLOCK"} {
			commands = append(commands, fmt.Sprintf("write few codecs/%s%s Int Bytes %[2]s %[1]s", codec, kind))
		}
	}
	classes := strings.Fields("Text Bytes Long Float Double Boolean Byte Null Date")
	for _, class := range classes {
		commands = append(commands, fmt.Sprintf("write small %s Int %[1]s NONE DefaultCodec", class))
	}
	f.hadoopSequenceFiles(append(commands,
		"write small map/part/data Int Text NONE DefaultCodec", "write small map/part/index Int Long NONE DefaultCodec",
		"write small VLong Int VLong NONE DefaultCodec", "write small Paris Int ParisDate NONE DefaultCodec")...)

	// Pig keeps the types of a task's first file, so each file needs a task of its own.
	const common = "SET pig.noSplitCombination true; DEFINE Pairs " + piggybankSequence + `;
a = LOAD '$in' USING Pairs; DUMP a;
a = LOAD 'VLong' USING Pairs; b = FOREACH a GENERATE $0; DUMP b;
a = LOAD 'Bytes' USING Pairs AS (k:chararray, v:int); b = FOREACH a GENERATE CONCAT(k, 'x'), v + 1; DUMP b;`
	inputs := strings.Join(classes, ",") + ",map"
	theirs := f.apachePig(strings.Replace(common, "$in", inputs, 1))
	f.has(theirs, "(0,-100.0)", "(1x,3)")

	f.run(pigc, f.pig(common+`
a = LOAD 'large' USING Pairs; STORE a INTO 'out/large';
a = LOAD 'codecs' USING `+birdLoader+converters("IntWritable", "BytesWritable")+`; b = FOREACH a GENERATE key, value; STORE b INTO 'out/codecs';
a = LOAD 'VLong' USING `+birdStorage+converters("IntWritable", "NullWritable")+` AS (n:long, v); DUMP a;`, "build", "-o", "job", "-p", "in=Text")...)
	f.fails(f.command("./job", "-F", "-p", "in=VLong"), "VLong: its values", "VLongWritable")
	f.fails(f.command("./job", "-F", "-p", "in=Paris"), "Paris: ", "a named time zone")
	ours := f.run("./job", "--threads", "4", "-p", "in="+inputs)
	f.equal(slices.Sorted(strings.Lines(ours)), slices.Sorted(strings.Lines(theirs+"(1,)\n(0,)\n")))
	f.equal(f.read("out/large/part*"), strings.Repeat(many, 3))
	f.equal(f.read("out/codecs/part*"), strings.Repeat(few, 6))
}

func TestHadoopReadsStoredSequenceFiles(t *testing.T) {
	t.Parallel()
	many, few := noisyPairs(), fewPairs()
	f := newDirectory(t, "many", many, "few", few, "nulls", "1\t\n\tb\n")
	// Several tasks sort the five megabytes of "many", and write one file.
	f.run(pigc, f.pig(`a = LOAD '$in' AS (k:long, v:chararray);
sorted = ORDER a BY k PARALLEL 1;
STORE sorted INTO '$out/text' USING `+birdStorage+converters("LongWritable", "Text")+`;
b = FOREACH a GENERATE k, null;
STORE b INTO '$out/keys' USING `+birdStorage+converters("IntWritable", "NullWritable")+`;
c = LOAD 'few'; d = FILTER c BY $0 == 'none';
STORE d INTO '$out/none' USING `+birdStorage+converters("Text", "BytesWritable")+`;`, "build", "-o", "job", "-p", "in=few", "-p", "out=out")...)

	var commands, headers []string
	want := map[string]string{}
	store := func(in, rows, kind, codec string) {
		out := in + kind + codec
		f.run("./job", "--threads", "4", "-p", "in="+in, "-p", "out="+out, "-Dmapreduce.output.fileoutputformat.compress=true",
			"-Dmapred.output.compression.type="+kind, "-Dmapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress."+codec)
		f.equal(len(f.list(out+"/text/part*")), 1)
		if kind == "NONE" {
			codec = "-"
		}
		classes := map[string]string{"text": "LongWritable Text", "keys": "IntWritable NullWritable", "none": "Text BytesWritable"}
		want[out+"/text"], want[out+"/none"] = rows, ""
		if in == "few" {
			want[out+"/keys"] = "1\t\n-2\t\n3\t\n4\t\n"
		}
		for name, pair := range classes {
			if _, checked := want[out+"/"+name]; checked {
				file := f.list(out + "/" + name + "/part*")[0]
				commands = append(commands, "read "+file+" "+out+"/"+name+".txt")
				headers = append(headers, strings.Join([]string{file, pair, kind, codec}, " "))
			}
		}
	}
	for _, kind := range []string{"NONE", "RECORD", "BLOCK"} {
		store("many", many, kind, "SnappyCodec")
	}
	for _, codec := range hadoopCodecs {
		for _, kind := range []string{"RECORD", "BLOCK"} {
			store("few", strings.Replace(few, "-2\t\n", "", 1), kind, codec) // the empty value loads as a null
		}
	}
	f.equal(slices.Collect(strings.Lines(f.hadoopSequenceFiles(commands...))), slices.Collect(strings.Lines(strings.Join(headers, "\n")+"\n")))
	for name, rows := range want {
		if got := f.read(name + ".txt"); got != rows {
			t.Errorf("%s: Hadoop read %d bytes, %.100q; want %d, %.100q", name, len(got), got, len(rows), rows)
		}
	}

	messages, err := f.command("./job", "-p", "in=nulls", "-p", "out=dropped").CombinedOutput()
	f.must(err)
	f.has(string(messages), "NULL_KEY", "NULL_VALUE")
	f.fails(f.command("./job", "-Doutput.compression.enabled=true", "-Dmapred.output.compression.type=ROW"), "must be NONE, RECORD or BLOCK")
}
