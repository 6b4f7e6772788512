package preprocess

import "strings"

// CutStatement takes the first statement off lines that are being typed. It
// also returns the statement's first word, in small letters. The statement is
// "" while it needs more lines, and rest is "" too if there are only comments.
func CutStatement(lines string) (statement, word, rest string) {
	s, start := scanner{text: lines}, -1
	for {
		t := s.next()
		if start < 0 && t.kind != commentToken {
			start, word = t.Start, strings.ToLower(t.text)
		}
		switch {
		case t.kind == endOfText || s.noCommentEnd || t.End == len(lines): // only what is not closed takes the last line's end
			return "", "", lines[start:]
		case t.kind == directive && t.Start == start:
			s.at += sizeUpTo(lines[s.at:], "\n")
		case t.kind == commentToken || s.started:
			continue
		case t.is("}"):
			if ahead := s; ahead.next().is("parallel") {
				continue
			}
		}
		return strings.TrimSpace(lines[start:s.at]), word, lines[s.at:]
	}
}
