package tokens_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/jug"
)

// searching is the solver with a search behind it, since solvertest wants an answer to
// every puzzle. Each has half of the memory, but the solver only enough for a short try: on a
// closed puzzle with no plan it uses all that it gets.
type searching struct{ tokens.Solver }

func shortTry(l algorithms.Limits) algorithms.Limits {
	return algorithms.Limits{Memory: min(l.Bytes()/2, 256<<10)}
}

func stopped(err error) bool {
	return errors.Is(err, algorithms.ErrNoProof) || errors.Is(err, algorithms.ErrMemory)
}

func (s searching) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if r, err := s.Solver.Count(ctx, p, shortTry(l)); !stopped(err) {
		return r, err
	}
	return bfs.Map{}.Count(ctx, p, algorithms.Limits{Memory: l.Bytes() / 2})
}

func (s searching) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if r, err := s.Solver.Solve(ctx, p, shortTry(l)); !stopped(err) {
		return r, err
	}
	return bfs.Map{}.Solve(ctx, p, algorithms.Limits{Memory: l.Bytes() / 2})
}

func TestSolver(t *testing.T) { solvertest.RunAll(t, searching{}) }

func toState(jugs []int64, state ...int64) jug.Puzzle {
	return jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Exactly(state...)})
}

func TestKnownAnswers(t *testing.T) {
	four := []int64{99991, 83621, 57287, 31013}
	for p, fewest := range map[jug.Puzzle]int64{
		toState([]int64{61, 53, 43, 37, 29}, 1, 2, 3, 0, 29):                       14,
		toState(four, 12345, 54321, 0, 0):                                          172,
		toState(four, 99991, 4242, 777, 0):                                         155,
		toState([]int64{99991, 83621, 70001, 57287, 31013}, 12345, 54321, 0, 0, 0): 89,
		toState(four, 1, 2, 3, 4):                                                  solvertest.NoPlan,
		toState([]int64{4e17, 6e17, 1e18}, 1, 2, 0):                                solvertest.NoPlan,
	} {
		if err := solvertest.Check(tokens.Solver{}, p, fewest); err != nil {
			t.Error(err)
		}
	}
}

// The cheapest root has a price of 21. Plain search gives the fewest moves.
func TestItGoesPastItsFirstBound(t *testing.T) {
	if err := solvertest.Check(tokens.Solver{}, toState([]int64{211, 167, 131, 89}, 1, 2, 3, 0), 22); err != nil {
		t.Error(err)
	}
}

func TestOtherStarts(t *testing.T) {
	const c = jug.MaxCapacity
	game, hint := []int64{92998, 73326, 25471, 45284}, jug.Exactly(92998, 18052, 12449, 45284)
	for _, known := range []struct {
		spec   jug.Spec
		fewest int64
	}{
		// Filling jug 1 is the first of the 106 moves from empty jugs.
		{jug.Spec{Jugs: game, Supply: jug.Tap, Goal: hint}, 106},
		{jug.Spec{Jugs: game, Start: []int64{92998, 0, 0, 0}, Supply: jug.Tap, Goal: hint}, 105},
		// Three shared pours, beside two tokens that are in place.
		{jug.Spec{
			Jugs: []int64{c, c, 11, 11, 13, 13, 17, 17}, Start: []int64{c - 1, 5, 4, 7, 13, 0, 9, 8},
			Supply: jug.Tap, Goal: jug.Exactly(c-1, 5, 0, 11, 0, 13, 17, 0),
		}, 3},
		{jug.Spec{Jugs: []int64{24, 13, 11, 5}, Goal: jug.Exactly(8, 8, 8, 0)}, 6},
		// The large jug measures nothing, so there is no root.
		{jug.Spec{Jugs: []int64{6, 12, 18, 37}, Goal: jug.Exactly(0, 3, 18, 16)}, solvertest.NoPlan},
	} {
		if err := solvertest.Check(tokens.Solver{}, jug.Must(known.spec), known.fewest); err != nil {
			t.Error(err)
		}
	}
}

func TestMoreStepsRaiseTheBound(t *testing.T) {
	p, before := toState([]int64{1, 5003, 5074}, 0, 2500, 2537), int64(209)
	for _, memory := range []int64{128 << 10, 1 << 20, 8 << 20} {
		_, err := tokens.Solver{}.Count(t.Context(), p, algorithms.Limits{Memory: memory})
		bound, ok := errors.AsType[*algorithms.BoundError](err)
		if !ok || !stopped(err) || bound.AtLeast <= before || bound.AtLeast > 5002 {
			t.Fatalf("under %d bytes got %v, after a bound of %d", memory, err, before)
		}
		before = bound.AtLeast
	}
}

func TestItNoticesItsContext(t *testing.T) {
	const soon = 1000
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = algorithms.WithTrace(ctx, func(jug.State) { cancel() })
	r, err := tokens.Solver{}.Count(ctx, toState([]int64{1, 5003, 5074}, 0, 2500, 2537), algorithms.Limits{})
	if !errors.Is(err, context.Canceled) || r.States > soon {
		t.Errorf("got %v after %d states", err, r.States)
	}
}

// Equal and tiny jugs have far too many combinations to list, and huge ones have plans too
// long to search for. A small limit makes it give up sooner.
func TestItGivesUp(t *testing.T) {
	const c = jug.MaxCapacity
	for _, p := range []jug.Puzzle{
		toState([]int64{c, c - 1, c - 2}, c/2, c/3, 0),
		toState([]int64{c, c, c, c, c, c, c, 1}, c/2, c/2, c/2, c/2, c/2, c/2, c/2, 0),
		toState([]int64{9001, 9001, 1, 1, 1, 1, 1, 1}, 4000, 3000, 0, 0, 0, 0, 0, 0),
	} {
		_, err := tokens.Solver{}.Count(context.Background(), p, algorithms.Limits{Memory: 1 << 20})
		if !stopped(err) {
			t.Errorf("%v: got %v", p, err)
		}
	}
}

func Example() {
	for _, p := range []jug.Puzzle{
		toState([]int64{99991, 83621, 70001, 57287, 31013}, 12345, 54321, 0, 0, 0),
		toState([]int64{1, 5003, 5074}, 0, 2500, 2537),
	} {
		if r, err := (tokens.Solver{}).Count(context.Background(), p, algorithms.Limits{Memory: 1 << 20}); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(r.Moves, "moves")
		}
	}
	// Output:
	// 89 moves
	// no plan was found that is as short as the lower bound; a plan takes at least 215 moves
}
