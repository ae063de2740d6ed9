package naive

import (
	"iter"
	"maps"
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

// OnePartlyFull is [Goals] for the states that fit and have at most one partly full
// jug. It too takes one pass over the states.
func OnePartlyFull(spec jug.Spec) iter.Seq2[jug.Puzzle, int64] {
	spec.Goal = jug.Amount(0)
	fewest := maps.Collect(States(jug.Must(spec)))
	return func(yield func(jug.Puzzle, int64) bool) {
		for state := range Tuples(0, spec.Jugs...) {
			partlyFull := 0
			for i, v := range state {
				if v > 0 && v < spec.Jugs[i] {
					partlyFull++
				}
			}
			if partlyFull > 1 {
				continue
			}
			spec.Goal = jug.Exactly(state...)
			moves, ok := fewest[spec.Goal.State()]
			if !ok {
				moves = NoPlan
			}
			if !yield(jug.Must(spec), moves) {
				return
			}
		}
	}
}
