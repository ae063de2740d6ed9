package analysis

import (
	"cmp"
	"slices"
)

// A Candidate is a solver that has a time on a workload.
type Candidate struct {
	Solver string
	// Delegates is set if other solvers do its work.
	Delegates bool
	Timing    Timing
}

// order sorts candidates, fastest first. Ratios of paired rounds need not agree
// round a circle, so each is placed by its ratio to one of them.
func order(candidates []Candidate) []Candidate {
	if len(candidates) == 0 {
		return nil
	}
	pivot := slices.MinFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Timing.Time().Median, b.Timing.Time().Median) })
	place := map[string]float64{}
	for _, e := range candidates {
		place[e.Solver] = Compare(e.Timing, pivot.Timing).Value
	}
	return slices.SortedStableFunc(slices.Values(candidates), func(a, b Candidate) int { return cmp.Compare(place[a.Solver], place[b.Solver]) })
}

// A Rival is an candidate that was not chosen.
type Rival struct {
	Solver string
	// Margin is its time over the winner's, and Standing is never Fastest.
	Margin   Ratio
	Standing Standing
}

// A Choice is the solver to deploy, and how the others compare, nearest first.
type Choice struct {
	// Winner is "" if there was no candidate.
	Winner string
	Rivals []Rival
	// RunnerUp is the nearest rival that does its own work, or else the nearest,
	// or nil.
	RunnerUp *Rival
}

// Choose picks the fastest candidate. One that delegates wins only if it is
// clearly ahead: short of that, the solver that it runs is simpler to deploy.
func Choose(candidates []Candidate) Choice {
	ranked := order(candidates)
	if len(ranked) == 0 {
		return Choice{}
	}
	winner := 0
	if own := slices.IndexFunc(ranked, func(e Candidate) bool { return !e.Delegates }); own > 0 {
		if Compare(ranked[own].Timing, ranked[0].Timing).Value < TieBand {
			winner = own
		}
	}
	c := Choice{Winner: ranked[winner].Solver}
	runnerUp := -1
	for i, e := range ranked {
		if i == winner {
			continue
		}
		if runnerUp < 0 && !e.Delegates {
			runnerUp = len(c.Rivals)
		}
		margin := Compare(e.Timing, ranked[winner].Timing)
		c.Rivals = append(c.Rivals, Rival{e.Solver, margin, margin.Standing()})
	}
	if len(c.Rivals) > 0 {
		c.RunnerUp = &c.Rivals[max(0, runnerUp)]
	}
	return c
}

// With returns the names of the rivals that have a standing.
func (c Choice) With(s Standing) (solvers []string) {
	for _, r := range c.Rivals {
		if r.Standing == s {
			solvers = append(solvers, r.Solver)
		}
	}
	return solvers
}

// Leaders returns the winner, and then those that are not known to be behind it.
func (c Choice) Leaders() []string {
	if c.Winner == "" {
		return nil
	}
	return slices.Concat([]string{c.Winner}, c.With(Tied), c.With(Unclear))
}
