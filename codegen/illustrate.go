package codegen

import (
	"github.com/dave/jennifer/jen"

	"pigc/compiler/plan"
)

func (g *generator) illustrate(s *plan.Illustrate) jen.Code {
	trial := g.step(s.Trial)
	var tables []jen.Code
	for _, table := range s.Tables {
		fields := []jen.Code{keyed("Rows", g.output(table.File))}
		if table.Title != "" {
			fields = append(fields, keyed("Title", jen.Lit(table.Title)), keyed("Columns", stringList(table.Columns)))
		}
		var within []jen.Code
		for _, index := range table.Within {
			within = append(within, jen.Lit(index))
		}
		tables = append(tables, jen.Values(appendList(fields, "Within", jen.Int(), within)...))
	}
	return jobName("Illustrate").Add(lines([]jen.Code{
		keyed("Loads", jen.Lit(s.Loads)), keyed("Tables", jen.Index().Add(jobName("Table"), lines(tables))), keyed("Trial", trial),
	}))
}
