package unwind

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// Package auto has the comparison with plain search on every small state.

func TestSolver(t *testing.T) { solvertest.RunAll(t, Solver{}) }

// No search reaches these, but a plan that replays needs no other proof.
func TestPlansOfLargeJugsReplay(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 1))
	for i := range 600 {
		n, size := 3+i%6, int64(100_000)
		if n >= 7 && i%5 == 0 {
			size = jug.MaxCapacity
		}
		jugs, state := make([]int64, n), make([]int64, n)
		for x := range jugs {
			jugs[x] = size - rng.Int64N(size/2)
			if size < jug.MaxCapacity && rng.IntN(4) == 0 {
				jugs[x] = 1 + rng.Int64N(300)
			}
			state[x] = rng.Int64N(jugs[x])
		}
		hole := rng.IntN(n)
		state[hole] = jugs[hole] * rng.Int64N(2)
		start := make([]int64, n)
		for x := range start[:i%(n+1)] {
			start[x] = rng.Int64N(jugs[x] + 1)
		}
		p := jug.Must(jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap, Goal: jug.Exactly(state...)})
		if (Solver{}).Supports(p) == algorithms.Unsupported { // The jugs have a common factor.
			continue
		}
		r, err := Solver{}.Solve(context.Background(), p, algorithms.Limits{})
		if err == nil && r.Solvable {
			err = jug.Verify(p, r.Plan)
		}
		if err != nil || r.Solvable == algorithms.Impossible(p) {
			t.Fatalf("%v: got %+v, %v", p, r, err)
		}
	}
}

// With a common factor, the starting water can be needed. Only then is a state left out.
func TestEveryStartAndState(t *testing.T) {
	for _, jugs := range [][]int64{{2, 4, 4}, {2, 3, 4}} {
		empty := jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Amount(0)})
		fromEmpty := maps.Collect(naive.States(empty))
		for start := range naive.Tuples(0, jugs...) {
			for p, fewest := range naive.Goals(jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap}) {
				_, reached := fromEmpty[p.Goal().State()]
				want := p.Goal().Kind() == jug.StateGoal && (reached || fewest <= 0)
				if got := (Solver{}).Supports(p) != algorithms.Unsupported; got != want {
					t.Fatalf("%v: supported is %v", p, got)
				}
				if err := solvertest.Check(Solver{}, p, fewest); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

// Each jug takes about 10^18 moves to fill half way with a cup, or to move aside.
func TestAPlanTooLongToCount(t *testing.T) {
	const c = jug.MaxCapacity
	p := jug.Must(jug.Spec{
		Jugs: []int64{c, c, c, c, c, c, c, 1}, Supply: jug.Tap,
		Goal: jug.Exactly(c/2, c/2, c/2, c/2, c/2, c/2, c/2, 0),
	})
	r, err := Solver{}.Count(context.Background(), p, algorithms.Limits{})
	if !errors.Is(err, algorithms.ErrUnsupported) && (err != nil || r.Moves < 6*c) {
		t.Errorf("got %+v, %v, want a count that has not wrapped round, or an error", r, err)
	}
}
