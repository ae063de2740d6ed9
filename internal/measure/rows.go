package measure

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// Rows has a cell's solver solve some puzzles apart from any round, on the first side, and
// records nothing. They are timed for about that length in all; with 0, each gets just its
// one checked call. There are no reference answers, so the caller must check the counts.
//
// It returns the rows of the puzzles that were done before the context ended, or before the
// failure. So a solver that reached a limit did so on the next puzzle, unless the failure
// names none, as when the system killed the worker.
func (d *Driver) Rows(
	ctx context.Context, idle Idle, cell workload.Cell, puzzles []jug.Puzzle, length time.Duration,
) ([]trial.Row, *worker.Failure, error) {
	if failure, err := d.Screen(ctx, cell.Solver); failure != nil || err != nil {
		return nil, failure, err
	}
	s := d.newSample(d.Sides[0], cell, puzzles, oracle.Answers{}, length)
	err := d.takeTurns(ctx, []*sample{s}, idle)
	if err != nil || s.failure == nil || !s.failure.AtLimit() {
		return s.rows, s.failure, err
	}

	// A worker that reaches a limit may lose the earlier rows of its turn, so those are taken again.
	done := len(s.rows)
	lost := slices.IndexFunc(puzzles[done:], func(p jug.Puzzle) bool { return p.String() == s.failure.Detail.Puzzle })
	if lost <= 0 {
		return s.rows, s.failure, nil
	}
	more, earlier, err := d.Rows(ctx, idle, cell, puzzles[done:done+lost], s.job.Share*time.Duration(lost))
	return append(s.rows, more...), cmp.Or(earlier, s.failure), err
}
