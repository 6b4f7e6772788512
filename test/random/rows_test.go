package random

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// outputs holds the rows of each STORE, with all that has no defined order sorted.
type outputs map[string][]string

func readOutputs(folder string) (outputs, error) {
	parts, err := filepath.Glob(filepath.Join(folder, "*", "part-*"))
	if err != nil || len(parts) == 0 {
		return nil, fmt.Errorf("nothing was stored in %s", folder)
	}
	stored := outputs{}
	for _, part := range parts {
		text, err := os.ReadFile(part)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(filepath.Dir(part))
		for line := range strings.Lines(string(text)) {
			stored[name] = append(stored[name], sortBags(line))
		}
	}
	for name, rows := range stored {
		if !strings.HasSuffix(name, orderedSuffix) {
			slices.Sort(rows)
		}
	}
	return stored, nil
}

// sortBags sorts the items of each bag and map in a row.
func sortBags(row string) string {
	if !strings.ContainsAny(row, "{[") {
		return row
	}
	var whole strings.Builder
	for row != "" {
		var part []string
		part, row = items(row)
		if whole.WriteString(strings.Join(part, ",")); row != "" { // a bracket that closes nothing
			whole.WriteByte(row[0])
			row = row[1:]
		}
	}
	return whole.String()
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
		for name := range either {
			a, b := want[name], got[name]
			if slices.Equal(a, b) {
				continue
			}
			i := 0
			for i < min(len(a), len(b)) && a[i] == b[i] {
				i++
			}
			return fmt.Errorf("%s has %d rows, against %d with %s; from row %d:\n got %.300q\nwant %.300q",
				name, len(b), len(a), ways[0], i+1, b[i:min(i+3, len(b))], a[i:min(i+3, len(a))])
		}
	}
	return nil
}

func TestOnlyBagsAndMapsAreSorted(t *testing.T) {
	got := sortBags("b\t(2,1)\t{(b,{(2),(1)}),(a,[y#1,x#2])}\t})a\n")
	if want := "b\t(2,1)\t{(a,[x#2,y#1]),(b,{(1),(2)})}\t})a\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
