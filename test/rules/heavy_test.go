package rules

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

const (
	heavyRows = 200_000
	loadHeavy = "a = load 'a' as (k:int, n:int);\n"
)

// heavyKey gives half of the rows the key 0, and the others one of their own.
func heavyKey(row int) int { return row % 2 * row }

func writeHeavy(t *testing.T) (directory string) {
	directory = t.TempDir()
	write(t, filepath.Join(directory, "a"), heavyRows, func(i int) string { return fmt.Sprint(heavyKey(i), "\t", i) })
	return directory
}

// wantShared fails if a reduce task of the first job has had more than a quarter of its records.
func wantShared(t *testing.T, r *result) {
	t.Helper()
	if j := r.Jobs[0]; j.ShuffleRecords == 0 || 4*int64(j.ReduceRecords.Max) > j.ShuffleRecords {
		t.Errorf("one reduce task had %.0f of %d records", j.ReduceRecords.Max, j.ShuffleRecords)
	}
}

func inEachBudget(t *testing.T, test func(t *testing.T, args ...string)) {
	for _, memory := range []string{"512MB", "16MB"} {
		t.Run(memory, func(t *testing.T) { test(t, "--memory", memory) })
	}
}

var heavyOrder = declare(loadHeavy + "c = order a by k;")

func TestHeavyKeyOfAnOrder(t *testing.T) {
	t.Parallel()
	directory := writeHeavy(t)
	var want []string
	for _, parity := range []int{0, 1} {
		for i := parity; i < heavyRows; i += 2 {
			want = append(want, fmt.Sprint(heavyKey(i), "\t", i))
		}
	}
	inEachBudget(t, func(t *testing.T, args ...string) {
		r := heavyOrder.run(t, directory, args...)
		wantRows(t, r.rows(), want)
		wantShared(t, r)
	})
}

var (
	heavyJoin  = declare(loadHeavy + "b = load 'b' as (k:int, w:chararray); c = join a by k full, b by k;")
	skewedJoin = declare(loadHeavy + "b = load 'b' as (k:int, w:chararray); c = join a by k full, b by k using 'skewed';")
)

func TestHeavyKeyOfAJoinOfTwoSides(t *testing.T) {
	t.Parallel()
	directory := writeHeavy(t)
	others := []string{"0\tfirst", "0\tsecond", "-1\talone", "1\tone"}
	write(t, filepath.Join(directory, "b"), len(others), func(i int) string { return others[i] })
	want := []string{"\t\t-1\talone", "1\t1\t1\tone"}
	for i := range heavyRows {
		if row := fmt.Sprint(heavyKey(i), "\t", i, "\t"); heavyKey(i) == 0 {
			want = append(want, row+others[0], row+others[1])
		} else if i > 1 {
			want = append(want, row+"\t")
		}
	}
	slices.Sort(want)
	inEachBudget(t, func(t *testing.T, args ...string) {
		r := heavyJoin.run(t, directory, append(args, "-Ddefault_parallel=4")...)
		wantRows(t, r.sortedRows(), want)
		wantShared(t, r)
		wantKeysApart(t, r)
	})
	r := skewedJoin.run(t, directory, "-Ddefault_parallel=4")
	wantRows(t, r.sortedRows(), want)
	for _, file := range r.files {
		if len(file) > len(want)/2 {
			t.Errorf("one of four files of a skewed join has %d of %d rows", len(file), len(want))
		}
	}
}

var smallCross = declare(loadHeavy + "b = load 'b' as (k:int, n:int); x = cross a, b; c = foreach (group x all) generate COUNT(x), SUM(x.a::n);")

func TestSmallCrossRunsOnAllWorkers(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	for _, name := range []string{"a", "b"} {
		write(t, filepath.Join(directory, name), 1000, func(i int) string { return fmt.Sprint(0, "\t", i) })
	}
	r := smallCross.run(t, directory)
	wantRows(t, r.rows(), []string{"1000000\t499500000"})
	if tasks := r.Jobs[1].Maps; tasks < 8 {
		t.Errorf("%d tasks made the pairs", tasks)
	}
}

var heavyDistinct = declare(loadHeavy + `c = foreach (group a by (k == 0 or k > 10 ? 0 : k)) {
	keys = distinct a.k; numbers = distinct a.n; generate group, COUNT(keys), COUNT(a), SUM(numbers); };`)

func TestHeavyNestedDistinct(t *testing.T) {
	t.Parallel()
	directory := writeHeavy(t)
	want := []string{fmt.Sprint(0, "\t", heavyRows/2-4, "\t", heavyRows-5, "\t", heavyRows*(heavyRows-1)/2-25)}
	for k := 1; k < 10; k += 2 {
		want = append(want, strconv.Itoa(k)+"\t1\t1\t"+strconv.Itoa(k))
	}
	inEachBudget(t, func(t *testing.T, args ...string) {
		r := heavyDistinct.run(t, directory, args...)
		wantRows(t, r.rows(), want)
		wantShared(t, r)
	})
}

var ownAggregates = declare(loadHeavy + "g = group a by k % 10; s = foreach g generate group, COUNT(a) as rows; j = join a by k, s by group; c = foreach j generate n, rows;")

func TestJoinToOwnAggregatesReadsTwice(t *testing.T) {
	t.Parallel()
	ownAggregates.wantRule(t, "read-twice")
	r := ownAggregates.run(t, writeHeavy(t))
	if len(r.rows()) != heavyRows/2+5 || len(r.Inputs) != 2 || r.shuffled() > 100 {
		t.Errorf("%d scans gave %d rows, and shuffled %d records", len(r.Inputs), len(r.rows()), r.shuffled())
	}
}

var filteredSide = declare("big = load 'big' as (k:int, n:int, pad:chararray); small = load 'small' as (k:int, pad:chararray);\n" +
	"few = filter big by n % 1000 == 0; j = join small by k, few by k; c = foreach j generate n;")

func TestWhatAFilterLeavesIsTheTable(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	write(t, filepath.Join(directory, "big"), 200_000, func(i int) string { return fmt.Sprintf("%d\t%d\t%0100d", i/2, i, 0) })
	write(t, filepath.Join(directory, "small"), 100_000, func(i int) string { return fmt.Sprintf("%d\t%0100d", i, 0) })
	r := filteredSide.run(t, directory)
	if len(r.rows()) != 200 || len(r.Inputs) != 2 || r.Inputs[0].Path != "big" || r.Inputs[0].Records != 200_000 {
		t.Errorf("got %d rows, from %+v", len(r.rows()), r.Inputs)
	}
	wantJoin(t, r, "hash")
}
