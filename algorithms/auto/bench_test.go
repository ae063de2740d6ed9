package auto_test

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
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
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func draw(b *testing.B, set workload.Set, seed uint64, n int) []jug.Puzzle {
	puzzles, err := set.Draw(seed, n)
	if err != nil {
		b.Fatal(err)
	}
	return puzzles
}

// A cost is what a solver's fastest pass took, for a puzzle.
type cost struct{ ns, states float64 }

// inTurns has the solvers count the puzzles in turns. They must all agree.
func inTurns(b *testing.B, puzzles []jug.Puzzle, solvers ...algorithms.Solver) []cost {
	want, costs := make([]algorithms.Result, len(puzzles)), make([]cost, len(solvers))
	for i, p := range puzzles {
		var err error
		if want[i], err = solvers[0].Count(context.Background(), p, algorithms.Limits{}); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		for j, s := range solvers {
			var states int64
			began := time.Now()
			for i := range puzzles {
				r, err := s.Count(context.Background(), puzzles[i], algorithms.Limits{})
				if err != nil || r.Moves != want[i].Moves || r.Solvable != want[i].Solvable {
					b.Fatalf("%s on %v: got %+v, %v, want %+v", s.Name(), puzzles[i], r, err, want[i])
				}
				states += r.States
			}
			n := float64(len(puzzles))
			if took := float64(time.Since(began)) / n; costs[j].ns == 0 || took < costs[j].ns {
				costs[j] = cost{took, float64(states) / n}
			}
		}
	}
	b.ReportMetric(costs[0].ns, "ns/op")
	for j, s := range solvers[1:] {
		b.ReportMetric(costs[j+1].ns, s.Name()+"-ns")
	}
	return costs
}

func best(costs []cost) float64 {
	return slices.MinFunc(costs, func(a, b cost) int { return cmp.Compare(a.ns, b.ns) }).ns
}

var searches = []algorithms.Solver{astar.Solver{}, bfs.Solver{}, bidirectional.Solver{}}

// unusedSeed is one that no report uses.
const unusedSeed = 1000

// BenchmarkChoice reports auto's time over the best of the solvers that it could
// choose.
func BenchmarkChoice(b *testing.B) {
	tuning.Only(b)
	typical, solvable := workload.Shapes[:1], workload.Shapes[:2]
	byEuclid, byLattice := []algorithms.Solver{euclid.Solver{}}, []algorithms.Solver{lattice.Solver{}}
	for _, c := range []struct {
		kind   workload.Kind
		shapes []workload.Shape
		sizes  []int64
		rivals []algorithms.Solver
	}{
		{workload.BOJ14867, typical, []int64{100_000}, byEuclid},
		{workload.Comoara2, typical, []int64{20_000}, byEuclid},
		{workload.HDU1495, typical, []int64{100}, byEuclid},
		{workload.Three, typical, []int64{100, 100_000}, []algorithms.Solver{billiard.Solver{}}},
		{workload.ThreeTap, workload.Shapes, []int64{10, 300, 1e18}, byLattice},
		{workload.FourTap, typical, []int64{10, 300, 1e18}, byLattice},
		{workload.SixTap, typical, []int64{10, 300, 1e18}, byLattice},
		{workload.Four, typical, []int64{10, 30, 100, 300}, searches},
		{workload.Five, solvable, []int64{10, 20, 30, 60, 100, 300}, searches},
	} {
		for _, shape := range c.shapes {
			for _, size := range c.sizes {
				set := workload.Set{Kind: c.kind, Shape: shape, Size: size}
				b.Run(set.Name(), func(b *testing.B) {
					costs := inTurns(b, draw(b, set, unusedSeed, 32), append([]algorithms.Solver{auto.Solver{}}, c.rivals...)...)
					b.ReportMetric(costs[0].ns/best(costs[1:]), "auto/best")
				})
			}
		}
	}
}

