package analysis

import (
	"fmt"
	"slices"
	"sync"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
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
// the record does not say, the project's solver of that name is asked about the
// examples that it handles: each has one promise for all that it handles.
func (a *Analysis) PromiseOf(c *record.CellResult) record.Promise {
	ours := catalog.All().Find(c.Solver)
	if _, described := a.Described[c.Solver]; c.Promise != "" || c.Process || described || ours == nil {
		return c.Promise
	}
	return UsualPromise(ours)
}

// examples has a puzzle of each family.
var examples = sync.OnceValue(func() []jug.Puzzle { return lists.Map(workload.Kinds(), workload.Kind.Example) })

// UsualPromise returns what a solver promises for the families that it handles, or "" if it handles none.
func UsualPromise(s algorithms.Solver) record.Promise {
	handled := lists.Where(examples(), func(p jug.Puzzle) bool { return s.Supports(p) != algorithms.Unsupported })
	if len(handled) == 0 {
		return ""
	}
	return record.PromiseOf(s, handled)
}

// WhyUntimed says why none of a solver's cells has a time, and what would give it
// one. It is "" if one has, or if the run has no cell of that solver.
func WhyUntimed(run *record.Run, solver string) (why string) {
	for _, c := range run.Sorted(catalog.Compare) {
		switch {
		case c.Solver != solver:
		case c.Status == record.OK:
			return ""
		case c.Status != record.Unsupported:
			why = fmt.Sprintf("its status on %v is %s", c.Task, c.Status)
		case why == "":
			why = "it handles none of these puzzles" + familiesFor(catalog.All().Find(solver), run)
		}
	}
	return why
}

// familiesFor offers the families that a solver of ours handles, and that a run has not tried.
func familiesFor(s algorithms.Solver, run *record.Run) string {
	if s == nil {
		return ""
	}
	untried := workload.Kinds()
	for set := range run.Workloads {
		untried = slices.DeleteFunc(untried, func(k workload.Kind) bool { return k == set.Kind })
	}
	families := lists.Where(untried, func(k workload.Kind) bool { return s.Supports(k.Example()) != algorithms.Unsupported })
	return "; the families " + units.List(families) + " would time it, as in --suite gate"
}
