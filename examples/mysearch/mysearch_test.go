package mysearch

import (
	"errors"
	"runtime"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/bench"
	"github.com/jugbench/jugbench/jug"
)

func TestMain(m *testing.M) { bench.Main(m) }

func TestSolver(t *testing.T) { solvertest.Run(t, Solver{}) }

// The limits are close together, so that some fall just after the map or the queue has grown.
func TestThePriceOfAStateIsEnough(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{2_000_000, 2_000_002}, Goal: jug.Amount(1)})
	for limit := int64(256 << 10); limit < 32<<20; limit += limit / 8 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Solver{}.Solve(t.Context(), p, algorithms.Limits{Memory: limit})
		runtime.ReadMemStats(&after)
		if used := int64(after.TotalAlloc - before.TotalAlloc); used > limit || !errors.Is(err, algorithms.ErrMemory) {
			t.Errorf("got %v after %d bytes, under a limit of %d", err, used, limit)
		}
	}
}

// bfs-map is the fair rival of a textbook search. The solver bfs has a fast path for these puzzles.
func BenchmarkSolve(b *testing.B) { bench.Run(b, "quick", Solver{}, bfs.Map{}) }
