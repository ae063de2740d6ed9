package unwind_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/unwind"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on many jugs with a tap, to a state.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"four-tap", "five-tap"}, 100_000, unwind.Solver{})
}
