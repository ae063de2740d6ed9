package solvertest

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/jugbench/jugbench/jug"
)

// A watch knows which puzzle a test has reached, and whether the solver is at work on it.
// Between puzzles the suite searches for answers of its own, which is not the solver's time.
type watch struct {
	ctx context.Context // ends when the suite gives up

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
	w := &watch{ctx: ctx}
	done := make(chan error, 1)
	go func() { done <- test(w) }()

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
