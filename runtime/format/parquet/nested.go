package parquet

import (
	"fmt"
	"slices"

	"pigc/runtime/format"
	"pigc/runtime/value"
)

// A binder matches the fields of a file with those that the job wants.
type binder struct {
	env        *value.Env
	byPosition bool
	lenient    bool // a missing field is null, and a scalar of another type is cast
	datetimes  bool // a date or timestamp that is wanted as a datetime is read in its own unit
}

// fields leaves a tuple only the children that are wanted and used.
func (b binder) fields(tuple *node, wanted []value.Schema, uses func(int) bool) error {
	found := tuple.children
	tuple.children, tuple.width = nil, len(wanted)
	for place := range wanted {
		want, i := &wanted[place], place
		if !b.byPosition && want.Name != "" {
			i = slices.IndexFunc(found, func(n *node) bool { return n.name == want.Name })
		}
		switch missing := i < 0 || i >= len(found); {
		case !uses(place):
		case missing && b.lenient:
			b.env.Warn(value.MissingField, "the file has no column %s, so it is null", want.Name)
		case missing:
			return fmt.Errorf("the column %s is missing", want.Name)
		case found[i].columns != nil:
			return fmt.Errorf("the column %s is asked for twice", found[i].name)
		default:
			if err := b.bind(found[i], want); err != nil {
				return err
			}
			found[i].place = place
			tuple.children, tuple.columns = append(tuple.children, found[i]), append(tuple.columns, found[i].columns...)
		}
	}
	return nil
}

func always(int) bool { return true }

// bind gives a node its columns. What the job's schema leaves open is read as the file has it.
func (b binder) bind(n *node, want *value.Schema) (err error) {
	if b.datetimes && want.Kind == value.KindDatetime && n.source != nil && unitOf(n.source.Type()) != 0 {
		n.kind = value.KindDatetime
	}
	if !b.fits(n.kind, want.Kind) {
		return fmt.Errorf("the %s %s cannot be read as %s", n.kind, n.name, want.Kind)
	}
	switch n.kind {
	case value.KindTuple:
		return b.tuple(n, want)
	case value.KindBag:
		item, row := n.children[0], &value.Schema{Kind: value.KindTuple, Parts: want.Parts}
		if item.kind != value.KindTuple {
			row = want.Part(0)
		}
		err = b.bind(item, row)
	case value.KindMap:
		err = b.bind(n.children[0], &value.Schema{Parts: []value.Schema{{}, *want.Part(0)}})
	default:
		n.columns = []*column{newColumn(b.env, n)}
		return nil
	}
	n.columns = n.children[0].columns
	return err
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
	err := b.bind(found[0], new(value.Schema)) // only a column can tell whether the tuple is null
	n.children, n.columns, found[0].place = found[:1], found[0].columns, -1
	return err
}

func (b binder) fits(found, wanted value.Kind) bool {
	widens := found == value.KindInt && wanted == value.KindLong || found == value.KindFloat && wanted == value.KindDouble
	return found == wanted || wanted == value.KindNull || widens || found == value.KindBytearray && wanted == value.KindChararray ||
		b.lenient && found < value.KindMap && wanted < value.KindMap
}

// read fills cells with a field's values in the next rows.
func (n *node) read(nests *format.Nests, into cells, count int) {
	if n.source != nil {
		n.columns[0].read(into, count)
		return
	}
	for i := range count {
		*into.at(i) = n.next(nests)
	}
}

// next puts one value together from the levels of its columns.
func (n *node) next(nests *format.Nests) value.Any {
	first := n.columns[0]
	if n.source != nil {
		return first.next()
	}
	if first.definition() < n.present {
		n.skip()
		return value.Any{}
	}
	mark := nests.Mark()
	switch n.kind {
	case value.KindTuple:
		tuple := nests.NewTuple(n.width)
		for _, child := range n.children {
			if v := child.next(nests); child.place >= 0 {
				tuple[child.place] = v
			}
		}
		return value.BoxOf(tuple)
	case value.KindBag:
		for more := n.hasItems(); more; more = first.repetition() >= n.repeats {
			nests.AddRow(n.nextRow(nests))
		}
		return nests.Bag(mark)
	}
	for more := n.hasItems(); more; more = first.repetition() >= n.repeats {
		pair := n.nextRow(nests)
		nests.AddEntry(value.OrElse(pair.At(0).ToChararray(first.env), ""), pair.At(1))
	}
	return nests.Map(mark)
}

func (n *node) nextRow(nests *format.Nests) value.Tuple {
	item := n.children[0].next(nests)
	if item.Kind() == value.KindTuple {
		return item.Tuple()
	}
	return nests.TupleOf(item)
}

// hasItems passes over a bag or map that is empty.
func (n *node) hasItems() bool {
	if n.columns[0].definition() >= n.filled {
		return true
	}
	n.skip()
	return false
}

// skip passes the one entry that each column has for what is null or empty.
func (n *node) skip() {
	for _, c := range n.columns {
		c.next()
	}
}
