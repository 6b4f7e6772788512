package random

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// outputs holds the rows of each STORE and the lines printed, with all that has no defined order sorted.
type outputs map[string][]string

const printed = "stdout"

// readWritten returns what a script printed and stored in its directory.
func readWritten(directory string) (written []txtar.File, err error) {
	parts, err := fs.Glob(os.DirFS(directory), "out/*/part-*")
	if done, _ := fs.Glob(os.DirFS(directory), "out/*/_SUCCESS"); err != nil || len(done) == 0 {
		return nil, fmt.Errorf("nothing was stored in %s", directory)
	}
	for _, name := range append(parts, printed) {
		text, err := os.ReadFile(filepath.Join(directory, name))
		if err != nil {
			return nil, err
		}
		written = append(written, txtar.File{Name: name, Data: text})
	}
	return written, nil
}

func outputsOf(written []txtar.File) outputs {
	stored := outputs{}
	for _, file := range written {
		name, _, _ := strings.Cut(file.Name, "/part-")
		for line := range strings.Lines(string(file.Data)) {
			stored.add(name, line)
		}
	}
	return stored.sorted()
}

func (o outputs) add(name, row string) {
	if name != printed {
		row = sortBags(row)
	}
	o[name] = append(o[name], row)
}

func (o outputs) sorted() outputs {
	for name, rows := range o {
		if !strings.HasSuffix(name, orderedSuffix) {
			slices.Sort(rows)
		}
	}
	return o
}

func (o outputs) rows() (count int) {
	for _, rows := range o {
		count += len(rows)
	}
	return count - len(o[printed])
}

// sortBags sorts the items of each bag and map in a row.
func sortBags(row string) string {
	return join(strings.Split(row, "\t"), "\t", func(field string) string {
		if !strings.ContainsAny(field, "{[") {
			return field
		}
		if !balanced(field) { // text in it has brackets, so its items cannot be told apart
			letters := []rune(field)
			slices.Sort(letters)
			return string(letters)
		}
		list, _ := items(field)
		return strings.Join(list, ",")
	})
}

func balanced(text string) bool {
	var open []int
	for _, letter := range text {
		if bracket := strings.IndexRune("({[)}]", letter); bracket >= 3 {
			if len(open) == 0 || open[len(open)-1] != bracket-3 {
				return false
			}
			open = open[:len(open)-1]
		} else if bracket >= 0 {
			open = append(open, bracket)
		}
	}
	return len(open) == 0
}

// items splits text at commas, as far as a closing bracket, at which rest starts.
func items(text string) (list []string, rest string) {
	item := ""
	for {
		i := strings.IndexAny(text, ",({[]})")
		if i < 0 {
			return append(list, item+text), ""
		}
		switch mark := text[i]; mark {
		case ',':
			list, item, text = append(list, item+text[:i]), "", text[i+1:]
		case ')', '}', ']':
			return append(list, item+text[:i]), text[i:]
		default:
			inner, after := items(text[i+1:])
			if mark != '(' {
				slices.Sort(inner)
			}
			end := min(1, len(after))
			item, text = item+text[:i+1]+strings.Join(inner, ",")+after[:end], after[end:]
		}
	}
}

func (want outputs) compare(got outputs) error {
	for _, either := range []outputs{want, got} {
		for _, name := range slices.Sorted(maps.Keys(either)) {
			a, b := want[name], got[name]
			if slices.Equal(a, b) {
				continue
			}
			extra, missing := without(b, a), without(a, b)
			if len(extra)+len(missing) == 0 {
				i := 0
				for a[i] == b[i] {
					i++
				}
				return fmt.Errorf("%s has another order from row %d:\n got %.300q\nwant %.300q", name, i+1, b[i:min(i+3, len(b))], a[i:min(i+3, len(a))])
			}
			return fmt.Errorf("%s has %d rows, against %d:\n%3d extra   %.300q\n%3d missing %.300q",
				name, len(b), len(a), len(extra), extra[:min(3, len(extra))], len(missing), missing[:min(3, len(missing))])
		}
	}
	return nil
}

// without returns the rows that are left when each of the others is taken away once.
func without(rows, others []string) []string {
	counts := map[string]int{}
	for _, row := range others {
		counts[row]++
	}
	return where(rows, func(row string) bool {
		counts[row]--
		return counts[row] < 0
	})
}

func TestOnlyBagsAndMapsAreSorted(t *testing.T) {
	got := sortBags("b\t(2,1)\t{(b,{(2),(1)}),(a,[y#1,x#2])}\t})a\n")
	if want := "b\t(2,1)\t{(a,[x#2,y#1]),(b,{(1),(2)})}\t})a\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
