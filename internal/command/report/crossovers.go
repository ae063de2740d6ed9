package report

import (
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
)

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
