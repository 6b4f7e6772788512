package parse

import (
	"fmt"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"pigc/compiler/ast"
	"pigc/grammar"
)

// signs gives the comparisons that may be spelt as words.
var signs = map[string]string{"eq": "==", "neq": "!=", "lt": "<", "lte": "<=", "gt": ">", "gte": ">="}

// expr builds any part of an expression.
func (b *builder) expr(node antlr.Tree) ast.Expr {
	for passesOn(node) {
		node = node.GetChild(0)
	}
	switch c := node.(type) {
	case *grammar.ArgumentContext:
		return &ast.Star{Span: span(c)}
	case *grammar.ColumnContext, *grammar.RangeEndContext,
		*grammar.PlainNameContext, *grammar.ClauseWordContext, *grammar.OperatorWordContext, *grammar.ReservedWordContext:
		return b.column(c)
	case *grammar.ColumnRangeContext:
		return &ast.Range{Span: span(c), From: b.optionalExpr(c.Column()), To: b.optionalExpr(c.RangeEnd())}
	case *grammar.ConstantContext:
		return b.constant(first(c))
	case *grammar.ExprContext:
		if !fillsParentheses(c) {
			b.errorf(first(c.QUESTION()).Start, "`?` needs parentheses of its own").Notef("write (condition ? a : b)")
		}
		return &ast.Bincond{Span: span(c), Condition: b.expr(c.Disjunction()), Then: b.expr(c.Expr(0)), Else: b.expr(c.Expr(1))}
	case *grammar.DisjunctionContext, *grammar.ConjunctionContext, *grammar.SumContext, *grammar.ProductContext:
		return b.chain(c.GetChildren())
	case *grammar.NegationContext:
		return &ast.Unary{Span: span(c), Op: "not", X: b.expr(c.Negation())}
	case *grammar.ComparisonContext:
		return b.comparison(c)
	case *grammar.UnaryContext:
		return b.unary(c)
	case *grammar.BagContext:
		return b.selectors(b.expr(c.Column()), c.AllSelector())
	case *grammar.PrimaryContext:
		return b.primary(c)
	case *grammar.CaseExprContext:
		return b.caseExpr(c)
	}
	panic(fmt.Sprintf("parse: %T is no expression", node))
}

// passesOn reports whether a rule consists of one other rule.
func passesOn(node antlr.Tree) bool {
	return node.GetChildCount() == 1 && node.GetChild(0).GetChildCount() > 0
}

// fillsParentheses reports whether an expression is all that a pair of
// parentheses holds, and they are not those of a call or a list.
func fillsParentheses(node antlr.Tree) bool {
	parent := node.GetParent()
	for parent.GetChildCount() == 1 {
		parent = parent.GetParent()
	}
	primary, ok := parent.(*grammar.PrimaryContext)
	return ok && first(primary).kind == grammar.PigLexerLPAREN
}

func (b *builder) optionalExpr(node antlr.Tree) ast.Expr {
	if node == nil {
		return nil
	}
	return b.expr(node)
}

// list builds the expressions among a node's children, and leaves out its signs.
func (b *builder) list(node antlr.Tree) []ast.Expr {
	if node == nil {
		return nil
	}
	var list []ast.Expr
	for _, child := range node.GetChildren() {
		if _, isSign := child.(antlr.TerminalNode); !isSign {
			list = append(list, b.expr(child))
		}
	}
	return list
}

// chain joins operands by the operators between them, from the left.
func (b *builder) chain(parts []antlr.Tree) ast.Expr {
	x := b.expr(parts[0])
	for i := 1; i < len(parts); i += 2 {
		op, y := first(parts[i]), b.expr(parts[i+1])
		word := strings.ToLower(op.text)
		if op.kind == grammar.PigLexerCOMPARE_WORD {
			word = signs[word]
		}
		x = &ast.Binary{Span: ast.Span{Start: x.Where().Start, End: y.Where().End}, Op: word, OpAt: op.Start, X: x, Y: y}
	}
	return x
}

func (b *builder) comparison(c *grammar.ComparisonContext) ast.Expr {
	switch {
	case c.IS() != nil:
		return &ast.IsNull{Span: span(c), X: b.expr(c.Sum(0)), Not: c.NOT() != nil}
	case c.IN() != nil:
		operands := b.list(c)
		if not := c.NOT(); not != nil {
			b.errorf(first(not).Start, "Pig Latin has no NOT IN").Notef("write NOT x IN (...)")
		}
		return &ast.In{Span: span(c), X: operands[0], List: operands[1:]}
	}
	return b.chain(c.GetChildren())
}

func (b *builder) unary(c *grammar.UnaryContext) ast.Expr {
	switch {
	case c.MINUS() != nil:
		return &ast.Unary{Span: span(c), Op: "-", X: b.expr(c.Unary())}
	case c.CastType() != nil:
		return &ast.Cast{Span: span(c), Type: *dataType(c.CastType()), X: b.expr(c.Unary())}
	}
	return b.selectors(b.expr(c.Primary()), c.AllSelector())
}

func (b *builder) selectors(x ast.Expr, selectors []grammar.ISelectorContext) ast.Expr {
	for _, c := range selectors {
		whole := ast.Span{Start: x.Where().Start, End: span(c).End}
		switch {
		case c.HASH() != nil:
			x = &ast.Lookup{Span: whole, X: x, Key: b.constant(first(c.GetChild(1)))}
		case c.POSITION() != nil:
			x = &ast.Dot{Span: whole, X: x, Fields: []ast.Expr{b.column(c.POSITION())}}
		default:
			x = &ast.Dot{Span: whole, X: x, Fields: b.list(c)}
		}
	}
	return x
}

func (b *builder) primary(c *grammar.PrimaryContext) ast.Expr {
	items := b.list(c.Arguments())
	switch first(c).kind {
	case grammar.PigLexerLPAREN:
		if len(items) == 1 {
			if bincond, ok := items[0].(*ast.Bincond); ok {
				bincond.Span = span(c) // the parentheses are its own
				return bincond
			}
		}
		return &ast.Parens{Span: span(c), Items: items}
	case grammar.PigLexerLBRACE:
		return &ast.Braces{Span: span(c), Items: items}
	case grammar.PigLexerLBRACKET:
		for _, entry := range c.AllEntry() {
			items = append(items, new(b.string(entry.STRING())), b.expr(entry.Unary()))
		}
		return &ast.Brackets{Span: span(c), Items: items, Constant: c.Arguments() == nil}
	}
	return &ast.Call{Span: span(c), Name: funcName(c.FuncName()), Args: items}
}

func (b *builder) caseExpr(c *grammar.CaseExprContext) ast.Expr {
	result := &ast.Case{Span: span(c), Value: b.optionalExpr(c.GetValue())}
	for _, arm := range c.AllArm() {
		result.Whens = append(result.Whens, b.expr(arm.Expr(0)))
		result.Thens = append(result.Thens, b.expr(arm.Expr(1)))
	}
	result.Else = b.optionalExpr(c.GetFallback())
	return result
}
