package euclid_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/bench"
	"github.com/jugbench/jugbench/jug"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on the three problems, up to the largest jugs.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"comoara2", "hdu1495", "boj14867"}, jug.MaxCapacity, euclid.Solver{})
}
