package judge

import "github.com/jugbench/jugbench/jug"

// boj14867 asks for the fewest moves that leave c and d in jugs of a and b.
var boj14867 = problem{
	fields: "a b c d",
	noPlan: "-1",
	describe: func(v []int64, s *jug.Spec) error {
		s.Jugs, s.Goal = v[:2], jug.Exactly(v[2], v[3])
		return nil
	},
	numbers: func(p *jug.Puzzle) []int64 {
		goal := p.Goal().State()
		return []int64{p.Capacity(1), p.Capacity(2), goal[0], goal[1]}
	},
}
