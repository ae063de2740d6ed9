package cycle_test

import (
	"context"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/jug"
)

func TestSolver(t *testing.T) { solvertest.RunAll(t, cycle.Solver{}) }
func TestBoth(t *testing.T)   { solvertest.RunAll(t, cycle.Both{}) }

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

// One variable follows both directions, so the work is that of one walk.
func TestBothCountsOneWalk(t *testing.T) {
	for _, amount := range []int64{3, 5, 40, 77} {
		p := jug.Must(jug.Spec{Jugs: []int64{101, 64}, Goal: jug.Amount(amount)})
		var visited []jug.State
		ctx := algorithms.WithTrace(context.Background(), func(s jug.State) { visited = append(visited, s) })
		r, err := cycle.Both{}.Solve(ctx, p, algorithms.Limits{})
		if err != nil || !r.Solvable || r.States != r.Moves {
			t.Fatalf("%v: got %+v, %v, want a state for each move", p, r, err)
		}
		replay := jug.NewReplay(p)
		for m := range r.Plan.All() {
			if got := visited[replay.Moves()]; got != replay.State() || replay.Do(m) != nil {
				t.Fatalf("%v: it visits %v, which is not on its plan", p, got)
			}
		}
	}
}
