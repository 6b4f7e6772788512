package regex

import "fmt"

// AppendFirstReplaced is [Matcher.AppendReplaced] for the current match alone.
func (m *Matcher) AppendFirstReplaced(dst []byte, replacement string) ([]byte, error) {
	start, end := m.Bounds()
	dst, cause := m.expand(append(dst, m.text[:start]...), replacement)
	if cause != "" {
		return dst, fmt.Errorf("bad replacement %s: %s", quote(replacement), cause)
	}
	return append(dst, m.text[end:]...), nil
}
