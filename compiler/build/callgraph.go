package build

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A callGraph holds functions by their names.
type callGraph map[string][]*function

func (g callGraph) add(f *function) { g[f.name] = append(g[f.name], f) }

// A function is one that may be inlined, or have calls inlined.
type function struct {
	name     string
	symbol   string // as the linker names it
	isMarked bool   // with the inlineDirective
	line     int
	calls    []call
}

// A call has only the name of its callee, since the source is not type-checked. A wrong match marks a line in vain, and no more.
type call struct {
	name string
	line int
}

// functionsIn returns the functions of a file. It leaves syntax errors for the compiler to report.
func functionsIn(pkg string, source []byte) (functions []*function) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	for _, declaration := range file.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok {
			functions = append(functions, &function{
				name:     d.Name.Name,
				symbol:   symbolOf(pkg, d),
				line:     positions.Position(d.Pos()).Line,
				isMarked: d.Doc != nil && slices.ContainsFunc(d.Doc.List, func(c *ast.Comment) bool { return c.Text == inlineDirective }),
				calls:    callsIn(d, positions),
			})
		}
	}
	return functions
}

func symbolOf(pkg string, d *ast.FuncDecl) string {
	if d.Recv == nil {
		return pkg + "." + d.Name.Name
	}
	receiver := types.ExprString(d.Recv.List[0].Type)
	if strings.HasPrefix(receiver, "*") {
		receiver = "(" + receiver + ")"
	}
	return pkg + "." + receiver + "." + d.Name.Name
}

func callsIn(d *ast.FuncDecl, positions *token.FileSet) (calls []call) {
	for node := range ast.Preorder(d) {
		if expression, ok := node.(*ast.CallExpr); ok {
			line := positions.Position(expression.Lparen).Line
			switch callee := expression.Fun.(type) {
			case *ast.Ident:
				calls = append(calls, call{callee.Name, line})
			case *ast.SelectorExpr:
				calls = append(calls, call{callee.Sel.Name, line})
			}
		}
	}
	return calls
}
