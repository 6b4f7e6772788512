package parse

import (
	"fmt"

	"github.com/antlr4-go/antlr/v4"

	"pigc/compiler/ast"
	"pigc/grammar"
)

func (b *builder) operator(c grammar.IOperatorContext) ast.Operator {
	operator := b.operatorBody(c.GetChild(0))
	clauses := operator.Common()
	clauses.Span = span(c)
	for _, child := range c.GetChild(0).GetChildren() {
		switch clause := child.(type) {
		case *grammar.HintContext:
			clauses.Hint = b.optionalString(clause.STRING())
		case *grammar.PartitionContext:
			clauses.Partitioner = funcName(clause.FuncName())
		}
	}
	if count := c.INTEGER(); count != nil {
		clauses.Parallel = b.constant(first(count)).(*ast.Number)
	}
	return operator
}

func (b *builder) operatorBody(node antlr.Tree) ast.Operator {
	switch c := node.(type) {
	case *grammar.LoadContext:
		return b.load(c)
	case *grammar.StoreContext:
		return b.store(c)
	case *grammar.FilterContext:
		return &ast.Filter{Input: b.input(c.Input()), Condition: b.expr(c.Expr())}
	case *grammar.ForeachContext:
		return &ast.Foreach{Input: b.input(c.Input()), Block: each(c.AllNested(), b.nested), Items: b.items(c.Generate())}
	case *grammar.GroupContext:
		return &ast.Group{Inputs: each(c.AllGroupInput(), b.groupInput)}
	case *grammar.JoinContext:
		full := c.FULL() != nil
		return &ast.Join{Inputs: each(c.AllJoinInput(), b.joinInput), KeepLeft: full || c.LEFT() != nil, KeepRight: full || c.RIGHT() != nil}
	case *grammar.CrossContext:
		return &ast.Cross{Inputs: each(c.AllInput(), b.input)}
	case *grammar.UnionContext:
		return &ast.Union{Inputs: each(c.AllInput(), b.input), OnSchema: c.ONSCHEMA() != nil}
	case *grammar.DistinctContext:
		return &ast.Distinct{Input: b.input(c.Input())}
	case *grammar.OrderContext:
		return &ast.Order{Input: b.input(c.Input()), Keys: b.sortKeys(c.SortKeys()), Using: b.funcSpec(c.FuncSpec())}
	case *grammar.RankContext:
		return &ast.Rank{Input: b.input(c.Input()), Keys: b.sortKeys(c.SortKeys()), Dense: c.DENSE() != nil}
	case *grammar.LimitContext:
		return &ast.Limit{Input: b.input(c.Input()), Count: b.expr(c.Expr())}
	case *grammar.SampleContext:
		return &ast.Sample{Input: b.input(c.Input()), Share: b.expr(c.Expr())}
	case *grammar.CubeContext:
		return &ast.Cube{Input: b.input(c.Input()), Sets: each(c.AllCubeSet(), b.cubeSet)}
	case *grammar.StreamContext:
		return &ast.Stream{Input: b.input(c.Input()), Command: b.optionalString(c.BACKTICKS()), Alias: name(c.Name()), Schema: schema(c.Field())}
	case *grammar.NativeContext:
		return &ast.Native{Program: b.string(c.STRING(0)), Store: b.store(c.Store()), Load: b.load(c.Load()), Args: b.optionalString(c.BACKTICKS())}
	}
	panic(fmt.Sprintf("parse: %T is no operator", node))
}

func (b *builder) input(c grammar.IInputContext) ast.Input {
	if inline := c.Operator(); inline != nil {
		return ast.Input{Span: span(c), Inline: b.operator(inline)}
	}
	return ast.Input{Span: span(c), Alias: name(c)}
}

func (b *builder) load(c grammar.ILoadContext) *ast.Load {
	return &ast.Load{Clauses: ast.Clauses{Span: span(c)}, Path: b.string(c.STRING()), Using: b.funcSpec(c.FuncSpec()), Schema: schema(c.Field())}
}

func (b *builder) store(c grammar.IStoreContext) *ast.Store {
	return &ast.Store{Clauses: ast.Clauses{Span: span(c)}, Input: b.input(c.Input()), Path: b.string(c.STRING()), Using: b.funcSpec(c.FuncSpec())}
}

func (b *builder) groupInput(c grammar.IGroupInputContext) ast.Keyed {
	return ast.Keyed{Input: b.input(c.Input()), Keys: b.keys(c.Argument()), Inner: c.INNER() != nil}
}

func (b *builder) joinInput(c grammar.IJoinInputContext) ast.Keyed {
	return ast.Keyed{Input: b.input(c.Input()), Keys: b.keys(c.Argument())}
}

// keys builds what follows a BY, where outer parentheses hold a list of keys.
func (b *builder) keys(c grammar.IArgumentContext) []ast.Expr {
	if c == nil {
		return nil
	}
	key := b.expr(c)
	if list, ok := key.(*ast.Parens); ok && len(list.Items) > 0 {
		return list.Items
	}
	return []ast.Expr{key}
}

func (b *builder) sortKeys(c grammar.ISortKeysContext) []ast.SortKey {
	if c == nil {
		return nil
	}
	return each(c.AllSortKey(), func(c grammar.ISortKeyContext) ast.SortKey {
		key := ast.SortKey{Value: b.optionalExpr(c.Columns()), Descending: c.DESC() != nil}
		if c.STAR() != nil {
			key.Value = &ast.Star{Span: first(c).Span}
		}
		return key
	})
}

func (b *builder) cubeSet(c grammar.ICubeSetContext) ast.CubeSet {
	return ast.CubeSet{Span: span(c), Rollup: c.ROLLUP() != nil, Dimensions: b.list(c.Arguments())}
}

func (b *builder) items(c grammar.IGenerateContext) []ast.Item {
	return each(c.AllItem(), func(c grammar.IItemContext) ast.Item {
		return ast.Item{Span: span(c), Value: b.expr(c.Argument()), Flatten: c.FLATTEN() != nil, As: schema(c.Field())}
	})
}

func (b *builder) nested(c grammar.INestedContext) ast.Nested {
	nested := ast.Nested{Span: span(c), Alias: fieldName(c.Name()), Value: b.optionalExpr(c.Expr())}
	if operator := c.NestedOperator(); operator != nil {
		nested.Operator = b.nestedOperator(operator)
		nested.Operator.Common().Span = span(operator)
	}
	return nested
}

func (b *builder) nestedOperator(c grammar.INestedOperatorContext) ast.Operator {
	inputs := each(c.AllBag(), func(c grammar.IBagContext) ast.Input {
		return ast.Input{Span: span(c), Bag: b.expr(c)}
	})
	switch first(c).kind {
	case grammar.PigLexerFILTER:
		return &ast.Filter{Input: inputs[0], Condition: b.expr(c.Expr())}
	case grammar.PigLexerORDER:
		return &ast.Order{Input: inputs[0], Keys: b.sortKeys(c.SortKeys()), Using: b.funcSpec(c.FuncSpec())}
	case grammar.PigLexerDISTINCT:
		return &ast.Distinct{Input: inputs[0]}
	case grammar.PigLexerLIMIT:
		return &ast.Limit{Input: inputs[0], Count: b.expr(c.Expr())}
	case grammar.PigLexerCROSS:
		return &ast.Cross{Inputs: inputs}
	}
	return &ast.Foreach{Input: inputs[0], Items: b.items(c.Generate())}
}
