package measure

import (
	"context"
	"slices"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/workload"
)

// findVariation asks a solver again if its moves or states differ between two sides. A long
// call is not repeated within a sample, so a solver that varies only on large puzzles would
// otherwise seem to have changed.
func (d *Driver) findVariation(ctx context.Context, samples []*sample, idle Idle) error {
	for _, s := range samples {
		differs := func(other *sample) bool {
			return other.solver == s.solver && other.going() && !sameCounts(s.rows, other.rows)
		}
		if !s.going() || s.varies || s.verdict.Varies || !slices.ContainsFunc(samples, differs) {
			continue
		}
		again := d.newSample(s.side, workload.Cell{Task: s.task, Solver: s.solver}, s.job.Puzzles, s.job.Answers, 0)
		if err := d.takeTurns(ctx, []*sample{again}, idle); err != nil {
			return err
		}
		s.varies = again.going() && !sameCounts(s.rows, again.rows)
	}
	return nil
}

func sameCounts(a, b []trial.Row) bool {
	return slices.EqualFunc(a, b, func(x, y trial.Row) bool { return x.Moves == y.Moves && x.States == y.States })
}
