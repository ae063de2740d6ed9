package euclid

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/jug"
)

func Example() {
	p := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	r, err := Solver{}.Solve(context.Background(), p, algorithms.Limits{})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%d %v\n", r.Moves, slices.Collect(r.Plan.All()))
	// Output: 6 [fill 2 pour 2 1 empty 1 pour 2 1 fill 2 pour 2 1]
}

func TestSolver(t *testing.T) { solvertest.RunAll(t, Solver{}) }

// oneWay counts the fills and empties that take the cycle from a source jug to
// a target jug to the state (a, b), by a formula that the solver does not use.
func oneWay(source, target, a, b int64) int64 {
	partial, extra := b, int64(0)
	switch {
	case b == target:
		partial, extra = a, -2
	case b == 0:
		partial, extra = a, -1
	case a == source:
		extra = 1
	}
	s, t, r := big.NewInt(source), big.NewInt(target), big.NewInt(partial)
	g := new(big.Int).GCD(nil, nil, s, t)
	if new(big.Int).Mod(r, g).Sign() != 0 {
		return solvertest.NoPlan
	}
	s, t, r = s.Div(s, g), t.Div(t, g), r.Div(r, g)
	fills := new(big.Int).ModInverse(s, t)
	if fills.Mod(fills.Mul(fills, r), t); fills.Sign() == 0 {
		fills.Set(t)
	}
	empties := new(big.Int).Mul(fills, s)
	empties.Div(empties.Sub(empties, r), t)
	return 2*(fills.Int64()+empties.Int64()) + extra
}

func TestAgainstBigIntegers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 4000 {
		g := 1 + rng.Int64N(3)
		draw := func() int64 { return g * (jug.MaxCapacity/g - rng.Int64N(1<<rng.IntN(58))) }
		a, b := draw(), draw()
		x, y := 1+rng.Int64N(a-1), 1+rng.Int64N(b-1)
		state := [][]int64{{x, 0}, {x, b}, {0, y}, {a, y}}[i%4]
		want := min(oneWay(a, b, state[0], state[1]), oneWay(b, a, state[1], state[0]))
		p := jug.Must(jug.Spec{Jugs: []int64{a, b}, Goal: jug.Exactly(state...)})
		if err := solvertest.Check(Solver{}, p, want); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCountDoesNotAllocate(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{99999, 100000}, Goal: jug.Amount(50000)})
	if n := testing.AllocsPerRun(10, func() { _, _ = Solver{}.Count(context.Background(), p, algorithms.Limits{}) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
