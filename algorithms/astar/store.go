package astar

import (
	"slices"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A link is the last move of the shortest way known to a state.
type link struct {
	parent, depth uint32
	move          jug.Move
}

// A store numbers the states reached, and keeps a link for each. It grows by
// pages, so that only its index is ever copied.
type store struct {
	jugs  int
	count uint32
	pages []page
	// index is a hash table with linear probing. A slot is 0, or the high half of
	// a state's hash and then its number plus 1. A hash shifted right by shift
	// is its first slot.
	index []uint64
	shift int
	// firstWays is set once a shorter way to a state is of no more use.
	firstWays bool
}

const (
	pageStates = 128
	linkBytes  = 12
	firstSlots = 8 // as a power of 2
	// mostStates keeps the index within 2^32 slots.
	mostStates = 1 << 31
)

type page struct {
	amounts []int64
	links   *[pageStates]link
}

// multipliers are odd and otherwise arbitrary.
var multipliers = [jug.MaxJugs]uint64{
	0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9, 0xd6e8feb86659fd93,
	0xa0761d6478bd642f, 0xe7037ed1a0b428db, 0x8ebc6af09c88c6e3, 0x589965cc75374cc3,
}

// hash is linear, so that a move can update it.
func hash(state *jug.State) (sum uint64) {
	for i, v := range state {
		sum += uint64(v) * multipliers[i]
	}
	return sum
}

func (s *store) amounts(node uint32) []int64 {
	return s.pages[node/pageStates].amounts[int(node%pageStates)*s.jugs:][:s.jugs]
}

func (s *store) link(node uint32) *link { return &s.pages[node/pageStates].links[node%pageStates] }

func (s *store) load(node uint32, state *jug.State) *link {
	copy(state[:], s.amounts(node))
	return s.link(node)
}

// reach records a way to a state, if it is the first or the shortest so far.
func (s *store) reach(m *meter.Meter, state *jug.State, hash uint64, l link) (node uint32, better bool, err error) {
	if s.count%pageStates == 0 && int(s.count/pageStates) == len(s.pages) {
		if err := s.grow(m); err != nil {
			return 0, false, err
		}
	}
	// Mixing breaks up the regular steps of a linear hash.
	hash = (hash ^ hash>>32) * multipliers[0] &^ (1<<32 - 1)
	slot := int(hash >> s.shift)
	for ; s.index[slot] != 0; slot = (slot + 1) & (len(s.index) - 1) {
		node = uint32(s.index[slot]) - 1
		if (s.index[slot]^hash)>>32 != 0 || !slices.Equal(s.amounts(node), state[:s.jugs]) {
			continue
		}
		known := s.link(node)
		if known.depth <= l.depth || s.firstWays {
			return node, false, nil
		}
		*known = l
		return node, true, nil
	}
	node = s.count
	s.count++
	s.index[slot] = hash | uint64(s.count)
	copy(s.amounts(node), state[:])
	*s.link(node) = l
	return node, true, nil
}

// grow adds a page, and keeps the index at most three quarters full with it.
func (s *store) grow(m *meter.Meter) (err error) {
	if s.count >= mostStates {
		return m.Charge(1 << 62) // No limit allows that.
	}
	s.pages, err = meter.Grow(m, s.pages, 1)
	if err != nil {
		return err
	}
	if err := m.Charge(int64(pageStates * (8*s.jugs + linkBytes))); err != nil {
		return err
	}
	s.pages = append(s.pages, page{make([]int64, pageStates*s.jugs), new([pageStates]link)})
	if len(s.pages)*pageStates <= len(s.index)/4*3 {
		return nil
	}
	old := s.index
	s.shift--
	if old == nil {
		s.shift = 64 - firstSlots
	}
	slots := 1 << (64 - s.shift)
	if err := m.Charge(8 * int64(slots)); err != nil {
		return err
	}
	s.index = make([]uint64, slots)
	for i, used := range old {
		if i%pageStates == 0 {
			if err := m.Work(1); err != nil {
				return err
			}
		}
		if used == 0 {
			continue
		}
		slot := int(used >> s.shift)
		for s.index[slot] != 0 {
			slot = (slot + 1) & (slots - 1)
		}
		s.index[slot] = used
	}
	return nil
}

// path returns the moves that end with a link.
func (s *store) path(m *meter.Meter, l link) (jug.Moves, error) {
	if err := m.Charge(int64(l.depth)); err != nil {
		return nil, err
	}
	moves := make(jug.Moves, l.depth)
	for ; l.depth > 0; l = *s.link(l.parent) {
		moves[l.depth-1] = l.move
	}
	return moves, nil
}
