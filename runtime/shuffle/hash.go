package shuffle

import (
	"math/bits"
	"math/rand/v2"
)

// batchSize keys are hashed, and their slots touched, before any is looked up,
// so that their cache misses overlap.
const batchSize = 64

// A head is the first bytes of a key, padded with zeros. Most keys fit in it.
type head struct{ a, b, c uint64 }

const headSize = 24

func (h *head) load(key []byte) {
	n := len(key)
	h.a, h.b, h.c = prefix(key), prefix(key[min(n, 8):]), prefix(key[min(n, 16):])
}

// A hasher has a random seed, so that no input is slow on every run.
type hasher struct{ a, b uint64 }

func newHasher() hasher { return hasher{rand.Uint64(), rand.Uint64()} }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

func (s hasher) hash(h *head, key []byte) uint64 {
	sum := mix(mix(h.a^s.a, h.b^s.b)^s.a, h.c^s.b)
	for i := headSize; i < len(key); i += 8 {
		sum = mix(sum^s.a, prefix(key[i:])^s.b)
	}
	return sum
}
