package bench

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// errStuck reports a call that was given up on. Under go test every solver runs in one
// process, and Go cannot stop a goroutine, so the call is left running.
var errStuck = errors.New("the call has not returned, and may slow the solvers that are timed after it")

// grace is the least time that a call gets to return after its context has ended.
const grace = time.Second

// A watch runs calls of a solver in a goroutine of their own, so that one which hangs
// does not end the run. It serves for one run of calls.
type watch struct {
	puzzles []jug.Puzzle
	// timeLimit is how long any call is waited for, even if its own limit is shorter.
	timeLimit time.Duration
	timer     *time.Timer
	// These are set by the calling goroutine, and read when the timer fires.
	limit, puzzle atomic.Int64
	progressed    atomic.Bool
}

// newWatch returns a watch whose first call has so long as limit.
func newWatch(puzzles []jug.Puzzle, limit, timeLimit time.Duration) *watch {
	w := &watch{puzzles: puzzles, timeLimit: timeLimit, timer: time.NewTimer(limit)}
	w.limit.Store(int64(limit))
	return w
}

// anyPuzzle is given to guard for a step that is about all of the puzzles.
const anyPuzzle = -1

// guard is a [trial.Trial.Guard].
func (w *watch) guard(limit time.Duration, puzzle int) {
	w.limit.Store(int64(limit))
	w.puzzle.Store(int64(puzzle))
	w.timer.Reset(limit)
}

// progress grants the latest limit once more. Unlike guard, it is cheap enough for a timed loop.
func (w *watch) progress() {
	if !w.progressed.Load() {
		w.progressed.Store(true)
	}
}

// run returns the error of calls, whose context ends when a limit has passed. If calls
// does not return even then, the error is an [errStuck] and a [trial.TimeoutError].
func (w *watch) run(calls func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer w.timer.Stop()
	done := make(chan error, 1)
	go func() { done <- calls(ctx) }()

	for ctx.Err() == nil {
		select {
		case err := <-done:
			return err
		case <-w.timer.C:
		}
		if w.progressed.Swap(false) {
			w.timer.Reset(time.Duration(w.limit.Load()))
		} else {
			cancel()
		}
	}
	select {
	case err := <-done:
		return err
	case <-time.After(max(grace, w.timeLimit-time.Duration(w.limit.Load()))):
	}
	err := fmt.Errorf("%w; %w", trial.TimeoutError(w.timeLimit), errStuck)
	if i := w.puzzle.Load(); i != anyPuzzle {
		return &workload.PuzzleError{Puzzle: w.puzzles[i], Err: err}
	}
	return err
}
