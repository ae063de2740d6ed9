// Package combo finds the cheapest combination of jugfuls that makes an
// amount. With a tap that is the fewest moves, and without one it is a lower
// bound. Package lattice has the formula and its proof.
//
// Once it is settled which jugs keep the water that they start with, the task
// is to minimise a price over the integer x with x·c = w. The price is an ℓ1
// distance, and those x are one point plus the lattice of x·c = 0. So:
//
//   - kernel.go finds a reduced basis of that lattice, and a point for each w;
//   - search.go fixes the basis coefficients one at a time, the last first,
//     within a ball round the best point so far;
//   - branch.go takes over where the vectors left are so short that the ball
//     holds too many points, as with nearly equal or tiny jugs.
//
// Points, prices and the bounds of branch.go are integers. Floating point
// chooses bases and the order of work, and skips a part of the ball only if it
// is outside by far more than rounding can explain.
package combo

import (
	"context"
	"fmt"
	"math"
	"math/bits"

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

// A Set is a set of jugs. Here jugs count from 0, and jug i is bit i.
type Set uint

func (s Set) has(i int) bool { return s>>i&1 != 0 }
func (s Set) first() int     { return bits.TrailingZeros(uint(s)) }
func (s Set) size() int      { return bits.OnesCount(uint(s)) }

// next returns the subset of all that follows s. The empty set follows the last.
func (s Set) next(all Set) Set { return (s - all) & all }

func (s Set) sum(state *jug.State) (water int64) {
	for ; s != 0; s &= s - 1 {
		water += state[s.first()]
	}
	return water
}

// A Goal is an amount in one of some jugs, each of which can hold it.
type Goal struct {
	Amount  int64
	Targets Set
}

// InAny returns the goal of the amount in any jug of p.
func InAny(p *jug.Puzzle, amount int64) Goal {
	g := Goal{Amount: amount}
	for i := range p.Jugs() {
		if amount <= p.Capacity(i+1) {
			g.Targets |= 1 << i
		}
	}
	return g
}

// In returns the goal of the amount in jug x of p, counted from 1.
func In(p *jug.Puzzle, amount int64, x int) Goal {
	g := InAny(p, amount)
	g.Targets &= 1 << (x - 1)
	return g
}

// A Recipe is a combination, as the moves that each jug has left to make.
type Recipe struct {
	// Steps[i] is k_i − [i = Target]: positive for a source of water, and
	// negative for a sink.
	Steps  [jug.MaxJugs]int64
	Target int
}

// Keeps reports whether the water now in jug i counts towards the amount.
func (r *Recipe) Keeps(i int) bool { return (r.Steps[i]&1 != 0) != (i == r.Target) }

// Follow reports whether a move is a step of the recipe, and if so takes it.
// The move leaves jug from dry, or jug to full, or both. The tap and the drain
// are jug −1.
func (r *Recipe) Follow(from, to int, dry, full bool) bool {
	kept := from >= 0 && r.Keeps(from)
	if kept != (to >= 0 && r.Keeps(to)) {
		return false
	}
	// Kept water runs from sources to sinks, and other water the other way.
	sign := int64(-1)
	if kept {
		sign = 1
	}
	switch {
	case dry && sign*r.Steps[from] > 0:
		r.Steps[from] -= sign
	case full && sign*r.Steps[to] < 0:
		r.Steps[to] += sign
	default:
		return false
	}
	return true
}

// A Bound counts moves for one list of jugs.
type Bound struct {
	kernel
	caps jug.State
	// held are the jugs that measure nothing, so that their x is 0.
	held Set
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
// Never, and in the first case sets r to it. The caller knows that none is
// cheaper than floor.
func (b *Bound) Least(ctx context.Context, state *jug.State, g Goal, floor int64, r *Recipe) (int64, error) {
	if g.Targets == 0 {
		return Never, nil
	}
	c := clock{ctx: ctx}
	s := search{Bound: b, clock: &c, targets: g.Targets, recipe: r, best: Far, floor: uint64(floor)}
	// An empty or full jug adds a multiple of its capacity either way, so its
	// price can make the choice. Only the others are tried both ways.
	var partial Set
	var plain price
	for i, v := range state[:b.width] {
		switch {
		case v == 0:
			plain.down[i] = -1
		case v == b.caps[i] && !b.held.has(i):
			plain.up[i] = -1
		default:
			partial |= 1 << i
		}
	}
	possible := false
	for kept := Set(0); ; {
		// Each kept jug but the target takes a move.
		if uint64(kept.size()) <= s.best && b.solve(g.Amount-kept.sum(state), &s.origin) {
			possible = true
			s.price = plain.keeping(kept)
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
	if c.steps >= betweenLooks {
		c.steps, c.err = 0, c.ctx.Err()
	}
}
