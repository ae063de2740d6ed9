package trial

import (
	"bytes"
	"context"
	"math"
	"runtime"
	"slices"
	"time"
)

// coldEnough is the length of a pass beside which warming up is negligible.
const coldEnough = 100 * time.Millisecond

// mostSlices is how many parts a sample is timed in, with a probe after each.
const mostSlices = 8

// worthWarming is the length of a sample beside which warmHeap is affordable.
const worthWarming = 5 * time.Millisecond

// warmHeap touches the pages that the heap cycles through between collections.
// A long benchmark pays for them once, and a short sample would pay throughout.
func warmHeap() {
	runtime.KeepAlive(bytes.Repeat([]byte{1}, 3<<20))
	runtime.GC()
}

// Sample checks the cell, warms up, and then times whole passes for about the
// given time. A checked pass that is slow is itself the sample.
func (t *Trial) Sample(ctx context.Context, duration time.Duration) (Facts, error) {
	speed := probe{times: make([]float64, 0, mostSlices+2)}
	speed.take()
	f, err := t.Check(ctx)
	n := float64(len(t.Puzzles))
	if err != nil || f.Sample.Ns*n > float64(coldEnough) {
		speed.take()
		speed.take()
		f.Sample.Probe = speed.mean()
		return f, err
	}
	t.guard(t.TimeLimit+10*(duration+coldEnough), -1)

	if f.Sample.Bytes > 0 && duration >= worthWarming {
		warmHeap()
	}

	// The warm-up sets the pace.
	pace := f.Sample.Ns * n
	for start, passes := time.Now(), 1; pace < float64(duration) && time.Since(start) < duration/3; passes += 1 + passes/2 {
		begun := time.Now()
		if err := t.passes(ctx, passes); err != nil {
			return f, err
		}
		pace = max(1, float64(time.Since(begun))) / float64(passes)
	}
	passes := int(math.Ceil(float64(duration) / pace))
	var used cost
	var elapsed time.Duration
	speed.times = speed.times[:0]
	used.add(func() {
		speed.take()
		for left, parts := passes, min(passes, mostSlices); parts > 0 && err == nil; left, parts = left-left/parts, parts-1 {
			begun := time.Now()
			err = t.passes(ctx, left/parts)
			elapsed += time.Since(begun)
			speed.take()
		}
	})
	if err != nil {
		return f, err
	}
	s, solved := &f.Sample, n*float64(passes)
	s.Iterations, s.Probe = int(solved), speed.mean()
	s.Ns = float64(elapsed) / solved
	f.Allocated(used.bytes/solved, used.allocs/solved)

	// Each puzzle's share of the time comes from its best of a few passes.
	for range min(8, passes/4) {
		for i := range t.Puzzles {
			begun := time.Now()
			if err := t.pass(ctx, i, i+1); err != nil {
				return f, err
			}
			f.Times[i] = min(f.Times[i], float64(time.Since(begun)))
		}
	}
	var total float64
	for _, ns := range f.Times {
		total += ns
	}
	s.MaxNs = s.Ns * max(1, slices.Max(f.Times)*n/max(1, total))
	return f, nil
}

// Allocated takes the means of the timed passes where they are below those of
// the checked pass, since the runtime's own allocation can only add to either.
func (f *Facts) Allocated(size, allocs float64) {
	s := &f.Sample
	s.Bytes, s.Allocs = math.Floor(min(s.Bytes, size)), math.Floor(100*min(s.Allocs, allocs))/100
}

func (t *Trial) passes(ctx context.Context, n int) error {
	for range n {
		if err := t.Pass(ctx); err != nil {
			return err
		}
	}
	return nil
}
