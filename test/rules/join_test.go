package rules

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const sides = "big = load 'big' as (k:int, v:chararray); small = load 'small' as (k:int, w:chararray);\n"

var innerJoin = declare(sides + "c = join big by k, small by k;")

// writeSides gives small the even keys below 2*smallRows, the first of them twice.
// Each side has a null key, and small has a key that big lacks.
func writeSides(t *testing.T, bigRows, smallRows int, padding string) (directory string, matched, onlyBig, onlySmall []string) {
	directory = t.TempDir()
	big, small := []string{"\tnull"}, []string{"\tnull", "-1\talone", "0\tagain"}
	onlyBig, onlySmall = []string{"\tnull\t\t"}, []string{"\t\t\tnull", "\t\t-1\talone"}
	for i := range smallRows {
		small = append(small, fmt.Sprintf("%d\tw%d%s", 2*i, i, padding))
	}
	for i := range bigRows {
		k := i % (2 * smallRows)
		row := fmt.Sprintf("%d\tv%d%s", k, i, padding)
		big = append(big, row)
		if k%2 == 1 {
			onlyBig = append(onlyBig, row+"\t\t")
		} else {
			matched = append(matched, row+"\t"+small[3+k/2])
			if k == 0 {
				matched = append(matched, row+"\t0\tagain")
			}
		}
	}
	write(t, filepath.Join(directory, "big"), len(big), func(i int) string { return big[i] })
	write(t, filepath.Join(directory, "small"), len(small), func(i int) string { return small[i] })
	return directory, matched, onlyBig, onlySmall
}

var joins = []struct {
	name               string
	script             *script
	args               []string
	join               string
	files              int
	keepBig, keepSmall bool
}{
	{name: "inner", script: innerJoin, join: "hash", files: 1},
	{name: "small side first", script: declare(sides + "j = join small by k, big by k; c = foreach j generate $2, $3, $0, $1;"), join: "hash", files: 1},
	{name: "big side is outer", script: declare(sides + "c = join big by k left, small by k;"), join: "hash", files: 1, keepBig: true},
	{name: "small side is outer", script: declare(sides + "c = join big by k right, small by k;"), join: "shuffle", files: 1, keepSmall: true},
	{name: "full", script: declare(sides + "c = join big by k full, small by k;"), join: "shuffle", files: 1, keepBig: true, keepSmall: true},
	{name: "rule off", script: declare(innerJoin.text, "hash-join"), join: "shuffle", files: 1},
	{name: "PARALLEL", script: declare(sides + "c = join big by k, small by k parallel 3;"), join: "shuffle", files: 3},
	{name: "default_parallel", script: innerJoin, args: []string{"-Ddefault_parallel=2"}, join: "shuffle", files: 2},
	{name: "files by size", script: innerJoin, args: []string{"-Dpig.exec.reducers.bytes.per.reducer=1000", "-Dpig.exec.reducers.max=5"}, join: "hash", files: 5},
}

func TestJoinChosenAtRunTime(t *testing.T) {
	t.Parallel()
	const bigRows, smallRows = 100_000, 500
	directory, matched, onlyBig, onlySmall := writeSides(t, bigRows, smallRows, "-padding-padding")
	for _, c := range joins {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			want := slices.Clone(matched)
			if c.keepBig {
				want = append(want, onlyBig...)
			}
			if c.keepSmall {
				want = append(want, onlySmall...)
			}
			slices.Sort(want)
			r := c.script.run(t, directory, c.args...)
			wantRows(t, r.sortedRows(), want)
			wantFiles(t, r, c.files)
			wantJoin(t, r, c.join)
			if c.join == "shuffle" {
				wantKeysApart(t, r)
			}
			if bigIsShuffled := r.shuffled() >= int64(len(matched)); bigIsShuffled != (c.join == "shuffle") {
				t.Errorf("a %s join shuffled %d records", c.join, r.shuffled())
			}
		})
	}
}

// One binary, and the same inputs, join either way.
func TestJoinFallsBack(t *testing.T) {
	t.Parallel()
	directory, matched, _, _ := writeSides(t, 70_000, 14_000, strings.Repeat("-", 1000))
	slices.Sort(matched)
	for memory, join := range map[string]string{"512MB": "hash", "16MB": "shuffle"} {
		r := innerJoin.run(t, directory, "--memory", memory)
		wantJoin(t, r, join)
		wantRows(t, r.sortedRows(), matched)
		if spilled := r.Jobs[0].SpilledBytes; (spilled > 0) != (join == "shuffle") {
			t.Errorf("with %s, %d bytes are spilled", memory, spilled)
		}
	}
}

func wantJoin(t *testing.T, r *result, want string) {
	t.Helper()
	if j := r.Jobs[0]; j.Join != want || slices.Contains(j.Features, "REPLICATED_JOIN") != (want == "hash") {
		t.Errorf("the join is %q with the features %v, want %q", j.Join, j.Features, want)
	}
}
