package tokens_test

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

var all = flag.Bool("all", false, "take every start of three jugs up to 7, four up to 4 and five up to 3, and more seeded ones")

// A tally compares the solver with plain search, and counts the outcomes.
type tally struct {
	*testing.T
	answered, noPlan, gaveUp int
}

// check holds the solver to the fewest moves. It may give up, but only with a true bound.
func (t *tally) check(spec jug.Spec, fewest int64) {
	p := jug.Must(spec)
	if (tokens.Solver{}).Supports(p) == algorithms.Unsupported {
		return
	}
	limits := algorithms.Limits{Memory: 16 << 20}
	if fewest == naive.NoPlan { // A closed puzzle would use up any budget.
		limits.Memory = 16 << 10
	}
	r, err := tokens.Solver{}.Solve(t.Context(), p, limits)
	bound, stopped := errors.AsType[*algorithms.BoundError](err)
	switch {
	case stopped && fewest == naive.NoPlan && !p.Tap():
		t.noPlan++
	case stopped && bound.AtLeast <= fewest:
		t.gaveUp++
	case err != nil || naive.Moves(r) != fewest:
		t.Fatalf("%v: got %s, %v, want %s", p, naive.Describe(naive.Moves(r)), err, naive.Describe(fewest))
	case !r.Solvable:
		t.noPlan++
	default:
		t.answered++
		if err := jug.Verify(p, r.Plan); err != nil || r.Plan.Len() != fewest {
			t.Fatalf("%v: the plan of %d moves is wrong: %v", p, r.Plan.Len(), err)
		}
	}
}

// checkStart checks some states from one start, and halves if the puzzle is closed.
func (t *tally) checkStart(spec jug.Spec, pick func(reached map[jug.State]int64) [][]int64) {
	spec.Goal = jug.Amount(0)
	reached := maps.Collect(naive.States(jug.Must(spec)))
	for _, state := range pick(reached) {
		spec.Goal = jug.Exactly(state...)
		fewest, ok := reached[spec.Goal.State()]
		if !ok {
			fewest = naive.NoPlan
		}
		t.check(spec, fewest)
	}
	if spec.Supply == jug.Closed {
		spec.Goal = jug.Halves()
		fewest, _ := naive.Fewest(jug.Must(spec), new(len(reached)))
		t.check(spec, fewest)
	}
}

func (t *tally) report(what any) {
	t.Logf("%v: %d answered, %d with no plan, %d given up", what, t.answered, t.noPlan, t.gaveUp)
	if t.answered == 0 || t.gaveUp > t.answered/100 {
		t.Errorf("%v: it gave up on too many", what)
	}
}

var supplies = []jug.Supply{jug.Tap, jug.Closed}

// TestEveryStartAndState takes the jugs in ascending order. Without -all it takes every state
// from a seeded few of the starts.
func TestEveryStartAndState(t *testing.T) {
	const oneStartIn = 100
	rng := rand.New(rand.NewPCG(1, 2))
	for _, most := range [][]int64{{7, 7, 7}, {4, 4, 4, 4}, {3, 3, 3, 3, 3}} {
		tally := tally{T: t}
		for jugs := range naive.Tuples(1, most...) {
			if !slices.IsSorted(jugs) {
				continue
			}
			var states [][]int64
			for state := range naive.Tuples(0, jugs...) {
				states = append(states, slices.Clone(state))
			}
			for _, start := range states {
				for _, supply := range supplies {
					if *all || rng.IntN(oneStartIn) == 0 {
						tally.checkStart(jug.Spec{Jugs: jugs, Start: start, Supply: supply}, func(map[jug.State]int64) [][]int64 { return states })
					}
				}
			}
		}
		tally.report(most)
	}
}

// Six jugs or more can have two balanced sets beside two tokens, and larger jugs have longer
// plans. These jugs come in any order.
func TestSeededStartsAndStates(t *testing.T) {
	starts, goals := 4, 20
	if *all {
		starts, goals = 60, 200
	}
	rng := rand.New(rand.NewPCG(2, 3))
	for _, c := range []struct {
		jugs int
		size int64
	}{{3, 40}, {4, 20}, {5, 10}, {6, 6}, {7, 4}, {8, 3}} {
		tally := tally{T: t}
		for i := range starts {
			spec := jug.Spec{Supply: supplies[i%2]}
			for range c.jugs {
				capacity := 1 + rng.Int64N(c.size)
				spec.Jugs, spec.Start = append(spec.Jugs, capacity), append(spec.Start, rng.Int64N(capacity+1))
			}
			tally.checkStart(spec, func(reached map[jug.State]int64) (states [][]int64) {
				sorted := slices.SortedFunc(maps.Keys(reached), func(a, b jug.State) int { return slices.Compare(a[:], b[:]) })
				for range goals {
					states = append(states, sorted[rng.IntN(len(sorted))][:c.jugs])
				}
				return states
			})
		}
		tally.report(c)
	}
}
