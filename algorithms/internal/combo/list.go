package combo

import (
	"context"

	"github.com/jugbench/jugbench/jug"
)

// A Combination is an amount, written as a number of jugfuls of each jug. For jugs of
// 3 and 5, the amount 4 is (−2, 2), and also (3, −1).
//
// Its cost is the number of its jugfuls, added or taken away, less one if it adds any
// of the amount's own jug, in which the amount must end.
type Combination [jug.MaxJugs]int64

// NoJug is the own jug of an amount that has none.
const NoJug = -1

// begin sets a search on the combinations of an amount, at a price of twice their cost.
// It reports whether there are any.
func (s *search) begin(amount int64, own int) bool {
	if own != NoJug {
		s.price.up[own] = -2
	}
	return s.solve(amount, &s.origin)
}

// Cheapest returns a combination of the least cost for an amount, which must be a
// multiple of the gcd of the capacities.
func (b *Bound) Cheapest(ctx context.Context, amount int64, own int) (x Combination, cost int64, err error) {
	c := clock{ctx: ctx}
	s := search{Bound: b, clock: &c, goal: &Goal{Together: true}, recipe: &Recipe{}, best: Far}
	if s.begin(amount, own) {
		s.run()
	}
	if c.err == nil && s.best == Far {
		return x, 0, ErrOverflow
	}
	return Combination(s.point[:]), int64(s.best / 2), c.err
}

// A Listing receives the combinations that [Bound.List] finds. An error from either
// function ends the listing.
type Listing struct {
	// Step is called for each step of the work, whether or not that finds anything.
	Step  func() error
	Found func(x Combination, cost int64) error
}

// List finds every combination of an amount that costs at most limit.
func (b *Bound) List(ctx context.Context, amount int64, own int, limit int64, l Listing) error {
	c := clock{ctx: ctx}
	s := search{Bound: b, clock: &c, goal: &Goal{Together: true}, listing: &l, best: uint64(2*limit + 1)}
	if s.begin(amount, own) {
		s.run()
	}
	return c.err
}

// list divides a coset down to its single points, and hands on those within the limit.
func (s *search) list(free int, at *coset) {
	if s.clock.err = s.listing.Step(); s.clock.err != nil {
		return
	}
	if free > 0 {
		s.divide(free-1, at)
		return
	}
	x := s.middle(0, at)
	if price := s.price.of(x[:s.width]); price < s.best {
		s.clock.err = s.listing.Found(Combination(x[:]), int64(price/2))
	}
}
