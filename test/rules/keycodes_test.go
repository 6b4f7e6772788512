package rules

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
)

const loadParquet = "a = load 'a' using ParquetLoader('shop:chararray, day:int, price:long, note:chararray, year:long', '-partitions'); "

type codedGroup struct {
	hasCodes bool
	on, off  *script
}

func declareCoded(hasCodes bool, text string) codedGroup {
	return codedGroup{hasCodes, declare(loadParquet + text), declare(loadParquet+text, "All")}
}

var codedGroups = []codedGroup{
	declareCoded(true, "c = foreach (group a by (shop, day, year)) generate flatten(group), COUNT_STAR(a), SUM(a.price), MAX(a.note);"),
	declareCoded(true, "b = foreach (filter a by price % 3 > 0) generate price, day as d; c = foreach (group b by d) generate group, MIN(b.price), SUM(b.price);"),
	declareCoded(false, "c = foreach (group a by price % 7) generate group, COUNT(a);"),
}

func TestGroupByDictionaryIndexes(t *testing.T) {
	t.Parallel()
	type sale struct {
		Shop  *string `parquet:"shop,dict"`
		Day   int32   `parquet:"day,dict"`
		Price int64   `parquet:"price"`
		Note  string  `parquet:"note"`
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, shops := range []int{5, 400} { // the second has too many groups to add in place
		directory := t.TempDir()
		for year := range 3 {
			sales := make([]sale, 30_000)
			for i := range sales {
				sales[i] = sale{Day: random.Int32N(30), Price: random.Int64N(1000), Note: fmt.Sprint(random.Uint32())}
				if shop := random.IntN(shops); shop > 0 {
					sales[i].Shop = new(strings.Repeat("x", shop%40) + fmt.Sprint(shop))
				}
			}
			path := filepath.Join(directory, "a", fmt.Sprint("year=", year), "part.parquet")
			must(t, os.MkdirAll(filepath.Dir(path), 0o777))
			must(t, parquet.WriteFile(path, sales, parquet.MaxRowsPerRowGroup(11_000)))
		}
		for _, group := range codedGroups {
			if strings.Contains(string(group.on.program.Source()), "PartialOfCode") != group.hasCodes {
				t.Errorf("%s: want key codes to be %v", group.on.text, group.hasCodes)
			}
			want := group.off.run(t, directory).sortedRows()
			if len(want) == 0 {
				t.Fatalf("%s has no rows", group.off.text)
			}
			wantRows(t, group.on.run(t, directory, "--threads", "1").sortedRows(), want)
			wantRows(t, group.on.run(t, directory).sortedRows(), want)
		}
	}
}
