package diag

import (
	"strings"
	"testing"
)

func TestEndlessNameIsCutShort(t *testing.T) {
	var list List
	list.Add(Error, Pos{}, "the alias "+strings.Repeat("é", 5000)+" is not defined")
	if got, want := list.Error(), "error: the alias "+strings.Repeat("é", 500)+"... is not defined"; got != want {
		t.Errorf("got %.600q", got)
	}
}
