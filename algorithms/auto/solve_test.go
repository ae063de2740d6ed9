package auto_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on families for which it picks different solvers.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"boj14867", "three", "four", "four-tap"}, 100_000, auto.Solver{})
}
