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
	sweeps := plotted(s.lead)
	all := []finding{{"The answer", sentences(s.advice(lists.Map(sweeps, decisive))...)}}
	for _, sweep := range sweeps {
		all = append(all, finding{"Crossovers in " + s.sweepName(sweep[0]), s.crossovers(sweep)})
	}
	all = append(all, s.longPlans(), s.limits())
	return lists.Where(all, func(f finding) bool { return f.Text != "" })
}

// longPlans names the worst task of each solver that gave longer plans than it needed to.
func (s *subject) longPlans() finding {
	var all []string
	for _, long := range s.bySolver((*analysis.CellStats).HasLongerPlans) {
		name := s.label(long[0].Solver)
		if !slices.ContainsFunc(long, hasRows) {
			worst := slices.MaxFunc(long, func(a, b *analysis.CellStats) int { return cmp.Compare(a.Excess, b.Excess) })
			all = append(all, fmt.Sprintf("On average %s makes up to %s the fewest moves, on %s.", name, units.Factor(worst.Excess), taskName(worst.Task)))
			continue
		}
		worst := slices.MaxFunc(long, func(a, b *analysis.CellStats) int { return cmp.Compare(a.Lengths.Max(), b.Lengths.Max()) })
		all = append(all, fmt.Sprintf("One plan of %s has %s the fewest moves, on %s. There %s of its plans are shortest, and the median plan has %s the fewest.",
			name, units.Factor(worst.Lengths.Max()), taskName(worst.Task), percent(worst.Lengths.ShortestShare()), units.Factor(worst.Lengths.Median())))
	}
	return finding{"Longer plans", sentences(all...)}
}

// limits says where each solver first runs out of time or memory.
func (s *subject) limits() finding {
	var firsts []*analysis.CellStats
	for _, stopped := range s.bySolver(atLimit) {
		firsts = append(firsts, slices.MinFunc(stopped, bySize))
	}
	end := func(c *analysis.CellStats) string {
		return "first " + outcomes[c.Status] + " on " + taskName(c.Task) + "."
	}
	var all []string
	for _, alike := range lists.Grouped(firsts, end) {
		all = append(all, units.List(distinct(alike, solverOf))+" "+end(alike[0]))
	}
	return finding{"Limits", sentences(all...)}
}
