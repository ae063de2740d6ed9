package auto_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/jug"
)

func TestSolver(t *testing.T) { solvertest.Run(t, auto.Solver{}) }

// BenchmarkSparse times a short plan among ever larger jugs. It shows what
// a byte of map and a byte of bitset cost, and what a short search allocates.
func BenchmarkSparse(b *testing.B) {
	for size := int64(128); size <= 8192; size *= 2 {
		p := jug.Must(jug.Spec{Jugs: []int64{size/4 + 1, size/2 - 7, size/2 + 13, size}, Goal: jug.Amount(size/4 - 19)})
		want, err := bfs.Solver{}.Count(context.Background(), p, algorithms.Limits{})
		for _, s := range []algorithms.Solver{bfs.Map{}, bidirectional.Solver{}} {
			b.Run(fmt.Sprintf("size=%d/solver=%s", size, s.Name()), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if r, _ := s.Count(context.Background(), p, algorithms.Limits{}); err != nil || !r.Solvable || r.Moves != want.Moves {
						b.Fatalf("got %+v, want %+v, %v", r, want, err)
					}
				}
			})
		}
	}
}

func Example() {
	for _, spec := range []jug.Spec{
		{Jugs: []int64{3, 5}, Goal: jug.Amount(4)},
		{Jugs: []int64{177, 355, 530}, Goal: jug.Exactly(18, 0, 512)},
		{Jugs: []int64{24, 13, 11, 5}, Goal: jug.Exactly(8, 8, 8, 0)},
		{Jugs: []int64{1e18, 1e18 - 7, 1e17, 1e17 - 2}, Goal: jug.Amount(2)},
		{Jugs: []int64{1e18, 6e17, 4e17, 2}, Goal: jug.Amount(1)},
	} {
		p := jug.Must(spec)
		r, err := auto.Solver{}.Solve(context.Background(), p, algorithms.Limits{})
		switch {
		case err != nil:
			fmt.Println("the question is open:", err)
		case r.Solvable:
			fmt.Println(r.Moves, "moves, by", r.Solver)
		default:
			fmt.Println("no plan:", algorithms.Explain(p))
		}
	}
	// Output:
	// 6 moves, by euclid
	// 108 moves, by billiard
	// 6 moves, by bidirectional
	// 2 moves, by bfs-map
	// no plan: every amount is a multiple of gcd(1000000000000000000, 600000000000000000, 400000000000000000, 2) = 2
}
