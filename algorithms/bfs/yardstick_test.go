package bfs_test

import (
	"context"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// No solver takes the general search over the faces of a classic puzzle.
func TestGeneralSearchOnClassicPuzzles(t *testing.T) {
	for small := range naive.Tuples(1, 9, 9) {
		for _, jugs := range [][]int64{small, {small[0], small[1], small[0] + small[1]}} {
			for p, fewest := range naive.Goals(jug.Spec{Jugs: jugs}) {
				if err := solvertest.Check(bfs.General{}, p, fewest); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

// BenchmarkClassic counts moves on the three problems: by the fast path of bfs,
// by the general search that bfs takes on every other puzzle, and by bfs-map.
// Only the first knows the shape of the classic graph.
func BenchmarkClassic(b *testing.B) {
	tuning.Only(b)
	ctx := context.Background()
	for _, kind := range workload.Problems() {
		set := workload.Set{Kind: kind, Shape: workload.Longest, Size: workload.LargestSearched}
		puzzles, err := set.Puzzles(workload.DefaultSeed)
		if err != nil {
			b.Fatal(err)
		}
		var fewest []int64
		for _, p := range puzzles {
			r, err := euclid.Solver{}.Count(ctx, p, algorithms.Limits{})
			if err != nil || !r.Solvable {
				b.Fatalf("%v: got %+v, %v", p, r, err)
			}
			fewest = append(fewest, r.Moves)
		}
		for _, s := range []algorithms.Solver{bfs.Solver{}, bfs.General{}, bfs.Map{}} {
			b.Run(set.Name()+"/solver="+s.Name(), func(b *testing.B) {
				pass := func() {
					for i, p := range puzzles {
						if r, err := s.Count(ctx, p, algorithms.Limits{}); err != nil || r.Moves != fewest[i] {
							b.Fatalf("%v: got %+v, %v, want %d moves", p, r, err, fewest[i])
						}
					}
				}
				for b.Loop() {
					pass()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(puzzles)), "ns/op")
				tuning.ReportMemory(b, len(puzzles), pass)
			})
		}
	}
}
