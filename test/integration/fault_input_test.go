//go:build integration

package integration

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestInputChangesOrVanishes(t *testing.T) {
	t.Parallel()
	const bank, fields = "org.apache.pig.piggybank.storage.", " AS (n:long, text:chararray)"
	formats := []struct{ name, storer, loader string }{
		{"text", "PigStorage()", "PigStorage()" + fields},
		{"text.gz", "PigStorage()", "PigStorage()" + fields},
		{"text.bz2", "PigStorage()", "PigStorage()" + fields},
		{"csv", "PigStorage(',')", bank + "CSVExcelStorage(',', 'YES_MULTILINE')" + fields},
		{"fixed", "PigStorage()", bank + "FixedWidthLoader('1-5', 'USE_HEADER', 'start:chararray')"},
		{"pattern", "PigStorage()", bank + "MyRegExLoader('([0-9]+).*')"},
		{"xml", "PigStorage()", bank + "XMLLoader('b')"},
		{"json", "JsonStorage()", "JsonLoader('n:long, text:chararray')"},
		{"bin", "BinStorage()", "BinStorage()" + fields},
		{"avro", "AvroStorage()", "AvroStorage()"},
		{"parquet", "ParquetStorer()", "ParquetLoader()"},
	}
	stores, loads := "a = LOAD 'in'"+fields+";\n", "exec;\n"
	for _, format := range formats {
		stores += fmt.Sprintf("STORE a INTO 'made/%s' USING %s;\n", format.name, format.storer)
		loads += fmt.Sprintf("b = LOAD 'made/%s' USING %s; STORE b INTO 'out/%[1]s.rows';\n", format.name, format.loader)
	}
	binary := buildWatched(t, stores+loads)
	const rows = 200
	in := numbered(rows, func(i int) string { return fmt.Sprintf("%d\t<b>%d</b>", i, i) })

	// halve cuts after a line if there is one, so that the rest looks whole.
	halve := func(path string) error {
		content, _ := os.ReadFile(path)
		half := string(content[:len(content)/2])
		if end := strings.LastIndex(half, "\n"); end > 0 {
			half = half[:end+1]
		}
		return os.Truncate(path, int64(len(half)))
	}
	// rewrite keeps the size and the time, and replace the content too.
	rewrite := func(path string) error {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		return errors.Join(os.WriteFile(path, make([]byte, info.Size()), 0), os.Chtimes(path, time.Time{}, info.ModTime()))
	}
	replace := func(path string) error {
		content, err := os.ReadFile(path)
		return errors.Join(err, os.WriteFile(path+".new", content, 0o666), os.Rename(path+".new", path))
	}
	faults := []struct {
		before string
		change func(path string) error
		want   string
	}{
		{"open", os.Remove, "no such file"},
		{"open", replace, "has changed since the job started"},
		{"read", rewrite, "has changed since the job started"},
		{"open", halve, "has become shorter"},
		{"read", halve, "has become shorter"},
		{"read", func(path string) error { return os.Truncate(path, 0) }, "has become shorter"},
	}
	for _, format := range formats {
		t.Run(format.name, func(t *testing.T) {
			f, output := newDirectory(t, "in", in), "out/"+format.name+".rows"
			for _, fault := range faults {
				end := f.watch(f.command(binary, "--quiet"), once(func(c call) bool {
					return c.name == fault.before && strings.Contains(c.path, "made/"+format.name+"/part-")
				}, func(c call) { f.must(fault.change(filepath.Join(f.path, c.path))) }))
				f.failed(end, "made/"+format.name+"/part-", fault.want)
				f.equal(append(f.list(output), f.leftovers()...), []string{})
				f.remove("made", "out")
			}
			f.run(binary)
			f.equal(strings.Count(f.read(output+"/part-*"), "\n"), rows)
		})
	}
}
