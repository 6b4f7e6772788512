package parse

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"pigc/compiler/ast"
	"pigc/compiler/diag"
	"pigc/grammar"
)

// maxProbed is the number of tokens that may be parsed again to describe one
// fault. A huge statement gets a plainer message instead of a long wait.
const maxProbed = 200_000

// A fault is a token that the parser could not take.
type fault struct {
	*token
	before []*token // the rest of its statement so far

	scan   *scanner
	parser parser
	diags  *diag.List
	probed int
}

func newFault(scan *scanner, parser parser, diags *diag.List) *fault {
	return &fault{token: scan.last(), before: scan.tokens[:len(scan.tokens)-1], scan: scan, parser: parser, diags: diags}
}

// back returns the nth token before the fault. Before the statement's start
// they are tokens of no kind.
func (f *fault) back(n int) *token {
	if n > len(f.before) {
		return &token{Span: ast.Span{Start: f.Start, End: f.Start}}
	}
	return f.before[len(f.before)-n]
}

// accepts reports whether the parser would take a token of this kind in place
// of the fault.
func (f *fault) accepts(kind int) bool { return f.acceptsAfter(f.before, kind) }

// acceptsAfter reports whether the parser takes the given tokens and then
// tokens of these kinds, which it shows by asking for one more.
func (f *fault) acceptsAfter(tokens []*token, kinds ...int) bool {
	if f.probed > maxProbed {
		return false
	}
	f.probed += len(tokens)
	askedForMore := false
	tree := f.parser.statement(func(index int) *token {
		switch {
		case index < len(tokens):
			return tokens[index]
		case index < len(tokens)+len(kinds):
			return &token{kind: kinds[index-len(tokens)]}
		}
		askedForMore = true
		return &token{kind: grammar.PigLexerSTRAY}
	})
	return askedForMore || tree != nil
}

// reportAndSkip reports the fault and moves the scanner past its statement.
func (f *fault) reportAndSkip() *ast.Bad {
	tokens := f.before
	if f.startsNextStatement() {
		f.reportUnfinished()
		f.scan.seek(f.Start)
	} else {
		f.report()
		tokens = f.skipStatement()
	}
	if len(tokens) == 0 {
		return &ast.Bad{Span: f.Span}
	}
	return &ast.Bad{Span: ast.Span{Start: tokens[0].Start, End: tokens[len(tokens)-1].End}, Aliases: assignedAliases(tokens)}
}

// startsNextStatement reports whether nothing is wrong with the token itself,
// but the statement before it was left unfinished.
func (f *fault) startsNextStatement() bool {
	if len(f.before) == 0 || f.scan.isCommand || !isWord(f.token) {
		return false
	}
	if f.within.inBlock() && f.back(1).kind != grammar.PigLexerSEMICOLON {
		return false
	}
	_, isCommand := commandWords[commandWord(f.text)]
	isKeyword := slices.Contains(statementKeywords, f.kind)
	if !isCommand && !isKeyword && !f.scan.isAssigned(f.token) {
		return false
	}
	if f.within.inBlock() { // only a nested statement after GENERATE gets here
		return !f.scan.isAssigned(f.token) || !f.isIndented()
	}
	return f.startsLine() || f.scan.isAssigned(f.token) && f.accepts(grammar.PigLexerSEMICOLON)
}

var statementKeywords = []int{grammar.PigLexerSTORE, grammar.PigLexerSPLIT, grammar.PigLexerDEFINE, grammar.PigLexerASSERT}

func (f *fault) gap() string      { return f.scan.input.text[f.back(1).End:f.Start] }
func (f *fault) startsLine() bool { return strings.Contains(f.gap(), "\n") }
func (f *fault) isIndented() bool { return !strings.HasSuffix(f.gap(), "\n") }

// skipStatement reads to the end of the statement and returns its tokens.
func (f *fault) skipStatement() []*token {
	scan := f.scan
	if quote := f.unclosedString(); quote != nil && !scan.isCommand {
		// Whatever was read after the quote was read inside out.
		scan.tokens = scan.tokens[:slices.Index(scan.tokens, quote)+1]
		scan.open, quote.End = quote.within, likelyEnd(scan.input.text, quote.Start)
		scan.seek(quote.End)
	}
	for t := scan.last(); t.kind != antlr.TokenEOF; t = scan.at(len(scan.tokens)) {
		if t.kind == grammar.PigLexerSEMICOLON && !t.within.inBlock() {
			break
		}
	}
	return scan.tokens[:len(scan.tokens)-1]
}

// unclosedString returns the string whose missing quote caused the fault, if any.
func (f *fault) unclosedString() *token {
	switch {
	case f.kind == grammar.PigLexerUNCLOSED_STRING, f.kind == grammar.PigLexerMULTILINE_STRING:
		return f.token
	case f.back(1).kind == grammar.PigLexerMULTILINE_STRING:
		return f.back(1)
	}
	// A quote that touches a word most likely opens the next string.
	if previous := f.back(1); previous.kind == grammar.PigLexerSTRING && previous.End == f.Start && isWord(f.token) {
		line, _, _ := strings.Cut(f.scan.input.text[f.Start:], "\n")
		if strings.Count(line, "'")%2 == 1 {
			return previous
		}
	}
	return nil
}

// likelyEnd returns where to go on after an unclosed string: at the semicolon
// that ends its line, or else on the next line.
func likelyEnd(text string, start int) int {
	line, _, _ := strings.Cut(text[start:], "\n")
	if at := strings.LastIndexByte(line, ';'); at >= 0 {
		if rest := strings.Trim(line[at+1:], blanks); rest == "" || rest[0] == '}' || strings.HasPrefix(rest, "--") {
			return start + at
		}
	}
	return start + len(line)
}

// assignedAliases returns the relations that a faulty statement seems to
// define, so that their later uses are not reported too.
func assignedAliases(tokens []*token) []ast.Name {
	var aliases []ast.Name
	for i, t := range tokens[:len(tokens)-1] {
		if !isWord(t) || t.within.inBlock() {
			continue
		}
		var defines bool
		switch next := tokens[i+1]; {
		case tokens[0].kind == grammar.PigLexerSPLIT:
			defines = i > 0 && (tokens[i-1].kind == grammar.PigLexerINTO ||
				next.kind == grammar.PigLexerIF || next.kind == grammar.PigLexerOTHERWISE)
		case i == 0:
			defines = next.kind == grammar.PigLexerEQUALS || t.kind == grammar.PigLexerNAME && startsOperator(next)
		}
		// A statement that lacks its semicolon may have swallowed the next.
		if defines || i+2 < len(tokens) && tokens[i+1].kind == grammar.PigLexerEQUALS && startsOperator(tokens[i+2]) {
			aliases = append(aliases, ast.Name{Span: t.Span, Text: t.text})
		}
	}
	return aliases
}

var operatorKeywords = strings.Fields(`COGROUP CROSS CUBE DISTINCT FILTER FOREACH GROUP JOIN LIMIT LOAD
	MAPREDUCE NATIVE ORDER RANK SAMPLE STORE STREAM UNION`)

func startsOperator(t *token) bool { return slices.Contains(operatorKeywords, strings.ToUpper(t.text)) }
