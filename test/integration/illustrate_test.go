//go:build integration && unix

package integration

import (
	"fmt"
	"strings"
	"testing"
)

// tables returns the rows that ILLUSTRATE printed, by alias, with commas between their cells.
func tables(output string) map[string][]string {
	all := map[string][]string{}
	for table := range strings.SplitSeq(strings.TrimSpace(output), "\n\n") {
		lines := strings.Split(table, "\n")
		alias, _, _ := strings.Cut(lines[0], " ")
		for _, line := range lines[3:] {
			cells := strings.Split(strings.Trim(line, "|"), "|")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			all[alias] = append(all[alias], strings.Join(cells, ","))
		}
	}
	return all
}

func TestIllustrateFindsRareRows(t *testing.T) {
	var sales, shops strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&sales, "s%d\t%d\n", i, i%1000)
		fmt.Fprintf(&shops, "t%d\tnowhere\n", i)
		if i == 5000 {
			shops.WriteString("s12999\tYork\n")
		}
	}
	f := newDirectory(t, "sales.tsv", sales.String(), "shops.tsv", shops.String(), "s.pig", `
		sales = LOAD 'sales.tsv' AS (shop:chararray, amount:int);
		shops = LOAD 'shops.tsv' AS (shop:chararray, city:chararray);
		big = FILTER sales BY amount == 999;
		placed = JOIN big BY shop, shops BY shop;
		cities = FOREACH (GROUP placed BY city) GENERATE group, SUM(placed.amount);
		ILLUSTRATE cities;`)
	got := tables(f.run(pigc, "s.pig"))
	f.equal(got["placed"], "[s12999,999,s12999,York]")
	f.equal(got["cities"], "[York,999]")
	f.equal([]int{len(got), len(got["sales"]), len(got["big"]), len(got["shops"])}, "[5 3 2 2]")
	f.has(fmt.Sprint(got["sales"], got["shops"]), "s12999,999", "s12999,York")
}

func TestIllustrateInventsNothing(t *testing.T) {
	f := newDirectory(t, "sales.tsv", shopSales+strings.Repeat("west\t\x1b[2J\n", 20))
	got := tables(f.run(pigc, "-e", `a = LOAD 'sales.tsv'; b = FOREACH (GROUP a BY $0) GENERATE group, COUNT(a) AS n;
		c = FILTER b BY n > 11; d = FILTER c BY n > 100; ILLUSTRATE d;`))
	f.equal(got["c"], "[west,12]")
	f.equal(got["d"], "[no row of the sample reaches this statement]")
	f.equal(got["a"][7:], "[west,[2J and 5 more]")
	f.fails(f.command(pigc, "-e", "a = LOAD 'absent'; ILLUSTRATE a;"), "input absent does not exist")
}

func TestIllustrateInTheShell(t *testing.T) {
	g := newDirectory(t, "sales.tsv", shopSales).startShell()
	g.do("sales = LOAD 'sales.tsv' AS (shop:chararray, amount:int); big = FILTER sales BY amount > 2;")
	g.equal(tables(g.do("illustrate big")), "map[big:[north,3 north,4] sales:[north,3 north,4 south,1]]")
}
