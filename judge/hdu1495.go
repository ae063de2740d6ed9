package judge

import "github.com/jugbench/jugbench/jug"

// HDU1495 asks for the fewest pours that halve S.
const HDU1495 Format = "hdu1495"

var hdu1495 = &definition{
	name: HDU1495, asks: fewestMoves, about: "lines of S N M, up to 0 0 0",
	puzzles: &numberLines{
		layout: "S N M",
		end:    "0 0 0",
		spec: func(v []int64, s *jug.Spec) error {
			s.Jugs, s.Goal = v, jug.Halves()
			return checkSum("N+M=S", v[1], v[2], v[0])
		},
		numbers: func(p *jug.Puzzle) []int64 {
			return []int64{p.Capacity(1), p.Capacity(2), p.Capacity(3)}
		},
	},
	answers: &counts{noPlan: "NO"},
}
