//go:build integration

package integration

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCheckStatusAndJSON(t *testing.T) {
	f := newDirectory(t, "good/a.pig", "REGISTER x.jar; a = LOAD '$in'; b = FOREACH a GENERATE com.acme.F($0);", "bad/b.pig", "b = DISTINCT a;",
		"clean.pig", "a = LOAD '$in'; DUMP a;")
	for args, want := range map[string]int{
		"good": 0, "": 1, "absent": 2, "good --format xml": 2, "good -m absent": 2, "good --udf absent": 2, "--strict good": 1, "--strict clean.pig": 0,
	} {
		command := f.with("PATH=").command(pigc, append([]string{"check"}, strings.Fields(args)...)...)
		output, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != want {
			t.Errorf("check %s: want the status %d, got %s\n%s", args, want, command.ProcessState, output)
		}
	}
	var report struct {
		Scripts []struct{ Path, Verdict string }
	}
	f.must(json.Unmarshal([]byte(f.run(pigc, "check", "good", "--format", "json")), &report))
	f.equal(report.Scripts, "[{good/a.pig needs}]")
}

func TestStubs(t *testing.T) {
	const load = "REGISTER x.jar; a = LOAD 'in' AS (s:chararray, n:int, m:map[], t:(x:long, y), at:datetime);\n"
	f := newDirectory(t, "in", "\t1\n",
		"call.pig", load+"b = FOREACH a GENERATE com.acme.Shout(s); DUMP b;",
		"load.pig", "a = LOAD 'in' USING com.acme.In('x') AS (id:int, tags:{(t:chararray)}, any); DUMP a;",
		"store.pig", load+"STORE a INTO 'out' USING com.acme.Out();",
		"others.pig", load+`DEFINE made org.acme.Shout('../*/\n"');
			b = FILTER a BY made(m, t, at) AND acme.on_linux(*) AND acme.on_linux(n) AND acme.errors_test(n + 1L);
			c = FOREACH (GROUP b BY (s, n) PARTITION BY acme.Part) GENERATE FLATTEN(acme.Top(b)) AS (k, v), acme.errors_test(1), acme.Sum(b.n);
			DUMP c;`)
	f.has(f.run(pigc, "check", "--stubs", "udfs"), "wrote udfs/shout.go, for com.acme.Shout", "wrote udfs/shout2.go, for org.acme.Shout")
	f.has(f.read("udfs/shout.go"), "//pig:name com.acme.Shout\nfunc Shout(arg1 *string) (any, error)")
	f.has(f.run(pigc, "check", "--udf", "udfs"), "4 ready")
	f.run(pigc, "build", "--udf", "udfs", "others.pig")
	for script, class := range map[string]string{"call.pig": "Shout", "load.pig": "In", "store.pig": "Out"} {
		f.fails(f.command(pigc, "--udf", "udfs", script), "com.acme."+class+" has not been ported to Go yet")
	}

	const ported = "package udfs\n\n//pig:name com.acme.Shout\nfunc Shout(s *string) string { return \"!\" }\n"
	f.write("udfs/shout.go", ported)
	f.write("new.pig", load+"b = FOREACH a GENERATE net.acme.Shout(s);")
	f.has(f.run(pigc, "check", "--stubs", "udfs"), "kept udfs/shout.go", "wrote udfs/shout3.go, for net.acme.Shout")
	f.equal(f.read("udfs/shout.go"), ported)
	f.equal(f.run(pigc, "--udf", "udfs", "call.pig"), "(!)\n")
}
