package solvertest

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

// A watch knows which puzzle a test has reached, and whether the solver is at work on it.
// Between puzzles the suite searches for answers of its own, which is not the solver's time.
type watch struct {
	ctx    context.Context // ends when the suite gives up
	solver algorithms.Solver
	// supportsFault is the first panic in a call of supports. Only the test's own goroutine sets it.
	supportsFault error

	mu     sync.Mutex
	puzzle jug.Puzzle
	begun  int64 // counts the calls of on
	ended  int64 // counts those that have returned
}

// on calls f, which tries the solver on p. It names p in an error or a panic.
func (w *watch) on(p jug.Puzzle, f func() error) (err error) {
	w.mu.Lock()
	w.puzzle = p
	w.begun++
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		w.ended++
		w.mu.Unlock()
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

// supports asks the solver whether it handles p. A panic counts as no, and fails the test when that ends.
func (w *watch) supports(p jug.Puzzle) (handled bool) {
	err := w.on(p, func() error {
		handled = w.solver.Supports(p) != algorithms.Unsupported
		return nil
	})
	w.supportsFault = cmp.Or(w.supportsFault, err)
	return handled
}

func (w *watch) progress() (p jug.Puzzle, begun int64, working bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.puzzle, w.begun, w.ended < w.begun
}

// watched runs a test, and gives up on it if the solver stays at one puzzle for too
// long. The time is counted in ticks, so a machine that sleeps uses none up.
func (s *suite) watched(test func(*watch) error) error {
	const ticks = 16
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	w := &watch{ctx: ctx, solver: s.solver}
	done := make(chan error, 1)
	go func() {
		err := test(w)
		done <- cmp.Or(w.supportsFault, err)
	}()

	ticker := time.NewTicker(s.timeLimit / ticks)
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
		if _, begun, working := w.progress(); begun != last || !working {
			last, idle = begun, 0
		}
	}
	p, _, _ := w.progress()
	return fmt.Errorf("%s on %v: %w after %v", s.solver.Name(), p, errStuck, s.timeLimit)
}
