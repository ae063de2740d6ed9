package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// A finding is a sentence or two under a few words that say what it is about.
type finding struct{ Topic, Text string }

func (s *subject) findings() []finding {
	all := []finding{s.overall()}
	var crossovers []finding
	var winners []*analysis.CellStats
	for _, sweep := range plotted(where(s.lead, s.usual)) {
		winners = append(winners, where(decisive(sweep).Cells, func(c *analysis.CellStats) bool { return c.Chosen })...)
		all = append(all, finding{s.sweepName(sweep[0]), fastest(sweep)})
		crossovers = append(crossovers, finding{"Crossovers in " + s.sweepName(sweep[0]), s.crossovers(sweep)})
	}
	all = append(all, finding{"Unconfirmed answers", s.explainUnconfirmed(winners)})
	all = append(slices.Concat(all, crossovers, s.duels()), s.longPlans(), s.limits())
	return where(all, func(f finding) bool { return f.Text != "" })
}

// overall counts a task as won only where every rival is known to be behind, or
// reached a limit.
func (s *subject) overall() finding {
	wins := map[string]int{}
	var tasks, ties, unclear int
	for _, c := range s.Comparisons {
		outlasted := slices.ContainsFunc(c.Cells, atLimit)
		if c.Chosen == "" || len(c.Rivals) == 0 && !outlasted {
			continue
		}
		tasks++
		switch c.Lead() {
		case analysis.Unclear:
			unclear++
		case analysis.Tied:
			ties++
		default:
			wins[c.Chosen]++
		}
	}
	if tasks < 2 {
		return finding{}
	}
	winners := where(s.Solvers, func(solver string) bool { return wins[solver] > 0 })
	slices.SortStableFunc(winners, func(a, b string) int { return wins[b] - wins[a] })
	tally := mapped(winners, func(solver string) string { return fmt.Sprintf("%s wins %d", solver, wins[solver]) })
	return finding{"Overall", sentences(
		fmt.Sprintf("Of %d tasks with more than one solver, %s.", tasks, cmp.Or(units.List(tally), "no solver clearly wins any")),
		onlyIf(ties > 0, fmt.Sprintf("On %d the first two are %s of each other.", ties, tied)),
		onlyIf(unclear > 0, fmt.Sprintf("On %d it is %s.", unclear, tooNoisy)),
	)}
}

// fastest describes the largest size that a search is expected to reach.
func fastest(sweep analysis.Sweep) string {
	c := decisive(sweep)
	if c.Chosen == "" {
		return "No solver that could be deployed has a time."
	}
	ties, unclear, winner := c.With(analysis.Tied), c.With(analysis.Unclear), c.Cell(c.Chosen)
	verb := "takes"
	if len(c.Rivals) > 0 && winner.Standing == analysis.Fastest && c.Lead() == analysis.Fastest {
		verb = "is the fastest, at"
	}
	all := []string{
		fmt.Sprintf("At size %s, %s %s %s.", units.Size(c.Size), c.Chosen, verb, timeOf(winner)),
		onlyIf(!winner.Shortest, "Its plans may be longer than the shortest."),
		onlyIf(ties != nil, fmt.Sprintf("It is %s of %s.", tied, units.List(ties))),
		onlyIf(unclear != nil, fmt.Sprintf("Against %s it is %s.", units.List(unclear), tooNoisy)),
	}
	if last := len(c.Rivals) - 1; last >= 0 && c.Rivals[last].Standing == analysis.Behind {
		slowest := c.Rivals[last]
		all = append(all, fmt.Sprintf("The slowest to finish, %s, takes %v as long.", slowest.Solver, slowest.Margin))
	}
	if first := c.Cell(c.First); first.Time.Value < winner.Time.Value {
		all = append(all, fmt.Sprintf("%s takes %s, but %s.", first.Solver, timeOf(first), whyBarred(first)))
	}
	return sentences(all...)
}

func whyBarred(c *analysis.CellStats) string {
	if c.Trusted {
		return "its plans may be longer than the shortest"
	}
	return "it failed on other puzzles"
}

// longer is the least excess that is no rounding of go test's.
const longer = 1 + analysis.GoTestRounding

func tooLong(c *analysis.CellStats) bool { return c.Excess > longer }

func (s *subject) longPlans() finding {
	var all []string
	for _, solver := range s.Solvers {
		long := s.cellsOf(solver, tooLong)
		if len(long) > 0 {
			worst := slices.MaxFunc(long, func(a, b *analysis.CellStats) int { return cmp.Compare(a.Excess, b.Excess) })
			all = append(all, fmt.Sprintf("On average %s makes up to %s the fewest moves, on %s.", solver, units.Factor(worst.Excess), taskName(worst.Task)))
		}
	}
	return finding{"Longer plans", sentences(all...)}
}

// limits says where each solver first runs out of time or memory.
func (s *subject) limits() finding {
	var firsts []*analysis.CellStats
	for _, solver := range s.Solvers {
		if stopped := s.cellsOf(solver, atLimit); len(stopped) > 0 {
			firsts = append(firsts, slices.MinFunc(stopped, bySize))
		}
	}
	end := func(c *analysis.CellStats) string {
		return "first " + outcomes[c.Status] + " on " + taskName(c.Task) + "."
	}
	return finding{"Limits", sentences(mapped(grouped(firsts, end), func(alike []*analysis.CellStats) string {
		return units.List(mapped(alike, solverOf)) + " " + end(alike[0])
	})...)}
}
