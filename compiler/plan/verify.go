package plan

import (
	"fmt"

	"pigc/compiler/types"
)

// Verify returns an error if a batch breaks the rules of this package, which
// is a bug in whatever changed it last.
func (b *Batch) Verify() error {
	for _, n := range b.Nodes() {
		if err := n.verify(); err != nil {
			return fmt.Errorf("%s %s (%s): %w", n.Kind, n.Alias, n.Statement, err)
		}
	}
	return nil
}

func (n *Node) verify() error {
	if want := n.rowType(); n.Row.Node != n || !types.Identical(n.Row.Type, want) {
		return fmt.Errorf("its row is a %s, but its inputs make a %s", n.Row.Type, want)
	}
	for _, in := range n.Inputs {
		if n.Kind == Union && !types.Identical(in.Value.Type, n.Row.Type) {
			return fmt.Errorf("an input has rows of type %s", in.Value.Type)
		}
		for _, place := range in.Exprs() {
			if err := verifyExpr(*place, in.From.Row); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyExpr(root, row *Expr) error {
	if !root.Closed(row) {
		return fmt.Errorf("%s has a free variable", root)
	}
	for e := range Walk(root) {
		var want, got *types.Type
		switch {
		case e.Var != nil:
			want, got = e.Args[0].Type.Elem, e.Var.Type
		case e.Op == OpField:
			want, got = e.Args[0].Type.At(e.Index).Type, e.Type
		case e.Op == OpIf:
			want, got = e.Args[1].Type, e.Args[2].Type
		case e.Op == OpArithmetic || e.Op == OpCompare:
			want, got = e.Args[0].Type, e.Args[1].Type
		default:
			continue
		}
		if !types.Identical(want, got) {
			return fmt.Errorf("in %s, a %s stands for a %s", e, got, want)
		}
	}
	return nil
}
