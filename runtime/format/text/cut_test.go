package text

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unsafe"
)

// padded returns a line as a Reader gives it, with other text after it.
func padded(line, after string) string { return (line + strings.Repeat(after, padding))[:len(line)] }

func randomLine(random *rand.Rand, most int, pieces ...string) string {
	var line strings.Builder
	for range 1 + random.IntN(most) {
		line.WriteString(pieces[random.IntN(len(pieces))])
	}
	return line.String()
}

func TestALineIsCutAlikeWithAndWithoutVectors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 5000 {
		line := randomLine(random, 60, `"a,b",`, `,`, `word,`, `"",`) + randomLine(random, 1+i%4, `"`, `,`, `é`, `\`, "\t", `"x"`, `y`)
		line = padded(line+randomLine(random, 1+i%40, `,`, `,"z"`), `",é\`)
		var got []string
		for _, scan := range cutters {
			delimiters := make([]uint64, (len(line)+63)/64)
			quotes, found := scan(unsafe.StringData(line), len(line), ',', &delimiters[0])
			got = append(got, fmt.Sprint(delimiters, quotes, found))
			if got[0] != got[len(got)-1] {
				t.Fatalf("%q: got %q", line, got)
			}
		}
	}
}

func TestPlainNumbersAreThoseOfStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	longs, doubles := 0, 0
	for range 100_000 {
		piece := padded(randomLine(random, 7, "-", ".", "0", "7", "93", "1408", "e", "/"), "1.")
		if n, ok := PlainLong(piece); ok {
			longs++
			if want, err := strconv.ParseInt(piece, 10, 64); err != nil || n != want {
				t.Fatalf("%s is read as the long %d", piece, n)
			}
		}
		if v, ok := PlainDouble(piece); ok {
			doubles++
			if want, err := strconv.ParseFloat(piece, 64); err != nil || math.Float64bits(v) != math.Float64bits(want) {
				t.Fatalf("%s is read as the double %v", piece, v)
			}
		}
	}
	if longs < 10_000 || doubles < 10_000 {
		t.Errorf("only %d longs and %d doubles were plain", longs, doubles)
	}
}
