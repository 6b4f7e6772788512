package check

import (
	"slices"
	"strconv"
	"strings"

	"pigc/compiler/ast"
	"pigc/compiler/plan"
	"pigc/compiler/types"
)

func (c *checker) text(s *ast.String) *plan.Expr {
	late := c.source.LateString(s.Span)
	if text, constant := late.Constant(); constant {
		return plan.Const(types.Chararray, text)
	}
	return &plan.Expr{Op: plan.OpConst, Type: types.Chararray, Late: late}
}

func (c *checker) number(at ast.Span, text string) *plan.Expr {
	t, value, err := parseNumber(strings.ToUpper(text))
	if err != nil {
		c.errorf(at, "%s does not fit %s", text, describe(t)).
			Notef("a long ends in L, a biginteger in BI, and a bigdecimal in BD")
		return invalid()
	}
	if digits, big := value.(string); big {
		return plan.Cast(plan.Const(types.Chararray, digits), t)
	}
	if late, isLate := c.source.LateNumber(at); isLate {
		return &plan.Expr{Op: plan.OpConst, Type: t, Late: late}
	}
	return plan.Const(t, value)
}

// negative checks a number with a minus sign, which may be part of a parameter's value.
func (c *checker) negative(minus *ast.Unary, number *ast.Number) *plan.Expr {
	if number.Start == minus.Start+1 {
		return c.number(minus.Span, "-"+number.Text)
	}
	x := c.number(number.Span, number.Text)
	return plan.New(plan.OpNegate, x.Type, x)
}

// parseNumber returns a big number as its digits.
func parseNumber(text string) (t *types.Type, value any, err error) {
	digits := strings.TrimRight(text, "BIDLF")
	switch suffix := text[len(digits):]; {
	case suffix == "BI":
		return types.BigInteger, digits, nil
	case suffix == "BD":
		return types.BigDecimal, digits, nil
	case suffix == "L":
		n, err := strconv.ParseInt(digits, 10, 64)
		return types.Long, n, err
	case suffix == "F":
		n, _ := strconv.ParseFloat(digits, 32) // out of range is infinity, as in Java
		return types.Float, float32(n), nil
	case strings.ContainsAny(digits, ".E"):
		n, _ := strconv.ParseFloat(digits, 64)
		return types.Double, n, nil
	}
	n, err := strconv.ParseInt(digits, 10, 32)
	return types.Int, int32(n), err
}

// isLiteral reports whether an expression is a constant as written, which in
// parentheses makes a tuple.
func isLiteral(expr ast.Expr) bool {
	var items []ast.Expr
	switch e := expr.(type) {
	case *ast.Number, *ast.String, *ast.Boolean, *ast.Null:
		return true
	case *ast.Brackets:
		return e.Constant || len(e.Items) == 0
	case *ast.Parens:
		items = e.Items
	case *ast.Braces:
		items = e.Items
	default:
		return false
	}
	return !slices.ContainsFunc(items, func(item ast.Expr) bool { return !isLiteral(item) })
}
