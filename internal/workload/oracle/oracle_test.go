package oracle

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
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
		a, err := New(5*time.Second, algorithms.Limits{}).Find(context.Background(), []jug.Puzzle{jug.Must(c.spec)})
		if err != nil || a.Fewest[0] != c.want || a.Independent != c.independent {
			t.Errorf("%v: got %+v, %v", c.spec.Jugs, a, err)
		}
	}
}

func TestFindKeepsToTheMemoryLimit(t *testing.T) {
	const limit = 4 << 20
	p := jug.Must(jug.Spec{Jugs: []int64{1, 500_003, 507_004}, Supply: jug.Tap, Goal: jug.Exactly(0, 250_000, 253_700)})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := New(time.Minute, algorithms.Limits{Memory: limit}).Find(context.Background(), []jug.Puzzle{p})
	runtime.ReadMemStats(&after)
	// The naive search and auto each get the limit, one after the other.
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, algorithms.ErrMemory) || used > 3*limit {
		t.Errorf("got %v after %d bytes", err, used)
	}
}

// A liar is a witness whose counts are off by so many moves.
type liar struct {
	bfs.Map
	off int64
}

func (l liar) Count(ctx context.Context, p jug.Puzzle, limits algorithms.Limits) (algorithms.Result, error) {
	r, err := l.Map.Count(ctx, p, limits)
	r.Moves += l.off
	return r, err
}

func TestAWitnessThatDisagreesIsAConflict(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{31, 47, 59}, Supply: jug.Tap, Goal: jug.Exactly(9, 0, 20)})
	for _, anyPlan := range []bool{false, true} {
		for _, off := range []int64{-1, 0, 1} {
			o := New(time.Minute, algorithms.Limits{})
			o.Economize(time.Minute, anyPlan)
			o.searches = []algorithms.Solver{liar{off: off}}
			a, err := o.Find(t.Context(), []jug.Puzzle{p})
			if conflict := off != 0 && !anyPlan; errors.Is(err, ErrConflict) != conflict || !conflict && a.Independent == anyPlan {
				t.Errorf("off by %d, with anyPlan %v: got %+v and %v", off, anyPlan, a, err)
			}
		}
	}
}

func TestATimeLimitIsNamed(t *testing.T) {
	o := New(time.Nanosecond, algorithms.Limits{})
	o.Economize(0, false)
	p := jug.Must(jug.Spec{Jugs: []int64{3001, 2003, 1009}, Supply: jug.Tap, Goal: jug.Exactly(1500, 0, 500)})
	if _, err := o.Find(t.Context(), []jug.Puzzle{p}); err == nil || !strings.HasSuffix(err.Error(), "the time limit of 1ns") {
		t.Errorf("got %v", err)
	}
}

// A renamed solver is the search over a map, under another name.
type renamed struct {
	bfs.Map
	name string
}

func (r renamed) Name() string { return r.name }

func TestOnlyASolverThatSharesNoCodeConfirmsAnAnswer(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{31, 47, 59}, Supply: jug.Tap, Goal: jug.Amount(40)}) // for which auto runs lattice
	for name, confirms := range map[string]bool{"bfs": true, "astar": false, "lattice": false, "auto": false} {
		o := New(time.Minute, algorithms.Limits{})
		o.Economize(time.Minute, false)
		o.searches = []algorithms.Solver{renamed{name: name}}
		if a, err := o.Find(t.Context(), []jug.Puzzle{p}); err != nil || a.Independent != confirms {
			t.Errorf("with %s as the witness: got %+v and %v", name, a, err)
		}
	}
}
