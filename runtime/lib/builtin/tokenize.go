package builtin

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"pigc/runtime/system/bitmap"
	"pigc/runtime/value"
)

type textColumn = value.Nullable[value.Column[value.Chararray]]

// Tokenize is TOKENIZE with its default delimiters.
type Tokenize struct {
	delimiters byteSet
	edges      []uint64
	offsets    []uint32
	tokens     value.Column[value.Chararray]
}

// NewTokenize returns the state for one call in a script.
func NewTokenize() *Tokenize { return &Tokenize{delimiters: newByteSet(` ",()*`)} }

// Call returns the runs of text between delimiters.
func (t *Tokenize) Call(text value.Chararray) textColumn {
	if !text.Valid {
		return textColumn{}
	}
	// Each bit is a byte, and the edges of tokens are where it changes.
	edges, count, inside := t.edges[:0], 0, uint64(0)
	for at := 0; at <= len(text.V); at += 64 {
		letters := t.delimiters.others(text.V[at:min(at+64, len(text.V))])
		changes := letters ^ (letters<<1 | inside)
		edges, count, inside = append(edges, changes), count+bits.OnesCount64(changes), letters>>63
	}
	t.edges, t.offsets = edges, slices.Grow(t.offsets, count+bitmap.Slack)
	t.tokens = slices.Grow(t.tokens[:0], count/2)[:count/2]
	bitmap.List(edges, t.offsets)
	cutTokens(t.tokens, text.V, t.offsets[:count])
	return value.Of(t.tokens)
}

// cutTokens takes the offsets of each token's start and end, plus one.
func cutTokens(tokens []value.Chararray, text string, offsets []uint32) {
	for i := range tokens {
		tokens[i] = value.Of(text[offsets[2*i]-1 : offsets[2*i+1]-1])
	}
}

// TokenizeAt is TOKENIZE with a set of delimiters.
type TokenizeAt struct {
	bytewise   Tokenize
	delimiters string
	ascii      bool
}

// NewTokenizeAt returns the state for one call in a script.
func NewTokenizeAt() *TokenizeAt { return new(TokenizeAt) }

// Call returns the runs of text between any of the characters of delimiters.
func (t *TokenizeAt) Call(text, delimiters value.Chararray) textColumn {
	if !text.Valid || !delimiters.Valid {
		return textColumn{}
	}
	if delimiters.V != t.delimiters {
		t.delimiters = strings.Clone(delimiters.V)
		t.ascii = utf8.RuneCountInString(t.delimiters) == len(t.delimiters)
		t.bytewise.delimiters = newByteSet(t.delimiters)
	}
	if t.ascii {
		return t.bytewise.Call(text)
	}
	tokens := t.bytewise.tokens[:0]
	for token := range strings.FieldsFuncSeq(text.V, func(r rune) bool { return strings.ContainsRune(t.delimiters, r) }) {
		tokens = append(tokens, value.Of(token))
	}
	t.bytewise.tokens = tokens
	return value.Of(tokens)
}
