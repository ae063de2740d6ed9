package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/jug"
)

// A stopwatch is the time limit of one puzzle after another. A timer for each
// would cost more than most puzzles do, so it starts when a solver first calls
// Err, which ours do every few thousand steps. They do not use Done.
type stopwatch struct {
	context.Context
	limit time.Duration
	begun time.Time
}

func (s *stopwatch) Err() error {
	if s.begun.IsZero() {
		s.begun = time.Now()
	} else if time.Since(s.begun) > s.limit {
		return trial.TimeoutError(s.limit)
	}
	return s.Context.Err()
}

// An attempt solves puzzles under the user's limits.
type attempt struct {
	solver algorithms.Solver
	watch  stopwatch
	limits algorithms.Limits
}

// begin also has the collector free one puzzle's memory before the next needs it.
func (a *attempt) begin(ctx context.Context, s algorithms.Solver) {
	a.solver, a.watch.Context = s, ctx
	host.Memory().Keep()
	debug.SetMemoryLimit(a.limits.Memory + a.limits.Memory/8 + 16<<20)
}

// solve gives errors that say what the user can do.
func (a *attempt) solve(p *jug.Puzzle, plan bool) (r algorithms.Result, err error) {
	room := host.Memory().Next()
	limits := algorithms.Limits{Memory: min(a.limits.Memory, room)}
	if a.watch.begun = (time.Time{}); plan {
		r, err = a.solver.Solve(&a.watch, *p, limits)
	} else {
		r, err = a.solver.Count(&a.watch, *p, limits)
	}
	switch {
	case err == nil:
	case errors.Is(err, algorithms.ErrUnsupported):
		err = fmt.Errorf("%s does not handle this kind of puzzle; these do: %s", a.solver.Name(), able(*p))
	case errors.Is(err, algorithms.ErrMemory):
		err = fmt.Errorf("%s: %w; %s", a.solver.Name(), err, moreMemory(limits.Memory, room))
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("%s: %w; --time-limit lifts the limit", a.solver.Name(), err)
	}
	return r, err
}

// able names the solvers that handle a puzzle.
func able(p jug.Puzzle) string {
	var found catalog.Solvers
	for _, s := range catalog.All() {
		if s.Supports(p) != algorithms.Unsupported {
			found = append(found, s)
		}
	}
	return names(found.Names())
}
