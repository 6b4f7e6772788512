package hostile

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pigc"
	"pigc/compiler/build"
)

// each joins n copies of a text, in which @ counts from 1, and ^ is one less.
func each(n int, text, between string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(text, "@", strconv.Itoa(i+1)), "^", strconv.Itoa(i))
	}
	return strings.Join(parts, between)
}

const first = "a0 = LOAD 'in' AS (k:chararray, n:long);\n"

// chain returns a script of about n statements, in which each link makes a@ of a^.
func chain(link string) func(n int) string {
	return func(n int) string {
		n /= strings.Count(link, ";")
		return first + each(n, link, "\n") + fmt.Sprintf("\nSTORE a%d INTO 'out';", n)
	}
}

// wide returns a script on n/2 fields, in which LIST stands for an item for each.
func wide(statements, item string) func(n int) string {
	return func(n int) string {
		return "a = LOAD 'in' AS (" + each(n/2, "f@:long", ", ") + ");\n" + strings.ReplaceAll(statements, "LIST", each(n/2, item, ", ")) + "\nSTORE c INTO 'out';"
	}
}

func generating(expression string) string {
	return first + "b = FOREACH a0 GENERATE " + expression + ";\nSTORE b INTO 'out';"
}

// At 2,000, each of these has that many statements, or 1,000 fields or terms.
var longScripts = map[string]func(n int) string{
	"foreaches": chain("a@ = FOREACH a^ GENERATE k, n + @ AS n;"),
	"filters":   chain("a@ = FILTER a^ BY n != -@;"),
	"mixed":     chain("b@ = FOREACH a^ GENERATE UPPER(k) AS k, n + 1 AS n; a@ = FILTER b@ BY n > 0 AND k != 'x@';"),
	"pushed":    chain("b@ = FOREACH a^ GENERATE k, n + 1 AS n; a@ = FILTER b@ BY k != 'x@';"),
	"flattens":  chain("a@ = FOREACH a^ GENERATE FLATTEN(TOKENIZE(k)) AS k, n;"),
	"branches":  chain("a@ = FILTER a^ BY n != -@; STORE a@ INTO 'out@';"),
	"stores":    chain("a@ = FILTER a0 BY n != -@; STORE a@ INTO 'out@';"),
	"pipelines": chain("l@ = LOAD 'in@' AS (k, n:long); g@ = GROUP l@ BY k; a@ = FOREACH g@ GENERATE group, SUM(l@.n); STORE a@ INTO 'out@';"),
	"groups":    chain("g@ = GROUP a^ BY k; a@ = FOREACH g@ GENERATE group AS k, SUM(a^.n) AS n;"),
	"orders":    chain("b@ = ORDER a^ BY n; a@ = DISTINCT b@;"),
	"joins":     chain("l@ = LOAD 'in@' AS (k:chararray, n:long); j@ = JOIN a^ BY k, l@ BY k; a@ = FOREACH j@ GENERATE $0 AS k, $3 AS n;"),
	"unions":    chain("a@ = UNION a^, a0;"),
	"union": func(n int) string {
		return first + each(n, "a@ = FILTER a0 BY n != -@;", "\n") + "\nu = UNION " + each(n, "a@", ", ") + ";\nSTORE u INTO 'out';"
	},
	"loads": func(n int) string {
		return each(n, "a@ = LOAD 'in@' AS (k, n:long);", "\n") + "\nu = UNION " + each(n, "a@", ", ") + ";\nSTORE u INTO 'out';"
	},
	"block": func(n int) string {
		return first + "b = FOREACH a0 { v0 = n; " + each(n, "v@ = v^ + 1;", "\n") + fmt.Sprintf(" GENERATE v%d; }\nSTORE b INTO 'out';", n)
	},
	"fields":   wide("c = FOREACH a GENERATE LIST;", "f@ + 1 AS g@"),
	"sums":     wide("b = GROUP a BY f1; c = FOREACH b GENERATE LIST;", "SUM(a.f@)"),
	"shuffled": wide("b = ORDER a BY f1; d = DISTINCT a; c = JOIN b BY f1, d BY f2;", ""),
	"keys":     wide("b = GROUP a BY (LIST); c = FOREACH b GENERATE FLATTEN(group), a;", "f@"),
	"onschema": wide("b = FOREACH a GENERATE LIST; c = UNION ONSCHEMA a, b;", "f@"),
	"json":     wide("c = FILTER a BY f1 > 0; STORE a INTO 'json' USING JsonStorage();", ""),
	"terms":    func(n int) string { return generating(each(n/2, "n * @", " + ")) },
	"ors":      func(n int) string { return generating("(" + each(n/2, "n == @", " OR ") + " ? 1 : 0)") },
	"in":       func(n int) string { return generating("(k IN (" + each(n/2, "'@'", ", ") + ") ? 1 : 0)") },
	"whens":    func(n int) string { return generating("(CASE n " + each(n/2, "WHEN @ THEN '@'", " ") + " END)") },
}

