package tokens

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// jugfuls is a combination that is cheap enough to search along.
type jugfuls [jug.MaxJugs]int32

// A candidate is a combination for one colour, and its cost.
type candidate struct {
	jugfuls jugfuls
	cost    int32
}

// A hand is one colour with the starting water of one set of jugs.
type hand struct {
	// least is the cost of its cheapest combination, or combo.Never.
	least int64
	// shared is the least cost of this colour and all lower ones, if they share the set.
	shared int64
	// candidates are all its combinations that cost less than listed, the cheapest first.
	candidates []candidate
	listed     int64
}

// A dealer lists the roots of one target.
//
// The costs of a root's combinations, as [combo.Part] counts them, add up to at most its
// price. The least cost of each hand is a closest vector. So the dealer chooses for one
// colour after another, the highest first, and leaves enough for the least cost of the rest.
type dealer struct {
	target
	*budget
	lattice *combo.Bound
	// hands[colour] has a hand for each subset of toDeal, at that subset's number.
	hands [mostColours][]hand
	// allowance is the most by which a root's price can exceed the moves of its plan.
	allowance int64

	// dealt and chosen are the root so far. Until colour 0 is reached, its entry in chosen is
	// what the jugs give to all the colours that have no combination yet.
	dealt  [mostColours]combo.Jugs
	chosen [mostColours]jugfuls
	root   node
}

// measure finds the least costs. It returns a number of moves that no plan beats, which is
// combo.Never if there is no root.
func (d *dealer) measure(ctx context.Context) (moves int64, err error) {
	for colour := range d.colours {
		if d.hands[colour], err = meter.Make[hand](&d.Meter, int(d.toDeal)+1); err != nil {
			return 0, err
		}
		for set := range d.toDeal.Subsets() {
			h := &d.hands[colour][set]
			if _, h.least, err = d.lattice.Cheapest(ctx, d.part(colour, set)); err != nil {
				return 0, err
			}
			h.shared = d.leastShared(colour, set)
			if err := d.spend(stepsPerNode); err != nil {
				return 0, err
			}
		}
	}
	d.allowance = d.saving(&d.start, d.empty|d.full)
	floor := d.hands[d.colours-1][d.toDeal].shared
	if floor == combo.Never {
		return combo.Never, nil
	}
	return floor - d.allowance, nil
}

// leastShared works out hand.shared, from the hands of lower colours and of smaller sets.
func (d *dealer) leastShared(colour int, set combo.Jugs) int64 {
	if colour == 0 {
		return d.hands[0][set].least
	}
	least := int64(combo.Never)
	for dealt := range set.Subsets() {
		own, rest := d.hands[colour][dealt].least, d.hands[colour-1][set&^dealt].shared
		if own != combo.Never && rest != combo.Never {
			least = min(least, own+rest, combo.Far)
		}
	}
	return least
}

// roots calls found for each root that may have a plan of that many moves, until found
// returns an error.
func (d *dealer) roots(ctx context.Context, moves int64, found func(*node) error) error {
	d.chosen[0] = jugfuls{}
	for i := range d.jugs {
		if d.start[i] == d.caps[i] {
			d.chosen[0][i]++
		}
		if d.full.Has(i) {
			d.chosen[0][i]--
		}
	}
	return d.deal(ctx, d.colours-1, d.toDeal, moves+d.allowance, found)
}

// deal completes the root in every way that may cost no more than room. The colours from this
// one down have yet to share the water of some jugs.
func (d *dealer) deal(ctx context.Context, colour int, jugs combo.Jugs, room int64, found func(*node) error) error {
	if err := d.spend(stepsPerNode); err != nil {
		return err
	}
	if colour == 0 {
		d.dealt[0] = jugs
		d.makeRoot()
		return found(&d.root)
	}
	for dealt := range jugs.Subsets() {
		h, lower := &d.hands[colour][dealt], d.hands[colour-1][jugs&^dealt].shared
		if lower > room || h.least > room-lower {
			continue
		}
		candidates, err := d.within(ctx, h, d.part(colour, dealt), room-lower)
		if err != nil {
			return err
		}
		d.dealt[colour] = dealt
		if err := d.choose(ctx, colour, candidates, jugs&^dealt, room, found); err != nil {
			return err
		}
	}
	return nil
}

// choose gives a colour each of some candidates in turn, and deals the jugs to the lower colours.
func (d *dealer) choose(ctx context.Context, colour int, candidates []candidate, jugs combo.Jugs, room int64, found func(*node) error) error {
	net := d.chosen[0]
	for i := range candidates {
		c := &candidates[i]
		left := room - int64(c.cost)
		// Colour 1 settles colour 0, whose own jug takes at most 1 off its cost.
		if colour == 1 && net.distance(&c.jugfuls, d.jugs)-1 > left {
			continue
		}
		d.chosen[colour] = c.jugfuls
		for x, count := range c.jugfuls {
			d.chosen[0][x] = net[x] - count
		}
		if err := d.deal(ctx, colour-1, jugs, left, found); err != nil {
			return err
		}
	}
	d.chosen[0] = net
	return d.spend(len(candidates))
}

// within returns the combinations of a hand that cost at most so much.
func (d *dealer) within(ctx context.Context, h *hand, part combo.Part, most int64) ([]candidate, error) {
	if most >= h.listed {
		// Going a quarter farther lets a long deepening list each hand only a few times.
		if err := d.list(ctx, h, part, most+(most-h.least)/4); err != nil {
			return nil, err
		}
	}
	count := sort.Search(len(h.candidates), func(i int) bool { return int64(h.candidates[i].cost) > most })
	return h.candidates[:count], nil
}

// list sets the candidates of a hand to all that cost at most so much.
func (d *dealer) list(ctx context.Context, h *hand, part combo.Part, most int64) error {
	h.candidates, h.listed = h.candidates[:0], most+1
	err := d.lattice.List(ctx, part, most, combo.Listing{
		Step: func() error { return d.spend(stepsPerNode) },
		Found: func(x combo.Combination, cost int64) (err error) {
			if h.candidates, err = meter.Grow(&d.Meter, h.candidates, 1); err != nil {
				return err
			}
			c := candidate{cost: int32(cost)}
			for i, count := range x {
				c.jugfuls[i] = int32(count)
			}
			h.candidates = append(h.candidates, c)
			return nil
		},
	})
	slices.SortFunc(h.candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	return err
}

// makeRoot sets root from what was dealt and chosen.
func (d *dealer) makeRoot() {
	n := &d.root
	n.target, n.price = &d.target, 0
	for i := range d.jugs {
		v := &n.vessels[i]
		v.held, v.colour = d.start[i], none
		for colour := range d.colours {
			v.owed[colour] = d.chosen[colour][i]
			if d.dealt[colour].Has(i) {
				v.colour = int8(colour)
			}
		}
		v.price = d.price(int8(i), v)
		n.price += int64(v.price)
	}
}

// distance returns how many jugfuls of the first few jugs turn x into y.
func (x *jugfuls) distance(y *jugfuls, jugs int) (sum int64) {
	for i, count := range x[:jugs] {
		sum += int64(max(count-y[i], y[i]-count))
	}
	return sum
}
