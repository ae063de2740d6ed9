package analysis

import (
	"cmp"
	"math"
	"slices"
)

// A Score compares a solver with the virtual best: on each task, the fastest
// solver of shortest plans that does its own work.
type Score struct {
	Solver string
	// Solved counts the tasks, of those on which any solver of shortest plans
	// has a time.
	Solved, Tasks int
	// Behind is the geometric mean of its ratios to the virtual best, as
	// measured, on the tasks that both solved. With none it is NaN.
	Behind float64
}

// Scores returns those of the solvers of shortest plans on the comparisons of
// calls that keep accepts, best first: by tasks solved and then by time.
func (a *Analysis) Scores(keep func(*Comparison) bool) (scores []Score) {
	for _, solver := range a.Solvers {
		s := Score{Solver: solver}
		var sum, compared float64
		for _, comparison := range a.Comparisons {
			c := comparison.Cell(solver)
			if c == nil || comparison.Process || !keep(comparison) || !slices.ContainsFunc(comparison.Timed, func(c *CellStats) bool { return c.Shortest }) {
				continue
			}
			s.Tasks++
			if !c.OK() || !c.Shortest {
				continue
			}
			s.Solved++
			if best := slices.IndexFunc(comparison.Timed, func(c *CellStats) bool { return c.Shortest && !c.Delegates }); best >= 0 {
				sum += math.Log(c.Over(comparison.Timed[best]).Value)
				compared++
			}
		}
		if s.Solved > 0 {
			s.Behind = math.Exp(sum / compared)
			scores = append(scores, s)
		}
	}
	slices.SortStableFunc(scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Behind, b.Behind))
	})
	return scores
}

// Profile returns a solver's Dolan–Moré profile: its times over the fastest,
// ascending, and the number of comparisons. Those that it failed have no ratio.
func (a *Analysis) Profile(solver string, process bool) (ratios []float64, comparisons int) {
	for _, comparison := range a.Comparisons {
		if comparison.Process != process || len(comparison.Timed) == 0 {
			continue
		}
		comparisons++
		if c := comparison.Cell(solver); c != nil && c.OK() {
			ratios = append(ratios, c.Over(comparison.Timed[0]).Value)
		}
	}
	slices.Sort(ratios)
	return ratios, comparisons
}
