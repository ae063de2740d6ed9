package cli

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/jug"
)

// A watcher is a solver that only looks at its context.
type watcher struct {
	euclid.Solver
	look func(context.Context) error
}

func (w watcher) Count(ctx context.Context, _ jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return algorithms.Result{}, w.look(ctx)
}

func (a *attempt) watchWith(look func(context.Context) error) error {
	a.solver, a.budget = watcher{look: look}, host.Memory()
	_, err := a.solve(new(jug.Puzzle), false)
	return err
}

func awaitDone(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Minute):
		return errors.New("the channel Done stayed open")
	}
}

func TestEachPuzzleHasTheWholeTimeLimit(t *testing.T) {
	const limit = 10 * time.Millisecond
	a := attempt{ctx: t.Context(), timeLimit: limit}
	for range 2 {
		begun := time.Now()
		err := a.watchWith(awaitDone)
		if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "no answer within 10ms") || time.Since(begun) < limit {
			t.Errorf("got %v after %v", err, time.Since(begun))
		}
	}
}

func TestATimeoutKeepsWhatIsKnownOfThePlan(t *testing.T) {
	bound := &algorithms.BoundError{Err: context.DeadlineExceeded, AtLeast: 210}
	a := attempt{ctx: t.Context(), timeLimit: time.Second}
	if err := a.watchWith(func(context.Context) error { return bound }); exitCode(err) != exitLimit || !strings.Contains(err.Error(), bound.Hint()) {
		t.Errorf("got %v", err)
	}
}

func TestAPuzzlesContextEndsWithTheCommand(t *testing.T) {
	command, interrupt := context.WithCancel(t.Context())
	a := attempt{ctx: command, timeLimit: time.Hour}
	if err := a.watchWith(context.Context.Err); err != nil {
		t.Fatal(err)
	}
	interrupt()
	for _, look := range []func(context.Context) error{awaitDone, context.Context.Err} {
		if err := a.watchWith(look); !errors.Is(err, context.Canceled) {
			t.Errorf("after an interrupt: got %v", err)
		}
	}
}
