package bfs_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solvers on the three problems and on three closed jugs of any size.
// The root package has bfs at size 100 000, where the other two take seconds.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"comoara2", "hdu1495", "boj14867", "three"}, 10_000, bfs.Solver{}, bfs.Grid{}, bfs.Map{})
}