// BenchmarkFourClosed reports astar's time for a state over that of bfs, and the
// speed of the general search over bfs-map.
func BenchmarkFourClosed(b *testing.B) {
	tuning.Only(b)
	for _, shape := range []workload.Shape{workload.Typical, workload.Longest} {
		for _, size := range []int64{30, 100, 300} {
			set := workload.Set{Kind: workload.Four, Shape: shape, Size: size}
			b.Run(set.Name(), func(b *testing.B) {
				costs := inTurns(b, draw(b, set, workload.DefaultSeed, 4), astar.Solver{}, bfs.Solver{}, bfs.Map{})
				guided, bitset, mapped := costs[0], costs[1], costs[2]
				b.ReportMetric(guided.states, "states/op")
				b.ReportMetric(guided.ns/guided.states, "ns/state")
				b.ReportMetric(guided.ns/guided.states/(bitset.ns/bitset.states), "state/bfs")
				b.ReportMetric(mapped.ns/bitset.ns, "map/bfs")
			})
		}
	}
}

// toState draws jugs of a fifth of the size to all of it with a tap, and a state
// with one partly full jug. The start is what that many random moves leave.
func toState(rng *rand.Rand, jugs int, size int64, played int) jug.Puzzle {
	spec, state := jug.Spec{Supply: jug.Tap}, make([]int64, jugs)
	for i := range state {
		c := size - rng.Int64N(size*4/5)
		spec.Jugs, state[i] = append(spec.Jugs, c), c*rng.Int64N(2)
	}
	target := rng.IntN(jugs)
	state[target] = 1 + rng.Int64N(spec.Jugs[target]-1)
	spec.Goal = jug.Exactly(state...)
	p := jug.Must(spec)
	var start jug.State
	for range played {
		next := slices.Collect(naive.Successors(&p, start))
		start = next[rng.IntN(len(next))]
	}
	spec.Start = start[:jugs]
	return jug.Must(spec)
}

// BenchmarkToState reports the speed of lattice over the best blind search, and over
// astar, which it guides, for three empty jugs of size 300.
func BenchmarkToState(b *testing.B) {
	tuning.Only(b)
	rng := rand.New(rand.NewPCG(8, 1))
	var puzzles []jug.Puzzle
	for range 32 {
		puzzles = append(puzzles, toState(rng, 3, 300, 0))
	}
	costs := inTurns(b, puzzles, append([]algorithms.Solver{lattice.Solver{}}, searches...)...)
	b.ReportMetric(costs[1].ns/costs[0].ns, "astar/lattice")
	b.ReportMetric(best(costs[2:])/costs[0].ns, "blind/lattice")
}

// perPuzzle makes an op one puzzle, after a loop whose body took that many.
func perPuzzle(b *testing.B, puzzles int) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*puzzles), "ns/op")
}

// solveWithin reports the share of the puzzles that auto answers within a time each,
// and its slowest. A plan must replay, and every answer be plausible.
func solveWithin(b *testing.B, limit time.Duration, memory algorithms.Limits, puzzles []jug.Puzzle, plausible func(jug.Puzzle, algorithms.Result) bool) {
	var solved, tried float64
	var slowest time.Duration
	for b.Loop() {
		for _, p := range puzzles {
			runtime.GC()
			ctx, cancel := context.WithTimeout(context.Background(), limit)
			began := time.Now()
			r, err := auto.Solver{}.Solve(ctx, p, memory)
			slowest = max(slowest, time.Since(began))
			cancel()
			tried++
			if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, algorithms.ErrMemory) {
				continue
			}
			if err == nil && r.Solvable {
				err = jug.Verify(p, r.Plan)
			}
			if err != nil || !plausible(p, r) {
				b.Fatalf("%v: got %+v, %v", p, r, err)
			}
			solved++
		}
	}
	perPuzzle(b, len(puzzles))
	b.ReportMetric(100*solved/tried, "%solved")
	b.ReportMetric(float64(slowest), "slowest-ns")
}

// BenchmarkFiveSolved reports the share of five closed jugs of size 100 000 that
// auto answers within the command's default limits. No other solver reaches
// these, so the check is that each plan replays, and that a common factor
// explains each "no plan".
func BenchmarkFiveSolved(b *testing.B) {
	tuning.Only(b)
	puzzles := draw(b, workload.Set{Kind: workload.Five, Shape: workload.Typical, Size: 100_000}, workload.DefaultSeed, 100)
	solveWithin(b, 10*time.Second, algorithms.Limits{}, puzzles, func(p jug.Puzzle, r algorithms.Result) bool { return r.Solvable || offGrid(&p) })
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
