package tokens

import (
	"cmp"
	"context"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A choice is a combination for each token.
type choice [mostTokens]*combo.Combination

// mostChoices is how many of the cheapest choices are kept. Equal or tiny jugs can
// have millions.
const mostChoices = 64

// A candidate is a combination of one token, and how much more it costs than the cheapest.
type candidate struct {
	jugfuls combo.Combination
	excess  int64
}

// A bound finds G, and the choices that cost it.
//
// The formula has a term for each token, and one for the tap, whose jugfuls f + Σ x^j are
// a combination of all the water in the goal. The least of each term alone is a closest
// vector, and their sum is the floor. A choice that costs at most the floor plus some
// slack has no term more than that slack above its own least. So the bound lists such
// combinations for each token, and widens the slack until some choice is within it.
type bound struct {
	*target
	*budget
	// moves is the greatest number that no plan is known to beat. In the end it is G.
	moves   int64
	choices []choice

	floor, tapLeast int64
	candidates      [mostTokens][]candidate
	chosen          choice
	// slack is how far above the floor a choice may be.
	slack int64
}

func (b *bound) find(ctx context.Context, p *jug.Puzzle) (err error) {
	var lattice combo.Bound
	if err := lattice.Init(p); err != nil {
		return err
	}
	if _, b.tapLeast, err = lattice.Cheapest(ctx, b.state.Total(), combo.NoJug); err != nil {
		return err
	}
	b.moves = b.tapLeast
	var least [mostTokens]int64
	for j, own := range b.own[:b.tokens] {
		if _, least[j], err = lattice.Cheapest(ctx, b.state[own], own); err != nil {
			return err
		}
		b.moves = min(b.moves+least[j], combo.Far)
	}
	b.floor = b.moves
	for slack := int64(0); b.moves <= b.steps; slack += 1 + slack/4 {
		for j := range b.tokens {
			if err := b.list(ctx, &lattice, j, least[j], slack); err != nil {
				return err
			}
		}
		b.slack = slack
		if err := b.choose(0, b.full, 0); err != nil {
			return err
		}
		if len(b.choices) > 0 {
			b.moves = b.floor + b.slack
			return nil
		}
		b.moves = b.floor + slack + 1
	}
	return algorithms.ErrNoProof // A plan has more moves than there are steps left.
}

// list sets the candidates of token j to those within the slack, the cheapest first.
func (b *bound) list(ctx context.Context, lattice *combo.Bound, j int, least, slack int64) error {
	list, own := b.candidates[j][:0], b.own[j]
	err := lattice.List(ctx, b.state[own], own, least+slack, combo.Listing{
		Step: b.step,
		Found: func(x combo.Combination, cost int64) (err error) {
			if list, err = meter.Grow(&b.Meter, list, 1); err == nil {
				list = append(list, candidate{x, cost - least})
			}
			return err
		},
	})
	slices.SortFunc(list, func(a, b candidate) int { return cmp.Compare(a.excess, b.excess) })
	b.candidates[j] = list
	return err
}

// choose tries the candidates of token j and of those after it. The earlier tokens
// have that much excess, and tap is f plus their jugfuls.
func (b *bound) choose(j int, tap combo.Combination, excess int64) error {
	if j == b.tokens {
		for _, jugfuls := range tap {
			excess += max(jugfuls, -jugfuls)
		}
		return b.offer(excess - b.tapLeast)
	}
	for i := range b.candidates[j] {
		c, sum := &b.candidates[j][i], tap
		if excess+c.excess > b.slack {
			break
		}
		for x, jugfuls := range c.jugfuls {
			sum[x] += jugfuls
		}
		b.chosen[j] = &c.jugfuls
		if err := b.step(); err != nil {
			return err
		}
		if err := b.choose(j+1, sum, excess+c.excess); err != nil {
			return err
		}
	}
	return nil
}

// offer keeps the current choice, which is that far above the floor, if none is cheaper.
func (b *bound) offer(excess int64) (err error) {
	if excess < b.slack {
		b.slack, b.choices = excess, b.choices[:0]
	}
	if excess == b.slack && len(b.choices) < mostChoices {
		if b.choices, err = meter.Grow(&b.Meter, b.choices, 1); err == nil {
			b.choices = append(b.choices, b.chosen)
		}
	}
	return err
}
