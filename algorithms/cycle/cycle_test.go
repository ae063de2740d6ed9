package cycle_test

import (
	"context"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/jug"
)

func TestSolver(t *testing.T) { solvertest.Run(t, cycle.Solver{}) }
func TestBoth(t *testing.T)   { solvertest.Run(t, cycle.Both{}) }

// comoara2 allows 200 000 pours at C = 100 000, so no plan may pass 2C.
func TestPlansStayWithinTheJudgesCap(t *testing.T) {
	for _, c := range []int64{97, 100, 100_000} {
		for a := int64(1); a < c; a += 1 + c/101 {
			for _, m := range []int64{1, 2, a, a + 1, c / 2, c - a - 1, c - 1} {
				p := jug.Must(jug.Spec{Jugs: []int64{a, c - a, c}, Goal: jug.Amount(m)})
				if r, err := (cycle.Solver{}).Count(context.Background(), p, algorithms.Limits{}); err != nil || r.Moves > 2*c {
					t.Fatalf("%v: got %d moves, %v", p, r.Moves, err)
				}
			}
		}
	}
}
