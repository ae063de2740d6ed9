package solvertest

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

const huge = jug.MaxCapacity

// far returns jugs of c−1 and c with a goal that takes 2c−2 moves.
func far(c int64) jug.Puzzle { return puzzle(jug.Exactly(0, c/2), c-1, c) }

// testMemory wants a right answer or ErrMemory, within the limit either way.
func testMemory(t *testing.T, s algorithms.Solver) {
	for p, fewest := range map[jug.Puzzle]int64{
		far(1000): 1998, far(100_000): 199_998, far(10_000_000): 19_999_998,
		puzzle(jug.Amount(1), huge-1, huge):                                     2,
		puzzle(jug.Amount(1), 2, 4, 60, 82, 140):                                NoPlan,
		puzzle(jug.Amount(1), 40_002, 60_004, 100_004):                          NoPlan,
		puzzle(jug.Amount(1), huge, huge, huge, huge, huge, huge, huge, huge-1): 1,
	} {
		for limit := int64(1 << 10); limit <= 1<<22 && s.Supports(p) != algorithms.Unsupported; limit *= 4 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			r, err := s.Solve(context.Background(), p, algorithms.Limits{Memory: limit})
			runtime.ReadMemStats(&after)
			// The slack is for the allocator's rounding and the runtime's own use.
			if used := int64(after.TotalAlloc - before.TotalAlloc); used > limit+limit/8+16<<10 {
				t.Errorf("%v: allocated %d bytes under a limit of %d", p, used, limit)
			}
			if err == nil {
				err = checkMoves(s, &p, r, fewest)
			}
			if err != nil && !errors.Is(err, algorithms.ErrMemory) {
				t.Errorf("%v under a limit of %d bytes: %v", p, limit, err)
			}
		}
	}
}

// testCancel cancels before a call and during one. A solver may answer if that
// takes little work, or refuse for want of memory.
func testCancel(t *testing.T, s algorithms.Solver) {
	for p, fewest := range map[jug.Puzzle]int64{
		far(60_000): 119_998, far(100_000_000): 199_999_998, far(huge): 2*huge - 2,
		puzzle(jug.Amount(1), 30_000_002, 40_000_000, 70_000_000): NoPlan,
		puzzle(jug.Amount(1), 3002, 5006, 7010, 9014):             NoPlan,
	} {
		if s.Supports(p) == algorithms.Unsupported {
			continue
		}
		for _, delay := range []time.Duration{0, 2 * time.Millisecond} {
			ctx, cancel := context.WithTimeout(context.Background(), delay)
			done := make(chan error, 1)
			go func() {
				r, err := s.Count(ctx, p, algorithms.Limits{})
				if err == nil && delay == 0 && r.States > 1<<22 {
					err = errors.New("it did all the work under a cancelled context")
				} else if err == nil {
					err = checkMoves(s, &p, r, fewest)
				}
				done <- err
			}()
			select {
			case err := <-done:
				if err != nil && !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, algorithms.ErrMemory) {
					t.Errorf("%v: %v", p, err)
				}
			case <-time.After(time.Minute):
				t.Fatalf("%v: still running a minute after it was cancelled", p)
			}
			cancel()
		}
	}
}

func testConcurrent(t *testing.T, s algorithms.Solver) {
	var group sync.WaitGroup
	for i := range int64(4) {
		group.Go(func() {
			for c := 10 + 2*i; c < 400; c += 8 {
				if err := Check(s, far(c), 2*c-2); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	group.Wait()
}
