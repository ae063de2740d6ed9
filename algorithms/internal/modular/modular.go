// Package modular is the arithmetic of package euclid, which explains it. It is
// apart so that auto can call it without copying the puzzle or reading it twice,
// which would add a seventh to a count.
package modular

import (
	"math/bits"

	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// Name is the solver that results name.
const Name = "euclid"

// Count returns the fewest moves, or false if there is no plan. It and Solve return
// bare values, since passing on a whole Result adds an eighth to a count.
func Count(c *classic.Puzzle) (moves int64, solvable bool) {
	if c.AtCorner() {
		return c.CornerMoves(), true
	}
	_, moves = nearest(c)
	return moves, moves > 0
}

// Solve is Count with a plan, which is nil if there is none.
func Solve(c *classic.Puzzle) (plan jug.Plan, moves int64) {
	if c.AtCorner() {
		return c.CornerPlan(), c.CornerMoves()
	}
	d, moves := nearest(c)
	switch {
	case moves == 0:
		return nil, 0
	case moves < fewMoves:
		return new(c.Walk(d, moves)), moves
	}
	return &blocks{c.Walk(d, moves)}, moves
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
		u, x = u+x/y*v, x%y
		if x == 0 {
			return y, u, u - v
		}
		v, y = v+y/x*u, y%x
		if y == 0 {
			return x, v, u
		}
	}
}

// fewMoves is the length below which walking beats copying. BenchmarkAppend
// shows where the two cross.
const fewMoves = 64

// blocks is a walk that writes itself by copying.
type blocks struct{ classic.Walk }

// AppendTo implements [jug.Plan].
func (b *blocks) AppendTo(dst []jug.Move) []jug.Move {
	dst, out := classic.Extend(dst, b.Moves)
	word := out[copy(out, []jug.Move{b.Fill, b.Pour}):]

	// The smaller jug has more multiples, so its pair is the common one.
	x, y, common, rare := b.Source, b.Target, b.Empty, b.Fill
	if x < y {
		x, y, common, rare = y, x, rare, common
	}
	last := copy(word, []jug.Move{common, b.Pour})
	before := []jug.Move{rare, b.Pour}
	for last < len(word) {
		// A block is at most 2(A+B) moves long, so the product fits.
		end := int(min(x/y*int64(last), int64(len(word))))
		classic.Repeat(word[:end], last)
		end += copy(word[end:], before)
		x, y, before, last = y, x%y, word[:last], end
	}
	return dst
}
