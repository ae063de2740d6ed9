package report

import (
	"cmp"
	"fmt"
	"math"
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

// A meeting is the cells of two solvers on a task where both have a time.
type meeting struct{ one, other *analysis.CellStats }

func meetings(comparisons []*analysis.Comparison, one, other string) (all []meeting) {
	for _, c := range comparisons {
		if m := (meeting{c.Cell(one), c.Cell(other)}); m.one != nil && m.other != nil && m.one.OK() && m.other.OK() {
			all = append(all, m)
		}
	}
	return all
}

func (m meeting) verdict() verdict { return verdictOf(m.one, m.other) }

// logRatio is above 0 where the one solver took longer than the other.
func (m meeting) logRatio() float64 { return math.Log(m.one.Time.Value / m.other.Time.Value) }

// crossovers says which solvers overtake which as the puzzles grow.
func (s *subject) crossovers(sweep analysis.Sweep) string {
	solvers := lists.Where(s.Solvers, func(solver string) bool { return !s.Describe(solver).Delegates })
	var all []string
	for _, solver := range solvers {
		places := map[string]string{}
		for _, other := range solvers {
			places[other] = s.crossover(meetings(near(sweep), solver, other))
		}
		overtaken := lists.Where(solvers, func(other string) bool { return places[other] != "" })
		clauses := lists.Map(lists.Grouped(overtaken, func(other string) string { return places[other] }), func(together []string) string {
			return "than " + units.List(together) + " above about " + places[together[0]]
		})
		all = append(all, onlyIf(clauses != nil, solver+" is faster "+units.List(clauses)+"."))
	}
	return sentences(all...)
}

// crossover says where one solver overtakes the other for good, or returns "".
// Both sides must be clear: it is slower at one size, and faster at every size
// past that. Only the very next size, which is near the crossing, may be in doubt.
func (s *subject) crossover(bySize []meeting) string {
	ahead := len(bySize) // It is faster at this size and at all larger ones.
	for ahead > 0 && bySize[ahead-1].verdict() == faster {
		ahead--
	}
	nearby := bySize[max(0, ahead-2):ahead]
	if ahead == len(bySize) || !slices.ContainsFunc(nearby, func(m meeting) bool { return m.verdict() == slower }) {
		return ""
	}
	if bySize[ahead-1].logRatio() < 0 { // It crossed before the size that is in doubt.
		ahead--
	}
	// On logarithmic axes, the two times are taken to be straight lines between the sizes.
	before, after := bySize[ahead-1], bySize[ahead]
	share := before.logRatio() / (before.logRatio() - after.logRatio())
	between := func(from, to float64) string { return units.Rough(from * math.Pow(to/from, share)) }
	// Where only two amounts can vary, the moves grow in step with the size, and a user may know them better.
	if from, to := s.fewest(before.one), s.fewest(after.one); before.one.Kind.Family().Free == 2 && 0 < from && from < to {
		return between(from, to) + " moves"
	}
	return "size " + between(float64(before.one.Size), float64(after.one.Size))
}

// fewest returns the mean of the fewest moves on a cell's task.
func (s *subject) fewest(c *analysis.CellStats) float64 {
	return s.Comparison(c.Task, c.Process).Fewest
}
