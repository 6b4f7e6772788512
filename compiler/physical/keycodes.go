package physical

import (
	"slices"

	"pigc/compiler/plan"
)

// KeyCodes says that a GROUP's key is made of fields of a LOAD that has dictionaries, such as Parquet's.
// The combiner then finds most rows' groups by their dictionary indexes, and encodes few keys.
type KeyCodes struct {
	Load, Group *plan.Node
	Fields      []int // of the LOAD
}

// addKeyCodes gives codes to each GROUP of a stage that can use them.
func addKeyCodes(s *Stage) {
	scan, isScan := s.Source.(*Scan)
	if !isScan || !scan.Node.File.HasKeyCodes || scan.Node.Schema.Open {
		return
	}
	for _, end := range s.Ends {
		op, isAggregate := end.(*PartialAggregate)
		if !isAggregate || op.Key.Partition != nil || !slices.ContainsFunc(op.Lanes, (*Lane).canAddInPlace) {
			continue
		}
		if fields, ok := loadedFields(op.From, op.Key.Fields); ok {
			op.Codes = &KeyCodes{scan.Node, op.To.Node, fields}
			scan.Codes = append(scan.Codes, op.Codes)
		}
	}
}

// loadedFields traces expressions on the rows of n back to fields of a LOAD. It skips constants, and fails on anything computed.
// It passes only FILTER and FOREACH. Those buffer no rows, so the loader is still at a row when the GROUP gets it.
func loadedFields(n *plan.Node, exprs []*plan.Expr) (fields []int, ok bool) {
	for _, e := range exprs {
		switch {
		case e.IsConst():
		case e.Op == plan.OpField && e.Args[0] == n.Row:
			fields = append(fields, e.Index)
		default:
			return nil, false
		}
	}
	if n.Kind != plan.Filter && n.Kind != plan.Foreach {
		return fields, n.Kind == plan.Load
	}
	in := n.Inputs[0]
	var sources []*plan.Expr
	for _, field := range fields {
		sources = append(sources, plan.Field(in.Value, field))
	}
	return loadedFields(in.From, sources)
}
