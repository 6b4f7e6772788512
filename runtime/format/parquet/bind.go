package parquet

import (
	"errors"
	"fmt"
	"slices"

	"pigc/runtime/files"
	"pigc/runtime/format"
	"pigc/runtime/value"
)

// A binder matches the fields of a file with those that the job wants.
type binder struct {
	*Loader
	env        *value.Env
	path       string
	byPosition bool
	lenient    bool  // a missing field is null, and a scalar of another type is cast
	place      []int // in the job's row, of what is being bound
}

// bind matches columns by name, unless all that the job knows of them is an AS.
func (l Loader) bind(in *format.Input, root *node) error {
	declared := !l.Requested && !in.Described
	if declared && len(root.children) != len(in.Schema.Parts) {
		return errors.New("it has another number of columns")
	}
	b := binder{Loader: &l, env: &in.Env, path: in.Split.Path, byPosition: l.ByPosition || declared, lenient: !in.Described}
	return b.fields(root, in.Schema.Parts, in.Uses)
}

// at returns the binder of part i.
func (b binder) at(i int) binder {
	b.place = append(slices.Clip(b.place), i)
	return b
}

// fields leaves a tuple only the children that are wanted and used.
func (b binder) fields(tuple *node, wanted []value.Schema, uses func(int) bool) error {
	found := tuple.children
	tuple.children, tuple.width = nil, len(wanted)
	matched := make([]bool, len(found))
	for place := range wanted {
		want, i := &wanted[place], place
		if !b.byPosition && want.Name != "" {
			i = slices.IndexFunc(found, func(n *node) bool { return n.name == want.Name })
		}
		missing := i < 0 || i >= len(found)
		if !missing {
			matched[i] = true
		}
		switch {
		case !uses(place):
		case missing && b.lenient:
			b.env.Warn(value.MissingField, "the file has no column %s, so it is null%s", want.Name, b.hint(want.Name))
		case missing && b.Merged:
		case missing:
			return fmt.Errorf("the column %s is missing%s", want.Name, b.hint(want.Name))
		case found[i].columns != nil:
			return fmt.Errorf("the column %s is asked for twice", found[i].name)
		default:
			if err := b.at(place).bind(found[i], want); err != nil {
				return err
			}
			found[i].place = place
			tuple.children, tuple.columns = append(tuple.children, found[i]), append(tuple.columns, found[i].columns...)
		}
	}
	if extra := slices.Index(matched, false); extra >= 0 && b.AllFields && uses(len(wanted)-1) {
		return fmt.Errorf("the column %s would be lost", found[extra].name)
	}
	return nil
}

// hint is for a missing column that is the key of a directory.
func (b binder) hint(name string) string {
	if b.place != nil || !slices.ContainsFunc(files.DirectoryKeys(b.path), func(key files.DirectoryKey) bool { return key.Name == name }) {
		return ""
	}
	return " (it is in the names of the directories, which ParquetLoader reads if it is given '-partitions')"
}

func always(int) bool { return true }

// bind gives a node its columns. What the job's schema leaves open is read as the file has it.
func (b binder) bind(n *node, want *value.Schema) error {
	if n.key != nil {
		return b.directoryKey(n, want)
	}
	if want.Kind == value.KindDatetime && n.unit.Step != 0 {
		n.kind = value.KindDatetime
	}
	if !b.fits(n.kind, want.Kind) {
		return fmt.Errorf("the %s %s cannot be read as %s", n.kind, n.name, want.Kind)
	}
	switch n.kind {
	case value.KindTuple:
		return b.tuple(n, want)
	case value.KindBag:
		return b.bag(n, want)
	case value.KindMap:
		return b.entries(n, want)
	}
	return b.leaf(n, want)
}

func (b binder) leaf(n *node, want *value.Schema) error {
	c := newColumn(b.env, n)
	n.columns = []*column{c}
	if field := b.TimeField(b.place); field.Place != nil && n.kind != value.KindNull && n.kind != value.KindDatetime {
		if err := checkUnit(n, field, b.env.Zone); err != nil {
			return err
		}
		if !field.Assumed {
			c.wantedUnit = field.Unit
		}
	}
	n.ordered = c.wantedUnit == c.unit && (n.kind == want.Kind || n.kind.WidensTo(want.Kind))
	return nil
}

func (b binder) tuple(n *node, want *value.Schema) error {
	found, wanted := n.children, want.Parts
	if wanted == nil {
		wanted = make([]value.Schema, len(found))
	}
	if err := b.fields(n, wanted, always); err != nil || len(n.children) > 0 {
		return err
	}
	if len(found) == 0 {
		return fmt.Errorf("the group %s has no fields", n.name)
	}
	b.Loader = new(Loader)
	err := b.bind(found[0], new(value.Schema)) // only a column can tell whether the tuple is null
	n.children, n.columns, found[0].place = found[:1], found[0].columns, -1
	return err
}

// bag first gives the file's list the layout that the job wants.
func (b binder) bag(n *node, want *value.Schema) (err error) {
	item, found := n.children[0], n.schema()
	row := &value.Schema{Kind: value.KindTuple, Parts: slices.Clone(want.Parts)}
	switch {
	case item.kind != value.KindTuple:
	case wraps(want, &found):
		item = &node{name: item.name, kind: value.KindTuple, present: item.present, children: []*node{item}}
		row.Parts[0].Name = ""
	case wraps(&found, want):
		item = item.children[0]
	case haveOneItem(want, &found):
		row.Parts[0].Name = ""
	}
	if item.kind == value.KindTuple {
		err = b.bind(item, row)
	} else {
		err = b.at(0).bind(item, want.Part(0))
	}
	n.children[0], n.columns = item, item.columns
	return err
}

// entries binds the key and the value of a map by position, whatever they are called.
func (b binder) entries(n *node, want *value.Schema) error {
	pair := n.children[0]
	key, item := pair.children[0], pair.children[1]
	ofKey := binder{Loader: new(Loader), env: b.env}
	if err := errors.Join(ofKey.bind(key, new(value.Schema)), b.at(0).bind(item, want.Part(0))); err != nil {
		return err
	}
	pair.width, key.place, item.place = 2, 0, 1
	pair.columns = slices.Concat(key.columns, item.columns)
	n.columns = pair.columns
	return nil
}

// fits is true for a column of the null type, which pandas and Arrow write where a file has no value in a column.
func (b binder) fits(found, wanted value.Kind) bool {
	return found == wanted || found == value.KindNull || wanted == value.KindNull || found.WidensTo(wanted) ||
		found == value.KindBytearray && wanted == value.KindChararray || b.lenient && found < value.KindMap && wanted < value.KindMap
}
