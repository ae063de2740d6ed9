package analysis

import (
	"cmp"
	"slices"
)

// A Standing is how a solver's time compares with the fastest.
type Standing string

// The standings.
const (
	// Fastest is a real win: every rival is Behind.
	Fastest Standing = "fastest"
	// Tied means that the two are known to be within TieBand.
	Tied Standing = "tied"
	// Unclear means that the comparison is too noisy to call.
	Unclear Standing = "unclear"
	// Behind means that it is known to be slower, and is not tied.
	Behind Standing = "behind"
)

const (
	// TieBand is how close to 1 all of an interval must lie for a tie.
	TieBand = 1.05
	// surelyBehind is a gap that no noise explains, so that one round is enough.
	surelyBehind = 3
)

// Standing returns that of a solver whose time over a faster one's is r.
func (r Ratio) Standing() Standing {
	switch {
	case r.Lo >= 1/TieBand && r.Hi <= TieBand:
		return Tied
	case r.above(1):
		return Behind
	}
	return Unclear
}

// above reports whether the ratio is known to be above a bound that is near 1.
func (r Ratio) above(bound float64) bool {
	return r.Lo > bound || !r.Bounded() && r.Value > surelyBehind
}

// A Candidate is a solver that has a time on some work.
type Candidate struct {
	Solver string
	Timing Timing
	// Delegates is set if other solvers do its work.
	Delegates bool
	// Barred is set if it may not be deployed, however fast it is.
	Barred bool
}

// A Rival is a solver that could have been chosen, and was not.
type Rival struct {
	Solver string
	// Margin is its time over the chosen solver's. Standing follows from that,
	// and is never Fastest.
	Margin   Ratio
	Standing Standing
}

// A Ranking is all that is said of who is fastest.
type Ranking struct {
	// Chosen is the solver to deploy, or "" if every candidate is barred.
	Chosen string
	// Rivals do their own work, and come nearest first. Delegators do not, so they
	// are no rivals: they may well run the chosen solver.
	Rivals, Delegators []Rival
	// Standings has each candidate's standing by its time alone, barred or not.
	// They are against First.
	Standings map[string]Standing
	First     string
}

// Rank is the suite's one ranking. It needs at least one candidate.
//
// Solvers that do their own work are held against the fastest of them, whatever
// a delegating one does. That one is held against the same solver, and is the
// fastest, or chosen, only if it is known to be ahead by more than TieBand.
// Short of that, the solver that it runs is simpler to deploy.
func Rank(candidates []Candidate) Ranking {
	byTime := slices.SortedStableFunc(slices.Values(candidates), func(a, b Candidate) int {
		return cmp.Compare(a.Timing.Mean(), b.Timing.Mean())
	})
	first := firstOnItsOwn(byTime)
	r := Ranking{Standings: standings(first, byTime), First: first.Solver}
	allowed := slices.DeleteFunc(byTime, func(c Candidate) bool { return c.Barred })
	if len(allowed) == 0 {
		return r
	}
	chosen := firstOnItsOwn(allowed)
	if wellAhead(allowed[0], chosen) {
		chosen = allowed[0]
	}
	r.Chosen = chosen.Solver
	r.Rivals, r.Delegators = against(chosen, allowed)
	return r
}

// firstOnItsOwn returns the first that does its own work, or else the first.
func firstOnItsOwn(byTime []Candidate) Candidate {
	return byTime[max(0, slices.IndexFunc(byTime, func(c Candidate) bool { return !c.Delegates }))]
}

func wellAhead(c, other Candidate) bool { return Compare(other.Timing, c.Timing).above(TieBand) }

// against holds all other candidates against one.
func against(first Candidate, byTime []Candidate) (rivals, delegators []Rival) {
	for _, c := range byTime {
		margin := Compare(c.Timing, first.Timing)
		switch r := (Rival{c.Solver, margin, margin.Standing()}); {
		case c.Solver == first.Solver:
		case c.Delegates:
			delegators = append(delegators, r)
		default:
			rivals = append(rivals, r)
		}
	}
	return rivals, delegators
}

func standings(first Candidate, byTime []Candidate) map[string]Standing {
	rivals, delegators := against(first, byTime)
	all := map[string]Standing{first.Solver: Ranking{Rivals: rivals}.Lead()}
	for _, r := range slices.Concat(rivals, delegators) {
		all[r.Solver] = r.Standing
	}
	for _, c := range byTime {
		if wellAhead(c, first) {
			all[c.Solver] = Fastest
		}
	}
	return all
}

// RunnerUp returns the nearest rival, or nil.
func (r Ranking) RunnerUp() *Rival {
	if len(r.Rivals) == 0 {
		return nil
	}
	return &r.Rivals[0]
}

// With returns the names of the rivals that have a standing.
func (r Ranking) With(s Standing) (names []string) {
	for _, rival := range r.Rivals {
		if rival.Standing == s {
			names = append(names, rival.Solver)
		}
	}
	return names
}

// Lead says how sure the choice is: Fastest if every rival is behind, Unclear if
// any is unclear, and else Tied.
func (r Ranking) Lead() Standing {
	for _, s := range []Standing{Unclear, Tied} {
		if r.With(s) != nil {
			return s
		}
	}
	return Fastest
}

// Leaders returns the chosen solver, and then the rivals that are not known to
// be behind it.
func (r Ranking) Leaders() []string {
	if r.Chosen == "" {
		return nil
	}
	return slices.Concat([]string{r.Chosen}, r.With(Tied), r.With(Unclear))
}
