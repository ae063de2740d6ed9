package space

import (
	"math/bits"

	"github.com/jugbench/jugbench/jug"
)

// open marks a jug of a pattern that may hold anything.
const open = -1

// occurs reports whether a state has a number: it fits the jugs, holds the
// right total, and is on a face.
func (s *Space) occurs(state *jug.State) bool {
	for k, v := range state[:s.n] {
		if v > s.caps[k] {
			return false
		}
	}
	return (s.puzzle.Tap() || state.Total() == s.puzzle.Water()) && s.faces(state) != 0
}

// numberGoal numbers a goal that is one state, so that a new state can be
// tested without decoding it.
func (s *Search) numberGoal() {
	s.oneGoal = s.puzzle.Goal().Kind() == jug.StateGoal
	if !s.oneGoal {
		return
	}
	s.goal = uint64(s.Size) // A bitset has this bit to spare, and no state sets it.
	if state := s.puzzle.Goal().State(); s.occurs(&state) {
		lastFace := bits.Len(s.faces(&state)) - 1
		s.goal = s.index(&state, lastFace)
	}
}

// GrowToGoal expands one forward level, or stops at a state that meets the goal. It
// tests a state when it is found, which saves expanding a level.
func (s *Search) GrowToGoal() (goal Node, met bool, err error) {
	for _, n := range s.Forward.Level {
		found, err := s.Expand(n)
		if err != nil {
			return 0, false, err
		}
		// If the goal is one state, one bit says whether it has been found.
		if !s.oneGoal || s.Forward.seen.Has(s.goal) {
			if goal, ok := s.firstGoal(found); ok {
				return goal, true, nil
			}
		}
	}
	s.Forward.Advance()
	return 0, false, nil
}

// firstGoal returns the first of the nodes that meets the goal.
func (s *Search) firstGoal(nodes []Node) (Node, bool) {
	if s.oneGoal {
		for _, n := range nodes {
			if n.index() == s.goal {
				return n, true
			}
		}
		return 0, false
	}
	for _, n := range nodes {
		s.decode(n, &s.state)
		if s.puzzle.Met(&s.state) {
			return n, true
		}
	}
	return 0, false
}

// patterns calls f with states that have open jugs. Between them they cover
// the goal states on the faces.
func (s *Space) patterns(f func(jug.State)) {
	switch g := s.puzzle.Goal(); g.Kind() {
	case jug.StateGoal:
		f(g.State())
	case jug.HalvesGoal:
		for i := range s.n {
			for j := range i {
				var state jug.State
				state[i], state[j] = s.puzzle.Water()/2, s.puzzle.Water()/2
				f(state)
			}
		}
	case jug.TotalGoal:
		for k := range s.n {
			s.holding(k, 0, f)
			s.holding(k, s.caps[k], f)
		}
	case jug.AmountGoal, jug.AmountInGoal:
		for k := range s.n {
			if g.Amount() <= s.caps[k] && (g.Kind() == jug.AmountGoal || g.Jug() == k+1) {
				s.holding(k, g.Amount(), f)
			}
		}
	}
}

// holding gives the patterns in which jug k holds the amount.
func (s *Space) holding(k int, amount int64, f func(jug.State)) {
	var state jug.State
	for j := range s.n {
		state[j] = open
	}
	state[k] = amount
	if amount == 0 || amount == s.caps[k] {
		f(state)
		return
	}
	for j := range s.n {
		if j != k {
			for _, extreme := range [2]int64{0, s.caps[j]} {
				state[j] = extreme
				f(state)
			}
			state[j] = open
		}
	}
}

// goalTotal returns the water in a goal state, if that is the same in all of them.
func (s *Space) goalTotal() (water int64, fixed bool) {
	if g := s.puzzle.Goal(); g.Kind() == jug.TotalGoal {
		return g.Amount(), true
	}
	return s.puzzle.Water(), !s.puzzle.Tap()
}

// CountGoals returns an upper bound on the number of goal states.
func (s *Space) CountGoals() (total float64) {
	s.patterns(func(pattern jug.State) {
		count, widest := 1.0, 1.0
		for k, v := range pattern[:s.n] {
			if v == open {
				count, widest = count*float64(s.width[k]), max(widest, float64(s.width[k]))
			}
		}
		if _, fixed := s.goalTotal(); fixed {
			count /= widest
		}
		total += count
	})
	return total
}

// PlantGoals makes the goal states the first backward level.
func (s *Search) PlantGoals() (err error) {
	s.patterns(func(pattern jug.State) {
		if err == nil {
			err = s.plant(pattern)
		}
	})
	b := &s.Backward
	b.Level, b.next = b.next, nil
	b.roots = int64(len(b.Level))
	b.ranked = b.roots
	b.Price, b.nextPrice = b.nextPrice, 0
	return err
}

// plant adds every state that matches a pattern.
func (s *Search) plant(pattern jug.State) error {
	water, fixed := s.goalTotal()
	k, room := -1, int64(0)
	for j, v := range pattern[:s.n] {
		if v == open {
			k, room = j, room+s.caps[j]
		} else {
			water -= v
		}
	}
	if k < 0 {
		if !s.occurs(&pattern) {
			return nil
		}
		_, err := s.addBackward(&pattern, 0)
		return err
	}
	least, most := int64(0), s.caps[k]
	if fixed {
		least, most = max(least, water-(room-most)), min(most, water)
	}
	for v := least; v <= most; v++ {
		pattern[k] = v
		if err := s.plant(pattern); err != nil {
			return err
		}
	}
	return nil
}
