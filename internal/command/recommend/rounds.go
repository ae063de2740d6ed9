package recommend

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/workload"
)

// takeRounds has the contenders take turns, for at most so many rounds and so long.
func (m *measurement) takeRounds(ctx context.Context, most int, allowance time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, allowance)
	defer cancel()
	return unlessOutOfTime(limited, m.rounds(limited, func() []measure.Group { return m.due(most) }))
}

// rounds gives each group that is due its next round, until none is.
func (m *measurement) rounds(ctx context.Context, due func() []measure.Group) error {
	for groups := due(); len(groups) > 0; groups = due() {
		byRound := map[int][]measure.Group{}
		for _, g := range groups {
			round := 1
			if c := m.record.Cells[g[0]]; c != nil {
				round += len(c.Samples)
			}
			byRound[round] = append(byRound[round], g)
		}
		for round, groups := range byRound {
			if err := m.driver.Round(ctx, round, groups); err != nil {
				return err
			}
		}
	}
	return nil
}

const (
	// Solvers within contention times the best, and the runner-up, get at least
	// leastRounds. While a comparison is open they get up to mostRounds.
	contention  = 4
	leastRounds = 6
	mostRounds  = 24
	// One that is out of contention still gets an interval, if its first samples
	// took less than cheapRound.
	cheapRound = 200 * time.Millisecond
)

// due is the policy for the driver. For each part it returns the solvers that
// have had the fewest samples of it, if that is fewer than they should have.
func (m *measurement) due(most int) (groups []measure.Group) {
	if m.anyFit {
		return nil
	}
	e, wanted := m.evidence(), map[workload.Cell]int{}
	m.want(decide(e, m.question), wanted)
	for _, one := range m.each {
		m.want(decide(e.ofSamples(), one), wanted)
	}
	for _, p := range m.parts {
		behind := map[int]measure.Group{} // by their number of samples
		for _, solver := range m.candidates {
			cell := workload.Cell{Task: p.Task, Solver: solver}
			if result := m.record.Cells[cell]; result != nil && len(result.Samples) < min(most, wanted[cell]) {
				behind[len(result.Samples)] = append(behind[len(result.Samples)], cell)
			}
		}
		if len(behind) > 0 {
			groups = append(groups, behind[slices.Min(slices.Collect(maps.Keys(behind)))])
		}
	}
	return groups
}

// want raises the number of samples that each cell should have, for the sake of
// some advice. Solvers whose times could still change it get most.
func (m *measurement) want(a *Advice, wanted map[workload.Cell]int) {
	raise := func(solver string, rounds int) {
		for _, p := range a.parts {
			if cell := (workload.Cell{Task: p.Task, Solver: solver}); p.weight > 0 {
				wanted[cell] = max(wanted[cell], rounds)
			}
		}
	}
	if !a.Fits() {
		return
	}
	rounds := leastRounds
	if a.ranking.Lead() == analysis.Unclear {
		rounds = mostRounds
	}
	raise(a.winner.solver, rounds)
	for i, other := range slices.Concat(a.ranking.Rivals, a.ranking.Delegators) {
		switch {
		case other.Margin.Value < contention || i == 0:
			raise(other.Solver, rounds)
		case m.spent[other.Solver] < cheapRound:
			raise(other.Solver, analysis.LeastRounds)
		}
	}
}
