package mysolver

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

func TestSolver(t *testing.T) { solvertest.Run(t, Solver{}) }

// bench.Solvers returns all of the project's solvers, for a wider field.
func BenchmarkSolve(b *testing.B) { bench.Run(b, "standard", Solver{}, euclid.Solver{}) }
