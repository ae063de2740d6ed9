package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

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

// epoch lets a stopwatch read the monotonic clock alone, which takes half the
// time of time.Now.
var epoch = time.Now()

// A stopwatch is the context of one puzzle. It acts as context.WithTimeout
// does, but a timer costs more than most puzzles do, so it has none until a
// solver asks for Done or the time is up.
type stopwatch struct {
	limit *timeLimit
	begun time.Duration // since epoch
	timer atomic.Pointer[timer]
}

// A timeLimit is the command's context, and the time for each puzzle.
type timeLimit struct {
	context.Context
	limit time.Duration
	// spare are stopwatches not yet used. None is used twice, since a solver may
	// keep its context, but they are allocated many at a time.
	spare []stopwatch
}

type timer struct {
	context.Context
	cancel context.CancelFunc
}

// stopped is the timer of a stopwatch that was stopped before it needed one.
var stopped = func() *timer {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return &timer{ctx, cancel}
}()

func (l *timeLimit) start() *stopwatch {
	const atOnce = 256
	if len(l.spare) == 0 {
		l.spare = make([]stopwatch, atOnce)
	}
	s := &l.spare[0]
	l.spare = l.spare[1:]
	s.limit, s.begun = l, time.Since(epoch)
	return s
}

// stop cancels the context, which ends whatever the solver left waiting on it.
func (s *stopwatch) stop() {
	if !s.timer.CompareAndSwap(nil, stopped) {
		s.timer.Load().cancel()
	}
}

// timed returns the real context. Once it is set it never changes, so Done and
// Err agree.
func (s *stopwatch) timed() context.Context {
	if s.timer.Load() == nil {
		deadline, _ := s.Deadline()
		ctx, cancel := context.WithDeadline(s.limit.Context, deadline)
		if !s.timer.CompareAndSwap(nil, &timer{ctx, cancel}) {
			cancel()
		}
	}
	return s.timer.Load().Context
}

func (s *stopwatch) Deadline() (time.Time, bool) {
	own := epoch.Add(s.begun).Add(s.limit.limit)
	if outer, ok := s.limit.Deadline(); ok && outer.Before(own) {
		return outer, true
	}
	return own, true
}

func (s *stopwatch) Done() <-chan struct{} { return s.timed().Done() }

func (s *stopwatch) Err() error {
	if s.timer.Load() == nil && s.limit.Err() == nil && time.Since(epoch)-s.begun < s.limit.limit {
		return nil
	}
	return s.timed().Err()
}

func (s *stopwatch) Value(key any) any {
	if t := s.timer.Load(); t != nil && t != stopped {
		return t.Value(key)
	}
	return s.limit.Value(key)
}
