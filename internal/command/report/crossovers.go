package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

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

// A crossing is where a solver overtakes a rival, in the unit of its sweep.
type crossing struct {
	rival string
	at    float64
}

// crossovers says which solvers overtake which as the puzzles grow, as in "euclid overtakes
// bfs at about 30 moves; cycle at 300." It leaves out those that are barred or run others.
func (s *subject) crossovers(sweep analysis.Sweep) string {
	sweep = near(sweep)
	solvers := lists.Where(s.Solvers, func(solver string) bool { return !s.Describe(solver).Delegates && !s.barred(solver) })
	measure, format := s.crossingUnit(sweep)
	var all []string
	for _, solver := range solvers {
		var crossings []crossing
		for _, rival := range solvers {
			if at, crosses := crossover(meetings(sweep, solver, rival), measure); crosses {
				crossings = append(crossings, crossing{rival, at})
			}
		}
		slices.SortStableFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.at, b.at) })
		var clauses []string
		for i, together := range lists.Grouped(crossings, func(c crossing) string { return units.Rough(c.at) }) {
			place := units.Rough(together[0].at)
			if i == 0 { // The unit is said once.
				place = fmt.Sprintf(format, place)
			}
			rivals := distinct(together, func(c crossing) string { return c.rival })
			clauses = append(clauses, units.List(rivals)+" at "+place)
		}
		all = append(all, onlyIf(clauses != nil, solver+" overtakes "+strings.Join(clauses, "; ")+"."))
	}
	return sentences(all...)
}

// crossingUnit returns what the places of a sweep's crossovers are measured in, and how one
// is written. Where only two amounts can vary, the moves grow in step with the size, and a
// user may know the moves better.
func (s *subject) crossingUnit(sweep analysis.Sweep) (measure func(*analysis.CellStats) float64, format string) {
	inStep, last := sweep[0].Kind.Family().Free == 2, 0.0
	for _, c := range sweep {
		if c.Timed != nil {
			inStep = inStep && c.Fewest > last
			last = c.Fewest
		}
	}
	if inStep {
		return s.fewest, "about %s moves"
	}
	return func(c *analysis.CellStats) float64 { return float64(c.Size) }, "about size %s"
}

// crossover returns where one solver overtakes the other for good, if it does.
// Both sides must be clear: it is slower at one size, and faster at every size
// past that. Only the very next size, which is near the crossing, may be in doubt.
func crossover(bySize []meeting, measure func(*analysis.CellStats) float64) (at float64, crosses bool) {
	ahead := len(bySize) // It is faster at this size and at all larger ones.
	for ahead > 0 && bySize[ahead-1].verdict() == faster {
		ahead--
	}
	nearby := bySize[max(0, ahead-2):ahead]
	if ahead == len(bySize) || !slices.ContainsFunc(nearby, func(m meeting) bool { return m.verdict() == slower }) {
		return 0, false
	}
	if bySize[ahead-1].logRatio() < 0 { // It crossed before the size that is in doubt.
		ahead--
	}
	// On logarithmic axes, the two times are taken to be straight lines between the sizes.
	before, after := bySize[ahead-1], bySize[ahead]
	share := before.logRatio() / (before.logRatio() - after.logRatio())
	from, to := measure(before.one), measure(after.one)
	return from * math.Pow(to/from, share), true
}
