package recommend

import (
	"context"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

const (
	// Once a solver fits, another's first round may take patience times as long as
	// the leader's did, or leastPatience.
	patience, leastPatience = 8, 700 * time.Millisecond
	// Solvers within contention times the leader's time are in the running. So, up
	// to the first look, are the runner-up and those whose round is under cheapRound.
	contention, cheapRound = 4, 150 * time.Millisecond
	// The times are looked at only after these numbers of rounds, since to stop at
	// the first clear result would often find one by chance. Each look is this sure
	// before it calls a rival slower, so both together err at most 1 time in 50.
	firstLook, lastLook = 6, 24
	lookConfidence      = 0.99
	// The rounds up to a look may take a sixth of the time that is left. The rest is for verifying.
	rankingShare = 6
)

// timeOnce is the first step. It gives each solver its first round, the likeliest
// to win first, and stops one that would use up the time of the others. That one
// gets another try only if no solver turns out to fit.
func (m *measurement) timeOnce(ctx context.Context) error {
	before := m.soFar()
	waiting := slices.DeleteFunc(before.candidates, func(c *candidate) bool {
		return c.failure != unfinished || m.gaveUp[c.solver] && (before.Fits() || c.misses())
	})
	slices.SortStableFunc(waiting, func(a, b *candidate) int { return m.likelyPlace(a.solver) - m.likelyPlace(b.solver) })
	for i, c := range waiting {
		allowed := timeLeft(ctx) / time.Duration(min(2, len(waiting)-i))
		if a := m.soFar(); a.Fits() {
			allowed = min(allowed/4, max(leastPatience, patience*m.spent[a.winner.solver]))
		} else if a.nearest != nil && !m.gaveUp[c.solver] {
			allowed /= 4
		}
		begun := time.Now()
		err := m.firstRound(ctx, allowed, c.solver)
		if isFault(err) {
			return err
		}
		m.spent[c.solver] += time.Since(begun)
		m.gaveUp[c.solver] = err != nil
		// The first that fits is the likeliest to win, so it meets the log before the
		// others can use up the time.
		if len(m.passes) == 0 && m.soFar().Fits() {
			early, cancel := context.WithTimeout(ctx, timeLeft(ctx)*2/3)
			err := m.verifyWinner(early)
			if cancel(); isFault(err) {
				return err
			}
		}
	}
	return nil
}

// firstRound times a solver on one part after another, until it fails or is outpaced.
func (m *measurement) firstRound(ctx context.Context, allowed time.Duration, solver string) error {
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	for _, p := range m.parts {
		cell := workload.Cell{Task: p.Task, Solver: solver}
		if m.record.Cells[cell] == nil && m.soFar().candidate(solver).failure == unfinished {
			if err := m.driver.Round(ctx, 1, []measure.Group{{cell}}); err != nil {
				return err
			}
		}
	}
	return nil
}

// likelyPlace puts arithmetic first, then solvers that delegate, and then searches.
func (m *measurement) likelyPlace(solver string) int {
	const delegating algorithms.Growth = "delegating"
	d := m.record.Described[solver]
	if d.Delegates {
		d.Time = delegating
	}
	return slices.Index([]algorithms.Growth{algorithms.Constant, algorithms.Logarithmic, delegating, "", algorithms.Faces, algorithms.Box}, d.Time)
}

// rank is the second step. The solvers in the running take turns up to the first
// look, and on to the last if that leaves the choice unclear.
func (m *measurement) rank(ctx context.Context) error {
	for _, look := range []int{firstLook, lastLook} {
		var running []string
		e := m.evidence(true)
		for _, q := range append([]question{m.question}, m.each...) {
			running = append(running, m.inTheRunning(e.decide(q), look)...)
		}
		if err := m.takeRounds(ctx, timeLeft(ctx)/rankingShare, look, lists.Distinct(running)); isFault(err) {
			return err
		}
	}
	return nil
}

func (m *measurement) inTheRunning(a *Advice, look int) (solvers []string) {
	mayWin := func(delegator analysis.Rival) bool { return delegator.Margin.Value < 1/analysis.TieBand }
	unclear := a.ranking.Lead() == analysis.Unclear || slices.ContainsFunc(a.ranking.Delegators, mayWin)
	if !a.Fits() || look == lastLook && !unclear {
		return nil
	}
	for i, r := range slices.Concat(a.ranking.Rivals, a.ranking.Delegators) {
		if r.Margin.Value < contention || look == firstLook && (i == 0 || m.spent[r.Solver] < cheapRound) {
			solvers = append(solvers, r.Solver)
		}
	}
	return append(solvers, a.winner.solver)
}

// takeRounds brings some solvers up to so many rounds, within the time allowed.
// A part with no weight gets only one.
func (m *measurement) takeRounds(ctx context.Context, allowed time.Duration, rounds int, running []string) error {
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	for round := 2; round <= rounds; round++ {
		var groups []measure.Group
		for _, p := range m.parts {
			cells := lists.Map(running, func(solver string) workload.Cell { return workload.Cell{Task: p.Task, Solver: solver} })
			groups = append(groups, lists.Where(cells, func(cell workload.Cell) bool {
				taken := m.record.Cells[cell]
				return taken != nil && taken.Status == record.OK && len(taken.Samples) == round-1 && p.weight > 0
			}))
		}
		if err := m.driver.Round(ctx, round, groups); err != nil {
			return err
		}
	}
	return nil
}
