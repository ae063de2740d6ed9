package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
)

// ChoiceNs is the time that a solver is allowed for choosing another.
const ChoiceNs = 25

// A Standing compares a solver with the virtual best: the fastest solver of
// shortest plans on each task, auto aside.
type Standing struct {
	Solver string
	// Solved counts the tasks, of those on which the virtual best has a time.
	Solved, Tasks int
	// Behind is the geometric mean of its time over the virtual best's, on the
	// tasks solved. A task on which it is ahead counts as 1, so that such a
	// task hides no loss. Auto's time is less ChoiceNs.
	Behind float64
}

// Standings returns those of the project's solvers of shortest plans, best
// first: by tasks solved and then by time.
func (a *Analysis) Standings() (standings []Standing) {
	for _, solver := range a.Solvers {
		s := Standing{Solver: solver}
		for _, contest := range a.Contests {
			best := slices.IndexFunc(contest.Ranked, func(c *Cell) bool { return c.Solver != catalog.Auto && catalog.Shortest(c.Solver) })
			c := contest.Cell(solver)
			if c == nil || best < 0 {
				continue
			}
			if s.Tasks++; c.OK() {
				ns := c.Time.Median
				if solver == catalog.Auto {
					ns -= ChoiceNs
				}
				s.Solved, s.Behind = s.Solved+1, s.Behind+math.Log(max(1, ns/contest.Ranked[best].Time.Median))
			}
		}
		if s.Solved > 0 && catalog.Shortest(solver) {
			s.Behind = math.Exp(s.Behind / float64(s.Solved))
			standings = append(standings, s)
		}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Behind, b.Behind))
	})
	return standings
}

// Profile returns a solver's Dolan–Moré profile: its times over the fastest,
// ascending, and the number of contests. Those that it failed have no ratio.
func (a *Analysis) Profile(solver string, process bool) (ratios []float64, contests int) {
	for _, contest := range a.Contests {
		if contest.Process != process || len(contest.Ranked) == 0 {
			continue
		}
		contests++
		if c := contest.Cell(solver); c != nil && c.OK() {
			ratios = append(ratios, c.Behind)
		}
	}
	slices.Sort(ratios)
	return ratios, contests
}
