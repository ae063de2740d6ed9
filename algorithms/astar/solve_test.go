package astar_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on four and five closed jugs, for which no arithmetic is known.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"four", "five"}, 300, astar.Solver{})
}
