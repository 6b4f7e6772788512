// Package udfs has the functions of gofunctions.pig.
package udfs

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strings"
)

// A Crossing is a row of the harbour's log.
type Crossing struct {
	Boat    string
	Minutes int32
}

// Log loads lines such as "Puffin took 41 min".
func Log(file io.Reader) iter.Seq2[Crossing, error] {
	return func(yield func(Crossing, error) bool) {
		lines := bufio.NewScanner(file)
		for lines.Scan() {
			var row Crossing
			_, err := fmt.Sscanf(lines.Text(), "%s took %d min", &row.Boat, &row.Minutes)
			if !yield(row, err) {
				return
			}
		}
		if lines.Err() != nil {
			yield(Crossing{}, lines.Err())
		}
	}
}

// Shout also serves scripts that call the Java class.
//
//pig:name com.example.Shout
func Shout(s string) string { return strings.ToUpper(s) + "!" }

// Spread is the greatest value less the least. It is algebraic, so it gets the combiner.
type Spread struct {
	least, greatest int32
	seen            bool
}

// Add takes one row.
func (s *Spread) Add(n int32) { s.Merge(Spread{n, n, true}) }

// Merge takes the rows of another.
func (s *Spread) Merge(other Spread) {
	if !s.seen {
		*s = other
	} else if other.seen {
		s.least, s.greatest = min(s.least, other.least), max(s.greatest, other.greatest)
	}
}

// Result is the aggregate's value.
func (s *Spread) Result() int32 { return s.greatest - s.least }

// ByLength is a partitioner.
func ByLength(key string, files int) int { return len(key) % files }

// Steps counts the steps of the Collatz sequence. For 0 it never ends, and is killed.
//
//pig:monitored 2s -1
func Steps(n int) (steps int) {
	for ; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return steps
}
