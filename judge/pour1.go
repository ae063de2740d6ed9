package judge

import "github.com/jugbench/jugbench/jug"

// Pour1 is SPOJ's POUR1. It asks for the fewest moves that put c in either of
// the jugs a and b.
const Pour1 Format = "pour1"

var pour1 = &definition{
	name: Pour1, asks: fewestMoves, about: "the number of puzzles, then a b c for each",
	puzzles: &numberLines{
		layout:  "a\nb\nc",
		counted: true,
		spec:    amountInEither,
		numbers: jugsAndAmount,
	},
	answers: &counts{noPlan: "-1"},
}

func amountInEither(v []int64, s *jug.Spec) error {
	s.Jugs, s.Goal = v[:2], jug.Amount(v[2])
	return nil
}

func jugsAndAmount(p *jug.Puzzle) []int64 {
	return []int64{p.Capacity(1), p.Capacity(2), p.Goal().Amount()}
}
