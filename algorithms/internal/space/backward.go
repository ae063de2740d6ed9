package space

import (
	"math/bits"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A run is the states on faces from which one move leads to a given state.
// Undoing the move takes t units out of jug to and puts them in jug from, for
// each t from least to most. Jug −1 is the tap or the drain.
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
		face := bits.TrailingZeros(rest) & 15
		k, full := face/2, face%2 == 1
		for j, v := range state[:s.n] {
			switch touched := uint(3<<(2*k) | 3<<(2*j)); {
			case j == k && !s.puzzle.Tap():
			case j == k && full:
				undo(-1, k, s.caps[k], touched)
			case j == k:
				undo(k, -1, s.caps[k], touched)
			case !full:
				undo(k, j, min(s.caps[k], v), touched)
			case v != 0: // if jug j is empty, its own face has this pour
				undo(j, k, min(s.caps[k], s.caps[j]-v), touched)
			}
		}
	}
}

// addBackward puts a state in the next backward level if it is new.
func (s *search) addBackward(state *jug.State, m jug.Move) (added bool, err error) {
	b, faces := &s.backward, s.faces(state)
	if b.seen.Has(s.index(state, bits.TrailingZeros(faces))) {
		return false, s.meter.Work(1)
	}
	if len(b.next) == cap(b.next) {
		if b.next, err = meter.Grow(&s.meter, b.next, 8); err != nil {
			return false, err
		}
	}
	b.next = append(b.next, s.admit(state, faces, m, b.seen))
	if faces&(faces-1) == 0 {
		s.backwardCost += float64(s.n)
	} else {
		s.runs(state, func(r run) { s.backwardCost += float64(r.most - r.least + 1) })
	}
	return true, s.meter.Work(1)
}

// growBackward is growForward with predecessors for successors.
func (s *search) growBackward() (met meeting, err error) {
	var state jug.State
	b := &s.backward
	firstNew := b.expanded + int64(len(b.level))
	met, s.backwardCost = noMeeting, 0
	undo := func(r run) {
		before := state
		for t := r.least; t <= r.most && met.moves < 0 && err == nil; t++ {
			if r.from >= 0 {
				before[r.from] = state[r.from] + t
			}
			if r.to >= 0 {
				before[r.to] = state[r.to] - t
			}
			var added bool
			added, err = s.addBackward(&before, jug.Pour(r.from+1, r.to+1))
			if last := len(b.next) - 1; added && s.forward.seen.Has(b.next[last].index()) {
				met = meeting{s.forward.number(b.next[last]), firstNew + int64(last), s.forward.depth + 1 + b.depth}
			}
		}
	}
	for _, n := range b.level {
		if s.decode(n, &state); s.visit != nil {
			s.visit(state)
		}
		known := len(b.next)
		s.runs(&state, undo)
		if b.expanded++; s.Plan && err == nil {
			err = b.record(&s.meter, b.next[known:])
		}
		if met.moves >= 0 || err != nil {
			return met, err
		}
	}
	b.advance()
	return met, nil
}
