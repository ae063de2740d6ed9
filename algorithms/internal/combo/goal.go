package combo

import (
	"iter"
	"math/bits"

	"github.com/jugbench/jugbench/jug"
)

// Jugs is a set of jugs. Here jugs count from 0, and jug i is bit i.
type Jugs uint8

// Has reports whether jug i is in the set.
func (s Jugs) Has(i int) bool { return s>>i&1 != 0 }

func (s Jugs) first() int   { return bits.TrailingZeros(uint(s)) }
func (s Jugs) lowest() Jugs { return s & -s }
func (s Jugs) size() int    { return bits.OnesCount(uint(s)) }

// next returns the subset of all that follows s. The empty set follows the last.
func (s Jugs) next(all Jugs) Jugs { return (s - all) & all }

// All yields the jugs of the set, in ascending order.
func (s Jugs) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for left := s; left != 0 && yield(left.first()); {
			left &= left - 1
		}
	}
}

// Subsets yields every subset, in ascending order of their numbers.
func (s Jugs) Subsets() iter.Seq[Jugs] {
	return func(yield func(Jugs) bool) {
		for subset := Jugs(0); yield(subset) && subset != s; {
			subset = subset.next(s)
		}
	}
}

// Sum returns what the jugs hold together.
func (s Jugs) Sum(state *jug.State) (water int64) {
	for ; s != 0; s &= s - 1 {
		water += state[s.first()]
	}
	return water
}

