package rules

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const untyped = "a = load 'in'; b = group a by $0;\n"

var (
	distinctExample        = declare(untyped + "c = distinct a;")
	foreachExample         = declare(untyped + "c = foreach b generate group, group + 5, sum(a.$1);")
	foreachDistinctExample = declare(untyped + "c = foreach b { c1 = distinct $1; generate group, COUNT(c1); }")
	limitRowsExample       = declare(untyped + "c = limit a 10;")
	limitGroupsExample     = declare(untyped + "c = limit b 10;")
)

// exampleInput has 12 keys, among them null, one that is no number, and one with no value.
var exampleInput = []string{
	"fred 1", "3 4", "1 2", "3 4", " 7", "9 1", "8 1", "7 1", "6 1", "5 1", "4 1", "2 ", "1 0.5", "10 1", "fred 2", "1 2",
}

var examples = []struct {
	rule   string
	script *script
	want   []string
}{
	{"filter-key", declare(untyped + "c = filter b by group != 'fred';"), []string{
		"1 {(1,0.5),(1,2),(1,2)}", "10 {(10,1)}", "2 {(2,)}", "3 {(3,4),(3,4)}", "4 {(4,1)}",
		"5 {(5,1)}", "6 {(6,1)}", "7 {(7,1)}", "8 {(8,1)}", "9 {(9,1)}",
	}},
	{"filter-algebraic", declare(untyped + "c = filter b by count(a) > 0;"), []string{
		"1 {(1,0.5),(1,2),(1,2)}", "10 {(10,1)}", "2 {(2,)}", "3 {(3,4),(3,4)}", "4 {(4,1)}",
		"5 {(5,1)}", "6 {(6,1)}", "7 {(7,1)}", "8 {(8,1)}", "9 {(9,1)}", "fred {(fred,1),(fred,2)}",
	}},
	{"foreach-algebraic", foreachExample, []string{
		"  7.0", "1 6 4.5", "10 15 1.0", "2 7 ", "3 8 8.0", "4 9 1.0", "5 10 1.0", "6 11 1.0", "7 12 1.0", "8 13 1.0", "9 14 1.0", "fred  3.0",
	}},
	{"foreach-distinct", foreachDistinctExample, []string{
		" 0", "1 2", "10 1", "2 1", "3 1", "4 1", "5 1", "6 1", "7 1", "8 1", "9 1", "fred 2",
	}},
	{"distinct", distinctExample, []string{
		" 7", "1 0.5", "1 2", "10 1", "2 ", "3 4", "4 1", "5 1", "6 1", "7 1", "8 1", "9 1", "fred 1", "fred 2",
	}},
	{"limit", limitRowsExample, exampleInput[:10]},
	{"limit", limitGroupsExample, []string{
		" {(,7)}", "1 {(1,0.5),(1,2),(1,2)}", "10 {(10,1)}", "2 {(2,)}", "3 {(3,4),(3,4)}",
		"4 {(4,1)}", "5 {(5,1)}", "6 {(6,1)}", "7 {(7,1)}", "8 {(8,1)}",
	}},
}

func TestExamples(t *testing.T) {
	// Each file is a map task, so the rows of a key meet only in the reducer.
	directory := t.TempDir()
	for i, name := range []string{"first", "second"} {
		write(t, filepath.Join(directory, "in", name), len(exampleInput)/2, func(row int) string {
			return strings.ReplaceAll(exampleInput[i*len(exampleInput)/2+row], " ", "\t")
		})
	}
	for _, example := range examples {
		t.Run(example.rule, func(t *testing.T) {
			example.script.wantRule(t, example.rule)
			for _, merge := range []string{"true", "false"} {
				rows := example.script.run(t, directory, "-Dpig.splitCombination="+merge).rows()
				for i, row := range rows {
					rows[i] = strings.ReplaceAll(sortBag(row), "\t", " ")
				}
				wantRows(t, rows, example.want)
			}
		})
	}
}

// sortBag orders the tuples of a bag at the end of a row, since their order is free.
func sortBag(row string) string {
	key, bag, found := strings.Cut(row, "{(")
	if !found {
		return row
	}
	tuples := strings.Split(strings.TrimSuffix(bag, ")}"), "),(")
	slices.Sort(tuples)
	return key + "{(" + strings.Join(tuples, "),(") + ")}"
}
