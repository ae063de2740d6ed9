package astar_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func five(t testing.TB, size int64, n int) []jug.Puzzle {
	puzzles, err := workload.Set{Kind: workload.Five, Shape: workload.Typical, Size: size}.Draw(1, n)
	if err != nil {
		t.Fatal(err)
	}
	return puzzles
}

// fastest returns the least time of a few counts, or the time to beat if that is
// less. A count that takes longer is cut short.
func fastest(b *testing.B, s algorithms.Solver, p jug.Puzzle, want algorithms.Result, best time.Duration) time.Duration {
	const repeats, enough = 5, 50 * time.Millisecond
	runtime.GC()
	for spent, i := time.Duration(0), 0; i < repeats && spent < enough; i++ {
		ctx, cancel := context.WithTimeout(context.Background(), best)
		began := time.Now()
		r, err := s.Count(ctx, p, algorithms.Limits{})
		took := time.Since(began)
		cancel()
		spent += took
		if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, algorithms.ErrMemory) {
			continue
		}
		if err != nil || r.Solvable != want.Solvable || r.Moves != want.Moves {
			b.Fatalf("%s on %v: got %+v, %v, want %+v", s.Name(), p, r, err, want)
		}
		best = min(best, took)
	}
	return best
}

// BenchmarkFive times astar and the best search for each puzzle of five closed
// jugs of size 1000. It reports how many times faster astar is on the median
// puzzle, in the mean time, and on its worst puzzle.
func BenchmarkFive(b *testing.B) {
	tuning.Only(b)
	puzzles := five(b, 1000, 15)
	var ratios []float64
	var ours, theirs time.Duration
	for b.Loop() {
		for _, p := range puzzles {
			want, err := astar.Solver{}.Count(context.Background(), p, algorithms.Limits{})
			if err != nil {
				b.Fatal(err)
			}
			guided, plain := fastest(b, astar.Solver{}, p, want, time.Hour), time.Hour
			for _, s := range []algorithms.Solver{bfs.Solver{}, bidirectional.Solver{}, bfs.Map{}} {
				plain = fastest(b, s, p, want, plain)
			}
			if plain == time.Hour {
				b.Fatalf("%v: no search confirms the answer", p)
			}
			ours, theirs = ours+guided, theirs+plain
			ratios = append(ratios, float64(plain)/float64(guided))
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(float64(ours)/float64(len(ratios)), "ns/op")
	b.ReportMetric(ratios[len(ratios)/2], "median-speedup")
	b.ReportMetric(float64(theirs)/float64(ours), "mean-speedup")
	b.ReportMetric(ratios[0], "worst-speedup")
	tuning.ReportMemory(b, len(puzzles), func() {
		for _, p := range puzzles {
			_, _ = astar.Solver{}.Count(context.Background(), p, algorithms.Limits{}) // The loop has checked these answers.
		}
	})
}
