package builtin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"pigc/runtime/value"
)

type textColumn = value.Nullable[value.Column[value.Chararray]]

// Tokenize is TOKENIZE with its default delimiters.
type Tokenize struct {
	inToken [256]uint8 // 0 for a delimiter, else 1
	edges   []int32
	tokens  value.Column[value.Chararray]
}

// NewTokenize returns the state for one call in a script.
func NewTokenize() *Tokenize {
	t := new(Tokenize)
	t.splitAt(` ",()*`)
	return t
}

func (t *Tokenize) splitAt(delimiters string) {
	for c := range t.inToken {
		t.inToken[c] = 1
	}
	for _, c := range []byte(delimiters) {
		t.inToken[c] = 0
	}
}

// Call returns the runs of text between delimiters.
func (t *Tokenize) Call(text value.Chararray) textColumn {
	if !text.Valid {
		return textColumn{}
	}
	edges := t.findEdges(text.V)
	t.tokens = slices.Grow(t.tokens[:0], len(edges)/2)[:len(edges)/2]
	for i := range t.tokens {
		t.tokens[i] = value.Of(text.V[edges[2*i]:edges[2*i+1]])
	}
	return value.Of(t.tokens)
}

// findEdges returns where each token starts and ends. It has no branch on the
// text, since a processor cannot guess the lengths of words.
func (t *Tokenize) findEdges(text string) []int32 {
	t.edges = slices.Grow(t.edges[:0], len(text)+1)
	edges, inToken := t.edges[:len(text)+1], &t.inToken
	count, inside := 0, 0
	for i := range len(text) {
		now := int(inToken[text[i]])
		edges[count] = int32(i)
		count, inside = count+(now^inside), now
	}
	edges[count] = int32(len(text))
	return edges[:count+inside]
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
		t.bytewise.splitAt(t.delimiters)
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
