//go:build integration

package integration

import (
	"path/filepath"
	"testing"
)

func TestCSVAgreesWithPython(t *testing.T) {
	f := newFolder(t, "csv.pig", `
DEFINE Reader org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'YES_MULTILINE', 'NOCHANGE', 'SKIP_INPUT_HEADER');
DEFINE Writer org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'YES_MULTILINE', 'UNIX', 'WRITE_OUTPUT_HEADER');
theirs = LOAD 'in.csv' USING Reader AS (id:int, a:chararray, b:chararray);
flat = FOREACH theirs GENERATE id, REPLACE(a, '\n', '~'), REPLACE(b, '\n', '~');
sorted = ORDER flat BY id;
STORE sorted INTO 'loaded';
plain = LOAD 'in.csv.tsv' AS (id:int, a:chararray, b:chararray);
ours = FOREACH plain GENERATE id, REPLACE(a, '~', '\n') AS a, REPLACE(b, '~', '\n') AS b;
STORE ours INTO 'stored' USING Writer;
`)
	peer, err := filepath.Abs("testdata/csv_peer.py")
	f.must(err)
	f.run(tool(t, "python3"), peer, "write", "in.csv")
	f.run(pigc, "run", "csv.pig")
	f.equal(f.read("loaded/part-*"), f.read("in.csv.tsv"))
	f.run(tool(t, "python3"), peer, "check", "stored/part-m-00000")
}
