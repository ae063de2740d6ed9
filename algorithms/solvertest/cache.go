package solvertest

import (
	"context"
	"fmt"
	"runtime"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/jug"
)

// work is what calls did, in terms that do not depend on how busy the machine is.
type work struct{ bytes, states int64 }

// add makes a call and reads its plan in both ways, since a lazy plan can hold a cache too.
// It counts what those allocate, and the states that they trace. It returns only an
// error of the context, as other tests check the answer.
func (w *work) add(ctx context.Context, s algorithms.Solver, m method, p jug.Puzzle) error {
	ctx = algorithms.WithTrace(ctx, func(jug.State) { w.states++ })
	var r algorithms.Result
	w.bytes += allocated(func() { r, _ = m.call(s, ctx, p, algorithms.Limits{}) })
	if r.Plan == nil || r.Moves < 0 || r.Moves > longestReplay {
		return ctx.Err()
	}
	buffer := make([]jug.Move, 0, r.Moves)
	w.bytes += allocated(func() {
		r.Plan.AppendTo(buffer)
		_ = jug.Verify(p, r.Plan)
	})
	return ctx.Err()
}

func allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// testCache asks twice for each of some puzzles that the solver has not seen. A solver that
// keeps nothing between calls does the same work both times. One with a cache skips its
// search the second time, and also what it allocated to store the answer.
func (s *suite) testCache(w *watch, ladders []ladder) error {
	const (
		puzzles = 64      // for each method
		slack   = 8 << 10 // the bytes that the runtime may allocate meanwhile
	)
	// The sizes fall, so that a buffer which the solver reuses grows only in the first call.
	size := int64(lowestRung + 4*puzzles*len(methods))
	a := s.newAllowance()
	for _, m := range methods {
		var first, again work
		for i := range puzzles {
			p, _ := ladders[0](size)
			size -= 4
			err := w.on(p, func() error {
				return a.spend(w.ctx, func(ctx context.Context) error {
					if err := first.add(ctx, s.solver, m, p); err != nil {
						return err
					}
					return again.add(ctx, s.solver, m, p)
				})
			})
			if err != nil {
				return err
			}
			if i == 0 { // The first call may also set up what is no answer, such as a table.
				first, again = work{}, work{}
			}
		}
		if first.bytes > 2*again.bytes+slack || first.states > 2*again.states {
			return fmt.Errorf("caches its answers: on new puzzles %s expanded %d states and allocated %s, "+
				"and on the same puzzles again %d states and %s; keep no answer between calls, in the solver or in its plans",
				m.name, first.states, units.Bytes(float64(first.bytes)), again.states, units.Bytes(float64(again.bytes)))
		}
	}
	return nil
}
