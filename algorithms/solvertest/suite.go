package solvertest

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"
	"sync"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

// How long one puzzle may take before the suite gives up on the solver. A
// small one takes a plain search milliseconds. A huge one may take gigabytes.
const (
	smallPatience = 8 * time.Second
	hugePatience  = time.Minute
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
	solver   algorithms.Solver
	patience time.Duration
	chosen   []ladder
	failed   bool
	// wrong is the first wrong answer in this test of the limits. The test goes on
	// after it, so that one fault hides no other.
	wrong error
}

func newSuite(s algorithms.Solver) *suite { return &suite{solver: s, patience: smallPatience} }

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
	try("memory", s.testMemory)
	try("cancel", s.testCancel)
	for _, g := range groups(s.solver) {
		try(g.name, func(w *watch) error { return s.testAnswers(w, g.puzzles) })
	}
	if s.failed {
		return
	}
	s.patience = hugePatience
	try("huge", s.testHuge)
	try("concurrent", s.testConcurrent)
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

// A watch knows which puzzle a test has reached.
type watch struct {
	ctx context.Context // ends when the suite gives up

	mu     sync.Mutex
	puzzle jug.Puzzle
	begun  int64 // counts the calls of on
}

// on calls f, which tries the solver on p. It names p in an error or a panic.
func (w *watch) on(p jug.Puzzle, f func() error) (err error) {
	w.mu.Lock()
	w.puzzle = p
	w.begun++
	w.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panics: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			err = fmt.Errorf("on %v: %w", p, err)
		}
	}()
	if err := w.ctx.Err(); err != nil {
		return err
	}
	return f()
}

func (w *watch) progress() (jug.Puzzle, int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.puzzle, w.begun
}

// watched runs a test, and gives up on it if it stays at one puzzle for too
// long. Patience is counted in ticks, so a machine that sleeps uses none up.
func (s *suite) watched(test func(*watch) error) error {
	const ticks = 16
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	w := &watch{ctx: ctx}
	done := make(chan error, 1)
	go func() { done <- test(w) }()

	ticker := time.NewTicker(s.patience / ticks)
	defer ticker.Stop()
	var last int64
	for idle := 0; idle < ticks; idle++ {
		select {
		case err := <-done:
			if err != nil {
				return fmt.Errorf("%s %w", s.solver.Name(), err)
			}
			return nil
		case <-ticker.C:
		}
		if _, begun := w.progress(); begun != last {
			last, idle = begun, 0
		}
	}
	p, _ := w.progress()
	return fmt.Errorf("%s on %v: %w after %v", s.solver.Name(), p, errStuck, s.patience)
}
