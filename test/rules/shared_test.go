package rules

import (
	"path/filepath"
	"strings"
	"testing"
)

var threeReaders = declare(`a = load 'in' as (k:chararray, n:int);
sums = foreach (group a by k) generate group, SUM(a.n);
most = foreach (group a all) generate group, (long) MAX(a.n);
large = foreach (filter a by n > 1) generate k, (long) n;
c = union sums, most, large;`)

func TestDirtyFieldIsCountedOnceForAllItsReaders(t *testing.T) {
	directory := t.TempDir()
	write(t, filepath.Join(directory, "in"), 3, func(i int) string { return []string{"x\t1", "x\tdirt", "x\t2"}[i] })
	r := threeReaders.run(t, directory)
	wantRows(t, r.sortedRows(), []string{"all\t2", "x\t2", "x\t3"})
	if len(r.Warnings) != 1 || r.Warnings[0].Count != 1 {
		t.Errorf("want one warning, counted once, in\n%s", r.json)
	}
}

var longPatterns = declare(strings.ReplaceAll(`a = load 'in' as (k:chararray);
first = filter a by k matches 'OTHERS|x';
second = filter a by k matches 'OTHERS|y';
c = union first, second;`, "OTHERS", strings.Repeat("other|", 200)+"last"))

func TestConstantsThatDifferOnlyAtTheirEndAreNotShared(t *testing.T) {
	directory := t.TempDir()
	write(t, filepath.Join(directory, "in"), 3, func(i int) string { return []string{"x", "y", "z"}[i] })
	wantRows(t, longPatterns.run(t, directory).sortedRows(), []string{"x", "y"})
}

var lookedUpTwice = declare(`define listed org.apache.pig.piggybank.evaluation.string.LookupInFiles();
a = load 'in' as (k:chararray);
before = filter a by listed(k, 'list') == 1;
store before into 'first';
cp later list;
c = filter a by listed(k, 'list') == 1;`)

func TestFileOfALookupIsReadAgainAfterItChanges(t *testing.T) {
	directory := t.TempDir()
	for name, keys := range map[string][]string{"in": {"x", "y"}, "list": {"x"}, "later": {"y"}} {
		write(t, filepath.Join(directory, name), len(keys), func(i int) string { return keys[i] })
	}
	wantRows(t, lookedUpTwice.run(t, directory).sortedRows(), []string{"y"})
}
