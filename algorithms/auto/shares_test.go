package auto_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// A hardKind is a kind of puzzle that no blind search reaches at size 100 000.
type hardKind struct {
	name string
	// The puzzles take each number of jugs from fewest to most in turn.
	fewest, most int
	draw         func(rng *rand.Rand, jugs []int64) jug.Spec
}

var hardKinds = []hardKind{
	{"mid-game-two-partly-full", 4, 8, func(rng *rand.Rand, jugs []int64) jug.Spec {
		return jug.Spec{Jugs: jugs, Supply: jug.Tap, Start: anyAmounts(rng, jugs), Goal: jug.Exactly(twoTokens(rng, jugs)...)}
	}},
	{"mid-game-random-moves", 5, 8, func(rng *rand.Rand, jugs []int64) jug.Spec {
		spec := jug.Spec{Jugs: jugs, Supply: jug.Tap, Start: anyAmounts(rng, jugs), Goal: jug.Amount(0)}
		end := play(rng, jug.Must(spec), 200)
		spec.Goal = jug.Exactly(end[:len(jugs)]...)
		return spec
	}},
	{"closed-halves", 5, 8, func(_ *rand.Rand, jugs []int64) jug.Spec {
		return jug.Spec{Jugs: jugs, Goal: jug.Halves()}
	}},
	{"closed-two-partly-full", 5, 8, func(rng *rand.Rand, jugs []int64) jug.Spec {
		for {
			// The first partly full jug takes up the rest of the water, if it can.
			state := twoTokens(rng, jugs)
			rest := 0
			for state[rest] == 0 || state[rest] == jugs[rest] {
				rest++
			}
			state[rest] += slices.Max(jugs) - jug.Exactly(state...).State().Total()
			if state[rest] > 0 && state[rest] < jugs[rest] {
				return jug.Spec{Jugs: jugs, Goal: jug.Exactly(state...)}
			}
		}
	}},
	{"empty-two-partly-full", 4, 4, func(rng *rand.Rand, jugs []int64) jug.Spec {
		return jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Exactly(twoTokens(rng, jugs)...)}
	}},
}

// puzzles draws puzzles that arithmetic does not rule out. The largest jug holds 100 000,
// and the others from a tenth of that.
func (k hardKind) puzzles(count int) (puzzles []jug.Puzzle) {
	const size = 100_000
	rng := rand.New(rand.NewPCG(14, 1))
	for len(puzzles) < count {
		jugs := make([]int64, k.fewest+len(puzzles)%(k.most-k.fewest+1))
		for i := range jugs {
			jugs[i] = size/10 + rng.Int64N(size-size/10)
		}
		jugs[len(jugs)-1] = size
		if p := jug.Must(k.draw(rng, jugs)); !algorithms.Impossible(p) {
			puzzles = append(puzzles, p)
		}
	}
	return puzzles
}

func anyAmounts(rng *rand.Rand, jugs []int64) (amounts []int64) {
	for _, c := range jugs {
		amounts = append(amounts, rng.Int64N(c+1))
	}
	return amounts
}

// twoTokens draws a state in which two jugs are partly full, and each other is empty or full.
func twoTokens(rng *rand.Rand, jugs []int64) (state []int64) {
	for _, c := range jugs {
		state = append(state, c*rng.Int64N(2))
	}
	for _, i := range rng.Perm(len(jugs))[:2] {
		state[i] = 1 + rng.Int64N(jugs[i]-1)
	}
	return state
}

// play returns the state that so many random moves leave.
func play(rng *rand.Rand, p jug.Puzzle, moves int) jug.State {
	state := p.Start()
	for range moves {
		next := slices.Collect(naive.Successors(&p, state))
		state = next[rng.IntN(len(next))]
	}
	return state
}

// BenchmarkTargetShares reports the share of 100 puzzles of each hard kind that auto answers
// within a second and 512 MiB. Every plan is replayed. With a tap there must be one.
func BenchmarkTargetShares(b *testing.B) {
	tuning.Only(b)
	for _, kind := range hardKinds {
		b.Run(kind.name, func(b *testing.B) {
			solveWithin(b, time.Second, algorithms.Limits{Memory: 512 << 20}, kind.puzzles(100), func(p jug.Puzzle, r algorithms.Result) bool {
				return r.Solvable || !p.Tap()
			})
		})
	}
}
