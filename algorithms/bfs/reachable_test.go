package bfs_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// One search grades every level that a set of jugs can give. Here a level asks
// for an amount in the last jug while the first is empty.
func ExampleReachable() {
	// A puzzle needs a goal, but Reachable ignores it.
	p := jug.Must(jug.Spec{Jugs: []int64{8, 9, 10}, Goal: jug.Amount(0)})
	graded := map[int64]bool{}
	for r, err := range bfs.Reachable(context.Background(), p, algorithms.Limits{}) {
		if err != nil {
			fmt.Println("there may be harder levels:", err)
			break
		}
		// States come nearest first, so the first with an amount is its grade.
		if amount := r.State[2]; r.State[0] == 0 && !graded[amount] {
			graded[amount] = true
			fmt.Printf("difficulty %d: leave %d, as in %s\n", r.Moves, amount, p.Format(r.State))
		}
	}
	// Output:
	// difficulty 0: leave 10, as in 0, 0, 10
	// difficulty 1: leave 1, as in 0, 9, 1
	// difficulty 2: leave 2, as in 0, 8, 2
	// difficulty 3: leave 8, as in 0, 2, 8
	// difficulty 3: leave 9, as in 0, 1, 9
}

func sameStates(t *testing.T, spec jug.Spec) {
	t.Helper()
	spec.Goal = jug.Amount(0)
	p := jug.Must(spec)
	want := maps.Collect(naive.States(p))
	for name, search := range map[string]func(context.Context, *jug.Puzzle, algorithms.Limits, func(bfs.Reached) bool) error{
		"bitset": bfs.ReachByBitset, "map": bfs.ReachByMap,
	} {
		got, last := map[jug.State]int64{}, int64(0)
		err := search(context.Background(), &p, algorithms.Limits{}, func(r bfs.Reached) bool {
			if _, again := got[r.State]; again || r.Moves < last {
				t.Fatalf("%v by %s: %v comes twice, or out of order", p, name, r)
			}
			got[r.State], last = r.Moves, r.Moves
			return true
		})
		if err != nil || !maps.Equal(got, want) {
			t.Fatalf("%v by %s: got %v, %v, want %v", p, name, got, err, want)
		}
	}
}

func TestReachableAgainstNaiveSearch(t *testing.T) {
	for _, supply := range []jug.Supply{jug.Tap, jug.Closed} {
		for _, most := range [][]int64{{6, 6}, {3, 3, 4}} {
			for jugs := range naive.Tuples(1, most...) {
				for start := range naive.Tuples(0, jugs...) {
					sameStates(t, jug.Spec{Jugs: jugs, Start: start, Supply: supply})
				}
			}
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 50 {
		spec, n := jug.Spec{Supply: jug.Tap + jug.Supply(i%2)}, 4+i%5
		for range n {
			c := 1 + rng.Int64N(int64(10-n))
			spec.Jugs, spec.Start = append(spec.Jugs, c), append(spec.Start, rng.Int64N(c+1))
		}
		sameStates(t, spec)
	}
}

// drain reads states until there are none, or for as long as more allows.
func drain(ctx context.Context, p jug.Puzzle, memory int64, more func(states int) bool) (states int, err error) {
	for _, err := range bfs.Reachable(ctx, p, algorithms.Limits{Memory: memory}) {
		if err != nil {
			return states, err
		}
		states++
		if !more(states) {
			break
		}
	}
	return states, nil
}

func TestReachableKeepsItsLimits(t *testing.T) {
	const memory = 1 << 20
	always := func(int) bool { return true }
	for _, jugs := range [][]int64{{31, 37, 41, 43}, {1e18, 1e18 - 7, 1e17 + 3}} { // by bitset, and by map
		p := jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Amount(0)})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		states, err := drain(context.Background(), p, memory/4, always)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; states < 100 || !errors.Is(err, algorithms.ErrMemory) || used > memory/4+memory/32 {
			t.Errorf("%v: got %d states, %v, in %d bytes", p, states, err, used)
		}

		if states, err := drain(context.Background(), p, memory, func(n int) bool { return n < 5 }); states != 5 || err != nil {
			t.Errorf("%v: got %d states, %v, from a loop that stops at 5", p, states, err)
		}

		ctx, cancel := context.WithCancel(context.Background())
		states, err = drain(ctx, p, memory, func(n int) bool {
			if n == 5 {
				cancel()
			}
			return true
		})
		cancel()
		if states != 5 || !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %d states, %v, when cancelled at 5", p, states, err)
		}
	}
	if _, err := drain(context.Background(), jug.Puzzle{}, 0, always); !errors.Is(err, algorithms.ErrUnsupported) {
		t.Errorf("the zero puzzle: got %v", err)
	}
}
