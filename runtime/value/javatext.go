package value

// AppendJava appends the value as Java's String.valueOf gives it. That is as
// Pig prints it, but for null, for a map, and for bytes that are not UTF-8.
func (a Any) AppendJava(dst []byte, env *Env) []byte {
	switch a.kind {
	case KindNull:
		return append(dst, "null"...)
	case KindChararray, KindBytearray:
		return append(dst, a.ToChararray(env).V...)
	case KindMap:
		dst = append(dst, '{')
		for i, entry := range a.Map() {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = entry.Value.AppendJava(append(append(dst, entry.Key...), '='), env)
		}
		return append(dst, '}')
	}
	return a.Append(dst)
}
