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
	return func(yield func(Move, State) bool) {
		here, err := p.From(s)
		if err != nil {
			return
		}
		for from := 0; from <= p.n; from++ {
			for to := 0; to <= p.n; to++ {
				if from == to || !p.tap && (from == 0 || to == 0) {
					continue
				}
				m, r := Pour(from, to), NewReplay(here)
				if r.Do(m) == nil && r.state != s && !yield(m, r.state) {
					return
				}
			}
		}
	}
}
