package trial

import (
	"context"
	"math"
	"runtime"
)

// A Cost is time and allocation.
type Cost struct {
	Ns     float64 `json:"ns"`
	Bytes  float64 `json:"bytes,omitempty"`
	Allocs float64 `json:"allocs,omitempty"`
}

// Measure runs f and returns what it takes.
func (t *Trial) Measure(f func()) Cost {
	if t.skimming {
		begun := t.Now()
		f()
		return Cost{Ns: float64(t.Now() - begun)}
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	begun := t.Now()
	f()
	elapsed := t.Now() - begun
	runtime.ReadMemStats(&after)
	return Cost{float64(elapsed), float64(after.TotalAlloc - before.TotalAlloc), float64(after.Mallocs - before.Mallocs)}
}

// Add adds another cost to c.
func (c *Cost) Add(o Cost) {
	c.Ns += o.Ns
	c.Bytes += o.Bytes
	c.Allocs += o.Allocs
}

// strayBytes is more than the runtime allocates for itself during a call, as it
// does when it starts a thread.
const strayBytes = 128 << 10

// confirm measures again the puzzle that allocated the most, until that is one
// that has been measured twice. The lesser figure is the solver's own.
func (t *Trial) confirm(ctx context.Context) error {
	for confirmed := map[int]bool{}; ; {
		worst := 0
		for i := range t.solved {
			if t.solved[i].Bytes > t.solved[worst].Bytes {
				worst = i
			}
		}
		c := &t.solved[worst].Cost
		if confirmed[worst] || c.Bytes == 0 || c.Bytes > strayBytes {
			return nil
		}
		_, again, err := t.solve(ctx, worst)
		if err != nil {
			return err
		}
		c.Bytes, c.Allocs = min(c.Bytes, again.Bytes), min(c.Allocs, again.Allocs)
		confirmed[worst] = true
	}
}

// Allocated takes the means of so many timed solves where they are below those of
// the checked pass, since the runtime's own allocation can only add to either.
func (f *Facts) Allocated(used Cost, solves int) {
	if n := float64(solves); n > 0 {
		f.Bytes, f.Allocs = min(f.Bytes, used.Bytes/n), min(f.Allocs, used.Allocs/n)
	}
	f.Bytes, f.Allocs = math.Floor(f.Bytes), math.Floor(100*f.Allocs)/100
}
