// Package udfs has built-in functions again, as a user would write them.
package udfs

import (
	"math"
	"strings"
)

// Upper is UPPER.
func Upper(s string) string { return strings.ToUpper(s) }

// EndsWith is ENDSWITH.
func EndsWith(s, end string) bool { return strings.HasSuffix(s, end) }

// Sqrt is SQRT.
func Sqrt(x float64) float64 { return math.Sqrt(x) }
