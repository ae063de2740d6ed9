package judge

import "github.com/jugbench/jugbench/jug"

// BOJ14867 asks for the fewest moves that leave c and d in jugs of a and b.
const BOJ14867 Format = "boj14867"

var boj14867 = &definition{
	name: BOJ14867, asks: fewestMoves, about: "lines of a b c d",
	puzzles: &numberLines{
		layout: "a b c d",
		spec: func(v []int64, s *jug.Spec) error {
			s.Jugs, s.Goal = v[:2], jug.Exactly(v[2], v[3])
			return nil
		},
		numbers: func(p *jug.Puzzle) []int64 {
			goal := p.Goal().State()
			return []int64{p.Capacity(1), p.Capacity(2), goal[0], goal[1]}
		},
	},
	answers: &counts{noPlan: "-1"},
}
