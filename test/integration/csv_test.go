//go:build integration

package integration

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestCSVAgreesWithPython(t *testing.T) {
	f := newDirectory(t, "csv.pig", `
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

// A LIMIT stops reading at the end of a block, which here is inside a record.
func TestALimitDoesNotMakeARecordLookEndless(t *testing.T) {
	t.Parallel()
	lines := strings.Repeat("line\n", 1000)
	f := newDirectory(t, "in.csv", strings.Repeat("1,\""+lines+"\"\n", 100), "in.xml", strings.Repeat("<a><a>"+lines+"</a></a>\n", 100))
	f.run(pigc, f.pig(`
records = LOAD 'in.csv' USING org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'YES_MULTILINE');
record = LIMIT records 1;
STORE record INTO 'record';
elements = LOAD 'in.xml' USING org.apache.pig.piggybank.storage.XMLLoader('a');
element = LIMIT elements 1;
STORE element INTO 'element';
`)...)
	f.equal(f.read("record/part-*"), "1\t"+lines+"\n")
	f.equal(f.read("element/part-*"), "<a><a>"+strings.Repeat("line", 1000)+"</a></a>\n")
}

func TestGivenRowsAreLinesUnderAnyRecordDelimiter(t *testing.T) {
	t.Parallel()
	f := newDirectory(t, "case.txtar", "-- script.pig --\nSET textinputformat.record.delimiter '|';\na = LOAD 'in' AS (s:chararray);\n"+
		"-- given/a.rows --\nx|y\nz\n-- want/a.rows --\n(x|y)\n(z)\n")
	f.run(pigc, "test", "case.txtar")
}
