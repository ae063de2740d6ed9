package report

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jugbench/jugbench/internal/notation/units"
)

func powerItem(exponent float64) item {
	// Or makes −0 into 0.
	return numberItem(exponent, func(v float64) string { return fmt.Sprintf("n^%.2f", cmp.Or(math.Round(100*v)/100, 0)) })
}

func (s *subject) growth() section {
	t := listing{Columns: []column{
		{"solver", key}, {"family", key}, {"output", key},
		{"time", quantity}, {"in theory", 0}, {"memory", quantity}, {"in theory", 0}, {"sizes fitted", 0},
	}}
	for _, sweep := range s.lead {
		for _, solver := range s.Solvers {
			if g, ok := s.Growth(sweep, solver); ok {
				t.add(s.sweepName(sweep[0]), item{solver, onlyIf(s.barred(solver), "barred")}, plainItem(s.familyName(sweep[0])), plainItem(outputName(sweep[0])),
					powerItem(g.Time.Value), plainItem(g.TimeTheory), powerItem(g.Memory), plainItem(g.MemoryTheory),
					plainItem(units.Size(g.From)+" to "+units.Size(g.To)))
			}
		}
	}
	return section{ID: "growth", Menu: "Growth", Title: "Growth", Table: t.trimmed(), Text: []string{
		"This is how a solver's cost grows with the size n, fitted to its largest sizes. With n^1.00, ten times the size costs ten times as much. A logarithm or a constant fits as a power near 0.",
	}}
}
