//go:build integration

package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// keyedRows returns rows of a key, a number and 100 bytes of text.
func keyedRows(from, to int) string {
	var rows strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&rows, "r%06d\t%d\t%0100d\n", i, i, i)
	}
	return rows.String()
}

// dumpOfKeyedRows turns them into what DUMP prints.
var dumpOfKeyedRows = strings.NewReplacer("r", "(r", "\t", ",", "\n", ")\n").Replace

func TestHBaseTableOfSeveralRegions(t *testing.T) {
	rows := keyedRows(0, 100_000)
	f := newHBaseDirectory(t, "in", rows)
	f.java("create large r020000 r050000 r090000")
	f.build(`a = LOAD 'in'; STORE a INTO 'hbase://large' USING H('a:n b:text');
		b = LOAD 'default:large' USING H('a:n b:text', '-loadKey'); STORE b INTO 'out';`)
	f.job("--stats", "stats")
	f.equal(f.read("out/part-*"), rows)
	var stats struct{ Jobs []struct{ Maps int } }
	f.must(json.Unmarshal([]byte(f.read("stats")), &stats))
	f.equal(stats.Jobs[1].Maps, 4)
	f.between("batches", f.server.batches.Load(), 25, 100)
	whole := f.server.fetched.Load()
	f.between("bytes of the table", whole, 15e6, 25e6)

	const load = "a = LOAD 'hbase://large' USING H('a:n b:text', '-loadKey "
	fetches := func(script, want string, most int64) {
		t.Helper()
		f.build(load + script)
		f.equal(f.job(), want)
		f.between("bytes for "+script, f.server.fetched.Load(), 1, most)
	}
	fetches("-gte r049950 -lt r050050 -caching 5'); DUMP a;", dumpOfKeyedRows(keyedRows(49950, 50050)), whole/500)
	f.between("calls with -caching 5", f.server.scans.Load(), 20, 30)
	fetches("') AS (k:chararray, n, t); b = FILTER a BY k > 'r049949' AND k <= 'r050049'; DUMP b;", dumpOfKeyedRows(keyedRows(49950, 50050)), whole/500)
	f.between("calls", f.server.scans.Load(), 2, 10)
	fetches("-limit 1') AS (k, n, t); b = FOREACH a GENERATE n; DUMP b;", "(0)\n(20000)\n(50000)\n(90000)\n", whole/500)
	fetches("'); b = LIMIT a 2; DUMP b;", dumpOfKeyedRows(keyedRows(0, 2)), whole/100)
	fetches("') AS (k, n:long, t); b = FOREACH (GROUP a ALL) GENERATE SUM(a.n); DUMP b;", "(4999950000)\n", whole/4)
	fetches("-caster HBaseBinaryConverter') AS (k:int, n, t); b = FILTER a BY k == 1915760695; c = FOREACH (GROUP b ALL) GENERATE COUNT(b); DUMP c;",
		"(1000)\n", whole/100) // the bytes of r007
}

func TestHBaseRowsLargerThanAReply(t *testing.T) {
	var rows strings.Builder
	for _, key := range []string{"k1", "k2", "k3"} {
		rows.WriteString(key + strings.Repeat("\t"+strings.Repeat(key, 750_000), 4) + "\n")
	}
	f := newHBaseDirectory(t, "in", rows.String())
	f.java("create wide")
	f.build(`a = LOAD 'in'; STORE a INTO 'wide' USING H('a:1 a:2 a:3 b:4'); b = LOAD 'wide' USING H('a:1 a:2 a:3 b:4', '-loadKey'); STORE b INTO '$out';`, "-p", "out=out")
	var replies atomic.Int64
	f.server.cuts.Store(new(func(reply []byte) bool { return bytes.Contains(reply, []byte("b4")) && replies.Add(1) == 2 }))
	f.job()
	f.equal(f.read("out/part-*"), rows.String())
	f.write("in", "")
	f.fails(f.command("./job", "-p", "out=small", "-Dpigc.max.record.bytes=1000000"), `the row "k1" is larger than 1000000 bytes`)
}

