package statistics

import (
	"compress/gzip"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
)

var usual = []string{"in=visits", "out=out"}

func TestTable(t *testing.T) {
	enter(t, "script.pig", twoGroups, "visits", visits)
	text := output(t, built(t, usual, "--map-path", "out=/"+strings.TrimPrefix(t.TempDir(), "/")+"/out"))
	text = regexp.MustCompile(`\s+/\S+/out`).ReplaceAllString(text, " OUT")
	text = regexp.MustCompile(` +[\d.]+m?s\b`).ReplaceAllString(text, " T")
	has(t, regexp.MustCompile(`\s+`).ReplaceAllString(text, " "), strings.Join(strings.Fields(`
job time maps max min avg reduces max min avg
job_1 T 1 T T T 1 T T T  aliases: visits, by_user, counts  features: GROUP_BY, COMBINER
job_2 T 1 T T T 1 T T T  aliases: by_count, sizes  features: GROUP_BY  parents: job_1
job_3 T 1 T T T 1 T T T  aliases: sorted  features: ORDER_BY, SAMPLER  parents: job_2  outputs: OUT
read 5 rows (29 B) from visits
stored 2 rows (37 B) in OUT
job_1: the combiner saved 2 of 5 records (40%)
3 jobs in T`), " "))
}

func TestTableFitsAndShowsSkewAndSpills(t *testing.T) {
	script := "alias_0 = LOAD 'in' AS (k:int, text:chararray);\n"
	for i := range 20 {
		script += fmt.Sprintf("alias_%d = FOREACH alias_%d GENERATE k, CONCAT(text, 'xx') AS text;\n", i+1, i)
	}
	enter(t, "script.pig", script+"g = GROUP alias_20 BY k; STORE g INTO 'o\tut';",
		"in", lines(400_000, func(i int) any { return fmt.Sprint(i*(i%2), "\ttext") }))
	text := output(t, built(t, nil, "--memory", "16MB"))
	has(t, text, "alias_20", "job_1: spilled ", "job_1: skew: one reduce task had 5", "of 400,000 records", "o?ut")
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) >= 80 && !strings.Contains(line, "o?ut") {
			t.Errorf("this line is too wide: %s", line)
		}
	}
}

func TestQuietKeepsOnlyWarnings(t *testing.T) {
	enter(t, "script.pig", twoGroups, "visits", visits, "dirty", visits+"ann\tmuch\n")
	equal(t, output(t, built(t, usual, "--quiet")), "")
	text := output(t, built(t, []string{"in=dirty", "out=other"}, "--quiet"))
	if !strings.HasPrefix(text, "warning: FIELD_DISCARDED") || strings.Contains(text, "job_1") {
		t.Errorf("want only a warning, got\n%s", text)
	}
}

func TestMemProfile(t *testing.T) {
	enter(t, "script.pig", twoGroups, "visits", visits)
	output(t, built(t, usual, "--memprofile", "profile"))
	packed, err := gzip.NewReader(strings.NewReader(read(t, "profile")))
	must(t, err)
	profile, err := io.ReadAll(packed)
	must(t, err)
	has(t, string(profile), "alloc_space")
}
