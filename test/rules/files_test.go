package rules

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	copyRows  = declare("c = load 'in';")
	countKeys = declare(untyped + "c = foreach b generate group, COUNT(a);")
)

// writeSmallFiles writes 100 files of 1,000 bytes each, with 100 keys.
func writeSmallFiles(t *testing.T) (directory string, rows, counts []string) {
	directory = t.TempDir()
	for file := range 100 {
		write(t, filepath.Join(directory, "in", fmt.Sprintf("%03d", file)), 100, func(key int) string {
			rows = append(rows, fmt.Sprintf("%02d\t%06d", key, len(rows)))
			return rows[len(rows)-1]
		})
		counts = append(counts, fmt.Sprintf("%02d\t100", file))
	}
	return directory, rows, counts
}

func TestSmallFilesMerge(t *testing.T) {
	t.Parallel()
	directory, rows, counts := writeSmallFiles(t)
	for _, c := range []struct {
		args string
		maps int
	}{
		{"", 1},
		{"-Dpig.splitCombination=true", 1},
		{"-Dpig.splitCombination=false", 100},
		{"-Dpig.noSplitCombination=true", 100},
		{"-Dpig.maxCombinedSplitSize=10000", 10},
		{"-Dpig.maxCombinedSplitSize=9999", 12},
		{"-Dpig.maxCombinedSplitSize=10", 100},
		{"-Dpig.maxCombinedSplitSize=10000 -Dpig.splitCombination=false", 100},
	} {
		t.Run(c.args, func(t *testing.T) {
			copied, counted := copyRows.run(t, directory, strings.Fields(c.args)...), countKeys.run(t, directory, strings.Fields(c.args)...)
			wantRows(t, copied.rows(), rows)
			wantRows(t, counted.rows(), counts)
			if j := copied.Jobs[0]; j.Maps != c.maps || j.Reduces != 0 || len(copied.names) != c.maps || copied.names[0] != "part-m-00000" {
				t.Errorf("a copy has %d maps, %d reduces and the files %v, want %d maps", j.Maps, j.Reduces, copied.names, c.maps)
			}
			if j := counted.Jobs[0]; j.Maps != c.maps || j.ShuffleRecords != int64(100*c.maps) {
				t.Errorf("a count has %d maps and shuffles %d records, want %d maps of 100 each", j.Maps, j.ShuffleRecords, c.maps)
			}
		})
	}
}

const perReducer = "-Dpig.exec.reducers.bytes.per.reducer="

var reduceFiles = []struct {
	name   string
	script *script
	args   string
	files  int
}{
	{"default", countKeys, "", 1},
	{"exact share", countKeys, perReducer + "25000", 4},
	{"rounded up", countKeys, perReducer + "24999", 5},
	{"whole input", countKeys, perReducer + "100000", 1},
	{"one thread", countKeys, perReducer + "25000 --threads 1", 4},
	{"max", countKeys, perReducer + "1000 -Dpig.exec.reducers.max=7", 7},
	{"default max", countKeys, perReducer + "1", 999},
	{"SET", declare("set pig.exec.reducers.bytes.per.reducer 40000;\n" + countKeys.text), "", 3},
	{"default_parallel wins", countKeys, perReducer + "1000 -Dpig.exec.reducers.max=2 -Ddefault_parallel=3", 3},
	{
		"PARALLEL wins", declare("a = load 'in'; b = group a by $0 parallel 6; c = foreach b generate group, COUNT(a);"),
		perReducer + "1000 -Dpig.exec.reducers.max=2 -Ddefault_parallel=3", 6,
	},
}

func TestReduceFiles(t *testing.T) {
	t.Parallel()
	directory, _, counts := writeSmallFiles(t)
	for _, c := range reduceFiles {
		t.Run(c.name, func(t *testing.T) {
			r := c.script.run(t, directory, strings.Fields(c.args)...)
			wantFiles(t, r, c.files)
			wantRows(t, r.sortedRows(), counts)
			for i, rows := range r.files {
				if !slices.IsSorted(rows) {
					t.Errorf("%s is not in key order", r.names[i])
				}
			}
		})
	}
}

func wantFiles(t *testing.T, r *result, count int) {
	t.Helper()
	var want []string
	for i := range count {
		want = append(want, fmt.Sprintf("part-r-%05d", i))
	}
	if reduces := r.Jobs[0].Reduces; reduces != count || !slices.Equal(r.names, want) {
		t.Errorf("got %d reduces and the files %v, want %d", reduces, r.names, count)
	}
}

// wantKeysApart checks that no key but null is in two files.
func wantKeysApart(t *testing.T, r *result) {
	t.Helper()
	fileOf := map[string]int{}
	for file, rows := range r.files {
		for _, row := range rows {
			key, _, _ := strings.Cut(row, "\t")
			if other, seen := fileOf[key]; seen && other != file && key != "" {
				t.Fatalf("the key %s is in %s and in %s", key, r.names[other], r.names[file])
			}
			fileOf[key] = file
		}
	}
}
