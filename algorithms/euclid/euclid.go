// Package euclid solves the classic puzzles by arithmetic alone.
//
// # The count
//
// Let C = A+B, with all amounts divided by gcd(A, B). Each pair of moves of
// the pour cycle from A to B adds A to what the two jugs hold, or takes B
// away, and modulo C those are the same. So after k pairs they hold kA mod C.
// The state in which they hold s is therefore reached at
//
//	k = s·A⁻¹ mod C,
//
// after 2k moves if it ends a pour and 2k−1 if it starts one. The cycle from
// B to A passes the same states in reverse, so its count is 2C−1 less that.
// One extended gcd gives A⁻¹, and a goal is at most six states.
//
// # The plan
//
// The cycle fills the source each time the water poured reaches a multiple
// of its capacity, and empties the target at each multiple of the target's.
// Two merged lists of multiples spell a standard Sturmian word: with Euclid's
// quotients q, each block is q copies of the last block and then the one
// before it. Every block starts the word, so the plan grows by copying from
// its own beginning.
//
// A count takes O(log C) time and allocates nothing. Writing a plan of n
// moves takes O(log C + log n) calls of copy.
package euclid

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/modular"
	"github.com/jugbench/jugbench/jug"
)

// Solver gives shortest plans for classic puzzles.
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return modular.Name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "Euclid's algorithm, no search", Handles: "classic",
		Time: algorithms.Logarithmic, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	return classic.Supports(&p, algorithms.Shortest)
}

// Count implements [algorithms.Solver].
func (Solver) Count(_ context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	var c classic.Puzzle
	if !c.Init(&p) {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	moves, solvable := modular.Count(&c)
	return algorithms.Result{Solver: modular.Name, Moves: moves, Solvable: solvable}, nil
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(_ context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	var c classic.Puzzle
	if !c.Init(&p) {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	plan, moves := modular.Solve(&c)
	return algorithms.Result{Solver: modular.Name, Plan: plan, Moves: moves, Solvable: plan != nil}, nil
}
