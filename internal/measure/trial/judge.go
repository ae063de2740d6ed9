package trial

import (
	"context"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

const (
	// longestReplay is the longest plan that is replayed to check a count.
	longestReplay = 1 << 24
	// replayTime is more than it takes to replay one move.
	replayTime = 50 * time.Nanosecond
)

// judge checks a result, and says how.
func (t *Trial) judge(ctx context.Context, i int, r algorithms.Result) (record.Check, error) {
	p, got, fewest := t.Puzzles[i], naive.Moves(r), t.Answers.Fewest[i]
	if err := naive.CheckCount(t.Solver, &p, r, fewest); err != nil {
		return "", fmt.Errorf("%w: %w", ErrWrong, err)
	}
	switch {
	case got == fewest && (t.Output == workload.Count || !r.Solvable):
		return record.Matched, nil
	case t.Output == workload.Count && got > longestReplay:
		return record.Properties, nil
	}
	t.Guard(2*t.TimeLimit+time.Duration(min(got, t.planBytes()))*replayTime, i)
	var plan jug.Plan = (*jug.Moves)(&t.buffer)
	if t.Output == workload.Count { // Only its plan can justify a count above the fewest.
		var err error
		if r, err = t.Solver.Solve(ctx, p, t.Limits); err != nil {
			return "", err
		}
		plan = r.Plan
	}
	if !hasPlan(r) || plan.Len() != got {
		return "", fmt.Errorf("%w: it counts %d moves, and gives no plan of that length", ErrWrong, got)
	}
	if err := jug.Verify(p, plan); err != nil {
		return "", fmt.Errorf("%w: %w", ErrWrong, err)
	}
	return record.Replayed, nil
}
