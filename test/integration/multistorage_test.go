//go:build integration

package integration

import (
	"fmt"
	"strings"
	"testing"
)

const storeByKey = `rows = LOAD 'in.tsv';
STORE rows INTO 'deep/er/out' USING org.apache.pig.piggybank.storage.MultiStorage('deep/er/out', '0');`

func TestMultiStorageKeepsEveryKeyInItsDirectory(t *testing.T) {
	f := newDirectory(t, "keys.pig", storeByKey, "in.tsv", "../../x\t1\n..\t2\n.\t3\n_SUCCESS\t4\n0-0\t5\na\x00b\t6\n")
	output, err := f.command(pigc, "run", "keys.pig").CombinedOutput()
	f.must(err)
	f.has(string(output), `the key ".." cannot name a directory`)
	f.equal(append(f.list("*"), append(f.list("deep/*"), f.list("deep/er/*")...)...), "[deep in.tsv keys.pig deep/er deep/er/out]")
	for i, name := range []string{"..-..-x", "-..", "-.", "-_SUCCESS", "0-0", "a-b"} {
		f.has(f.read("deep/er/out/"+name+"/"+name+"-0,000"), fmt.Sprintf("\t%d\n", i+1))
	}

	f = newDirectory(t, "keys.pig", storeByKey, "in.tsv", strings.Repeat("long", 100)+"\t1\n").with(f.env...)
	f.fails(f.command(pigc, "run", "keys.pig"), "keys.pig:2", `the key "longlong`)
	f.equal(f.list("*"), "[in.tsv keys.pig]")
}

// Each task fills its batch more than once.
func TestMultiStorageHasMoreKeysThanOpenFiles(t *testing.T) {
	const keys = 1000
	var all strings.Builder
	want := make([]strings.Builder, keys)
	for i := range 600_000 {
		line := fmt.Sprintf("%d\t%040d\n", i%keys, i)
		all.WriteString(line)
		want[i%keys].WriteString(line)
	}
	f := newDirectory(t, "keys.pig", storeByKey, "in.tsv", all.String())
	f.run(pigc, "build", "-o", "job", "keys.pig")
	f.run("sh", "-c", "ulimit -n 32 && ./job --threads 2")
	for key := range want {
		f.equal(f.read(fmt.Sprintf("deep/er/out/%d/*", key)), want[key].String())
	}
}
