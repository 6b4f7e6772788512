package conformance

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// compare says where outputs first differ from Pig's. It must agree with ./run.
func (c *testCase) compare(outputs map[string]string) error {
	want, got := c.normalise(c.want), c.normalise(outputs)
	if slices.Equal(want, got) {
		return nil
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	excerpt := func(rows []string) string { return strings.Join(rows[same:min(same+8, len(rows))], "\n") }
	return fmt.Errorf("after %d equal lines, want:\n%s\ngot:\n%s", same, excerpt(want), excerpt(got))
}

var float = regexp.MustCompile(`-?\d+\.\d+(?:E-?\d+)?`)

// normalise lists the outputs' rows, without the differences that the header allows.
func (c *testCase) normalise(outputs map[string]string) (all []string) {
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		text := outputs[name]
		if c.header["floats"] == "approximate" {
			text = float.ReplaceAllStringFunc(text, func(digits string) string {
				number, _ := strconv.ParseFloat(digits, 64) // out of range is infinity
				return fmt.Sprintf("%.9gf", number)
			})
		}
		var rows []string
		for row := range strings.Lines(text) {
			rows = append(rows, sortInside(strings.TrimSuffix(row, "\n"), c.header["bags"] != "ordered"))
		}
		if c.header["rows"] != "ordered" {
			slices.Sort(rows)
		}
		if len(rows) > 0 {
			all = append(append(all, "== "+name), rows...)
		}
	}
	return all
}

// A bracket is a tuple, bag or map that has been read in part.
type bracket struct {
	opener string
	items  []string
}

var closers = map[string]string{"(": ")", "{": "}", "[": "]"}

func (b *bracket) add(text string) { b.items[len(b.items)-1] += text }
func (b *bracket) String() string  { return b.opener + strings.Join(b.items, ",") }

func (b *bracket) isUnordered(bags bool) bool {
	for _, item := range b.items {
		ofBag, ofMap := bags && b.opener == "{" && strings.HasPrefix(item, "("), b.opener == "[" && strings.Contains(item, "#")
		if !ofBag && !ofMap {
			return false
		}
	}
	return true
}

// sortInside sorts the entries of every map in a row, and if asked the tuples of every bag.
func sortInside(row string, bags bool) (sorted string) {
	stack := []*bracket{{items: []string{""}}}
	for i := range len(row) {
		switch char, top := row[i:i+1], stack[len(stack)-1]; {
		case closers[char] != "":
			stack = append(stack, &bracket{char, []string{""}})
		case char == closers[top.opener]:
			if top.isUnordered(bags) {
				slices.Sort(top.items)
			}
			stack = stack[:len(stack)-1]
			stack[len(stack)-1].add(top.String() + char)
		case char == ",":
			top.items = append(top.items, "")
		default:
			top.add(char)
		}
	}
	for _, open := range stack {
		sorted += open.String()
	}
	return sorted
}

func TestCompare(t *testing.T) {
	for _, test := range []struct {
		header, want, got string
		equal             bool
	}{
		{"", "a\nb\n", "b\na\n", true},
		{"rows: ordered", "a\nb\n", "b\na\n", false},
		{"", "a\na\n", "a\n", false},
		{"", "\n", "", false},
		{"", "({(1),({(2),(3)})})", "({({(3),(2)}),(1)})", true},
		{"bags: ordered", "{(1),(2)}", "{(2),(1)}", false},
		{"bags: ordered", "[a#1,b#2]", "[b#2,a#1]", true},
		{"", "(1,2)", "(2,1)", false},
		{"", "{a,b}", "{b,a}", false},
		{"", "(a", "(b", false},
		{"", "0.30000000000000004", "0.3", false},
		{"floats: approximate", "0.30000000000000004", "0.3", true},
		{"floats: approximate", "0.300001", "0.3", false},
		{"floats: approximate", "3.0", "3", false},
	} {
		key, value, _ := strings.Cut(test.header, ": ")
		c := testCase{header: map[string]string{key: value}, want: map[string]string{"out": test.want}}
		if err := c.compare(map[string]string{"out": test.got}); (err == nil) != test.equal {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
