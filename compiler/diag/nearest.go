package diag

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the work, which is the product of two lengths. Nobody types a longer one.
const longestName = 256

// Nearest returns the candidate that name most likely misspells. Letter case
// costs nothing, and about a third of the letters may be wrong.
func Nearest(name string, candidates []string) (nearest string, ok bool) {
	best := (len(name)+1)/3 + 1
	for _, candidate := range candidates {
		if max(len(name), len(candidate)) > longestName {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if candidate != name && (distance < best || ok && distance == best && candidate < nearest) {
			nearest, best, ok = candidate, distance, true
		}
	}
	return nearest, ok
}
