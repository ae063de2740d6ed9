package judge

import "github.com/jugbench/jugbench/jug"

// hdu1495 asks for the fewest pours that halve S.
var hdu1495 = problem{
	fields: "S N M",
	end:    "0 0 0",
	noPlan: "NO",
	describe: func(v []int64, s *jug.Spec) error {
		s.Jugs, s.Goal = v, jug.Halves()
		return checkSum("N+M=S", v[1], v[2], v[0])
	},
	numbers: func(p *jug.Puzzle) []int64 { return []int64{p.Capacity(1), p.Capacity(2), p.Capacity(3)} },
}
