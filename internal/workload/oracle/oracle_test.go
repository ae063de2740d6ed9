package oracle

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func plain(p jug.Puzzle) (int64, error) {
	fewest, _ := naive.Fewest(p, new(1<<20))
	return fewest, nil
}

func TestPropertiesPassTheTruthAndCatchLies(t *testing.T) {
	spec := jug.Spec{Jugs: []int64{17, 35, 50}, Goal: jug.Amount(0)}
	for state := range naive.States(jug.Must(spec)) {
		spec.Goal = jug.Exactly(state[:3]...)
		p := jug.Must(spec)
		fewest, _ := plain(p)
		if err := checkProperties(p, fewest, false, plain); err != nil {
			t.Fatalf("%v: %v", p, err)
		}
		// This solver is wrong on the puzzle and its twins, so only the moves show it.
		liar := func(q jug.Puzzle) (int64, error) {
			if q == p || q == transform(p, 1) || q == transform(p, 3) {
				return fewest + 2, nil
			}
			return plain(q)
		}
		for _, count := range []counter{plain, liar} {
			if err := checkProperties(p, fewest+2, false, count); !errors.Is(err, ErrConflict) {
				t.Fatalf("%v: a count that is 2 too high gave %v", p, err)
			}
		}
	}
}

func TestFindSaysHowItKnows(t *testing.T) {
	const huge = jug.MaxCapacity
	for _, c := range []struct {
		spec        jug.Spec
		want        int64
		independent bool
	}{
		{jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)}, 6, true},
		{jug.Spec{Jugs: []int64{huge - 1, huge}, Goal: jug.Exactly(0, huge/2)}, 2*huge - 2, true},
		{jug.Spec{Jugs: []int64{1, huge - 2, huge}, Goal: jug.Exactly(0, 1e9, huge-1e9)}, 2e9, false},
	} {
		a, err := Find(context.Background(), []jug.Puzzle{jug.Must(c.spec)}, 5*time.Second, algorithms.Limits{})
		if err != nil || a.Fewest[0] != c.want || a.Independent != c.independent {
			t.Errorf("%v: got %+v, %v", c.spec.Jugs, a, err)
		}
	}
}

func TestFindKeepsToTheMemoryLimit(t *testing.T) {
	const limit = 4 << 20
	p := jug.Must(jug.Spec{Jugs: []int64{3001, 2003, 1009}, Supply: jug.Tap, Goal: jug.Exactly(1500, 1, 0)})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Find(context.Background(), []jug.Puzzle{p}, time.Minute, algorithms.Limits{Memory: limit})
	runtime.ReadMemStats(&after)
	// The naive search and auto each get the limit, one after the other.
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, algorithms.ErrMemory) || used > 3*limit {
		t.Errorf("got %v after %d bytes", err, used)
	}
}
