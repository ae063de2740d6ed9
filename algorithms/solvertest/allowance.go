package solvertest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/algorithms"
)

const (
	// usualTestTime is several times what a textbook search takes over the largest group of puzzles.
	usualTestTime = 30 * time.Second
	// glance is how long a test is tried once a fault has been found. Package testing
	// shows nothing until a test ends, and all of the puzzles can take a draft minutes.
	glance = 500 * time.Millisecond
)

// errCutShort ends a test in which no fault was found.
var errCutShort = errors.New("the test leaves puzzles unchecked")

// An allowance is the solver's time for one test. It lets a slow solver pass, and say
// how far it came. A nil allowance has no end, and makes it a fault to reach a limit.
type allowance struct {
	left time.Duration
	// perPuzzle ends a call's context before the suite would give up on the call.
	perPuzzle time.Duration
	// hurried is set if the allowance is short because of an earlier fault.
	hurried bool
}

func (s *suite) newAllowance() *allowance {
	switch {
	case s.failed:
		return &allowance{left: glance, perPuzzle: glance, hurried: true}
	case s.mustAnswer:
		return nil
	}
	return &allowance{left: s.testTime, perPuzzle: min(s.timeLimit, smallTimeLimit) / 2}
}

// spend runs the calls for one puzzle. If they reach a limit, or the allowance has
// been used up, the error is an [errCutShort].
func (a *allowance) spend(ctx context.Context, calls func(context.Context) error) error {
	if a == nil {
		return calls(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, min(a.left, a.perPuzzle))
	defer cancel()
	err := ctx.Err()
	if err == nil {
		begun := time.Now()
		err = calls(ctx)
		a.left -= time.Since(begun)
	}
	switch outOfTime := ctx.Err() != nil && errors.Is(err, ctx.Err()); {
	case outOfTime && a.hurried:
		return fmt.Errorf("%w until the other tests pass", errCutShort)
	case outOfTime:
		return fmt.Errorf("it ran out of time, so %w", errCutShort)
	case errors.Is(err, algorithms.ErrMemory):
		return fmt.Errorf("%w, so %w", err, errCutShort)
	}
	return err
}
