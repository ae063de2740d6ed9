package lattice_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/bench"
	"github.com/jugbench/jugbench/jug"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on two and on four jugs with a tap, up to the largest jugs.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"pour1", "four-tap"}, jug.MaxCapacity, lattice.Solver{})
}
