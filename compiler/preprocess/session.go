package preprocess

import "slices"

// A Session is what lasts between the compiles of a script that grows, as the
// shell's does. Each command in backticks runs when it is first met, and never
// again. Each parameter needs a value at once, or it would fail every later job.
type Session struct{ shell commands }

// Clone returns a Session that knows what s does, and learns by itself.
func (s *Session) Clone() *Session {
	return &Session{commands{outputs: slices.Clone(s.shell.outputs)}}
}

func (s *Session) commands() *commands {
	s.shell.all = true
	return &s.shell
}
