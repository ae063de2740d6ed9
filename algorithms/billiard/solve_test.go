package billiard_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/bench"
	"github.com/jugbench/jugbench/jug"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on three closed jugs and on two with a tap, up to the largest jugs.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"three", "boj14867"}, jug.MaxCapacity, billiard.Solver{})
}
