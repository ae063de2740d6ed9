package space

import (
	"math/bits"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// successors writes the states one move on that are not in seen to out, adds
// them to seen, and returns how many there are. Out must have room for every
// move.
//
// Whether a state is new cannot be predicted, so nothing branches on it: each
// one is written, and the count moves past it only if it is new.
func (s *Space) successors(state *jug.State, seen meter.Bits, out []Node) (count int) {
	var (
		at       [jug.MaxJugs]uint64 // the state's number on each jug's faces, less the base
		from, to uint64              // bit 8i+j is set if jug i can pour, and if jug j can take
	)
	amounts, faces := state[:s.n], s.faces(state)
	for k, v := range amounts {
		var sum uint64
		for j, w := range amounts {
			sum += s.stride[k][j] * uint64(w)
		}
		at[k] = sum
		from |= uint64(bit(v != 0)) * 0xff << (8 * k & 63)
		to |= uint64(bit(v != s.caps[k])) * 0x0101010101010101 << (k & 63)
	}

	const diagonal = 0x8040201008040201
	for pours := from & to &^ diagonal; pours != 0; pours &= pours - 1 {
		pour := uint(bits.TrailingZeros64(pours))
		i, j := pour/8&7, pour&7
		held, room := state[i], s.caps[j]-state[j]
		after := faces&^(3<<(2*i)|3<<(2*j)) | bit(held <= room)<<(2*i) | bit(room <= held)<<(2*j+1)
		face := bits.TrailingZeros(after|1<<16) & 15
		stride := &s.stride[face/2]
		index := s.base[face] + at[face/2] + uint64(min(held, room))*(stride[j]-stride[i])
		out[count] = node(index, face, jug.Move((i+1)<<4|(j+1)))
		count += add(seen, index)
	}

	if !s.puzzle.Tap() {
		return count
	}
	for others := (1<<(2*s.n) - 1) &^ faces; others != 0; others &= others - 1 {
		target := bits.TrailingZeros(others) & 15
		k, full := target/2, target&1
		face := bits.TrailingZeros(faces&^(3<<(2*k))|1<<target) & 15
		change := s.caps[k]&-int64(full) - state[k]
		index := s.base[face] + at[face/2] + uint64(change)*s.stride[face/2][k]
		out[count] = node(index, face, jug.Move((k+1)<<(4-4*full)))
		count += add(seen, index)
	}
	return count
}

// add puts i in the set, and returns 1 if it was not there.
func add(seen meter.Bits, i uint64) int {
	word := seen[i/64]
	seen[i/64] = word | 1<<(i%64)
	return int(^word >> (i % 64) & 1)
}
