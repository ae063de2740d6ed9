package combo

import (
	"context"

	"github.com/jugbench/jugbench/jug"
)

// A Combination is an amount, written as a number of jugfuls of each jug. For jugs of
// 3 and 5, the amount 4 is (−2, 2), and also (3, −1).
type Combination [jug.MaxJugs]int64

// A Part is an amount that is to be made of jugfuls. A combination costs it the number of
// its jugfuls, added or taken away, but for two kinds of jug.
type Part struct {
	Amount int64
	// Own is the jug in which the water must end, if there is one. A combination that adds
	// any jugful of that jug costs one less, since the last can stay where it is.
	Own Jugs
	// Dealt are the jugs that start with some of the water. A combination that takes away
	// no jugful of such a jug costs one more, since the jug must be poured dry. For a jug of
	// both kinds the two rules cancel.
	Dealt Jugs
}

// begin sets a search on the combinations of a part, at a price of twice their cost.
// It reports whether there are any.
func (s *search) begin(part Part) bool {
	for i := range s.width {
		if part.Own.Has(i) {
			s.price.up[i] -= 2
		}
		if part.Dealt.Has(i) {
			s.price.up[i] += 2
		}
	}
	return s.solve(part.Amount, &s.origin)
}

// TooCostly is the cost at which [Bound.Cheapest] stops counting.
const TooCostly = Far / 2

// Cheapest returns a combination of the least cost. The cost is Never if the part has no
// combination, and TooCostly if none costs less than that. Then x means nothing.
func (b *Bound) Cheapest(ctx context.Context, part Part) (x Combination, cost int64, err error) {
	c := clock{ctx: ctx}
	s := search{Bound: b, clock: &c, goal: &Goal{Together: true}, recipe: &Recipe{}, best: 2 * TooCostly}
	if !s.begin(part) {
		return x, Never, nil
	}
	s.run()
	return Combination(s.point[:]), int64(s.best / 2), c.err
}

// A Listing receives the combinations that [Bound.List] finds. An error from either
// function ends the listing.
type Listing struct {
	// Step is called for each step of the work, whether or not that finds anything.
	Step  func() error
	Found func(x Combination, cost int64) error
}

// List finds every combination of a part that costs at most limit.
func (b *Bound) List(ctx context.Context, part Part, limit int64, l Listing) error {
	c := clock{ctx: ctx}
	s := search{Bound: b, clock: &c, goal: &Goal{Together: true}, listing: &l, best: uint64(2*limit + 1)}
	if s.begin(part) {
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
