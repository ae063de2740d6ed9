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
	"math/bits"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// Solver gives shortest plans for classic puzzles.
type Solver struct{}

const name = "euclid"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "extended gcd, no search", Handles: "classic",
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
	if c.AtCorner() {
		return c.Result(name, classic.Answer{}, false), nil
	}
	_, moves := nearest(&c)
	return algorithms.Result{Solver: name, Moves: moves, Solvable: moves > 0}, nil
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(_ context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	var c classic.Puzzle
	if !c.Init(&p) {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	d, moves := nearest(&c)
	if c.AtCorner() || moves < fewMoves {
		return c.Result(name, classic.Answer{Direction: d, Moves: moves}, true), nil
	}
	return algorithms.Result{Solver: name, Plan: &blocks{c.Walk(d, moves)}, Moves: moves, Solvable: true}, nil
}

// nearest returns the shortest walk to a goal off the corners, or 0 moves.
func nearest(c *classic.Puzzle) (classic.Direction, int64) {
	if len(c.Goals()) == 0 {
		return 0, 0
	}
	gcd, period, inverse := invert(uint64(c.A), uint64(c.B))
	// A walk is held as 2·moves + direction. Moves < 2C ≤ 4·10^18, so it fits.
	const none = ^uint64(0)
	best := none
	for _, goal := range c.Goals() {
		s := uint64(goal.Diagonal())
		if gcd > 1 {
			if s%gcd != 0 {
				continue
			}
			s /= gcd
		}
		high, low := bits.Mul64(s, inverse) // both are below period, so high is too
		_, k := bits.Div64(high, low, period)
		moves := 2*k - uint64(goal.End())
		best = min(best, 2*moves+uint64(classic.AToB), 2*(2*period-1-moves)+uint64(classic.BToA))
	}
	if best == none {
		return 0, 0
	}
	return classic.Direction(best % 2), int64(best / 2)
}

// invert returns g = gcd(a, b), the period (a+b)/g, and the inverse of a/g
// modulo the period. It needs a ≥ b.
func invert(a, b uint64) (gcd, period, inverse uint64) {
	// Modulo a+b, x ≡ u·a and y ≡ −v·a throughout, and u, v ≤ period.
	x, y, u, v := a, b, uint64(1), uint64(1)
	for {
		if u, x = u+x/y*v, x%y; x == 0 {
			return y, u, u - v
		}
		if v, y = v+y/x*u, y%x; y == 0 {
			return x, v, u
		}
	}
}
