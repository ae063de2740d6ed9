package bidirectional_test

import (
	"context"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/jug"
)

func TestSolver(t *testing.T) { solvertest.RunAll(t, bidirectional.Solver{}) }

// The goal has two extreme jugs, and so about a million predecessors.
func TestWideGoalIsNotExpanded(t *testing.T) {
	p := jug.Must(jug.Spec{
		Jugs: []int64{1000, 3, 1_000_000}, Supply: jug.Tap, Goal: jug.Exactly(0, 3, 999_991),
	})
	limits := algorithms.Limits{Memory: 1 << 30}
	one, err1 := bfs.Map{}.Count(context.Background(), p, limits)
	both, err2 := bidirectional.Solver{}.Count(context.Background(), p, limits)
	if err1 != nil || err2 != nil || both.Moves != one.Moves || both.States > one.States {
		t.Errorf("from one end: %+v, %v; from both: %+v, %v", one, err1, both, err2)
	}
}
