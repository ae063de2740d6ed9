// Package solvertest is the conformance suite for an [algorithms.Solver].
package solvertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// NoPlan stands for the fewest moves of a puzzle that has no plan.
const NoPlan = naive.NoPlan

// Run holds a solver to what its Supports method promises. It is safe to call
// on a first draft, since it asks for little before it asks for much:
//
//  1. A few puzzles on which solvers often go wrong, and whether the solver does its
//     work again when it is asked again. One that caches its answers cannot be timed.
//  2. The memory limit and cancelling, on puzzles that the solver supports. They
//     double in size, so a solver that ignores either is found out in seconds.
//  3. Small and seeded puzzles, against a naive search. After a fault each group
//     gets only half a second, and is shown as skipped if that is not enough.
//  4. Only if all that passed, huge puzzles, and several goroutines at once.
//
// A panic, or a call that does not return, is reported with its puzzle. Run
// measures allocation, so it must not run beside a parallel test.
func Run(t *testing.T, s algorithms.Solver) {
	t.Helper()
	newSuite(s).run(func(name string, test func() error) {
		t.Helper()
		t.Run(name, func(t *testing.T) {
			t.Helper()
			switch err := test(); {
			case errors.Is(err, errCutShort):
				t.Skip(err)
			case err != nil:
				t.Error(err)
			}
		})
	})
}

// Check replays a plan of up to longestReplay moves whole, and the first
// partReplayed moves of a longer one.
const (
	longestReplay = 1 << 22
	partReplayed  = 1000
)

// Check returns an error unless the solver keeps its promise for one puzzle,
// whose fewest moves, or [NoPlan], the caller knows.
func Check(s algorithms.Solver, p jug.Puzzle, fewest int64) error {
	if err := check(context.Background(), s, &p, fewest); err != nil {
		return fmt.Errorf("%s on %v: %w", s.Name(), p, err)
	}
	return nil
}

func check(ctx context.Context, s algorithms.Solver, p *jug.Puzzle, fewest int64) error {
	count, countErr := s.Count(ctx, *p, algorithms.Limits{})
	r, err := s.Solve(ctx, *p, algorithms.Limits{})
	if s.Supports(*p) == algorithms.Unsupported {
		if !errors.Is(countErr, algorithms.ErrUnsupported) || !errors.Is(err, algorithms.ErrUnsupported) {
			return errors.New("it does not support the puzzle, so Count and Solve must return ErrUnsupported")
		}
		return nil
	}
	if err := cmp.Or(countErr, err); err != nil {
		return err
	}
	if err := naive.CheckCount(s, p, r, fewest); err != nil {
		return err
	}
	switch {
	case count.Solvable != r.Solvable || count.Moves != r.Moves:
		return fmt.Errorf("it gives %s from Count and %s from Solve", naive.Describe(naive.Moves(count)), naive.Describe(naive.Moves(r)))
	case r.Solver == "" || count.Solver == "":
		return errors.New("the result names no solver")
	case r.Solvable != (r.Plan != nil) || !r.Solvable && r.Moves != 0:
		return errors.New("a result must have a plan and moves only if it is solvable")
	case !r.Solvable:
		return nil
	case r.Plan.Len() != r.Moves:
		return fmt.Errorf("it counts %d moves, and the plan has %d", r.Moves, r.Plan.Len())
	}
	return checkPlan(p, r.Plan)
}

func checkPlan(p *jug.Puzzle, plan jug.Plan) error {
	if plan.Len() > longestReplay {
		r := jug.NewReplay(*p)
		for m := range plan.All() {
			if err := r.Do(m); err != nil || r.Moves() == partReplayed {
				return err
			}
		}
		return fmt.Errorf("the plan ends after %d of its %d moves", r.Moves(), plan.Len())
	}
	if err := jug.Verify(*p, plan); err != nil {
		return err
	}
	kept := jug.Fill(jug.MaxJugs)
	written := plan.AppendTo([]jug.Move{kept})
	if !slices.Equal(written, slices.AppendSeq([]jug.Move{kept}, plan.All())) {
		return errors.New("AppendTo does not append the moves that All yields")
	}
	for range plan.All() {
		break // An iterator that went on from here would panic.
	}
	return nil
}

// How long one puzzle may take before the suite gives up on the solver. A
// small one takes a plain search milliseconds. A huge one may take gigabytes.
const (
	smallTimeLimit = 8 * time.Second
	hugeTimeLimit  = time.Minute
)

// glance is how long a group of puzzles is tried once a fault has been found. Package
// testing shows nothing until a test ends, and all of them can take a draft minutes.
const glance = 500 * time.Millisecond

var (
	errStuck    = errors.New("it has not returned")
	errCutShort = errors.New("was right on the first of these puzzles; the rest wait until the other tests pass")
)

// A suite is one run of the tests on one solver.
type suite struct {
	solver    algorithms.Solver
	timeLimit time.Duration
	chosen    []ladder
	failed    bool
	// wrong is the first wrong answer in this test of the limits. The test goes on
	// after it, so that one fault hides no other.
	wrong error
}

func newSuite(s algorithms.Solver) *suite { return &suite{solver: s, timeLimit: smallTimeLimit} }

// run hands each test that is worth running to subtest, in order.
func (s *suite) run(subtest func(name string, test func() error)) {
	stuck := false
	try := func(name string, test func(*watch) error) {
		if stuck { // The call is still running, and may be eating memory.
			return
		}
		subtest(name, func() error {
			err := s.watched(func(w *watch) error {
				s.wrong = nil
				err := test(w)
				return errors.Join(err, s.wrong)
			})
			s.failed = s.failed || err != nil
			stuck = errors.Is(err, errStuck)
			return err
		})
	}
	try("traps", func(w *watch) error { return s.testAnswers(w, traps) })
	try("cache", s.onLadders(s.testCache))
	try("memory", s.onLadders(s.testMemory))
	try("cancel", s.onLadders(s.testCancel))
	for _, g := range groups(s.solver) {
		try(g.name, func(w *watch) error { return s.testAnswers(w, g.puzzles) })
	}
	if s.failed {
		return
	}
	s.timeLimit = hugeTimeLimit
	try("huge", s.onLadders(s.testHuge))
	try("concurrent", s.onLadders(s.testConcurrent))
}

func (s *suite) testAnswers(w *watch, puzzles iter.Seq2[jug.Puzzle, int64]) error {
	hurried, start := s.failed, time.Now()
	for p, fewest := range puzzles {
		if hurried && time.Since(start) > glance {
			return errCutShort
		}
		err := w.on(p, func() error { return check(w.ctx, s.solver, &p, fewest) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *suite) supports(p jug.Puzzle) bool { return s.solver.Supports(p) != algorithms.Unsupported }
