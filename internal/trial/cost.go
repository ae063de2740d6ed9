package trial

import (
	"context"
	"runtime"
	"time"
)

// A cost is time and allocation.
type cost struct{ ns, bytes, allocs float64 }

// add runs f and adds what it takes.
func (c *cost) add(f func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	f()
	c.ns += float64(time.Since(start))
	runtime.ReadMemStats(&after)
	c.bytes += float64(after.TotalAlloc - before.TotalAlloc)
	c.allocs += float64(after.Mallocs - before.Mallocs)
}

// strayBytes is more than the runtime allocates for itself during a call, as it
// does when it starts a thread.
const strayBytes = 128 << 10

// confirm measures again the puzzle that allocated the most, until that is one
// that has been measured twice. The lesser figure is the solver's own.
func (t *Trial) confirm(ctx context.Context, costs []cost) error {
	for confirmed := map[int]bool{}; ; {
		worst := 0
		for i := range costs {
			if costs[i].bytes > costs[worst].bytes {
				worst = i
			}
		}
		c := &costs[worst]
		if confirmed[worst] || c.bytes == 0 || c.bytes > strayBytes {
			return nil
		}
		_, again, err := t.solve(ctx, worst)
		if err != nil {
			return err
		}
		c.bytes, c.allocs, confirmed[worst] = min(c.bytes, again.bytes), min(c.allocs, again.allocs), true
	}
}
