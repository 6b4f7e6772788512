package function

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestManualListsTheTable(t *testing.T) {
	manual, err := os.ReadFile("../../docs/compatibility.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "\n## Functions\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var listed []string
	for _, match := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(section, -1) {
		if listed = append(listed, match[1]); Lookup(match[1]) == nil {
			t.Errorf("the manual lists %s, which the table lacks", match[1])
		}
	}
	for _, name := range Names() {
		if !slices.Contains(listed, name) {
			t.Errorf("the manual does not list %s", name)
		}
	}
}