// A Goal is an amount in one of some jugs, each of which can hold it, or a total.
type Goal struct {
	Amount  int64
	Targets Jugs
	// Empty and Full are the jugs that must end so. If there are any, there is at
	// most one target, and it is in neither.
	Empty, Full Jugs
	// Together is set if the amount is what the targets hold together.
	Together bool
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

// InAll returns the goal of a total in all the jugs of p. Its count is only a lower
// bound, even with a tap.
func InAll(p *jug.Puzzle, total int64) Goal {
	if total > p.Capacities().Total() {
		return Goal{}
	}
	return Goal{Amount: total, Targets: 1<<p.Jugs() - 1, Together: true}
}

// oneAim reports whether there is no choice among the targets.
func (g *Goal) oneAim() bool { return g.Together || g.Targets.size() == 1 }

// Whole returns the goal of p, if p has a tap and a Goal can say all of it: an
// amount, or a state with at most one partly full jug.
func Whole(p *jug.Puzzle) (g Goal, ok bool) {
	if !p.Tap() {
		return Goal{}, false
	}
	switch wanted := p.Goal(); wanted.Kind() {
	case jug.AmountGoal:
		return InAny(p, wanted.Amount()), true
	case jug.AmountInGoal:
		return In(p, wanted.Amount(), wanted.Jug()), true
	case jug.StateGoal:
		return wholeState(p)
	}
	return Goal{}, false
}

func wholeState(p *jug.Puzzle) (g Goal, ok bool) {
	var empty, full, partial Jugs
	state := p.Goal().State()
	for i, v := range state[:p.Jugs()] {
		switch v {
		case 0:
			empty |= 1 << i
		case p.Capacity(i + 1):
			full |= 1 << i
		default:
			partial |= 1 << i
		}
	}
	// With no partly full jug any can be the target. One of the rarer kind leaves
	// the others most alike.
	targets := partial
	switch {
	case partial != 0:
	case full == 0 || empty != 0 && empty.size() < full.size():
		targets = empty
	default:
		targets = full
	}
	t := targets.first()
	g = In(p, state[t], t+1)
	g.Empty, g.Full = empty&^(1<<t), full&^(1<<t)
	return g, partial.size() <= 1
}

// A surplus is what each jug but the target holds beyond what it must end with.
type surplus struct {
	water       jug.State
	over, under Jugs
}

func (g *Goal) surplus(state, caps *jug.State) (s surplus) {
	for left := g.Empty | g.Full; left != 0; left &= left - 1 {
		switch i := left.first(); {
		case g.Empty.Has(i) && state[i] > 0:
			s.over, s.water[i] = s.over|1<<i, state[i]
		case g.Full.Has(i) && state[i] < caps[i]:
			s.under, s.water[i] = s.under|1<<i, state[i]-caps[i]
		}
	}
	return s
}

// balanced returns the next set of wrong jugs that hold together just what they must
// end with. The empty set comes before the first and after the last.
func (s *surplus) balanced(set Jugs) Jugs {
	if s.over == 0 || s.under == 0 {
		return 0
	}
	for {
		set = set.next(s.over | s.under)
		if set.Sum(&s.water) == 0 {
			return set
		}
	}
}

// Saving returns the most by which a plan from a state can be shorter than the
// cheapest combination. Each move saved takes a balanced set of its own, which has
// a jug with too much and one with too little.
func (g *Goal) Saving(state, caps *jug.State) (moves int64) {
	s := g.surplus(state, caps)
	most := int64(min(s.over.size(), s.under.size()))
	for set := s.balanced(0); set != 0 && moves < most; set = s.balanced(set) {
		moves++
	}
	return moves
}

// A Recipe is a combination, as the moves that each jug has left to make.
type Recipe struct {
	// Steps[i] is k_i, less 1 if jug i is a target: positive for a source of water, and
	// negative for a sink.
	Steps [jug.MaxJugs]int64
	// Targets is one jug, or all of them for a total.
	Targets Jugs
	// Empty and Full are the goal's. One that its steps leave wrong takes a move more.
	Empty, Full Jugs
}

// finished reports whether jug i has no steps left, and must end empty or full.
func (r *Recipe) finished(i int) bool { return i >= 0 && (r.Empty | r.Full).Has(i) && r.Steps[i] == 0 }

// keeps reports whether the water now in jug i counts towards the amount.
func (r *Recipe) keeps(i int) bool { return (r.Steps[i]&1 != 0) != r.Targets.Has(i) }

// Follow reports whether a move is a step of the recipe, and if so takes it.
// The move leaves jug from dry, or jug to full, or both. The tap and the drain
// are jug −1.
func (r *Recipe) Follow(from, to int, dry, full bool) bool {
	kept := from >= 0 && r.keeps(from)
	if kept != (to >= 0 && r.keeps(to)) {
		return false
	}
	// Water that does not count could still spoil a jug that is right.
	if r.Empty|r.Full != 0 && (r.finished(from) || r.finished(to)) {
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

// A price gives the moves of a combination x: the sum over the jugs of the
// greater of 2x + up and down − 2x. That is twice the ℓ1 distance of x from the
// point (down − up)/4, plus half the sum of up and down.
type price struct{ up, down [jug.MaxJugs]int8 }

// keeping returns the price at which some partly full jugs keep their water.
func (p price) keeping(kept Jugs) price {
	for ; kept != 0; kept &= kept - 1 {
		p.up[kept.first()], p.down[kept.first()] = 1, -1
	}
	return p
}

// aim makes some jugs the targets.
func (p *price) aim(targets Jugs) {
	for ; targets != 0; targets &= targets - 1 {
		p.up[targets.first()]--
		p.down[targets.first()]++
	}
}

// finish adds moves to the price of a source that must end full, of a sink that
// must end empty, and so also of an unused jug that starts wrong.
func (p *price) finish(g *Goal, moves int8) {
	for left := g.Full; left != 0; left &= left - 1 {
		p.up[left.first()] += moves
	}
	for left := g.Empty; left != 0; left &= left - 1 {
		p.down[left.first()] += moves
	}
}

// steps returns the entry of a Recipe for x jugfuls of jug i.
func (p *price) steps(i int, x int64) int64 {
	up, down := 2*x+int64(p.up[i]), int64(p.down[i])-2*x
	if up >= down {
		return up
	}
	return -down
}

// of needs each |x_i| below 2^62 and their sum below 2^63.
func (p *price) of(x []int64) (moves uint64) {
	for i, v := range x {
		moves += uint64(max(2*v+int64(p.up[i]), int64(p.down[i])-2*v))
	}
	return moves
}

// offset returns o, for which 4x + o is four times the distance in jug i.
func (p *price) offset(i int) int64 { return int64(p.up[i] - p.down[i]) }

// base returns twice the price at distance 0 in jug i.
func (p *price) base(i int) int64 { return int64(p.up[i] + p.down[i]) }
