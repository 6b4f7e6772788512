package random

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A sizedTable is an input that does not fit a budget of 64MB once it is parsed. Its rows are (id, few, some, text)
// and then any further columns: id is unique, few has three values, and some a thousand, with a quarter of the rows on one.
type sizedTable struct {
	name     string
	rows     int
	textSize func(row int) int
	further  int
}

var sizedTables = []sizedTable{
	{name: "long", rows: 4_000, textSize: func(int) int { return 20_000 }},
	{name: "uneven", rows: 100_000, textSize: func(row int) int { return map[bool]int{false: 20, true: 300_000}[row%400 == 7] }},
	{name: "wide", rows: 40_000, textSize: func(int) int { return 20 }, further: 50},
	{name: "short", rows: 400_000, textSize: func(int) int { return 20 }},
}

// WriteSizedTables writes the inputs of all the scripts of GenerateForBudget.
func WriteSizedTables(directory string) error {
	random := rand.New(rand.NewPCG(1, 2))
	letters := make([]byte, 1<<20)
	for i := range letters {
		letters[i] = byte('a' + random.IntN(26))
	}
	text := func(size int) []byte { return letters[random.IntN(len(letters)-size):][:size] }
	for _, table := range sizedTables {
		file, err := os.Create(filepath.Join(directory, table.name))
		if err != nil {
			return err
		}
		out := bufio.NewWriterSize(file, 1<<20)
		for row := range table.rows {
			line := fmt.Appendf(out.AvailableBuffer(), "%d\t%d\t%d\t", row*7919%table.rows, row%3, max(random.IntN(1333)-333, 0))
			line = append(line, text(table.textSize(row))...)
			for range table.further {
				line = append(append(line, '\t'), text(8)...)
			}
			_, _ = out.Write(append(line, '\n')) // Flush reports it
		}
		if err := errors.Join(out.Flush(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

// In these forms IN is a relation with the columns of a sizedTable, OUT the relation to make, and ALL its columns.
// KEY is a column to group by, and N a count. Other aliases end with @, for which each use has a number.

// sizedSteps keep the columns, and keep id unique.
var sizedSteps = []string{
	"OUT = DISTINCT IN;",
	"OUT = ORDER IN BY text;",
	"OUT = ORDER IN BY KEY DESC, id PARALLEL 3;",
	"o@ = ORDER IN BY text, id; OUT = LIMIT o@ N;",
	"n@ = RANK IN BY KEY; OUT = FOREACH n@ GENERATE ALL;",
	"SPLIT IN INTO x@ IF few == 0, y@ OTHERWISE; OUT = UNION x@, y@;",
	"k@ = FOREACH IN GENERATE id AS other; j@ = JOIN IN BY id, k@ BY other; OUT = FOREACH j@ GENERATE ALL;",
	"k@ = FOREACH IN GENERATE id AS other, text AS same; j@ = JOIN IN BY (text, id) LEFT, k@ BY (same, other); OUT = FOREACH j@ GENERATE ALL;",
	"k@ = FOREACH (GROUP IN BY KEY) GENERATE group AS other, COUNT(IN); j@ = JOIN k@ BY other FULL, IN BY KEY; OUT = FOREACH j@ GENERATE ALL;",
	"f@ = FOREACH (GROUP IN BY KEY) GENERATE FLATTEN(IN); OUT = FOREACH f@ GENERATE ALL;",
	"f@ = FOREACH (GROUP IN BY KEY) { o = ORDER IN BY id DESC; l = LIMIT o N; GENERATE FLATTEN(l); }; OUT = FOREACH f@ GENERATE ALL;",
	"f@ = FOREACH (GROUP IN BY KEY) { d = DISTINCT IN; o = ORDER d BY text; GENERATE FLATTEN(o); }; OUT = FOREACH f@ GENERATE ALL;",
	"k@ = FILTER IN BY few > 0; f@ = FOREACH (COGROUP IN BY KEY, k@ BY KEY) GENERATE FLATTEN(IN), COUNT(k@); OUT = FOREACH f@ GENERATE ALL;",
}

// sizedEnds may give any columns.
var sizedEnds = []string{
	"OUT = FOREACH (GROUP IN BY KEY) GENERATE group, MIN(IN.text), MAX(IN.text), SUM(IN.id);",
	"OUT = FOREACH (GROUP IN BY KEY) { d = DISTINCT IN.text; GENERATE group, COUNT(d); };",
	"OUT = FOREACH (GROUP IN BY KEY) GENERATE group, SIZE(Distinct(IN)), SIZE(COV(IN.id, IN.some));",
	"OUT = FOREACH (GROUP IN BY KEY) { f = FILTER IN BY id % 5 == 0; GENERATE FLATTEN(SUBTRACT(IN, f)); };",
	"OUT = FOREACH (GROUP IN BY KEY) { f = FILTER IN BY id % 5 > 0; GENERATE FLATTEN(DIFF(IN.text, f.text)); };",
	"OUT = FOREACH (GROUP IN BY KEY) { o = ORDER IN BY id; GENERATE FLATTEN(Stitch(o, Over(o.text, 'lag'))); };",
	"OUT = FOREACH (GROUP IN BY KEY) { o = ORDER IN BY id; GENERATE FLATTEN(Stitch(o.id, Over(o.id, 'max(chararray)', 0, -1), Over(o.id, 'sum(long)', N, N))); };",
	"OUT = FOREACH (GROUP IN BY KEY) { f = FILTER IN BY id % 50 == 0; o = ORDER f BY text; GENERATE FLATTEN(o), SIZE(Over(IN.id, 'row_number')); };",
	"OUT = FOREACH (GROUP IN BY KEY) { a = ORDER IN BY id; b = ORDER IN BY id DESC; c = ORDER IN BY text, id; " +
		"x = LIMIT a N; y = LIMIT b N; z = LIMIT c N; GENERATE FLATTEN(Stitch(x, y, z)); };",
}

// sizedBranches are small, since a script may have a hundred.
var sizedBranches = []string{
	"OUT = FOREACH IN GENERATE id, text;",
	"OUT = FOREACH IN GENERATE id, text;",
	"OUT = FOREACH (GROUP IN BY text) GENERATE COUNT(IN) AS n;",
	"p@ = FOREACH IN GENERATE id, text; OUT = ORDER p@ BY text;",
}

type sizedScript struct {
	*generator
	table sizedTable
	lines []string
}

// GenerateForBudget returns a script that has long rows, wide rows or many rows, and often many outputs.
// It reads the directory $in, of WriteSizedTables, and none of the rows that it stores has a bag.
func GenerateForBudget(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 3))}
	s := &sizedScript{generator: g, table: pick(g, sizedTables...)}
	rows := s.load()
	outputs := pick(g, 1, 1, 1, 1, 1, 3, 10, pick(g, 30, 30, 100))
	hasEnd := outputs == 1 && g.oneIn(2)
	if !hasEnd && (outputs == 1 || g.oneIn(3)) || g.oneIn(4) {
		rows = s.apply(pick(g, sizedSteps...), rows)
	}
	switch {
	case hasEnd:
		s.store(s.apply(pick(g, sizedEnds...), rows), "out", "")
	case outputs == 1:
		s.storeAll([]string{rows})
	default:
		s.storeAll(s.branches(rows, outputs))
	}
	return s.text()
}

// FormsForBudget returns a script for each form that holds a group's rows, all on the long rows, in three groups.
func FormsForBudget() (scripts []string) {
	for _, form := range slices.Concat(sizedSteps, sizedEnds) {
		if strings.Contains(form, "(GROUP IN BY KEY) {") || slices.Contains(sizedEnds, form) {
			s := &sizedScript{generator: &generator{}, table: sizedTables[0]}
			s.store(s.applyWith(form, s.load(), "few", "1000"), "out", "")
			scripts = append(scripts, s.text())
		}
	}
	return scripts
}

func (s *sizedScript) text() string { return strings.Join(s.lines, "\n") + "\n" }

func (s *sizedScript) columns() []string {
	columns := []string{"id:long", "few:int", "some:int", "text:chararray"}
	for i := range s.table.further {
		columns = append(columns, fmt.Sprintf("c%d:chararray", i))
	}
	return columns
}

func (s *sizedScript) load() string {
	s.lines = append(s.lines,
		"DEFINE Over "+piggybank+"Over('chararray'); DEFINE Stitch "+piggybank+"Stitch;",
		fmt.Sprintf("loaded = LOAD '$in/%s' AS (%s);", s.table.name, strings.Join(s.columns(), ", ")))
	return "loaded"
}

func (s *sizedScript) apply(form, in string) string {
	return s.applyWith(form, in, pick(s.generator, "few", "few", "some", "id", "text"), pick(s.generator, "3", "100", "1000", "10000"))
}

func (s *sizedScript) applyWith(form, in, key, count string) string {
	out := s.name("r")
	all := join(s.columns(), ", ", func(column string) string {
		name, _, _ := strings.Cut(column, ":")
		return name + " AS " + name
	})
	holes := map[string]string{"IN": in, "OUT": out, "ALL": all, "KEY": key, "N": count, "@": out[1:]}
	s.lines = append(s.lines, sizedHole.ReplaceAllStringFunc(form, func(hole string) string { return holes[hole] }))
	return out
}

var sizedHole = regexp.MustCompile(`\b(IN|OUT|ALL|KEY|N)\b|@`)

// branches divides the rows among many relations of one form.
func (s *sizedScript) branches(in string, count int) (made []string) {
	form := pick(s.generator, sizedBranches...)
	for i := range count {
		part := s.apply(fmt.Sprintf("OUT = FILTER IN BY id %% %d == %d;", count, i), in)
		made = append(made, s.apply(form, part))
	}
	return made
}

// storeAll stores relations in one format. Only outputs of lines go into the directory out.
func (s *sizedScript) storeAll(relations []string) {
	storer := pick(s.generator, "", "", "", "", "JsonStorage()", "ParquetStorer()", "AvroStorage()", "BinStorage()")
	directory := "out"
	if storer != "" && storer != "JsonStorage()" {
		directory = "binary"
	}
	for _, r := range relations {
		s.store(r, directory, storer)
	}
}

func (s *sizedScript) store(relation, directory, storer string) {
	if storer != "" {
		storer = " USING " + storer
	}
	s.lines = append(s.lines, fmt.Sprintf("STORE %s INTO '%s/%[1]s'%[3]s;", relation, directory, storer))
}
