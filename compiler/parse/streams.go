package parse

import (
	"unicode"

	"github.com/antlr4-go/antlr/v4"

	"pigc/compiler/ast"
)

// The types here embed the ANTLR interface that they stand for, and implement
// only the methods that lexing and parsing call.

// A byteStream gives the lexer bytes in place of runes, so that its positions
// are byte offsets whether or not the text is valid UTF-8.
type byteStream struct {
	antlr.CharStream
	text   string
	offset int
}

// LA returns the nth byte from here. The grammar treats all bytes beyond ASCII
// alike, and the lexer caches its steps only for ASCII, so they pose as DEL.
func (s *byteStream) LA(n int) int {
	at := s.offset + n - 1
	if at >= len(s.text) {
		return antlr.TokenEOF
	}
	return min(int(s.text[at]), unicode.MaxASCII)
}

func (s *byteStream) Consume()        { s.offset++ }
func (s *byteStream) Index() int      { return s.offset }
func (s *byteStream) Seek(offset int) { s.offset = offset }
func (s *byteStream) Size() int       { return len(s.text) }
func (s *byteStream) Mark() int       { return -1 }
func (s *byteStream) Release(int)     {}

// A token is a word or sign of the script.
type token struct {
	antlr.Token
	ast.Span
	kind   int // one of the grammar's token types
	text   string
	within *nest // what is open just before it
}

func (t *token) GetTokenType() int { return t.kind }
func (t *token) GetText() string   { return t.text }

// A tokenStream gives the parser the tokens of one statement. Unlike ANTLR's
// own, it reads no token before the parser looks at it.
type tokenStream struct {
	antlr.TokenStream
	at    func(index int) *token
	index int
}

// LT returns the nth token from here, where the last one consumed is -1.
func (s *tokenStream) LT(n int) antlr.Token {
	if n > 0 {
		n--
	}
	if s.index+n < 0 {
		return nil
	}
	return s.at(s.index + n)
}

func (s *tokenStream) LA(n int) int   { return s.LT(n).GetTokenType() }
func (s *tokenStream) Consume()       { s.index++ }
func (s *tokenStream) Index() int     { return s.index }
func (s *tokenStream) Seek(index int) { s.index = index }
func (s *tokenStream) Mark() int      { return -1 }
func (s *tokenStream) Release(int)    {}

func (s *tokenStream) Get(index int) antlr.Token { return s.at(index) }
