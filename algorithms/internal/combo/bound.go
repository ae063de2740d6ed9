// Package combo finds the cheapest combination of jugfuls that makes an
// amount, and leaves some jugs empty or full if the goal asks for that. With a
// tap that gives the fewest moves, and without one a lower bound. Package lattice
// has the formula and its proof.
//
// Once it is settled which jugs keep the water that they start with, the task
// is to minimise a price over the integer x with x·c = w. The price is an ℓ1
// distance, and those x are one point plus the lattice of x·c = 0. So:
//
//   - goal.go says what is wanted, and what a combination costs;
//   - kernel.go finds a reduced basis of that lattice, and a point for each w;
//   - search.go fixes the basis coefficients one at a time, the last first,
//     within a ball round the best point so far;
//   - branch.go takes over where the vectors left are so short that the ball
//     holds too many points, as with nearly equal or tiny jugs;
//   - plan.go turns the cheapest combination into moves;
//   - list.go gives bare combinations, for goals with several partly full jugs.
//
// Points, prices and the bounds of branch.go are integers. Floating point
// chooses bases and the order of work, and skips a part of the ball only if it
// is outside by far more than rounding can explain.
package combo

import (
	"context"
	"fmt"
	"math"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

const (
	// Far is where counting stops. With a tap no count reaches it: modulo the
	// largest capacity C any amount is at most C/2 jugfuls from 0, and about as
	// many of C cancel them, so a count is below 2C + 64.
	Far = 1 << 61
	// Never is the count if no combination makes the amount.
	Never = math.MaxInt64
)

// ErrOverflow reports a basis that does not fit 64 bits.
var ErrOverflow = fmt.Errorf("%w: the arithmetic for these jugs outgrows 64 bits", algorithms.ErrUnsupported)

// A Bound counts moves for one list of jugs.
type Bound struct {
	kernel
	caps jug.State
	// held are the jugs that measure nothing, so that their x is 0.
	held Jugs
}

// Init sets a zero Bound for the jugs of p. In a closed puzzle a pour into a
// jug that can hold all the water always empties its source, so the capacity of
// that jug is no measure, even if it is exactly all the water.
func (b *Bound) Init(p *jug.Puzzle) error {
	b.caps = p.Capacities()
	for i, c := range b.caps[:p.Jugs()] {
		if !p.Tap() && c >= p.Water() {
			b.held |= 1 << i
		}
	}
	return b.build(b.caps[:p.Jugs()], b.held)
}

// Least returns the moves of the cheapest combination from a state, or Far, or
// Never, and in the first case sets r to it. It stops early at a combination that
// takes floor moves or fewer.
func (b *Bound) Least(ctx context.Context, state *jug.State, g *Goal, floor int64, r *Recipe) (int64, error) {
	if g.Targets == 0 {
		return Never, nil
	}
	c := clock{ctx: ctx}
	s := search{Bound: b, clock: &c, goal: g, recipe: r, best: Far, floor: uint64(floor)}
	// An empty or full jug adds a multiple of its capacity either way, so its
	// price can make the choice. Only the others are tried both ways.
	var partial Jugs
	var plain price
	for i, v := range state[:b.width] {
		switch {
		case v == 0:
			plain.down[i] = -1
		case v == b.caps[i] && !b.held.Has(i):
			plain.up[i] = -1
		default:
			partial |= 1 << i
		}
	}
	possible := false
	for kept := Jugs(0); ; {
		// Each kept jug but the target takes a move. For a total, every jug is a target.
		if (g.Together || uint64(kept.size()) <= s.best) && b.solve(g.Amount-kept.Sum(state), &s.origin) {
			possible = true
			s.price = plain.keeping(kept)
			s.price.finish(g, 1)
			s.run()
		}
		kept = kept.next(partial)
		if kept == 0 || s.done() {
			break
		}
	}
	if !possible {
		return Never, nil
	}
	return int64(s.best), c.err
}

// A clock looks at the context now and then. It is apart from the search, which
// would otherwise escape to the heap with the context.
type clock struct {
	ctx   context.Context
	steps int
	err   error
}

// tick counts steps of some tens of nanoseconds.
func (c *clock) tick(steps int) {
	const betweenLooks = 1 << 10
	c.steps += steps
	if c.steps >= betweenLooks && c.err == nil {
		c.steps, c.err = 0, c.ctx.Err()
	}
}