func TestHBasePassingFaultsLoseNoRows(t *testing.T) {
	rows := keyedRows(0, 10_000)
	f := newHBaseDirectory(t, "in", rows)
	f.java("create faults")
	f.build(`a = LOAD 'in'; STORE a INTO 'faults' USING H('a:n b:text');
		b = LOAD 'faults' USING H('a:n b:text', '-loadKey -caching 500'); STORE b INTO '$out';`, "-p", "out=out")

	// Each fault comes once, when a reply with some text is on its way.
	var lock sync.Mutex
	faults := map[string]func() (cut bool){}
	f.server.cuts.Store(new(func(reply []byte) bool {
		lock.Lock()
		defer lock.Unlock()
		for text, fault := range faults {
			if bytes.Contains(reply, []byte(text)) {
				delete(faults, text)
				return fault()
			}
		}
		return false
	}))
	withFaults := func(out string, planned map[string]func() bool) {
		t.Helper()
		lock.Lock()
		faults = planned
		lock.Unlock()
		f.job("-p", "out="+out, "--stats", "stats")
		f.equal(f.read(out+"/part-*"), rows)
		f.has(f.read("stats"), `"rows written to faults": 10000`)
		lock.Lock()
		defer lock.Unlock()
		f.equal(len(faults), 0)
	}
	cut := func() bool { return true }
	order := func(command string) func() bool { return func() bool { return f.java(command) != "" } }
	const confirmation = "\x08\xe8\x07\x12" // of row 1,000 of a batch
	withFaults("cut", map[string]func() bool{confirmation: cut, "regioninfo": cut, "r002100": cut, "r009999": cut})
	withFaults("moved", map[string]func() bool{confirmation: order("split faults r008000"), "r001100": order("reopen faults"), "r004100": order("split faults r006000")})

	f.server.cuts.Store(new(func(reply []byte) bool { return bytes.Contains(reply, []byte("r004100")) }))
	f.fails(f.command("./job", "-p", "out=never", "-Dhbase.client.retries.number=2"),
		"the HBase table faults: gave up after attempt 3: the region server localhost:", "the run had written 10,000 rows to faults")
	f.equal(f.list("never"), []string{})
}

func TestHBaseFailedStoreTellsItsRows(t *testing.T) {
	f := newHBaseDirectory(t, "in", keyedRows(0, 5000)+"\tno key\n")
	f.java("create partial")
	f.build(`a = LOAD 'in'; STORE a INTO 'hbase://partial' USING H('a:n b:text');`)
	f.fails(f.command("./job"), "the first field is the row key, and cannot be null", "in:5001", "the run had written 4,096 rows to hbase://partial")
	f.equal(strings.Count(f.java("scan partial"), "/a/n/"), 4096)
}

func TestHBaseOnSpark(t *testing.T) {
	rows := keyedRows(0, 5000)
	const stale = "r004999\t0\tstale\n" // a later batch has this key too, with the same timestamp
	f := newHBaseDirectory(t, "in", stale+rows, "bad", keyedRows(0, 5000)+"\tno key\n")
	f.java("create spark r000500")
	f.build(`a = LOAD '$in'; STORE a INTO 'hbase://spark' USING H('a:n b:text');
		b = LOAD 'hbase://spark' USING H('a:n b:text', '-loadKey'); DUMP b;`, "-p", "in=in")
	f.directory = f.onSpark()
	f.equal(f.job("--master", "local[2]", "--stats", "stats"), dumpOfKeyedRows(rows))
	f.has(f.read("stats"), `"rows written to hbase://spark": 5001`)
	f.equal(f.java("versions spark"), "10000")
	f.fails(f.command("./job", "--master", "local[2]", "-p", "in=bad"), "the task that failed had written 4,096 rows to hbase://spark")
}
