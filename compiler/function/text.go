package function

import "pigc/runtime/builtin"

func text() []Function {
	return []Function{
		overloaded("UPPER", builtin.Upper),
		overloaded("LOWER", builtin.Lower),
	}
}
