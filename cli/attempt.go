package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/jug"
)

// An attempt solves puzzles under the user's limits.
type attempt struct {
	solver algorithms.Solver
	others catalog.Solvers // those that a message may offer in its place
	watch  timeLimit
	limits algorithms.Limits
	budget host.MemoryBudget
}

// begin also has the collector free one puzzle's memory before the next needs it.
func (a *attempt) begin(ctx context.Context, s algorithms.Solver) {
	a.solver, a.watch.Context = s, ctx
	a.budget = host.Memory()
	a.budget.LimitThreads()
	debug.SetMemoryLimit(a.limits.Memory + a.limits.Memory/8 + 16<<20)
}

// solve gives errors that say what the user can do.
func (a *attempt) solve(p *jug.Puzzle, plan bool) (r algorithms.Result, err error) {
	budget := a.budget.Next()
	limits := algorithms.Limits{Memory: min(a.limits.Memory, budget)}
	watch := a.watch.start()
	if plan {
		r, err = a.solver.Solve(watch, *p, limits)
	} else {
		r, err = a.solver.Count(watch, *p, limits)
	}
	watch.stop()
	switch {
	case err == nil && plan && r.Solvable && r.Plan == nil:
		err = fmt.Errorf("%s says that there is a plan, and gives none", a.solver.Name())
	case err == nil:
	case errors.Is(err, algorithms.ErrUnsupported):
		err = a.unsupported(p, algorithms.Valid)
	case errors.Is(err, algorithms.ErrMemory):
		err = fmt.Errorf("%s: %w; %s", a.solver.Name(), err, moreMemory(limits.Memory, budget))
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("%s: %w; --time-limit lifts the limit", a.solver.Name(), trial.TimeoutError(a.watch.limit))
	}
	return r, err
}

func (a *attempt) unsupported(p *jug.Puzzle, need algorithms.Guarantee) error {
	return fmt.Errorf("%s does not handle this kind of puzzle; these do: %s", a.solver.Name(), a.able(p, need))
}

// able names the other solvers that promise what is needed for a puzzle.
func (a *attempt) able(p *jug.Puzzle, need algorithms.Guarantee) string {
	var found []string
	for _, s := range a.others {
		if s.Name() != a.solver.Name() && s.Supports(*p) >= need {
			found = append(found, s.Name())
		}
	}
	return names(found)
}
