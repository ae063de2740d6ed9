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

// Package auto has the comparison with plain search on every small state.

// searching is the solver with a search behind it, since solvertest wants an answer to
// every puzzle. Each has half of the memory.
type searching struct{ tokens.Solver }

func (s searching) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	l.Memory = l.Bytes() / 2
	if r, err := s.Solver.Count(ctx, p, l); !errors.Is(err, algorithms.ErrNoProof) {
		return r, err
	}
	return bfs.Map{}.Count(ctx, p, l)
}

func (s searching) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	l.Memory = l.Bytes() / 2
	if r, err := s.Solver.Solve(ctx, p, l); !errors.Is(err, algorithms.ErrNoProof) {
		return r, err
	}
	return bfs.Map{}.Solve(ctx, p, l)
}

func TestSolver(t *testing.T) { solvertest.Run(t, searching{}) }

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

func TestBoundsThatNoPlanMeets(t *testing.T) {
	for p, want := range map[jug.Puzzle]int64{
		toState([]int64{211, 167, 131, 89}, 1, 2, 3, 0): 21,
		toState([]int64{1009, 701, 419}, 500, 123, 0):   100,
	} {
		_, err := tokens.Solver{}.Count(context.Background(), p, algorithms.Limits{})
		if bound, ok := errors.AsType[*algorithms.BoundError](err); !errors.Is(err, algorithms.ErrNoProof) || !ok || bound.AtLeast != want {
			t.Errorf("%v: got %v, want a bound of %d", p, err, want)
		}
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
		if !errors.Is(err, algorithms.ErrNoProof) && !errors.Is(err, algorithms.ErrMemory) {
			t.Errorf("%v: got %v", p, err)
		}
	}
}

func Example() {
	for _, p := range []jug.Puzzle{
		toState([]int64{99991, 83621, 70001, 57287, 31013}, 12345, 54321, 0, 0, 0),
		toState([]int64{1, 5003, 5074}, 0, 2500, 2537),
	} {
		if r, err := (tokens.Solver{}).Count(context.Background(), p, algorithms.Limits{}); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(r.Moves, "moves")
		}
	}
	// Output:
	// 89 moves
	// no plan was found that is as short as the lower bound; a plan takes at least 210 moves
}
