package astar_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func TestSolver(t *testing.T) { solvertest.RunAll(t, astar.Solver{}) }

// check wants a plan of the fewest moves. A state may be expanded twice only on the
// way to a state with a tap.
func check(t *testing.T, p jug.Puzzle, fewest int64) algorithms.Result {
	expanded := map[jug.State]bool{}
	ctx := algorithms.WithTrace(context.Background(), func(s jug.State) { expanded[s] = true })
	r, err := astar.Solver{}.Solve(ctx, p, algorithms.Limits{})
	if err == nil && r.Solvable {
		err = jug.Verify(p, r.Plan)
	}
	twice := r.States != int64(len(expanded)) && (!p.Tap() || p.Goal().Kind() != jug.StateGoal)
	if err != nil || r.Solvable != (fewest != naive.NoPlan) || r.Moves != max(fewest, 0) || twice {
		t.Fatalf("%v: got %+v, %v and %d different states, want %d moves", p, r, err, len(expanded), fewest)
	}
	return r
}

// checkAmounts holds every amount, in any jug and in each, to the naive search.
// With a tap the bound is exact, so only the states of the plan may be expanded.
func checkAmounts(t *testing.T, spec jug.Spec) {
	for p, fewest := range naive.Amounts(spec) {
		if r := check(t, p, fewest); p.Tap() && r.States != r.Moves {
			t.Fatalf("%v: expanded %d states for %d moves", p, r.States, r.Moves)
		}
	}
}

func TestThreeJugsUpToEight(t *testing.T) {
	for jugs := range naive.Tuples(1, 8, 8, 8) {
		if !slices.IsSorted(jugs) {
			continue
		}
		for start := range naive.Tuples(0, jugs...) {
			checkAmounts(t, jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap})
			checkAmounts(t, jug.Spec{Jugs: jugs, Start: start, Supply: jug.Closed})
		}
	}
}

// draw returns jugs few and small enough for the naive search, with any start.
func draw(rng *rand.Rand, n int, supply jug.Supply) jug.Spec {
	spec := jug.Spec{Supply: supply}
	for range n {
		c := 1 + rng.Int64N(min(50, int64(math.Pow(1e5, 1/float64(n)))))
		spec.Jugs, spec.Start = append(spec.Jugs, c), append(spec.Start, rng.Int64N(c+1))
	}
	return spec
}

func TestSeededPuzzles(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 1))
	for i := range 84 {
		checkAmounts(t, draw(rng, 2+i%7, jug.Tap+jug.Supply(i%2)))
	}
}

// Such a jug can be filled, and yet the bound leaves its capacity out.
func TestAJugThatHoldsExactlyAllTheWater(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 2))
	for i := range 150 {
		spec := draw(rng, 3+i%6, jug.Closed)
		var others int64
		for _, v := range spec.Start[1:] {
			others += v
		}
		if others == 0 {
			continue
		}
		spec.Start[0] *= int64(i / 6 % 2)
		spec.Jugs[0] = spec.Start[0] + others
		checkAmounts(t, spec)
	}
	for p, fewest := range naive.Goals(jug.Spec{Jugs: []int64{12, 7, 5, 4}, Start: []int64{2, 6, 1, 3}}) {
		check(t, p, fewest)
	}
}

// Priorities keep only 31 bits of a bound, and these bounds are far greater.
func TestBoundsPastAnyPlan(t *testing.T) {
	const c = jug.MaxCapacity
	p := jug.Must(jug.Spec{Jugs: []int64{c - 1, c}, Goal: jug.Amount(c / 2)})
	r, err := astar.Solver{}.Count(context.Background(), p, algorithms.Limits{Memory: 1 << 20})
	if !errors.Is(err, algorithms.ErrMemory) {
		t.Errorf("got %+v, %v, want the limit", r, err)
	}
	// There is too little water to follow the arithmetic.
	check(t, jug.Must(jug.Spec{Jugs: []int64{c - 2, c - 1, c}, Goal: jug.Amount(c / 2)}), naive.NoPlan)
}

// These searches are long, since the bound is short of the answer.
func TestFiveJugsEqualTheBitset(t *testing.T) {
	for _, p := range five(t, 200, 60) {
		want, err := bfs.Solver{}.Count(context.Background(), p, algorithms.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		if !want.Solvable {
			want.Moves = naive.NoPlan
		}
		check(t, p, want.Moves)
	}
}

func TestMemoryFollowsTheStates(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{100003, 70001, 41017}, Supply: jug.Tap, Goal: jug.Amount(12345)})
	r, err := astar.Solver{}.Count(context.Background(), p, algorithms.Limits{Memory: 1 << 20})
	if err != nil || r.Moves != 395 {
		t.Errorf("got %+v, %v, want 395 moves", r, err)
	}
	r, err = astar.Solver{}.Count(context.Background(), p, algorithms.Limits{Memory: 16 << 10})
	if !errors.Is(err, algorithms.ErrMemory) || r.States == 0 || r.Solvable {
		t.Errorf("got %+v, %v, want some states and then the limit", r, err)
	}
}

func TestAPlanCountsAgainstTheLimit(t *testing.T) {
	ctx, p := context.Background(), jug.Must(jug.Spec{Jugs: []int64{99, 100}, Goal: jug.Amount(50)})
	const moves = 196
	least := int64(sort.Search(1<<20, func(limit int) bool {
		_, err := astar.Solver{}.Count(ctx, p, algorithms.Limits{Memory: int64(limit)})
		return err == nil
	}))
	if r, err := (astar.Solver{}).Solve(ctx, p, algorithms.Limits{Memory: least + moves - 1}); !errors.Is(err, algorithms.ErrMemory) {
		t.Errorf("with a byte too few for the plan: got %+v, %v", r, err)
	}
	if r, err := (astar.Solver{}).Solve(ctx, p, algorithms.Limits{Memory: least + moves}); err != nil || r.Moves != moves {
		t.Errorf("with a byte for each move: got %+v, %v", r, err)
	}
}

func Example() {
	p := jug.Must(jug.Spec{Jugs: []int64{90690, 66222, 57314, 57412, 26421}, Goal: jug.Amount(16738)})
	r, err := astar.Solver{}.Solve(context.Background(), p, algorithms.Limits{})
	fmt.Println(r.Moves, "moves from", r.States, "states", err)
	// Output: 42 moves from 42 states <nil>
}
