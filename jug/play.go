package jug

import (
	"fmt"
	"iter"
	"math/bits"
)

// From returns the puzzle with the same jugs, supply and goal that starts at
// s. The first move of its shortest plan is a hint for a player who is at s.
func (p Puzzle) From(s State) (Puzzle, error) {
	for i := p.n; i < MaxJugs; i++ {
		if s[i] != 0 {
			return Puzzle{}, fmt.Errorf("start: there is no jug %d to hold %d; the jugs are 1 to %d", i+1, s[i], p.n)
		}
	}
	spec := p.Spec()
	spec.Start = s[:p.n]
	return New(spec)
}

// LegalMoves yields each move that changes s, with the state that it leads to:
// the fills, and then for each jug its emptying and its pours. A state that
// [Puzzle.From] refuses has none.
func (p Puzzle) LegalMoves(s State) iter.Seq2[Move, State] {
	return func(yield func(Move, State) bool) { p.legalMoves(&s, yield) }
}

// legalMoves is apart so that LegalMoves is inlined, and then allocates nothing.
func (p *Puzzle) legalMoves(s *State, yield func(Move, State) bool) {
	// Bit i is set if jug i+1 has room. A loop over these bits has fewer branches that
	// cannot be predicted than a test of every jug.
	var roomy uint8
	for i, held := range s {
		// The capacity past the last jug is 0, and a negative amount wraps round.
		if uint64(held) > uint64(p.caps[i]) {
			return
		}
		roomy |= uint8(uint64(held-p.caps[i])>>63) << i
	}
	// A processor is slow to copy a state that it has only just changed. So a move is
	// made in states[turn], and then waits until the next has been made in the other.
	states, turn, waiting := [2]State{*s}, 0, Move(0)
	made := func(from, to int) bool {
		turn = (turn + 1) & 1
		if waiting != 0 && !yield(waiting, states[turn]) {
			return false
		}
		states[turn], waiting = *s, Move(from<<4|to)
		return true
	}
	for sinks := roomy; p.tap && sinks != 0; sinks &= sinks - 1 {
		to := bits.TrailingZeros8(sinks)
		states[turn][to] = p.caps[to]
		if !made(0, to+1) {
			return
		}
	}
	for from, held := range s[:p.n] {
		if held == 0 {
			continue
		}
		if p.tap {
			states[turn][from] = 0
			if !made(from+1, 0) {
				return
			}
		}
		for sinks := roomy &^ (1 << from); sinks != 0; sinks &= sinks - 1 {
			to, next := bits.TrailingZeros8(sinks), &states[turn]
			poured := min(held, p.caps[to]-s[to])
			next[from], next[to] = held-poured, s[to]+poured
			if !made(from+1, to+1) {
				return
			}
		}
	}
	made(0, 0) // The last move still waits.
}
