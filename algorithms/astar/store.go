package astar

import (
	"slices"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A link is the end of the shortest way known to a state: its length, and the state
// before.
type link int64

func linkOf(parent, depth uint32) link { return link(depth)<<32 | link(parent) }

func (l link) parent() uint32 { return uint32(l) }
func (l link) depth() uint32  { return uint32(l >> 32) }

// A store numbers the states reached, and keeps a link for each. It grows by
// pages, so that only its index is ever copied.
type store struct {
	jugs  int
	count uint32
	// A page has a record for each of its states: the link, and then the amounts.
	pages [][]int64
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
	firstSlots = 8 // as a power of 2
	// mostStates keeps the index within 2^32 slots.
	mostStates = 1 << 31
)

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

func (s *store) record(node uint32) []int64 {
	size := 1 + s.jugs
	return s.pages[node/pageStates][int(node%pageStates)*size:][:size]
}

func (s *store) depth(node uint32) uint32 { return link(s.record(node)[0]).depth() }

func (s *store) load(node uint32, state *jug.State) link {
	record := s.record(node)
	copy(state[:], record[1:])
	return link(record[0])
}

// holds reports whether a record is that of a state.
func holds(record []int64, state *jug.State) bool {
	var differences int64
	for i, v := range record[1:] {
		differences |= v ^ state[i]
	}
	return differences == 0
}

// reach records a way to a state, if it is the first or the shortest so far. The store
// must have grown once, and then always has room for one more state.
func (s *store) reach(m *meter.Meter, state *jug.State, hash uint64, l link) (node uint32, better bool, err error) {
	// Mixing breaks up the regular steps of a linear hash.
	hash = (hash ^ hash>>32) * multipliers[0] &^ (1<<32 - 1)
	slot := int(hash >> s.shift)
	for ; s.index[slot] != 0; slot = (slot + 1) & (len(s.index) - 1) {
		if (s.index[slot]^hash)>>32 != 0 {
			continue
		}
		node = uint32(s.index[slot]) - 1
		if record := s.record(node); holds(record, state) {
			better = l.depth() < link(record[0]).depth() && !s.firstWays
			if better {
				record[0] = int64(l)
			}
			return node, better, nil
		}
	}
	node = s.count
	s.count++
	s.index[slot] = hash | uint64(s.count)
	record := s.record(node)
	record[0] = int64(l)
	copy(record[1:], state[:])
	if s.count%pageStates == 0 {
		err = s.grow(m)
	}
	return node, err == nil, err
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
	if err := m.Charge(int64(8 * pageStates * (1 + s.jugs))); err != nil {
		return err
	}
	s.pages = append(s.pages, make([]int64, pageStates*(1+s.jugs)))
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

// path returns the moves to a state. Each is from the jug that lost water to the one
// that gained some, and place 0 stands in where there is none.
func (s *store) path(m *meter.Meter, node uint32) (jug.Moves, error) {
	after, depth := s.record(node), s.depth(node)
	if err := m.Charge(int64(depth)); err != nil {
		return nil, err
	}
	moves := make(jug.Moves, depth)
	for i := range slices.Backward(moves) {
		before := s.record(link(after[0]).parent())
		var from, to int
		for x := 1; x <= s.jugs; x++ {
			if after[x] < before[x] {
				from = x
			} else if after[x] > before[x] {
				to = x
			}
		}
		moves[i], after = jug.Pour(from, to), before
	}
	return moves, nil
}
