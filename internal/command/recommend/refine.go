package recommend

import (
	"context"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/workload"
)

// refine has the contenders take turns, and starts no round after the allowance.
// It reports whether more rounds would change nothing.
func (r *race) refine(ctx context.Context, allowance time.Duration) (settled bool, err error) {
	limited, cancel := context.WithDeadline(ctx, r.deadline)
	defer cancel()
	end := time.Now().Add(allowance)
	err = r.Rounds(limited, func() []measure.Group {
		if time.Now().After(end) {
			return nil
		}
		heats := r.heats()
		settled = heats == nil
		return heats
	})
	if limited.Err() != nil {
		return false, ctx.Err()
	}
	return settled, err
}

// heats returns the next round: for each part, the contenders that have had the
// fewest samples of it, if that is fewer than they should have.
func (r *race) heats() (heats []measure.Group) {
	e := r.evidence()
	due := map[workload.Task][]string{}
	for i, q := range append([]question{r.all}, r.questions...) {
		if i > 0 { // What the log and the audits show is of the whole workload.
			e = evidence{Analysis: e.Analysis}
		}
		wanted := roundsWanted(e, q)
		for _, p := range q.parts {
			for _, solver := range q.candidates {
				cell := e.cell(p.Task, solver)
				if wanted[solver] > 0 && p.weight > 0 && len(cell.Samples) < wanted[solver] && !slices.Contains(due[p.Task], solver) {
					due[p.Task] = append(due[p.Task], solver)
				}
			}
		}
	}
	for _, p := range r.all.parts {
		fewest := mostRounds
		for _, solver := range due[p.Task] {
			fewest = min(fewest, len(e.cell(p.Task, solver).Samples))
		}
		var heat measure.Group
		for _, solver := range due[p.Task] {
			if len(e.cell(p.Task, solver).Samples) == fewest {
				heat = append(heat, workload.Cell{Task: p.Task, Solver: solver})
			}
		}
		if heat != nil {
			heats = append(heats, heat)
		}
	}
	return heats
}

// roundsWanted returns the rounds that each solver that fits should have. Those
// whose times could still change the answer get most.
func roundsWanted(e evidence, q question) map[string]int {
	a := decide(e, q)
	if a.winner == nil {
		return nil
	}
	rounds := leastRounds
	if a.choice.With(analysis.Unclear) != nil {
		rounds = mostRounds
	}
	wanted := map[string]int{a.winner.solver: rounds}
	for i, rival := range slices.Concat(a.choice.Rivals, a.choice.Delegators) {
		switch {
		case rival.Margin.Value < contention || i == 0:
			wanted[rival.Solver] = rounds
		case e.roundLength(q, rival.Solver) < cheapRound:
			wanted[rival.Solver] = analysis.LeastRounds
		}
	}
	return wanted
}

// roundLength returns the time of one sample of each part.
func (e evidence) roundLength(q question, solver string) (length time.Duration) {
	for _, p := range q.parts {
		s := e.cell(p.Task, solver).Samples[0]
		length += time.Duration(s.Ns * float64(s.Iterations))
	}
	return length
}
