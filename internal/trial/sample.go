package trial

import (
	"context"
	"math"
	"slices"
	"time"
)

// coldEnough is the length of a pass beside which warming up is negligible.
const coldEnough = 100 * time.Millisecond

// Sample checks the cell, warms up, and then times whole passes for about the
// given time. A checked pass that is slow is itself the sample.
func (t *Trial) Sample(ctx context.Context, duration time.Duration) (Facts, error) {
	f, err := t.Check(ctx)
	n := float64(len(t.Puzzles))
	if err != nil || f.Sample.Ns*n > float64(coldEnough) {
		return f, err
	}
	t.guard(t.TimeLimit+10*(duration+coldEnough), -1)

	// The warm-up lets the heap reach its working size, and sets the pace.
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
	if used.add(func() { err = t.passes(ctx, passes) }); err != nil {
		return f, err
	}
	s, solved := &f.Sample, n*float64(passes)
	s.Iterations = int(solved)
	s.Ns, s.Bytes, s.Allocs = used.ns/solved, math.Floor(used.bytes/solved), math.Floor(100*used.allocs/solved)/100

	// Each puzzle's share of the time comes from its best of a few passes.
	for range min(8, passes/8) {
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
	s.MaxBytes = max(s.MaxBytes, s.Bytes)
	return f, nil
}

func (t *Trial) passes(ctx context.Context, n int) error {
	for range n {
		if err := t.Pass(ctx); err != nil {
			return err
		}
	}
	return nil
}
