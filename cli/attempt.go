package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/jug"
)

// An attempt solves puzzles under the user's limits.
type attempt struct {
	solver    algorithms.Solver
	others    catalog.Solvers // those that a message may offer in its place
	ctx       context.Context // the command's
	timeLimit time.Duration   // for each puzzle
	limits    algorithms.Limits
	budget    host.MemoryBudget

	// timed is the context of the latest puzzles, which was made at timedFrom.
	timed     context.Context
	timedFrom time.Time
	cancel    context.CancelFunc
}

// begin prepares to solve with s. It tells the garbage collector of the memory
// limit, so that one puzzle's memory is freed before the next puzzle needs it.
func (a *attempt) begin(ctx context.Context, s algorithms.Solver) {
	a.solver, a.ctx = s, ctx
	a.budget = host.Memory()
	a.budget.LimitThreads()
	debug.SetMemoryLimit(a.limits.Memory + a.limits.Memory/8 + 16<<20)
}

// timedContext returns a context that gives a puzzle its time limit, and at most
// 1% more. Setting a timer takes longer than solving most puzzles, so those that
// begin within that 1%, and within a millisecond, share one.
func (a *attempt) timedContext() context.Context {
	slack := min(a.timeLimit/100, time.Millisecond)
	if a.timed != nil && time.Since(a.timedFrom) < slack {
		return a.timed
	}
	if a.cancel != nil {
		a.cancel()
	}
	a.timedFrom = time.Now()
	a.timed, a.cancel = context.WithTimeout(a.ctx, a.timeLimit+slack)
	return a.timed
}

// solve answers one puzzle. Its errors say what the user can do about them.
func (a *attempt) solve(p *jug.Puzzle, plan bool) (r algorithms.Result, err error) {
	budget := a.budget.Next()
	limits := algorithms.Limits{Memory: min(a.limits.Memory, budget)}
	ctx := a.timedContext()
	if plan {
		r, err = a.solver.Solve(ctx, *p, limits)
	} else {
		r, err = a.solver.Count(ctx, *p, limits)
	}
	switch {
	case err == nil && plan && r.Solvable && r.Plan == nil:
		err = fmt.Errorf("%s says that there is a plan, and gives none", a.solver.Name())
	case err == nil:
	case errors.Is(err, algorithms.ErrNoProof):
		err = fmt.Errorf("%s: %w; try one of these: %s", a.solver.Name(), err, a.able(p, algorithms.Valid))
	case errors.Is(err, algorithms.ErrUnsupported):
		err = a.unsupported(p, algorithms.Valid)
	case errors.Is(err, algorithms.ErrMemory):
		err = fmt.Errorf("%s: %w; %s", a.solver.Name(), err, moreMemory(limits.Memory, budget))
	case errors.Is(err, context.DeadlineExceeded):
		timeout := error(trial.TimeoutError(a.timeLimit))
		if bound, ok := errors.AsType[*algorithms.BoundError](err); ok {
			timeout = fmt.Errorf("%w; %s", timeout, bound.Hint())
		}
		err = fmt.Errorf("%s: %w; --time-limit lifts the limit", a.solver.Name(), timeout)
	}
	return r, err
}

func (a *attempt) unsupported(p *jug.Puzzle, need algorithms.Guarantee) error {
	return fmt.Errorf("%s does not handle this kind of puzzle; these do: %s", a.solver.Name(), a.able(p, need))
}

// able names the other solvers that promise what is needed for a puzzle.
func (a *attempt) able(p *jug.Puzzle, need algorithms.Guarantee) string {
	able := lists.Where(a.others, func(s algorithms.Solver) bool { return s.Name() != a.solver.Name() && s.Supports(*p) >= need })
	return names(catalog.Solvers(able).Names())
}
