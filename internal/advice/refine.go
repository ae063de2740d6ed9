package advice

import (
	"context"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/turns"
	"github.com/jugbench/jugbench/internal/workload"
)

// refine has the contenders take turns, and starts no round after the allowance.
// It reports whether more rounds would change nothing.
func (r *race) refine(ctx context.Context, allowance time.Duration) (settled bool, err error) {
	limited, cancel := context.WithDeadline(ctx, r.deadline)
	defer cancel()
	for end := time.Now().Add(allowance); time.Now().Before(end); {
		heats := r.heats()
		if len(heats) == 0 {
			return true, nil
		}
		for _, heat := range heats {
			r.random.Shuffle(len(heat), func(i, j int) { heat[i], heat[j] = heat[j], heat[i] })
			outcomes, err := turns.Round(limited, heat)
			if limited.Err() != nil {
				return false, ctx.Err()
			}
			if err != nil {
				return false, err
			}
			for _, o := range outcomes {
				r.run.Add(o.Entry)
			}
		}
	}
	return false, nil
}

// heats returns the next round: for each part, the contenders that have had the
// fewest samples of it, if that is fewer than they should have.
func (r *race) heats() (heats [][]turns.Entrant) {
	e := r.evidence()
	due := map[workload.Task][]string{}
	for i, q := range append([]question{r.all}, r.questions...) {
		if i > 0 { // What the log and the audits show is of the whole workload.
			e = evidence{Analysis: e.Analysis}
		}
		solvers, rounds := contenders(e, q)
		for _, p := range q.parts {
			for _, solver := range solvers {
				cell := e.cell(p.Task, solver)
				if p.weight > 0 && len(cell.Samples) < rounds && !slices.Contains(due[p.Task], solver) {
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
		var heat []turns.Entrant
		for _, solver := range due[p.Task] {
			if len(e.cell(p.Task, solver).Samples) == fewest {
				heat = append(heat, r.Entrant(r.run, workload.Cell{Task: p.Task, Solver: solver}, ""))
			}
		}
		if heat != nil {
			heats = append(heats, heat)
		}
	}
	return heats
}

// contenders returns the solvers whose times could still change an answer, and
// the rounds that they should have.
func contenders(e evidence, q question) (solvers []string, rounds int) {
	a := decide(e, q)
	if a.winner == nil {
		return nil, 0
	}
	solvers, rounds = []string{a.winner.solver}, leastRounds
	for _, rival := range a.choice.Rivals {
		if rival.Margin.Value < contention || rival.Solver == a.choice.RunnerUp.Solver {
			solvers = append(solvers, rival.Solver)
		}
		if rival.Standing == analysis.Unclear {
			rounds = mostRounds
		}
	}
	return solvers, rounds
}
