package report

import (
	"cmp"
	"fmt"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// atFault reports whether a cell has no time through its solver's own fault.
func atFault(c *analysis.CellStats) bool { return c.Status.Bars() }

func fault(c *analysis.CellStats) string { return c.Solver + " " + outcomes[c.Status] }

// warnings are what a reader must know before any figure.
func (s *subject) warnings() (all []string) {
	if s.Unfinished {
		all = append(all, "This run is unfinished, so cells or rounds are missing. To go on with it, use run --resume.")
	}
	first := func(cells []*analysis.CellStats) string {
		return fmt.Sprintf("On the first, %s: %s", taskName(cells[0].Task), cmp.Or(cause(cells[0]), "no cause is recorded"))
	}
	for _, cells := range lists.Grouped(lists.Where(s.Cells, atFault), fault) {
		all = append(all, fmt.Sprintf("The solver %s on %s, and gets no time there. %s", fault(cells[0]), units.Count(len(cells), "task"), first(cells)))
	}
	if cells := lists.Where(s.Cells, func(c *analysis.CellStats) bool { return c.Status == record.Unchecked }); len(cells) > 0 {
		all = append(all, fmt.Sprintf("No answer could be checked in %s. %s", units.Count(len(cells), "cell"), first(cells)))
	}
	return append(all, s.Warnings...)
}
