package parse

import (
	"strings"
	"testing"
)

var repeat = strings.Repeat

func TestNestingLimit(t *testing.T) {
	for name, nested := range map[string]func(n int) string{
		"parentheses": func(n int) string { return generating(repeat("(", n) + "x" + repeat(")", n)) },
		"calls":       func(n int) string { return generating(repeat("f(", n) + "x" + repeat(")", n)) },
		"bags":        func(n int) string { return generating(repeat("{", n) + "x" + repeat("}", n)) },
		"binconds":    func(n int) string { return generating(repeat("(a ? 1 : ", n) + "x" + repeat(")", n)) },
		"CASE":        func(n int) string { return generating(repeat("CASE WHEN a THEN ", n) + "x" + repeat(" END", n)) },
		"NOT":         func(n int) string { return generating(repeat("NOT ", n) + "x") },
		"minus":       func(n int) string { return generating(repeat("- ", n) + "x") },
		"casts":       func(n int) string { return generating(repeat("(int)", n) + "x") },
		"types":       func(n int) string { return "a = LOAD 'x' AS " + repeat("(t:", n) + "int" + repeat(")", n) + ";" },
		"operators":   func(n int) string { return "a = " + repeat("(DISTINCT ", n) + "x" + repeat(")", n) + ";" },
	} {
		t.Run(name, func(t *testing.T) {
			mustParse(t, nested(maxDepth))
			for _, depth := range []int{maxDepth + 1, 100_000} {
				_, diags := parseText(nested(depth))
				if len(diags.Items) != 1 || diags.Items[0].Message != "nested too deeply: the limit is 500 levels" {
					t.Errorf("at depth %d got %q", depth, messages(diags))
				}
			}
		})
	}
}

func TestErrorLimit(t *testing.T) {
	_, diags := parseText(repeat("not Pig Latin;\n", 10*maxBadStatements))
	const last = "101:1: too many syntax errors; the rest of the script was not read"
	if len(diags.Items) != maxBadStatements+1 || !strings.HasSuffix(messages(diags), last) {
		t.Errorf("got %d messages", len(diags.Items))
	}
}

const fourStatements = `a = LOAD 'x' USING PigStorage(',') AS (k:chararray, n:int);
b = GROUP a BY k PARALLEL 2;
c = FOREACH b { d = FILTER a BY n > 1 AND k IS NOT NULL; GENERATE group, (double)SUM(d.n) / 2 AS half; }
DUMP c
`

// Allocations stand in for time: the parser makes some for each token that it reads, or reads again.
func TestWorkIsLinear(t *testing.T) {
	for name, script := range map[string]func(n int) string{
		"statements": func(n int) string { return repeat(fourStatements, n/4) },
		"items":      func(n int) string { return generating(repeat("f AS g, ", n) + "x") },
		"operands":   func(n int) string { return generating(repeat("a == 1 OR ", n) + "x") },
	} {
		work := func(n int) float64 { return testing.AllocsPerRun(1, func() { mustParse(t, script(n)) }) }
		if few, many := work(200), work(2000); many > 11*few {
			t.Errorf("200 %s take %v allocations, but 2,000 take %v", name, few, many)
		}
	}
}

func Benchmark2000Statements(b *testing.B) {
	text := repeat(fourStatements, 500)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, diags := parseText(text); diags.Failed() {
			b.Fatal(diags)
		}
	}
}
