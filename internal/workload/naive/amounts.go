package naive

import (
	"iter"
	"slices"

	"github.com/jugbench/jugbench/jug"
)

// Amounts is [Goals] for the amounts alone, in any jug and in each. It takes one
// pass over the states, and so suits many jugs.
func Amounts(spec jug.Spec) iter.Seq2[jug.Puzzle, int64] {
	spec.Goal = jug.Amount(0)
	fewest := map[jug.Goal]int64{}
	for state, moves := range States(jug.Must(spec)) {
		for i, v := range state[:len(spec.Jugs)] {
			for _, g := range [2]jug.Goal{jug.Amount(v), jug.AmountIn(v, i+1)} {
				if _, ok := fewest[g]; !ok {
					fewest[g] = moves
				}
			}
		}
	}
	return func(yield func(jug.Puzzle, int64) bool) {
		for v := range slices.Max(spec.Jugs) + 2 {
			for x := range len(spec.Jugs) + 1 {
				spec.Goal = jug.AmountIn(v, x)
				if x == 0 {
					spec.Goal = jug.Amount(v)
				}
				moves, ok := fewest[spec.Goal]
				if !ok {
					moves = NoPlan
				}
				if !yield(jug.Must(spec), moves) {
					return
				}
			}
		}
	}
}
