package builtin

import (
	"strings"

	"pigc/runtime/value"
)

// Upper is UPPER.
func Upper(env *value.Env, text value.Chararray) value.Chararray {
	if text.Valid {
		text.V = strings.ToUpper(text.V)
	}
	return text
}

// Lower is LOWER.
func Lower(env *value.Env, text value.Chararray) value.Chararray {
	if text.Valid {
		text.V = strings.ToLower(text.V)
	}
	return text
}
