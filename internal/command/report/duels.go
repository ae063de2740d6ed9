package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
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
	solvers := where(s.Solvers, func(solver string) bool { return !s.Describe(solver).Delegates })
	var all []string
	for _, solver := range solvers {
		places := map[string]string{}
		for _, other := range solvers {
			places[other] = s.crossover(meetings(near(sweep), solver, other))
		}
		overtaken := where(solvers, func(other string) bool { return places[other] != "" })
		clauses := mapped(grouped(overtaken, func(other string) string { return places[other] }), func(together []string) string {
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

// duels holds each cleverer search against the plain one. A search is a solver that
// expands states by its own work, and needs memory for them. The first is taken as the
// plain one, and another is cleverer if it somewhere expands under half as many states.
func (s *subject) duels() (all []finding) {
	searches := where(s.Solvers, func(solver string) bool {
		d, expanding := s.Describe(solver), s.cellsOf(solver, func(c *analysis.CellStats) bool { return c.States > 0 })
		return len(expanding) > 0 && d.Memory != algorithms.Constant && !d.Delegates
	})
	for _, solver := range searches {
		plain := searches[0]
		if slices.ContainsFunc(meetings(s.Comparisons, solver, plain), func(m meeting) bool { return m.one.States < m.other.States/2 }) {
			all = append(all, finding{solver + " against " + plain, s.duel(solver, plain)})
		}
	}
	return all
}

// duel says where a cleverer search beats a plain one, and where it loses to it.
func (s *subject) duel(clever, plain string) string {
	both := meetings(s.Comparisons, clever, plain)
	slices.SortStableFunc(both, func(a, b meeting) int { return cmp.Compare(a.logRatio(), b.logRatio()) })
	with := map[verdict][]meeting{}
	for _, m := range both {
		with[m.verdict()] = append(with[m.verdict()], m)
	}
	all := []string{
		fmt.Sprintf("Of %s that both do, %s beats %s on %d and loses to it on %d.", units.Count(len(both), "task"), clever, plain, len(with[faster]), len(with[slower])),
		onlyIf(with[tied] != nil, fmt.Sprintf("On %d they are %s of each other.", len(with[tied]), tied)),
		onlyIf(with[tooNoisy] != nil, fmt.Sprintf("On %d it is %s.", len(with[tooNoisy]), tooNoisy)),
	}
	if won := with[faster]; won != nil {
		all = append(all, "It gains most "+defeat(won[0].other, won[0].one))
	}
	if lost := with[slower]; lost != nil {
		all = append(all, "It loses most "+defeat(lost[len(lost)-1].one, lost[len(lost)-1].other))
	}
	return sentences(append(all, s.outlasts(clever, plain), s.outlasts(plain, clever))...)
}

func defeat(loser, winner *analysis.CellStats) string {
	return fmt.Sprintf("on %s, where %s takes %v as long as %s.", taskName(loser.Task), loser.Solver, loser.Over(winner), winner.Solver)
}

func (s *subject) outlasts(solver, other string) string {
	alone := s.cellsOf(solver, func(c *analysis.CellStats) bool {
		o := s.cell(c.Task, other)
		return c.OK() && o != nil && atLimit(o)
	})
	return onlyIf(len(alone) > 0, fmt.Sprintf("On %d more, %s finishes and %s reaches a limit.", len(alone), solver, other))
}
