package compare

// A Report is the result of a comparison. The JSON names are kept in later releases.
type Report struct {
	Equal     bool      `json:"equal"`
	Tolerance float64   `json:"tolerance"`
	Outputs   []*Output `json:"outputs"` // in the order of their names
	Summary   Summary   `json:"summary"`
}

// A Summary counts outputs.
type Summary struct {
	Equal     int `json:"equal"`
	Different int `json:"different"`
	Failed    int `json:"failed"`
}

// A Verdict says how the two sides of an output compare.
type Verdict string

// The verdicts.
const (
	Equal     Verdict = "equal"
	Different Verdict = "different"
	Failed    Verdict = "failed" // a side could not be read
)

// An Output is the report on one relation.
type Output struct {
	Name    string  `json:"name"` // of its directory in the trees, or "."
	Verdict Verdict `json:"verdict"`
	Old     Side    `json:"old"`
	New     Side    `json:"new"`

	OnlyOld         int64 `json:"only_old"`
	OnlyNew         int64 `json:"only_new"`
	Changed         int64 `json:"changed"`
	OutOfPlace      int64 `json:"out_of_place"`
	WithinTolerance int64 `json:"within_tolerance"`

	Columns  []Column  `json:"columns"`
	Examples []Example `json:"examples"`
	Notes    []string  `json:"notes,omitempty"`
	Error    string    `json:"error,omitempty"`
}

// A Side is the old or the new half of an Output.
type Side struct {
	Path    string `json:"path"`
	Loader  string `json:"loader,omitempty"`
	Rows    int64  `json:"rows"`
	Missing bool   `json:"missing,omitempty"`
}

// A Column is one that differs in some of the changed rows.
type Column struct {
	Name string `json:"name"`
	Rows int64  `json:"rows"`
}

// A Kind is one kind of difference.
type Kind string

// The kinds, in the order in which a report shows them.
const (
	Changed    Kind = "changed"
	OnlyOld    Kind = "only_old"
	OnlyNew    Kind = "only_new"
	OutOfPlace Kind = "out_of_place"
)

// An Example is one difference. Its fields are as Pig prints them, and nil for a null.
type Example struct {
	Kind    Kind      `json:"kind"`
	Old     []*string `json:"old,omitempty"`
	New     []*string `json:"new,omitempty"`
	Count   int64     `json:"count"`             // of such rows
	Row     int64     `json:"row,omitempty"`     // the number of one that is out of place, from 1
	Columns []string  `json:"columns,omitempty"` // that have changed
}

func newOutput(p pair) *Output {
	before, after := p.places[oldSide], p.places[newSide]
	return &Output{
		Name: p.name, Old: Side{Path: before.path, Missing: before.missing}, New: Side{Path: after.path, Missing: after.missing},
		Columns: []Column{}, Examples: []Example{},
	}
}

func (r *Report) add(output *Output) {
	r.Outputs = append(r.Outputs, output)
	switch output.Verdict {
	case Equal:
		r.Summary.Equal++
	case Different:
		r.Summary.Different++
	case Failed:
		r.Summary.Failed++
	}
	r.Equal = r.Summary.Equal == len(r.Outputs)
}

// describe puts findings into the report on an output.
func (c *comparison) describe(found *findings, o *Output) {
	o.Verdict = Equal
	if found.differ() || o.Old.Missing || o.New.Missing {
		o.Verdict = Different
	}
	for i, side := range [2]*Side{&o.Old, &o.New} {
		side.Rows = found.rows[i]
		if in := c.inputs[i]; in != nil {
			side.Loader = in.loader
		}
	}
	o.OnlyOld, o.OnlyNew, o.Changed = found.unpaired[oldSide], found.unpaired[newSide], found.changed
	o.OutOfPlace, o.WithinTolerance = found.outOfPlace, max(found.tolerated, 0)
	for column, rows := range found.columns {
		if rows > 0 {
			o.Columns = append(o.Columns, Column{c.layout.columnName(column), rows})
		}
	}
	for _, kind := range []Kind{Changed, OnlyOld, OnlyNew, OutOfPlace} {
		for _, e := range found.examples[kind] {
			shown := Example{Kind: kind, Old: printFields(e.rows[oldSide]), New: printFields(e.rows[newSide]), Count: e.count, Row: e.number}
			for _, column := range e.columns {
				shown.Columns = append(shown.Columns, c.layout.columnName(column))
			}
			o.Examples = append(o.Examples, shown)
		}
	}
	if found.inexact {
		o.Notes = append(o.Notes, "more rows were close to each other than fit in memory, so fewer may differ; give a smaller --tolerance or more --memory")
	}
	if found.lossy != nil {
		o.Notes = append(o.Notes, "the loader lost data: "+found.lossy.Example)
	}
}

func printFields(r row) (fields []*string) {
	if r.shape == nil {
		return nil
	}
	for field := range r.items() {
		if field.tag() == nullTag {
			fields = append(fields, nil)
		} else {
			fields = append(fields, new(string(field.print(nil))))
		}
	}
	return fields
}
