package space

import (
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// successors writes the states one move from a node that are not in seen to
// out, adds them to seen, and returns how many there are. Out must have room
// for every move.
//
// Most moves leave alone the jug that puts the state on its face. They stay on
// that face, so their numbers are one multiplication away, and they seldom
// find anything new. Of the others, the one that undoes the last move need not
// be tried: it leads where the state before could go itself.
func (s *Space) successors(n Node, state *jug.State, seen meter.Bits, out []Node) (count int) {
	face, own := n.face(), n.index()
	k := face / 2
	stride, others := &s.stride[k], s.others[k][:(s.n-1)&7]
	for a := 1; a < len(others); a++ {
		i := others[a] & 7
		held, room := state[i], s.caps[i]-state[i]
		for _, j := range others[:a] {
			step := stride[j&7] - stride[i]
			given, taken := least(held, s.caps[j&7]-state[j&7]), least(room, state[j&7])
			if !seen.Has(own+uint64(given)*step) || !seen.Has(own-uint64(taken)*step) {
				count += s.try(state, int(i), int(j), seen, out[count:])
				count += s.try(state, int(j), int(i), seen, out[count:])
			}
		}
	}

	// The jug at the other end of the last move is left out by taking the last
	// of the others in its place, which needs no branch.
	last, partner := len(others)-1, (uint8(n>>4^n)&15^uint8(k+1))-1
	if n&manyFaces != 0 || partner >= jug.MaxJugs {
		last, partner = len(others), jug.MaxJugs
	}
	full := -(face & 1)
	for _, other := range others[:last] {
		other ^= (other ^ others[len(others)-1]) & -uint8(bit(other == partner))
		swap := (int(other) ^ k) & full
		i, j := (int(other)^swap)&7, (k^swap)&7
		held, room := state[i], s.caps[j]-state[j]
		if n&manyFaces != 0 || held == room {
			count += s.try(state, i, j, seen, out[count:])
			continue
		}
		// The new state is on one face. Whether it is new cannot be predicted,
		// so it is written anyway, and the count moves past it only if so.
		filled := int((room - held) >> 63)
		next := (2*i ^ (2*i^(2*j+1))&filled) & 15
		index := s.index(state, next) + uint64(least(held, room))*(s.stride[next/2][j]-s.stride[next/2][i])
		out[count] = node(index, next, jug.Move((i+1)<<4|(j+1)))
		count += add(seen, index)
	}

	if s.puzzle.Tap() {
		for j, v := range state[:s.n] {
			if j == k || !seen.Has(own-uint64(v)*stride[j]) || !seen.Has(own+uint64(s.caps[j]-v)*stride[j]) {
				count += s.try(state, -1, j, seen, out[count:])
				count += s.try(state, j, -1, seen, out[count:])
			}
		}
	}
	return count
}

// firstSuccessors is successors for the start, which may be on no face.
func (s *Space) firstSuccessors(state *jug.State, seen meter.Bits, out []Node) (count int) {
	first := -int(bit(s.puzzle.Tap()))
	for i := first; i < s.n; i++ {
		for j := first; j < s.n; j++ {
			if i != j {
				count += s.try(state, i, j, seen, out[count:])
			}
		}
	}
	return count
}

// try moves water from jug i to jug j, where −1 is the tap or the drain. If
// that gives a new state, it writes that to out[0] and returns 1.
func (s *Space) try(state *jug.State, i, j int, seen meter.Bits, out []Node) int {
	next, face := *state, 2*i
	switch {
	case j < 0:
		next[i] = 0
	case i < 0:
		next[j], face = s.caps[j], 2*j+1
	case next[i] <= s.caps[j]-next[j]:
		next[i], next[j] = 0, next[j]+next[i]
	default:
		next[i], next[j], face = next[i]-(s.caps[j]-next[j]), s.caps[j], 2*j+1
	}
	if seen.Has(s.index(&next, face)) {
		return 0
	}
	out[0] = s.admit(&next, s.faces(&next), jug.Pour(i+1, j+1), seen)
	return 1
}

// least is min without a branch. The compiler makes no conditional move of a
// value that an address depends on.
func least(a, b int64) int64 { return a + (b-a)&((b-a)>>63) }

// add puts i in the set, and returns 1 if it was not there.
func add(seen meter.Bits, i uint64) int {
	word := seen[i/64]
	seen[i/64] = word | 1<<(i%64)
	return int(^word >> (i % 64) & 1)
}
