package jugbench_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the four strategies on the three problems, up to size 100 000.
func BenchmarkSolve(b *testing.B) {
	bench.Run(b, "standard", cycle.Solver{}, bfs.Solver{}, bidirectional.Solver{}, euclid.Solver{})
}
