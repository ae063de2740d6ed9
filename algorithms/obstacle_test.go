package algorithms_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func TestImpossibleIsNeverWrong(t *testing.T) {
	for _, most := range [][]int64{{8, 8}, {4, 4, 4}} {
		for jugs := range naive.Tuples(1, most...) {
			for start := range naive.Tuples(0, jugs...) {
				for _, supply := range []jug.Supply{jug.Tap, jug.Closed} {
					for p, fewest := range naive.Goals(jug.Spec{Jugs: jugs, Start: start, Supply: supply}) {
						if algorithms.Impossible(p) && fewest != naive.NoPlan {
							t.Fatalf("%v takes %d moves, but: %s", p, fewest, algorithms.Explain(p))
						}
						if p.Tap() && !algorithms.Impossible(p) && fewest == naive.NoPlan {
							t.Fatalf("%v has a tap and no plan, and no reason is given", p)
						}
					}
				}
			}
		}
	}
}

// These jugs have a common factor, so the remainders of the start matter.
func TestImpossibleIsExactWithATap(t *testing.T) {
	for _, jugs := range [][]int64{{3, 6, 9}, {4, 4, 8}, {5, 5, 5}, {2, 2, 4, 6}, {3, 3, 3, 3}, {2, 2, 2, 2, 2}} {
		for start := range naive.Tuples(0, jugs...) {
			for p, fewest := range naive.Goals(jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap}) {
				if algorithms.Impossible(p) != (fewest == naive.NoPlan) {
					t.Fatalf("%v: Impossible is %v, and search gives %d", p, algorithms.Impossible(p), fewest)
				}
			}
		}
	}
}

func TestExplain(t *testing.T) {
	for want, spec := range map[string]jug.Spec{
		"every amount is a multiple of gcd(2, 6) = 2":                                           {Jugs: []int64{2, 6}, Goal: jug.Amount(3)},
		"every amount is a multiple of gcd(4, 8, 2) = 2":                                        {Jugs: []int64{4, 8}, Start: []int64{2, 8}, Goal: jug.Amount(3)},
		"the goal, 20 in any jug, is more than fits in jugs of 6, 7":                            {Jugs: []int64{6, 7}, Goal: jug.Amount(20)},
		"the goal, half of the water in each of two jugs, is more than fits in jugs of 8, 3, 3": {Jugs: []int64{8, 3, 3}, Goal: jug.Halves()},

		"the jugs hold 7 in all, which is odd and has no halves":                  {Jugs: []int64{7, 4, 3}, Goal: jug.Halves()},
		"the jugs always hold 8 in all, which rules out the state 3, 5, 1":        {Jugs: []int64{3, 5, 8}, Goal: jug.Exactly(3, 5, 1)},
		"after any move some jug is empty or full, and in the goal state none is": {Jugs: []int64{3, 5}, Goal: jug.Exactly(2, 4)},
		"no sequence of moves gives 6 in any jug":                                 {Jugs: []int64{7, 9, 12}, Goal: jug.Amount(6)},

		"every amount is a multiple of gcd(4, 8) = 4 plus the water that some of the jugs start with, which rules out the state 0, 2": {
			Jugs: []int64{4, 8}, Start: []int64{1, 0}, Goal: jug.Exactly(0, 2),
		},
		"a move can join or drop the remainders modulo gcd(4, 8, 4) = 4 but never split one, and those of the start cannot make the state 1, 5, 0": {
			Jugs: []int64{4, 8, 4}, Supply: jug.Tap, Start: []int64{1, 0, 0}, Goal: jug.Exactly(1, 5, 0),
		},
		"the goal, a total of 9, is more than fits in jugs of 3, 5": {Jugs: []int64{3, 5}, Goal: jug.Total(9)},
	} {
		if got := algorithms.Explain(jug.Must(spec)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
