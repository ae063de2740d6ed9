package bidirectional_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on puzzles whose goal is one state, from which it can search back.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"boj14867", "four"}, 100_000, bidirectional.Solver{})
}
