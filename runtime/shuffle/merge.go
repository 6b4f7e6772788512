package shuffle

import (
	"math"
	"math/bits"
)

// A merger yields the records of several runs in key order, from a tree of
// losers. Each loser carries an offset-value code: where its key first differs
// from the key that beat it, and the bytes there. Two codes against one key
// order their own keys, so most matches in the tree compare two integers.
type merger struct {
	top     *cursor // holds the least record; nil at the end
	winner  int32
	cursors []cursor
	losers  []contender
}

type contender struct {
	code   uint64
	cursor int32
}

// A code has the index of a word of the key, counted down, above that word.
const (
	wordSize  = 6
	lastWord  = 0xfffe
	equalKey  = 0
	longMatch = 1 // the keys differ beyond the last word
	exhausted = math.MaxUint64
)

// newMerger takes cursors that are at their first records. Among equal keys, those of an earlier cursor come first.
func newMerger(cursors []cursor) *merger {
	m := &merger{cursors: cursors}
	if len(m.cursors) > 0 {
		m.losers = make([]contender, len(m.cursors))
		m.winner = m.build(1).cursor
		m.top = &m.cursors[m.winner]
	}
	return m
}

func (m *merger) build(node int) contender {
	if leaf := node - len(m.cursors); leaf >= 0 {
		return contender{codeAt(m.cursors[leaf].key, 0), int32(leaf)}
	}
	a, b := m.build(2*node), m.build(2*node+1)
	if a.code == b.code {
		a, b = m.breakTie(a, b)
	} else if b.code < a.code {
		a, b = b, a
	}
	m.losers[node] = b
	return a
}

// advance drops the least record. It returns how many bytes at the start of
// the new least key are known to be those of the old: all, or whole words.
func (m *merger) advance() (shared int) {
	c, code := m.top, uint64(exhausted)
	previous := c.key
	if c.next() {
		c.readAhead()
		at := mismatch(previous, c.key, 0)
		if at == len(c.key) {
			return at // the earliest run with this key stays on top
		}
		code = codeAt(c.key, at)
	}
	winner, losers := m.winner, m.losers
	for node := (int(winner) + len(losers)) / 2; node > 0; node /= 2 {
		loser := &losers[node]
		other, otherCursor := loser.code, loser.cursor
		if other == code {
			var won contender
			won, *loser = m.breakTie(contender{code, winner}, *loser)
			winner = won.cursor
			continue
		}
		// Who wins is a coin toss, so swap without a branch.
		_, less := bits.Sub64(other, code, 0)
		codes, cursors := (code^other)&-less, (winner^otherCursor)&-int32(less)
		code, winner = code^codes, winner^cursors
		*loser = contender{other ^ codes, otherCursor ^ cursors}
	}
	if code == exhausted {
		m.top = nil
		return 0
	}
	m.winner, m.top = winner, &m.cursors[winner]
	if code == equalKey {
		return len(m.top.key)
	}
	return int(lastWord-code>>48) * wordSize
}

// breakTie orders two keys with one code, and codes the loser against the winner.
func (m *merger) breakTie(a, b contender) (winner, loser contender) {
	if b.cursor < a.cursor {
		a, b = b, a
	}
	if a.code == equalKey || a.code == exhausted {
		return a, b
	}
	x, y := m.cursors[a.cursor].key, m.cursors[b.cursor].key
	at := mismatch(x, y, int(lastWord-a.code>>48)*wordSize)
	switch {
	case at == len(x):
		b.code = equalKey
	case x[at] < y[at]:
		b.code = codeAt(y, at)
	default:
		return b, contender{codeAt(x, at), a.cursor}
	}
	return a, b
}

//pigc:inline
func codeAt(key []byte, offset int) uint64 {
	word := int(uint(offset) / wordSize)
	if word >= lastWord {
		return longMatch
	}
	return uint64(lastWord-word)<<48 | prefixAt(key, word*wordSize)>>16
}
