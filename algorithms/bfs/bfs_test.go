package bfs_test

import (
	"context"
	"errors"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/jug"
)

func TestSolver(t *testing.T) { solvertest.RunAll(t, bfs.Solver{}) }
func TestGrid(t *testing.T)   { solvertest.RunAll(t, bfs.Grid{}) }
func TestMap(t *testing.T)    { solvertest.RunAll(t, bfs.Map{}) }

func TestHugeJugs(t *testing.T) {
	const c = jug.MaxCapacity
	p := jug.Must(jug.Spec{Jugs: []int64{c, c - 1, c - 3, c - 7, c, c, c, c}, Supply: jug.Tap, Goal: jug.Amount(4)})
	if err := solvertest.Check(bfs.Map{}, p, 2); err != nil {
		t.Error(err)
	}
	for s, need := range map[algorithms.Solver]float64{bfs.Solver{}: 2e126, bfs.Grid{}: 1.25e143} {
		_, err := s.Count(context.Background(), p, algorithms.Limits{Memory: 1 << 62})
		if e, ok := errors.AsType[*algorithms.MemoryError](err); !ok || e.Need < 0.99*need || e.Need > 1.01*need {
			t.Errorf("%s: got %v, want a need of %g bytes", s.Name(), err, need)
		}
	}
}

// A closed puzzle with little water has few states, however large its jugs.
func TestLittleWater(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{1e18, 1e18, 3, 5}, Start: []int64{8, 0, 0, 0}, Goal: jug.Amount(4)})
	if err := solvertest.Check(bfs.Solver{}, p, 6); err != nil {
		t.Error(err)
	}
}
