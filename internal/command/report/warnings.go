package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// atFault reports whether a cell has no time through its solver's own fault.
func atFault(c *analysis.CellStats) bool { return c.Status.Bars() }

// barred reports whether a solver is at fault anywhere in the run.
func (s *subject) barred(solver string) bool {
	return slices.ContainsFunc(s.Faults, func(c *record.CellResult) bool { return c.Solver == solver })
}

// label returns a solver's name where it stands for the solver's times, as in a figure.
func (s *subject) label(solver string) string {
	if s.barred(solver) {
		return solver + " (barred)"
	}
	return solver
}

// BarWarnings says which solvers must not be deployed, and why.
func BarWarnings(a *analysis.Analysis) (warnings []string) {
	type fault struct {
		solver string
		status record.Status
	}
	for _, alike := range lists.Grouped(a.Faults, func(c *record.CellResult) fault { return fault{c.Solver, c.Status} }) {
		first := alike[0]
		where := taskName(first.Task)
		if a.Run.Cells[first.Cell] == nil {
			where += ", which is not among the cells chosen"
		}
		warnings = append(warnings, sentences(
			fmt.Sprintf("Do not deploy %s: it %s on %s.", first.Solver, outcomes[first.Status], where),
			onlyIf(len(alike) > 1, fmt.Sprintf("It has no time on %d tasks for that reason.", len(alike))),
			onlyIf(first.Detail.Cause != "", "The cause: "+cause(first))))
	}
	return warnings
}

// warnings are what a reader must know before any figure.
func (s *subject) warnings() []string {
	all := BarWarnings(s.Analysis)
	if s.Unfinished {
		all = append(all, sentences("This run is unfinished, so cells or rounds are missing.",
			onlyIf(s.options.Resume != nil, "To go on with it: "+strings.Join(s.options.Resume, "; "))))
	}
	unchecked := lists.Where(s.Cells, func(c *analysis.CellStats) bool { return c.Status == record.Unchecked })
	if len(unchecked) > 0 {
		first := unchecked[0]
		all = append(all, fmt.Sprintf("No answer could be checked in %s. On the first, %s: %s",
			units.Count(len(unchecked), "cell"), taskName(first.Task), cmp.Or(first.Detail.Cause, "no cause is recorded")))
	}
	return append(all, s.Warnings...)
}
