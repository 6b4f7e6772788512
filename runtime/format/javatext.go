package format

import "pigc/runtime/value"

// AppendString appends a value as Java's String.valueOf gives it, which
// piggybank's storers use. That is as Pig prints it, but for null and for a map.
func AppendString(dst []byte, env *value.Env, v value.Any) []byte {
	switch v.Kind() {
	case value.KindNull:
		return append(dst, "null"...)
	case value.KindChararray, value.KindBytearray:
		return append(dst, v.ToChararray(env).V...)
	case value.KindMap:
		dst = append(dst, '{')
		for i, entry := range v.Map() {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = AppendString(append(append(dst, entry.Key...), '='), env, entry.Value)
		}
		return append(dst, '}')
	}
	return v.Append(dst)
}
