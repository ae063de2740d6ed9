package auto_test

import (
	"errors"
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/algorithms/unwind"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

var all = flag.Bool("all", false, "take the slow cases too: three jugs up to 12, four up to 6 and five up to 4, in every order")

// TestEverySmallCase holds the solvers to plain search on every state and every total,
// with a tap and from an empty start. Every plan is replayed.
func TestEverySmallCase(t *testing.T) {
	ranges := [][]int64{{9, 9, 9}, {5, 5, 5, 5}, {3, 3, 3, 3, 3}}
	if *all {
		ranges = [][]int64{{12, 12, 12}, {6, 6, 6, 6}, {4, 4, 4, 4, 4}}
	}
	for _, most := range ranges {
		var cases, tried, gaveUp int
		check := func(spec jug.Spec, fewest int64, solvers ...algorithms.Solver) {
			cases++
			for _, s := range solvers {
				err := solvertest.Check(s, jug.Must(spec), fewest)
				if errors.Is(err, algorithms.ErrNoProof) && s == (tokens.Solver{}) {
					gaveUp++
					if bound, ok := errors.AsType[*algorithms.BoundError](err); !ok || bound.AtLeast > fewest {
						t.Fatalf("%v, and the answer is %d", err, fewest)
					}
				} else if err != nil {
					t.Fatal(err)
				}
			}
		}
		for jugs := range naive.Tuples(1, most...) {
			if !*all && !slices.IsSorted(jugs) {
				continue
			}
			spec := jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Total(0)}
			empty := jug.Must(spec)
			distances, totals := maps.Collect(naive.States(empty)), map[int64]int64{}
			for state := range naive.Tuples(0, jugs...) {
				spec.Goal = jug.Exactly(state...)
				fewest := orNoPlan(distances, spec.Goal.State())
				check(spec, fewest, tokens.Solver{}, unwind.Solver{}, auto.Solver{})
				if fewest == naive.NoPlan {
					continue
				}
				if (tokens.Solver{}).Supports(jug.Must(spec)) != algorithms.Unsupported {
					tried++
				}
				total := spec.Goal.State().Total()
				if known, ok := totals[total]; !ok || fewest < known {
					totals[total] = fewest
				}
			}
			for total := range empty.Capacities().Total() + 2 {
				spec.Goal = jug.Total(total)
				check(spec, orNoPlan(totals, total), astar.Solver{}, auto.Solver{})
			}
		}
		t.Logf("jugs up to %v: %d cases, and tokens gave up on %d of its %d", most, cases, gaveUp, tried)
		if gaveUp > tried/2 {
			t.Error("tokens gave up on most")
		}
	}
}

func orNoPlan[K comparable](fewest map[K]int64, goal K) int64 {
	if moves, ok := fewest[goal]; ok {
		return moves
	}
	return naive.NoPlan
}
