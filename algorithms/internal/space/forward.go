package space

import (
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// Expand adds the new successors of a node to the next forward level, and
// returns them.
//
// Every node but the start is on a face of some jug k, and its moves are of
// three kinds: pours that leave jug k alone, pours that use it, and fills and
// empties. Each kind has a method below. They work on s.state, and append to
// the next level, which has room for every move.
func (s *Search) Expand(n Node) (found []Node, err error) {
	f := &s.Forward
	if cap(f.next)-len(f.next) < s.moves {
		f.next, err = meter.Grow(&s.meter, f.next, 2*s.moves)
		if err != nil {
			return nil, err
		}
	}
	s.decode(n, &s.state)
	if s.visit != nil {
		s.visit(s.state)
	}
	known := len(f.next)
	if n == startNode {
		s.tryEveryMove()
	} else {
		s.pourAlongFace(n)
		s.pourOffFace(n)
		if s.puzzle.Tap() {
			s.fillAndEmpty(n)
		}
	}
	f.expanded++
	if s.plan {
		if err := f.record(&s.meter, f.next[known:]); err != nil {
			return nil, err
		}
	}
	err = s.meter.Work(1)
	return f.next[known:], err
}

// tryEveryMove serves the start, which may be on no face.
func (s *Search) tryEveryMove() {
	first := 0
	if s.puzzle.Tap() {
		first = outside
	}
	for i := first; i < s.n; i++ {
		for j := first; j < s.n; j++ {
			if i != j {
				s.try(i, j)
			}
		}
	}
}

// pourAlongFace makes the pours that leave alone the jug of the node's face.
// They stay on that face, so their numbers are one multiplication away. They
// seldom find anything new, so that is tested before a state is built.
func (s *Search) pourAlongFace(n Node) {
	k, own := n.face()/2, n.index()
	state, stride, seen := &s.state, &s.stride[k], s.Forward.seen
	others := s.others[k][:(s.n-1)&jugMask]
	for a := 1; a < len(others); a++ {
		i := others[a] & jugMask
		for _, j := range others[:a] {
			j &= jugMask
			step := stride[j] - stride[i] // what one unit from i to j adds to a number
			given := least(state[i], s.caps[j]-state[j])
			taken := least(state[j], s.caps[i]-state[i])
			if !seen.Has(own+uint64(given)*step) || !seen.Has(own-uint64(taken)*step) {
				s.try(int(i), int(j))
				s.try(int(j), int(i))
			}
		}
	}
}

// pourOffFace makes the pours that use the jug of the node's face: out of it if
// it is full, and into it if it is empty.
func (s *Search) pourOffFace(n Node) {
	k, full := n.face()/2, -(n.face() & 1) // full is a mask for pick
	others := s.others[k][:(s.n-1)&jugMask]
	if n&manyFaces != 0 {
		for _, other := range others {
			s.try(pick(full, k, int(other)), pick(full, int(other), k))
		}
		return
	}

	// The last move put the node on its one face, so it was between jug k and a
	// partner. Pouring back leads where the state before could go itself, so the
	// partner is left out: the last of the others stands in for it.
	partner, standIn := n.partner(k), int(others[len(others)-1])
	if partner != outside {
		others = others[:len(others)-1]
	}
	f, state := &s.Forward, &s.state
	for _, listed := range others {
		other := pick(-int(bit(int(listed) == partner)), standIn, int(listed))
		from := pick(full, k, other) & jugMask
		to := pick(full, other, k) & jugMask
		held, room := state[from], s.caps[to]-state[to]
		if held == room { // It ends on two faces.
			s.try(from, to)
			continue
		}
		fills := int((room - held) >> 63) // a mask: the target fills before the source runs dry
		face := pick(fills, 2*to+1, 2*from) & faceMask
		stride := &s.stride[face/2]
		index := s.index(state, face) + uint64(least(held, room))*(stride[to]-stride[from])
		// Whether the state is new cannot be predicted. So it is written anyway,
		// and the level grows over it only if so.
		end := len(f.next)
		f.next[:end+1][end] = node(index, face, move(from, to))
		f.next = f.next[:end+add(f.seen, index)]
	}
}

// partner returns the jug at the other end of the node's move from jug k, or
// outside. Jug k is one of the two ends, so the exclusive or cancels it.
func (n Node) partner(k int) int { return (n.move().From() ^ n.move().To() ^ (k + 1)) - 1 }

// fillAndEmpty makes the moves with the tap and the drain. Those of any jug but
// the face's own stay on the face, and are tested as in pourAlongFace.
func (s *Search) fillAndEmpty(n Node) {
	k, own := n.face()/2, n.index()
	stride, seen := &s.stride[k], s.Forward.seen
	for j, held := range s.state[:s.n] {
		emptied, filled := own-uint64(held)*stride[j], own+uint64(s.caps[j]-held)*stride[j]
		if j == k || !seen.Has(emptied) || !seen.Has(filled) {
			s.try(outside, j)
			s.try(j, outside)
		}
	}
}

// try is the plain way to make a move. It builds the next state, and if that is
// new, adds it to the next level.
func (s *Search) try(from, to int) {
	next, face := s.state, 2*from
	switch {
	case to == outside:
		next[from] = 0
	case from == outside:
		next[to] = s.caps[to]
		face = 2*to + 1
	case next[from] <= s.caps[to]-next[to]:
		next[to] += next[from]
		next[from] = 0
	default:
		next[from] -= s.caps[to] - next[to]
		next[to] = s.caps[to]
		face = 2*to + 1
	}
	f := &s.Forward
	if !f.seen.Has(s.index(&next, face)) {
		f.next = append(f.next, s.admit(&next, s.faces(&next), move(from, to), f.seen))
	}
}

// move is [jug.Pour] for jugs counted from 0, without its check of their range.
func move(from, to int) jug.Move { return jug.Move((from+1)<<4 | (to + 1)) }

// add puts i in the set, and returns 1 if it was not there.
func add(seen meter.Bits, i uint64) int {
	word := seen[i/64]
	seen[i/64] = word | 1<<(i%64)
	return int(^word >> (i % 64) & 1)
}
