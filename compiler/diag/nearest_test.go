package diag

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	endless := strings.Repeat("x", 10_000)
	for name, want := range map[string]string{"upper": "UPPER", "totls": "totals", "totals": "total", "sum": "", endless + "y": ""} {
		if got, _ := Nearest(name, []string{"totals", "total", "UPPER", endless}); got != want {
			t.Errorf("%.20s: got %.20q, want %q", name, got, want)
		}
	}
}
