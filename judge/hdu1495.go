package judge

import "github.com/jugbench/jugbench/jug"

// hdu1495 asks for the fewest pours that halve S.
var hdu1495 = problem{
	fields: "S N M",
	end:    "0 0 0",
	noPlan: "NO",
	puzzle: func(v []int64) (jug.Puzzle, error) {
		if v[1]+v[2] != v[0] {
			return jug.Puzzle{}, wrongSum("N+M=S", v[1], v[2], v[0])
		}
		return jug.New(jug.Spec{Jugs: v, Goal: jug.Halves()})
	},
	numbers: func(p *jug.Puzzle) []int64 { return []int64{p.Capacity(1), p.Capacity(2), p.Capacity(3)} },
}
