package solvertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// A method is Count or Solve.
type method struct {
	name string
	call func(algorithms.Solver, context.Context, jug.Puzzle, algorithms.Limits) (algorithms.Result, error)
}

var methods = []method{{"Solve", algorithms.Solver.Solve}, {"Count", algorithms.Solver.Count}}

// A question is one method on a puzzle whose answer is known.
type question struct {
	method
	puzzle jug.Puzzle
	fewest int64
}

// A probe tries a question, and reports whether a limit stopped the solver.
type probe func(context.Context, question) (stopped bool, err error)

// climb probes each ladder at sizes that double, until a limit stops the
// solver. So one that ignores the limit does little more work than shows that.
func (s *suite) climb(w *watch, ladders []ladder, top int64, try probe) error {
	for _, l := range ladders {
		for _, m := range methods {
			for c, stopped := int64(lowestRung), false; c <= top && !stopped; c *= 2 {
				var err error
				p, fewest := l(c)
				stopped, err = s.probe(w, question{m, p, fewest}, try)
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *suite) probe(w *watch, q question, try probe) (stopped bool, err error) {
	if !w.supports(q.puzzle) {
		return false, nil
	}
	err = w.on(q.puzzle, func() (err error) {
		stopped, err = try(w.ctx, q)
		return err
	})
	return stopped, err
}

// outcome accepts an answer, or the error of a limit. It notes a wrong answer.
func (s *suite) outcome(ctx context.Context, q question, r algorithms.Result, err error) (stopped bool, _ error) {
	switch {
	case errors.Is(err, algorithms.ErrMemory), ctx.Err() != nil && errors.Is(err, ctx.Err()):
		return true, nil
	case err != nil:
		return true, fmt.Errorf("%s fails with %q, which is neither algorithms.ErrMemory nor the context's error", q.name, err.Error())
	}
	if err := naive.CheckCount(s.solver, &q.puzzle, r, q.fewest); err != nil && s.wrong == nil {
		s.wrong = fmt.Errorf("on %v: %w", q.puzzle, err)
	}
	return false, nil
}

// memoryLimits are the limits tried. At the size memoryTop, even one bit for
// each state is more than most of them.
var memoryLimits = []int64{1 << 10, 1 << 13, 1 << 16, 1 << 19, 1 << 22}

const memoryTop = 1 << 20

// A frugal solver can work for long within a limit, so a call gets only about
// the time that filling it takes: longer on the few huge puzzles.
const (
	ladderCall = 10 * time.Millisecond
	hugeCall   = 100 * time.Millisecond
)

func (s *suite) testMemory(w *watch, ladders []ladder) error {
	for _, limit := range memoryLimits {
		if err := s.climb(w, ladders, memoryTop, s.within(limit, ladderCall)); err != nil {
			return err
		}
	}
	return nil
}

// within wants no more than the limit allocated, whatever the outcome.
func (s *suite) within(limit int64, timeout time.Duration) probe {
	// The slack is for the allocator's rounding and the runtime's own use.
	allowed := limit + limit/8 + 16<<10
	return func(ctx context.Context, q question) (bool, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		var r algorithms.Result
		var err error
		used := allocated(func() { r, err = q.call(s.solver, ctx, q.puzzle, algorithms.Limits{Memory: limit}) })
		if used > allowed {
			return true, fmt.Errorf("it passes its memory limit by %s: %s allocated %s, which is %.1f times the limit of %s; "+
				"count all that it allocates, with the garbage of maps and slices that grow, and return "+
				"algorithms.ErrMemory before that passes Limits.Bytes(), as examples/mysearch does",
				units.Bytes(float64(used-limit)), q.name, units.Bytes(float64(used)), float64(used)/float64(limit), units.Bytes(float64(limit)))
		}
		stopped, err := s.outcome(ctx, q, r, err)
		return stopped || ctx.Err() != nil, err
	}
}

// A solver should stop within milliseconds of its context's end. These bounds
// are far looser, so that a busy machine fails no good one.
const (
	// slowToAnswer is how long it may go on, if it then answers.
	slowToAnswer = 200 * time.Millisecond
	// slowToStop is how long it may go on, if it then returns the context's error.
	slowToStop = 2 * time.Second
	// slowTries is how often in a row it must be slow.
	slowTries = 3
	// manyStates is more than it may expand under a context that had ended.
	manyStates = 1 << 22

	// midCall is when a context ends that the solver may have found alive.
	midCall = 2 * time.Millisecond
	// cancelMemory is a limit that takes little time to allocate.
	cancelMemory = 256 << 20
	// cancelTop is a size at which any walk takes longer than slowToAnswer.
	cancelTop = 1 << 32
)

func (s *suite) testCancel(w *watch, ladders []ladder) error {
	for _, delay := range []time.Duration{0, midCall} {
		if err := s.climb(w, ladders, cancelTop, s.cancelled(delay)); err != nil {
			return err
		}
	}
	return nil
}

// cancelled ends the context after a delay. A solver may still answer if that
// takes little work, or refuse for want of memory.
func (s *suite) cancelled(delay time.Duration) probe {
	const remedy = "look at ctx.Err() every few thousand steps, and return it"
	return func(parent context.Context, q question) (bool, error) {
		var late time.Duration
		for range slowTries {
			ctx, cancel := context.WithTimeout(parent, delay)
			start := time.Now()
			r, err := q.call(s.solver, ctx, q.puzzle, algorithms.Limits{Memory: cancelMemory})
			late = time.Since(start) - delay
			stopped, fault := s.outcome(ctx, q, r, err)
			cancel()
			switch {
			case fault != nil:
				return true, fault
			case err == nil && delay == 0 && r.States > manyStates:
				return true, fmt.Errorf("it ignores cancelling: %s expanded %d states after its context ended; %s", q.name, r.States, remedy)
			case late < slowToAnswer, late < slowToStop && errors.Is(err, context.DeadlineExceeded):
				return stopped, nil
			}
		}
		return true, fmt.Errorf("it ignores cancelling: %s ran for %v after its context ended; %s", q.name, late.Round(time.Millisecond), remedy)
	}
}

// testHuge has the puzzles that only a solver which keeps its limits survives.
func (s *suite) testHuge(w *watch, ladders []ladder) error {
	const huge = jug.MaxCapacity
	// The judges' largest size should be solved. It is too large for a table of ints.
	p, fewest := far(100_000)
	largest := s.testAnswer(w, p, fewest, s.newAllowance())
	if largest != nil && !errors.Is(largest, errCutShort) {
		return largest
	}

	underLimits := lists.Map(memoryLimits, func(limit int64) probe { return s.within(limit, hugeCall) })
	cancelling := []probe{s.cancelled(0), s.cancelled(midCall)}
	var first error
	try := func(probes []probe, p jug.Puzzle, fewest int64) {
		for _, m := range methods {
			for _, one := range probes {
				if first == nil {
					_, first = s.probe(w, question{m, p, fewest}, one)
				}
			}
		}
	}
	p, fewest = far(10_000_000)
	try(underLimits, p, fewest)
	try(underLimits, puzzle(jug.Amount(1), huge-1, huge), 2)
	try(underLimits, puzzle(jug.Amount(1), 2, 4, 60, 82, 140), NoPlan)
	try(underLimits, puzzle(jug.Amount(1), 40_002, 60_004, 100_004), NoPlan)
	try(underLimits, puzzle(jug.Amount(1), huge, huge, huge, huge, huge, huge, huge, huge-1), 1)
	try(cancelling, puzzle(jug.Amount(1), 30_000_002, 40_000_000, 70_000_000), NoPlan)
	try(cancelling, puzzle(jug.Amount(1), 3002, 5006, 7010, 9014), NoPlan)
	for _, l := range ladders {
		for _, c := range []int64{100_000_000, huge} {
			p, fewest := l(c)
			try(cancelling, p, fewest)
		}
	}
	return cmp.Or(first, largest)
}

// testConcurrent gives several goroutines different puzzles, for long enough
// that their calls overlap even on one processor.
func (s *suite) testConcurrent(w *watch, ladders []ladder) error {
	const (
		goroutines = 4
		sizes      = 8
		overlap    = 100 * time.Millisecond
	)
	var group sync.WaitGroup
	var faults [goroutines]error
	start := time.Now()
	for g := range goroutines {
		group.Go(func() {
			own := s.newAllowance()
			for i := 0; faults[g] == nil && (i < len(ladders) || time.Since(start) < overlap); i++ {
				rung := (g + i/len(ladders)) % sizes
				p, fewest := ladders[(g+i)%len(ladders)](lowestRung + 4*int64(rung))
				faults[g] = s.testAnswer(w, p, fewest, own)
			}
		})
	}
	group.Wait()
	for _, err := range faults {
		if err != nil && !errors.Is(err, errCutShort) {
			return fmt.Errorf("%w (while other goroutines were calling it)", err)
		}
	}
	return cmp.Or(faults[:]...)
}
