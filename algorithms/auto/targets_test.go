package auto_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/unwind"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/jug"
)

// largeJugs draws capacities from 25 000 to 100 000.
func largeJugs(rng *rand.Rand, n int) (jugs []int64) {
	for range n {
		jugs = append(jugs, 25_000+rng.Int64N(75_001))
	}
	return jugs
}

// twoPartlyFull draws 100 states that can be reached. Each other jug is empty or full.
func twoPartlyFull(n int) (puzzles []jug.Puzzle) {
	rng := rand.New(rand.NewPCG(10, uint64(n)))
	for len(puzzles) < 100 {
		jugs, state := largeJugs(rng, n), make([]int64, n)
		for i, c := range jugs {
			state[i] = c * rng.Int64N(2)
			if i < 2 {
				state[i] = 1 + rng.Int64N(c-1)
			}
		}
		if p := jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Exactly(state...)}); !algorithms.Impossible(p) {
			puzzles = append(puzzles, p)
		}
	}
	return puzzles
}

// BenchmarkTargetFewest reports the share of states with two partly full jugs for which
// auto finds the fewest moves within a second, and how much longer unwind's plans are.
func BenchmarkTargetFewest(b *testing.B) {
	tuning.Only(b)
	for n := 4; n <= jug.MaxJugs; n++ {
		b.Run(fmt.Sprint("jugs=", n), func(b *testing.B) {
			var ratios, solved float64
			solveWithin(b, time.Second, algorithms.Limits{}, twoPartlyFull(n), func(p jug.Puzzle, r algorithms.Result) bool {
				valid, err := unwind.Solver{}.Count(context.Background(), p, algorithms.Limits{})
				ratios += float64(valid.Moves) / float64(r.Moves)
				solved++
				return err == nil && r.Solvable && r.Moves <= valid.Moves
			})
			b.ReportMetric(ratios/solved, "unwind/fewest")
		})
	}
}

// BenchmarkTargetValid reports unwind's slowest time on the same puzzles, with every move
// written out. A puzzle's time is its least in any pass.
func BenchmarkTargetValid(b *testing.B) {
	tuning.Only(b)
	for n := 4; n <= jug.MaxJugs; n++ {
		b.Run(fmt.Sprint("jugs=", n), func(b *testing.B) {
			puzzles := twoPartlyFull(n)
			times := slices.Repeat([]time.Duration{math.MaxInt64}, len(puzzles))
			for b.Loop() {
				for i, p := range puzzles {
					began := time.Now()
					r, err := unwind.Solver{}.Solve(context.Background(), p, algorithms.Limits{})
					if err != nil || !r.Solvable {
						b.Fatalf("%v: got %+v, %v", p, r, err)
					}
					moves := jug.Moves(r.Plan.AppendTo(nil))
					times[i] = min(times[i], time.Since(began))
					if err := jug.Verify(p, moves); err != nil {
						b.Fatalf("%v: %v", p, err)
					}
				}
			}
			perPuzzle(b, len(puzzles))
			b.ReportMetric(float64(slices.Max(times)), "slowest-ns")
		})
	}
}

// BenchmarkTargetLimits gives auto 40 amounts of four closed jugs, under limits from 64 MiB
// to 4 GiB. It reports the share that it answers within two seconds under the largest.
// Over those, it reports the worst ratio of a puzzle's time under some limit to its best
// time, leaving out times within 10 ms, and the share of calls that end at a limit.
func BenchmarkTargetLimits(b *testing.B) {
	tuning.Only(b)
	const puzzles, quick = 40, 10 * time.Millisecond
	mebibytes := []int64{4096, 3072, 2048, 1536, 1024, 768, 512, 384, 256, 128, 64}
	for b.Loop() {
		rng := rand.New(rand.NewPCG(11, 1))
		answered, stopped, worst := 0.0, 0.0, 1.0
		for range puzzles {
			jugs := largeJugs(rng, 4)
			p := jug.Must(jug.Spec{Jugs: jugs, Goal: jug.Amount(1 + rng.Int64N(slices.Max(jugs)))})
			best, want, err := timeUnder(b, p, mebibytes[0])
			if err != nil {
				continue
			}
			answered++
			slowest := best
			for _, limit := range mebibytes[1:] {
				took, moves, err := timeUnder(b, p, limit)
				slowest = max(slowest, took)
				switch {
				case err != nil:
					stopped++
				case moves != want:
					b.Fatalf("%v: got %d moves under %d MiB, and %d before", p, moves, limit, want)
				default:
					best = min(best, took)
				}
			}
			if slowest > quick {
				worst = max(worst, float64(slowest)/float64(best))
			}
		}
		b.ReportMetric(100*answered/puzzles, "%answered")
		b.ReportMetric(100*stopped/answered/float64(len(mebibytes)), "%stopped")
		b.ReportMetric(worst, "worst/best")
	}
	perPuzzle(b, puzzles)
}

// timeUnder returns auto's time under a limit, which for a short call is the least of three.
// A plan must replay.
func timeUnder(b *testing.B, p jug.Puzzle, mebibytes int64) (least time.Duration, moves int64, err error) {
	const short = 100 * time.Millisecond
	least = math.MaxInt64
	for try := 0; try == 0 || try < 3 && least < short; try++ {
		runtime.GC()
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		began := time.Now()
		r, err := auto.Solver{}.Solve(ctx, p, algorithms.Limits{Memory: mebibytes << 20})
		least, moves = min(least, time.Since(began)), r.Moves
		cancel()
		if err != nil {
			return least, 0, err
		}
		if r.Solvable {
			if err := jug.Verify(p, r.Plan); err != nil {
				b.Fatalf("%v: %v", p, err)
			}
		}
	}
	return least, moves, nil
}

// BenchmarkTargetTotal reports auto's time for a total of two jugs near 10^18, from any
// start, over billiard's time for a state of the same jugs.
func BenchmarkTargetTotal(b *testing.B) {
	tuning.Only(b)
	rng := rand.New(rand.NewPCG(12, 1))
	var totals, states []jug.Puzzle
	for range 256 {
		x, y := jug.MaxCapacity-rng.Int64N(jug.MaxCapacity/2), jug.MaxCapacity-rng.Int64N(jug.MaxCapacity/2)
		total := rng.Int64N(x + y)
		spec := jug.Spec{Jugs: []int64{x, y}, Start: []int64{rng.Int64N(x), rng.Int64N(y)}, Goal: jug.Total(total)}
		totals = append(totals, jug.Must(spec))
		spec.Goal = jug.Exactly(min(total, x), total-min(total, x))
		states = append(states, jug.Must(spec))
	}
	var forTotal, forState float64
	b.Run("total", func(b *testing.B) { forTotal = inTurns(b, totals, auto.Solver{}, billiard.Solver{})[0].ns })
	b.Run("state", func(b *testing.B) {
		forState = inTurns(b, states, billiard.Solver{}, auto.Solver{})[0].ns
		b.ReportMetric(forTotal/forState, "total/state")
	})
}
