package rules

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const (
	million = 1_000_000
	keys    = 100

	// The key k is also the pair of tens and ones. Each id occurs once, so no ORDER has ties.
	typed   = "a = load 'typed' as (k:int, tens:int, ones:int, x:int, y:chararray, id:long); b = group a by k;\n"
	cogroup = typed + "few = load 'few' as (k:int, name:chararray);\n"
)

// A shape is a script whose rule must keep a million rows out of the shuffle.
type shape struct {
	name, rule string
	on, off    *script
	rows       int
}

func newShape(name, rule string, rows int, text string) shape {
	return shape{name, rule, declare(text), declare(text, "All"), rows}
}

func shapeOf(rule string, rows int, example *script) shape {
	return shape{rule, rule, example, declare(example.text, "All"), rows}
}

var shapes = []shape{
	newShape("filter-key", "filter-key", keys-1, untyped+"f = filter b by group != 'fred'; c = foreach f generate group, COUNT(a);"),
	newShape("filter-algebraic", "filter-algebraic", keys, untyped+"f = filter b by count(a) > 0; c = foreach f generate group, SUM(a.$1);"),
	shapeOf("foreach-algebraic", keys, foreachExample),
	shapeOf("foreach-distinct", keys, foreachDistinctExample),
	shapeOf("distinct", keys*10, distinctExample),
	shapeOf("limit", 10, limitRowsExample),
	newShape("limit of groups", "limit", 10, untyped+"l = limit b 10; c = foreach l generate group, COUNT(a);"),

	newShape("nested filter", "nested-algebraic", keys, typed+
		"c = foreach b { big = filter a by x > 4; generate group, COUNT(big), AVG(big.id); }"),
	newShape("nested foreach", "nested-algebraic", keys, typed+
		"c = foreach b { products = foreach a generate x * id; generate group, SUM(products); }"),
	newShape("several distincts", "multi-distinct", keys, typed+
		"c = foreach b { xs = distinct a.x; ys = distinct a.y; generate group, SUM(xs), COUNT(ys), MAX(a.id); }"),
	newShape("the function Distinct", "distinct-function", keys, typed+
		"c = foreach b generate group, COUNT(org.apache.pig.builtin.Distinct(a.y));"),
	newShape("cogroup as a join", "key-filter", 1, cogroup+
		"one = filter few by k == 4; g = cogroup a by k, one by k inner; c = foreach g generate group, SIZE(BagToTuple(a.x));"),
	newShape("a key filter above a group", "key-filter", 1, cogroup+
		"sizes = foreach b generate group, SIZE(BagToTuple(a.x)); one = filter few by k == 4; c = join sizes by group, one by k;"),
	newShape("nested order and limit", "nested-top", keys*3, typed+
		"c = foreach b { sorted = order a by x desc, id; first = limit sorted 3; generate flatten(first); }"),
	newShape("TOP", "nested-top", keys, typed+
		"c = foreach b { best = TOP(3, 5, a); generate group, SUM(best.id), MIN(best.y); }"),
	newShape("order and limit", "order-limit", 10, typed+"sorted = order a by x desc, id; c = limit sorted 10;"),
	newShape("cogroup, both sides", "cogroup-algebraic", keys, typed+
		"other = load 'typed' as (k:int, tens:int, ones:int, x:int); g = cogroup a by k, other by x; c = foreach g generate group, MAX(a.id), COUNT(other);"),
	newShape("cogroup, first side", "cogroup-algebraic", keys/2+5, cogroup+
		"g = cogroup a by k, few by k; c = foreach g generate group, SUM(a.x), flatten(few.name);"),
	newShape("cogroup, second side", "cogroup-algebraic", keys+5, cogroup+
		"g = cogroup few by k, a by k; c = foreach g generate group, few, SUM(a.x);"),
	newShape("IsEmpty", "is-empty", keys/2, cogroup+
		"g = cogroup a by k, few by k; f = filter g by not IsEmpty(a) and IsEmpty(few); c = foreach f generate group;"),
	newShape("scalar", "scalar-algebraic", keys, typed+
		"whole = group a all; total = foreach whole generate COUNT(a) as n; c = foreach b generate group, (double)COUNT(a) / total.n;"),
	newShape("cube", "cube-algebraic", keys+10+10+1, typed+
		"g = cube a by cube(tens, ones); c = foreach g generate flatten(group), COUNT_STAR(cube), SUM(cube.x);"),
	newShape("rollup", "cube-algebraic", keys+10+1, typed+
		"g = cube a by rollup(tens, ones); c = foreach g generate flatten(group), MAX(cube.id);"),
}

// writeMillion writes the inputs of the shapes. Half of the keys are in few, with five that are nowhere else.
func writeMillion(t *testing.T) (directory string) {
	directory = t.TempDir()
	random, text := rand.New(rand.NewPCG(1, 2)), strconv.Itoa
	write(t, filepath.Join(directory, "in"), million, func(int) string {
		key := "fred"
		if k := random.IntN(keys); k > 0 {
			key = text(k)
		}
		return key + "\t" + text(random.IntN(10))
	})
	write(t, filepath.Join(directory, "typed"), million, func(i int) string {
		k := random.IntN(keys)
		y := []string{"", "red", "green", "blue"}[random.IntN(2+k%3)]
		return text(k) + "\t" + text(k/10) + "\t" + text(k%10) + "\t" + text(random.IntN(5+k%7)) + "\t" + y + "\t" + text(i*611_953%million)
	})
	write(t, filepath.Join(directory, "few"), keys/2+5, func(i int) string { return text(2*i) + "\tname" + text(i) })
	return directory
}

func TestMillionRows(t *testing.T) {
	t.Parallel()
	directory := writeMillion(t)
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.on.wantRule(t, s.rule)
			on, off := s.on.run(t, directory), s.off.run(t, directory)
			t.Logf("%d records are shuffled, and %d with the rules off", on.shuffled(), off.shuffled())
			if on.shuffled() == 0 || on.shuffled() >= million*2/100 {
				t.Errorf("%d records are shuffled, want under 2%% of the input:\n%s", on.shuffled(), s.on.program.Explain())
			}
			if off.shuffled() < million {
				t.Errorf("with the rules off %d records are shuffled, want all", off.shuffled())
			}
			if len(on.rows()) != s.rows {
				t.Errorf("got %d rows, want %d", len(on.rows()), s.rows)
			}
			wantRows(t, on.rows(), off.rows())
		})
	}

	// The bags are stored, so a tenth of the rows must pass: those of 10 keys in 100.
	t.Run("limit of whole groups", func(t *testing.T) {
		t.Parallel()
		r := limitGroupsExample.run(t, directory)
		var kept int64
		for _, row := range r.rows() {
			kept += int64(strings.Count(row, "("))
		}
		if len(r.rows()) != 10 || kept < million*9/100 || r.shuffled() < kept || r.shuffled() > kept+million*2/100 {
			t.Errorf("%d records are shuffled for %d groups of %d rows in all", r.shuffled(), len(r.rows()), kept)
		}
	})
}
