// Package solvertest is the conformance suite for an [algorithms.Solver].
package solvertest

import (
	"context"
	"errors"
	"iter"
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
// A solver may be slow, vary from call to call, set itself up in its first call and
// recurse deeply. Beyond the first few puzzles, it is no fault to stop at a limit of time or
// memory: the test is then shown as skipped, with the puzzle that it came to.
//
// A panic, or a call that does not return, is reported with its puzzle. Run
// measures allocation, so it must not run beside a parallel test.
func Run(t *testing.T, s algorithms.Solver) {
	t.Helper()
	newSuite(s).runUnder(t)
}

// RunAll is [Run] for a solver that should be quick on every puzzle of the suite, as the
// project's are. A solver that reaches a limit fails, so no puzzle is left unchecked.
func RunAll(t *testing.T, s algorithms.Solver) {
	t.Helper()
	all := newSuite(s)
	all.mustAnswer = true
	all.runUnder(t)
}

func (s *suite) runUnder(t *testing.T) {
	t.Helper()
	s.run(func(name string, test func() error) {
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

// How long one puzzle may take before the suite gives up on the solver. A
// small one takes a plain search milliseconds. A huge one may take gigabytes.
const (
	smallTimeLimit = 8 * time.Second
	hugeTimeLimit  = time.Minute
)

var errStuck = errors.New("it has not returned")

// A suite is one run of the tests on one solver.
type suite struct {
	solver    algorithms.Solver
	timeLimit time.Duration
	// testTime is how much of the solver's time one test may take, unless mustAnswer is set.
	testTime time.Duration
	// mustAnswer makes it a fault to reach a limit.
	mustAnswer bool
	chosen     []ladder
	failed     bool
	// wrong is the first wrong answer in this test of the limits. The test goes on
	// after it, so that one fault hides no other.
	wrong error
}

func newSuite(s algorithms.Solver) *suite {
	return &suite{solver: s, timeLimit: smallTimeLimit, testTime: usualTestTime}
}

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
				if s.wrong != nil && errors.Is(err, errCutShort) {
					return s.wrong
				}
				return errors.Join(err, s.wrong)
			})
			s.failed = s.failed || err != nil && !errors.Is(err, errCutShort)
			stuck = errors.Is(err, errStuck)
			return err
		})
	}
	try("traps", func(w *watch) error { return s.testAnswers(w, traps, nil) })
	try("cache", s.onLadders(s.testCache))
	try("memory", s.onLadders(s.testMemory))
	try("cancel", s.onLadders(s.testCancel))
	for _, g := range groups {
		try(g.name, func(w *watch) error { return s.testAnswers(w, g.puzzles(w.supports), s.newAllowance()) })
	}
	if s.failed {
		return
	}
	s.timeLimit = hugeTimeLimit
	try("huge", s.onLadders(s.testHuge))
	try("concurrent", s.onLadders(s.testConcurrent))
}

func (s *suite) testAnswers(w *watch, puzzles iter.Seq2[jug.Puzzle, int64], a *allowance) error {
	for p, fewest := range puzzles {
		if err := s.testAnswer(w, p, fewest, a); err != nil {
			return err
		}
	}
	return nil
}

func (s *suite) testAnswer(w *watch, p jug.Puzzle, fewest int64, a *allowance) error {
	return w.on(p, func() error {
		return a.spend(w.ctx, func(ctx context.Context) error { return check(ctx, s.solver, &p, fewest) })
	})
}
