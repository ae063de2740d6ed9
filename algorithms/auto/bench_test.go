package auto_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func draw(b *testing.B, kind workload.Kind, size int64, seed uint64, n int) []jug.Puzzle {
	puzzles, err := workload.Set{Kind: kind, Shape: workload.Typical, Size: size}.Draw(seed, n)
	if err != nil {
		b.Fatal(err)
	}
	return puzzles
}

// BenchmarkChoice runs auto and the solvers that it could choose in turns, on a
// seed that no report uses. It reports each one's fastest pass, for a puzzle, and
// auto's time over the best of the others.
func BenchmarkChoice(b *testing.B) {
	searches := []algorithms.Solver{astar.Solver{}, bfs.Solver{}, bidirectional.Solver{}}
	for _, c := range []struct {
		kind   workload.Kind
		sizes  []int64
		rivals []algorithms.Solver
	}{
		{"boj14867", []int64{100_000}, []algorithms.Solver{euclid.Solver{}}},
		{"comoara2", []int64{20_000}, []algorithms.Solver{euclid.Solver{}}},
		{"hdu1495", []int64{100}, []algorithms.Solver{euclid.Solver{}}},
		{"three", []int64{100, 100_000}, []algorithms.Solver{billiard.Solver{}}},
		{"three-tap", []int64{10, 300, 1e18}, []algorithms.Solver{lattice.Solver{}}},
		{"six-tap", []int64{10, 300, 1e18}, []algorithms.Solver{lattice.Solver{}}},
		{"four", []int64{10, 30, 100, 300}, searches},
		{"five", []int64{10, 30, 60, 100, 200, 300}, searches},
	} {
		for _, size := range c.sizes {
			b.Run(fmt.Sprintf("puzzle=%s/size=%d", c.kind, size), func(b *testing.B) {
				race(b, draw(b, c.kind, size, 1000, 32), append([]algorithms.Solver{auto.Solver{}}, c.rivals...))
			})
		}
	}
}

func race(b *testing.B, puzzles []jug.Puzzle, solvers []algorithms.Solver) {
	want, fastest := make([]int64, len(puzzles)), make([]float64, len(solvers))
	for i, p := range puzzles {
		r, err := solvers[1].Count(context.Background(), p, algorithms.Limits{})
		if err != nil {
			b.Fatal(err)
		}
		want[i] = r.Moves
	}
	for b.Loop() {
		for j, s := range solvers {
			began := time.Now()
			for i := range puzzles {
				if r, err := s.Count(context.Background(), puzzles[i], algorithms.Limits{}); err != nil || r.Moves != want[i] {
					b.Fatalf("%s on %v: got %+v, %v, want %d moves", s.Name(), puzzles[i], r, err, want[i])
				}
			}
			if took := float64(time.Since(began)) / float64(len(puzzles)); fastest[j] == 0 || took < fastest[j] {
				fastest[j] = took
			}
		}
	}
	best := math.Inf(1)
	for j, s := range solvers[1:] {
		b.ReportMetric(fastest[j+1], s.Name()+"-ns")
		best = min(best, fastest[j+1])
	}
	b.ReportMetric(fastest[0], "ns/op")
	b.ReportMetric(fastest[0]/best, "auto/best")
}

// BenchmarkFiveSolved reports the share of five closed jugs of size 100 000 that
// auto answers within the command's default limits. No other solver reaches
// these, so the check is that each plan replays, and that a common factor
// explains each "no plan".
func BenchmarkFiveSolved(b *testing.B) {
	const timeLimit = 10 * time.Second
	puzzles := draw(b, workload.Five, 100_000, 1, 100)
	var solved, tried float64
	for b.Loop() {
		for _, p := range puzzles {
			runtime.GC()
			ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
			r, err := auto.Solver{}.Solve(ctx, p, algorithms.Limits{})
			cancel()
			tried++
			if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, algorithms.ErrMemory) {
				continue
			}
			if err == nil && r.Solvable {
				err = jug.Verify(p, r.Plan)
			}
			if err != nil || !r.Solvable && !offGrid(&p) {
				b.Fatalf("%v: got %+v, %v", p, r, err)
			}
			solved++
		}
	}
	b.ReportMetric(100*solved/tried, "%solved")
}

// offGrid reports whether the four small jugs have a common factor that rules
// out the amount, both in them and as the rest of the water.
func offGrid(p *jug.Puzzle) bool {
	factor := new(big.Int)
	for x := 1; x < p.Jugs(); x++ {
		factor.GCD(nil, nil, factor, big.NewInt(p.Capacity(x)))
	}
	amount := p.Goal().Amount()
	return amount%factor.Int64() != 0 && (p.Water()-amount)%factor.Int64() != 0
}
