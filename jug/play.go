package jug

import (
	"fmt"
	"iter"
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
	for i, held := range s {
		// The capacity past the last jug is 0, and a negative amount wraps round.
		if uint64(held) > uint64(p.caps[i]) {
			return
		}
	}
	caps, next := p.caps[:p.n], *s
	for to, c := range caps {
		if p.tap && s[to] < c {
			next[to] = c
			if !yield(Fill(to+1), next) {
				return
			}
			next[to] = s[to]
		}
	}
	for from, held := range s[:p.n] {
		if held == 0 {
			continue
		}
		next[from] = 0
		if p.tap && !yield(Empty(from+1), next) {
			return
		}
		for to, c := range caps {
			if poured := min(held, c-s[to]); poured > 0 && to != from {
				next[from], next[to] = held-poured, s[to]+poured
				if !yield(Pour(from+1, to+1), next) {
					return
				}
				next[to] = s[to]
			}
		}
		next[from] = held
	}
}
