package cycle_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solvers on the three problems, whose plans follow the pour cycle.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"comoara2", "hdu1495", "boj14867"}, 100_000, cycle.Solver{}, cycle.Both{})
}
