package bitmap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListersAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		words, oneIn := make([]uint64, 1+random.IntN(5)), 1<<random.IntN(9)
		var want []uint32
		for bit := range 64 * len(words) {
			if random.IntN(oneIn) == 0 {
				words[bit/64] |= 1 << (bit % 64)
				want = append(want, uint32(bit+1))
			}
		}
		for rank, list := range listers {
			into := make([]uint32, len(want)+Slack+1)
			count := list(&words[0], len(words), &into[0])
			if !slices.Equal(into[:count], want) || into[len(into)-1] != 0 {
				t.Fatalf("lister %d, of %x: got %d of %v, want %v", rank, words, count, into, want)
			}
		}
	}
}
