package optimize

import (
	"reflect"
	"slices"

	"pigc/compiler/plan"
	"pigc/compiler/storage"
	"pigc/compiler/types"
)

// shareWork makes one node of those that compute the same rows, such as two
// LOADs of one path or two GROUPs by one key. They then share a scan or a shuffle.
func shareWork(p *pass) {
	alike, hashes := map[any][]*plan.Node{}, plan.Hashes{}
	for _, n := range p.nodes {
		var key any
		switch n.Kind {
		case plan.Store, plan.Scalar:
			continue
		case plan.Load:
			key = n.File.Path
		default:
			key = [3]any{n.Inputs[0].From, n.Inputs[len(n.Inputs)-1].From, hashes.Of(plan.At(n.Exprs())...)}
		}
		if i := slices.IndexFunc(alike[key], func(other *plan.Node) bool { return sameRows(n, other) }); i >= 0 {
			p.note(alike[key][i], "it also serves %s, of line %d", n.Alias, n.Statement.Line)
			p.replace(n, alike[key][i])
		} else {
			alike[key] = append(alike[key], n)
		}
	}
}

// ownSource returns the settings of a source that is not files, such as the keys of a table, or nil.
func ownSource(file *plan.File) any {
	if file.UsesFiles() {
		return nil
	}
	return file.Source(storage.Access{})
}

func sameRows(a, b *plan.Node) bool {
	if a.Kind != b.Kind || !types.Identical(a.Row.Type, b.Row.Type) {
		return false
	}
	if a.Kind == plan.Load {
		x, y := a.File, b.File
		return x.Directory == y.Directory && x.Delimiter == y.Delimiter && x.Lines == y.Lines && x.Tag == y.Tag && slices.Equal(x.After, y.After) &&
			x.Call == nil && y.Call == nil && reflect.DeepEqual(x.Go, y.Go) && reflect.DeepEqual(ownSource(x), ownSource(y)) &&
			(x.IsText() || x.Row.String() == y.Row.String())
	}
	return a.Form == b.Form && a.Parallel == b.Parallel && a.Dense == b.Dense && slices.Equal(a.Descending, b.Descending) &&
		slices.EqualFunc(a.Inputs, b.Inputs, func(x, y *plan.Input) bool { return x.From == y.From && x.Outer == y.Outer }) &&
		slices.EqualFunc(plan.At(a.Exprs()), plan.At(b.Exprs()), plan.Equal)
}
