package space

import (
	"math/bits"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A run is the states on faces from which one move leads to a given state.
// Undoing the move takes t units out of jug to and puts them in jug from, for
// each t from least to most. Either jug may be outside.
type run struct {
	from, to    int
	least, most int64
}

// runs calls f for each move that can end in the state. A move stops only
// when its source is empty or its target full. If a jug that it leaves alone
// is empty or full, it can have moved any amount; otherwise only the most
// possible puts the state before it on a face.
func (s *Space) runs(state *jug.State, f func(run)) {
	faces := s.faces(state)
	undo := func(from, to int, most int64, touched uint) {
		if most > 0 && faces&^touched != 0 {
			f(run{from, to, 1, most})
		} else if most > 0 {
			f(run{from, to, most, most})
		}
	}
	for rest := faces; rest != 0; rest &= rest - 1 {
		face := bits.TrailingZeros(rest) & faceMask
		k, full := face/2, face%2 == 1
		for j, v := range state[:s.n] {
			touched := uint(3<<(2*k) | 3<<(2*j)) // both faces of both jugs
			switch {
			case j == k && !s.puzzle.Tap():
			case j == k && full:
				undo(outside, k, s.caps[k], touched)
			case j == k:
				undo(k, outside, s.caps[k], touched)
			case !full:
				undo(k, j, min(s.caps[k], v), touched)
			case v != 0: // if jug j is empty, its own face has this pour
				undo(j, k, min(s.caps[k], s.caps[j]-v), touched)
			}
		}
	}
}

// addBackward puts a state in the next backward level if it is new.
func (s *Search) addBackward(state *jug.State, m jug.Move) (added bool, err error) {
	b, faces := &s.Backward, s.faces(state)
	if b.seen.Has(s.index(state, bits.TrailingZeros(faces))) {
		return false, s.meter.Work(1)
	}
	if len(b.next) == cap(b.next) {
		const firstRoom = 8
		b.next, err = meter.Grow(&s.meter, b.next, firstRoom)
		if err != nil {
			return false, err
		}
	}
	b.next = append(b.next, s.admit(state, faces, m, b.seen))
	if oneFace := faces&(faces-1) == 0; oneFace {
		b.nextPrice += float64(s.n)
	} else {
		s.runs(state, func(r run) { b.nextPrice += float64(r.most - r.least + 1) })
	}
	return true, s.meter.Work(1)
}

// ExpandBackward adds the new predecessors of a node to the next backward
// level. They can be millions, so it stops at one that the forward side has
// seen, and returns that.
func (s *Search) ExpandBackward(n Node) (shared Node, met bool, err error) {
	b, state := &s.Backward, &s.state
	s.decode(n, state)
	if s.visit != nil {
		s.visit(*state)
	}
	known := len(b.next)
	s.runs(state, func(r run) {
		before := *state
		for t := r.least; t <= r.most && !met && err == nil; t++ {
			if r.from > outside {
				before[r.from] = state[r.from] + t
			}
			if r.to > outside {
				before[r.to] = state[r.to] - t
			}
			var added bool
			added, err = s.addBackward(&before, move(r.from, r.to))
			met = added && s.Forward.Has(b.next[len(b.next)-1])
		}
	})
	b.expanded++
	if met {
		shared = b.next[len(b.next)-1]
	}
	if s.plan && err == nil {
		err = b.record(&s.meter, b.next[known:])
	}
	return shared, met, err
}
