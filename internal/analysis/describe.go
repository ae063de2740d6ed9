package analysis

import (
	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Describe returns what a solver of the run said of itself. Where the record
// does not say, the project's solver of that name is asked. A program says
// nothing, whatever its name.
func (a *Analysis) Describe(name string) algorithms.Description {
	if a.IsProgram(name) {
		return algorithms.Description{}
	}
	if d, ok := a.Described[name]; ok {
		return d
	}
	return catalog.Describe(catalog.All().Find(name))
}

// PromiseOf returns what a cell's solver promised, or "" if nobody knows. Where
// the record does not say, the project's solver of that name is asked about a
// puzzle that all of them take: each has one promise for all that it handles.
func (a *Analysis) PromiseOf(c *record.CellResult) record.Promise {
	ours := catalog.All().Find(c.Solver)
	if _, described := a.Described[c.Solver]; c.Promise != "" || c.Process || described || ours == nil {
		return c.Promise
	}
	return record.PromiseOf(ours, []jug.Puzzle{workload.Cases.Example()})
}