// A cost stands in for the time of a compile, and for that of go build.
type cost struct{ allocations, allocated, source float64 }

func costOf(t *testing.T, script string) (cost, *pigc.Program) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	program := compile(t, "s.pig", pigc.Options{Text: script})
	runtime.ReadMemStats(&after)
	return cost{float64(after.Mallocs - before.Mallocs), float64(after.TotalAlloc - before.TotalAlloc), float64(len(program.Source()) + len(program.Files()[build.SupportFile]))}, program
}

func TestWorkIsLinear(t *testing.T) {
	for name, script := range longScripts {
		t.Run(name, func(t *testing.T) {
			few, _ := costOf(t, script(500))
			many, program := costOf(t, script(2000))
			const most = 5.5 // 4 is linear, and 16 quadratic
			if many.allocations > most*few.allocations || many.allocated > most*few.allocated || many.source > most*few.source {
				t.Errorf("at 500 the cost is %+.0f, but at 2,000 it is %+.0f", few, many)
			}
			_, err := typeCheck(program)
			must(t, err)
		})
	}
}

func eachSize(b *testing.B, benchmark func(b *testing.B, script string)) {
	for _, name := range slices.Sorted(maps.Keys(longScripts)) {
		for _, n := range []int{500, 1000, 2000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) { benchmark(b, longScripts[name](n)) })
		}
	}
}

// These are long enough for the generator to cut a chain into functions, and to write a CASE flat.
var longJobs = map[*job]string{
	declare(longScripts["mixed"](300)):    "A\t151\nB\t155\n",
	declare(longScripts["pushed"](300)):   "a\t151\nb\t155\nc\t\n",
	declare(longScripts["flattens"](30)):  "a\t1\nb\t5\nc\t\n",
	declare(longScripts["branches"](240)): "a\t1\nb\t5\n",
	declare(generating("(CASE n " + each(4, "WHEN -@ THEN 'no' WHEN @ THEN '@' WHEN @0 THEN k", " ") + " ELSE 'else' END)")): "1\nelse\n\n",

	// These have enough constants for tables.
	declare(generating(strings.Join([]string{
		"(k IN ('b', 'b', " + each(3000, "'@'", ", ") + ") ? 'in' : 'out')",
		"(NOT n IN (" + each(20, "@0", ", ") + ", 5) ? 'out' : 'in')",
		"(n IN (" + each(20, "@0", ", ") + ", null, 5) ? 'in' : 'out')",
		"(" + each(20, "n != @5 AND k != '@'", " AND ") + " AND n != 1 ? 'none' : 'one')",
		"((n - 1) * -0.5 IN (0.0, " + each(20, "-@.0", ", ") + ") ? 'in' : 'out')",
		"(CASE n " + each(20, "WHEN @5 THEN 'no'", " ") + " WHEN 1 THEN 'first' WHEN 1 THEN 'second' ELSE k END)",
		"(CASE " + each(20, "WHEN k IN ('@', 'x@') THEN n + @", " ") + " WHEN k == 'b' THEN n * 2 WHEN k == 'b' THEN 0 WHEN n > 0 THEN -1 END)",
	}, ", "))): "out\tout\t\tone\tout\tfirst\t-1\nin\tin\tin\tnone\tin\tb\t10\nout\t\t\t\t\t\t\n",
}

func TestLongScriptsGiveTheirRows(t *testing.T) {
	for job, want := range longJobs {
		directory := t.TempDir()
		output, err := job.run(t, directory, "a\t1\nb\t5\nc\t\n")
		if got, _ := os.ReadFile(filepath.Join(directory, "out", "part-m-00000")); err != nil || string(got) != want {
			t.Errorf("%.200s\ngot %q, want %q (%v)\n%.500s", job.text, got, want, err, output)
		}
	}
}
