package judge

import "github.com/jugbench/jugbench/jug"

// Pour1 is SPOJ's POUR1. It asks for the fewest moves that put c in either of
// the jugs a and b.
const Pour1 Format = "pour1"

func init() {
	register(&definition{
		name: Pour1, place: 40, asks: fewestMoves,
		puzzles: &numberLines{
			layout:  "a\nb\nc",
			counted: true,
			spec: func(v []int64, s *jug.Spec) error {
				s.Jugs, s.Goal = v[:2], jug.Amount(v[2])
				return nil
			},
			numbers: func(p *jug.Puzzle) []int64 {
				return []int64{p.Capacity(1), p.Capacity(2), p.Goal().Amount()}
			},
		},
		answers: &counts{noPlan: "-1"},
	})
}
