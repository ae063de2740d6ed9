package tokens

import (
	"iter"
	"math/bits"

	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/jug"
)

// mostColours is enough for the tap and seven tokens. Every move leaves a jug empty or
// full, so no goal that is a move away has eight.
const mostColours = jug.MaxJugs

// none is the colour of a jug that is empty or full.
const none = -1

// A target is one state that meets the goal, read as colours. Jugs count from 0.
type target struct {
	jugs, colours      int
	tap                bool
	caps, start, state jug.State
	// own is the colour in which each jug must end.
	own [jug.MaxJugs]int8
	// amount is what each colour must come to. For the tap, that is the water which goes
	// down the drain less the water which is drawn.
	amount [mostColours]int64
	// empty and full are the jugs that must end so, and toDeal those that start as neither.
	empty, full, toDeal combo.Jugs
	// heldBytes is the room for an amount and a colour in the key of a node.
	heldBytes int
	// dead are the target's own, since another target's keys can have another length.
	dead deadEnds
}

func newTarget(p *jug.Puzzle, state jug.State) target {
	t := target{jugs: p.Jugs(), tap: p.Tap(), caps: p.Capacities(), start: p.Start(), state: state}
	t.heldBytes = (bits.Len64(uint64(p.Size())) + colourBits + 7) / 8
	if t.tap {
		t.amount[0] = p.Water() - state.Total()
		t.colours++
	}
	for i := range t.jugs {
		if !t.tap && t.caps[i] >= p.Water() {
			t.caps[i] = p.Water() + 1
		}
		if t.start[i] > 0 && t.start[i] < t.caps[i] {
			t.toDeal |= 1 << i
		}
		t.own[i] = none
		switch state[i] {
		case 0:
			t.empty |= 1 << i
		case t.caps[i]:
			t.full |= 1 << i
		default:
			t.own[i], t.amount[t.colours] = int8(t.colours), state[i]
			t.colours++
		}
	}
	t.colours = max(t.colours, 1) // Even with no token, the pours need a colour.
	return t
}

// goalStates yields the states that meet the goal of p.
func goalStates(p *jug.Puzzle) iter.Seq[jug.State] {
	return func(yield func(jug.State) bool) {
		if p.Goal().Kind() == jug.StateGoal {
			yield(p.Goal().State())
			return
		}
		half, caps := p.Water()/2, p.Capacities()
		for i := range p.Jugs() {
			for j := range i {
				var state jug.State
				state[i], state[j] = half, half
				if caps[i] >= half && caps[j] >= half && !yield(state) {
					return
				}
			}
		}
	}
}

// part returns what a colour must make of jugfuls, if it is dealt the water of some jugs.
func (t *target) part(colour int, dealt combo.Jugs) combo.Part {
	part := combo.Part{Amount: t.amount[colour] - dealt.Sum(&t.start), Dealt: dealt}
	for i, own := range t.own[:t.jugs] {
		if int(own) == colour {
			part.Own = 1 << i
		}
	}
	return part
}

// saving returns a number that the disjoint balanced sets among some jugs cannot exceed.
func (t *target) saving(state *jug.State, among combo.Jugs) int64 {
	ends := combo.Goal{Empty: t.empty & among, Full: t.full & among}
	if ends.Empty == 0 || ends.Full == 0 {
		return 0
	}
	return ends.Saving(state, &t.caps)
}

// price returns the price of jug i, as the package's comment defines it.
func (t *target) price(i int8, v *vessel) (price int32) {
	for _, owed := range v.owed[:t.colours] {
		price += max(owed, -owed)
	}
	own := t.own[i]
	if price == 0 && v.colour == own {
		return 0
	}
	if v.colour != none && v.owed[v.colour] >= 0 {
		price++
	}
	if own != none && v.owed[own] > 0 {
		price--
	}
	return price
}
