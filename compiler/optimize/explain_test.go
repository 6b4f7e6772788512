package optimize_test

import (
	"strings"
	"testing"
)

func TestExplainSaysWhyABagIsShuffled(t *testing.T) {
	const count = "c = foreach b generate group, COUNT(a);"
	for _, c := range []struct{ script, off, want string }{
		{script: count},
		{script: "f = filter b by COUNT(a) > 1; c = foreach f generate group, SUM(a.x);"},
		{script: "f = foreach b generate group, a, COUNT(a) as n; c = foreach f generate n;"},
		{script: count, off: "foreach-algebraic", want: "no combiner for the bag a: a rule that it needs is turned off"},
		{script: count, off: "All", want: "no combiner for the bag a: a rule that it needs is turned off"},
		{
			script: "c = foreach b { f = filter a by x > 1; generate COUNT(f), SUM(a.x); }", off: "nested-algebraic",
			want: "no combiner for the bag a: a rule that it needs is turned off",
		},
		{script: "c = group a by x;", want: "no combiner for the bag a: c, at line 3, writes its rows"},
		{script: "c = foreach b generate flatten(a);", want: "no combiner for the bag a: c, at line 2, flattens its rows"},
		{
			script: "text = foreach b generate BagToString(a.x); store text into 'text'; " + count,
			want:   "no combiner for the bag a: text, at line 2, needs its rows, and not only algebraic functions of them",
		},
		{script: "c = foreach both generate COUNT(a), flatten(other);", want: "no combiner for the bag other: c, at line 2, flattens its rows"},
		{script: "c = filter b by COUNT(a) > 0;", want: "the bag a is shuffled whole as well: c, at line 3, writes its rows"},
	} {
		var reasons []string
		text := explain(optimized(t, c.script, strings.Fields(c.off)...))
		for line := range strings.Lines(text) {
			if strings.Contains(line, "no combiner") || strings.Contains(line, "shuffled whole") {
				reasons = append(reasons, strings.TrimSpace(line))
			}
		}
		if strings.Join(reasons, "\n") != c.want {
			t.Errorf("%s\nwant the reason %q in\n%s", c.script, c.want, text)
		}
	}
}

func TestExplainNamesTheStoredAlias(t *testing.T) {
	// The filter moves above the ORDER, whose rows are then stored as they are.
	if text := explain(optimized(t, "o = order a by y; c = filter o by x > 1;")); !strings.Contains(text, "store c into out") {
		t.Error(text)
	}
}
