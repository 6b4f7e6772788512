//go:build integration

package integration

import (
	"fmt"
	"testing"
)

func TestCompareFormats(t *testing.T) {
	const rows = "1\t007\t0.1\t2.5\t{(x,1.5),(y,)}\t[k#1,j#2]\t(a b,3)\n2\t\t\t\t{}\t[]\t(,)\n"
	f := newDirectory(t, "rows", rows, "other", "2\t\t\t\t{}\t[]\t(,)\n1\t7\t0.1\t2.5000000000001\t{(y,),(x,1.5)}\t[j#2,k#1]\t(a b,3)\n")
	storers := map[string]string{
		"avro": "AvroStorage()", "parquet": "ParquetStorer()", "json": "JsonStorage()", "bin": "BinStorage()",
		"text.gz": `PigStorage('\t', '-schema')`, "commas": "PigStorage(',')",
	}
	script := "a = LOAD '$in' AS (id:long, code:chararray, f:float, d:double, b:{t:(s:chararray, x:double)}, m:map[chararray], p:(s:chararray, n:int));\n"
	for name, storer := range storers {
		script += fmt.Sprintf("STORE a INTO '$out/%s' USING %s;\n", name, storer)
	}
	f.run(pigc, f.pig(script, "-p", "in=rows", "-p", "out=old")...)
	f.run(pigc, f.pig(script, "-p", "in=other", "-p", "out=new")...)

	status := func(args ...string) (int, string) {
		command := f.command(pigc, append([]string{"compare"}, args...)...)
		output, _ := command.CombinedOutput()
		return command.ProcessState.ExitCode(), string(output)
	}
	for name := range storers {
		if name != "commas" {
			f.has(f.run(pigc, "compare", "rows", "old/"+name), "new: 2 rows")
			f.has(f.run(pigc, "compare", "old/avro", "old/"+name), "new: 2 rows")
		}
		code, output := status("--key", "0", "old/"+name, "new/"+name)
		f.equal(code, 1)
		f.has(output, "1 row changed: ", " in 1\n", "- (1,007,0.1,2.5,{")
	}
	f.run(pigc, "compare", "--using", "PigStorage()", "--using", "PigStorage(',')", "rows", "old/commas")
	code, output := status("--format", "json", "--key", "id", "old", "new")
	f.equal(code, 1)
	f.has(output, `"different": 6`, `"name": "code"`)
	code, output = status("old", "none")
	f.equal(code, 2)
	f.has(output, "none does not exist")
}
