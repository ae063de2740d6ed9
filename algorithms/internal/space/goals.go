package space

import "github.com/jugbench/jugbench/jug"

// open marks a jug of a pattern that may hold anything.
const open = -1

// occurs reports whether a state has a number: it fits the jugs, holds the
// right total, and is on a face.
func (s *Space) occurs(state *jug.State) bool {
	var total int64
	for k, v := range state[:s.n] {
		if total += v; v > s.caps[k] {
			return false
		}
	}
	return (s.puzzle.Tap() || total == s.puzzle.Water()) && s.faces(state) != 0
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
	default:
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
	if state[k] = amount; amount == 0 || amount == s.caps[k] {
		f(state)
		return
	}
	for j := range s.n {
		if j != k {
			for _, state[j] = range [2]int64{0, s.caps[j]} {
				f(state)
			}
			state[j] = open
		}
	}
}

// countGoals returns an upper bound on the number of goal states.
func (s *Space) countGoals() (total float64) {
	s.patterns(func(pattern jug.State) {
		count, widest := 1.0, 1.0
		for k, v := range pattern[:s.n] {
			if v == open {
				count, widest = count*float64(s.width[k]), max(widest, float64(s.width[k]))
			}
		}
		if !s.puzzle.Tap() {
			count /= widest
		}
		total += count
	})
	return total
}

// plantGoals makes the goal states the first backward level. The forward side
// has tested all of its own, so it holds none of them.
func (s *search) plantGoals() (err error) {
	s.backwardCost = 0
	s.patterns(func(pattern jug.State) {
		if err == nil {
			err = s.plant(pattern)
		}
	})
	b := &s.backward
	b.level, b.next, b.roots, s.begun = b.next, nil, int64(len(b.next)), true
	return err
}

// plant adds every state that matches a pattern.
func (s *search) plant(pattern jug.State) error {
	k, water, room := -1, s.puzzle.Water(), int64(0)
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
	if !s.puzzle.Tap() {
		least, most = max(least, water-(room-most)), min(most, water)
	}
	for pattern[k] = least; pattern[k] <= most; pattern[k]++ {
		if err := s.plant(pattern); err != nil {
			return err
		}
	}
	return nil
}
