package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// A finding is a sentence or two under a few words that say what it is about.
type finding struct{ Topic, Text string }

func (s *subject) findings() []finding {
	all := []finding{{"The answer", sentences(s.advice(lists.Map(plotted(s.lead), decisive))...)}}
	for _, sweep := range plotted(lists.Where(s.lead, s.usual)) {
		all = append(all, finding{"Crossovers in " + s.sweepName(sweep[0]), s.crossovers(sweep)})
	}
	all = append(all, s.longPlans(), s.limits())
	return lists.Where(all, func(f finding) bool { return f.Text != "" })
}

// longer is the least excess that is no rounding of go test's.
const longer = 1 + analysis.GoTestRounding

func tooLong(c *analysis.CellStats) bool { return c.Excess > longer }

func (s *subject) longPlans() finding {
	return finding{"Longer plans", sentences(lists.Map(s.bySolver(tooLong), func(long []*analysis.CellStats) string {
		worst := slices.MaxFunc(long, func(a, b *analysis.CellStats) int { return cmp.Compare(a.Excess, b.Excess) })
		return fmt.Sprintf("On average %s makes up to %s the fewest moves, on %s.", worst.Solver, units.Factor(worst.Excess), taskName(worst.Task))
	})...)}
}

// limits says where each solver first runs out of time or memory.
func (s *subject) limits() finding {
	firsts := lists.Map(s.bySolver(atLimit), func(stopped []*analysis.CellStats) *analysis.CellStats { return slices.MinFunc(stopped, bySize) })
	end := func(c *analysis.CellStats) string {
		return "first " + outcomes[c.Status] + " on " + taskName(c.Task) + "."
	}
	return finding{"Limits", sentences(lists.Map(lists.Grouped(firsts, end), func(alike []*analysis.CellStats) string {
		return units.List(lists.Map(alike, solverOf)) + " " + end(alike[0])
	})...)}
}
