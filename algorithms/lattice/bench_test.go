package lattice_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/jug"
)

// A family draws n jugs of about 10^18.
type family func(rng *rand.Rand, n int) []int64

func random(rng *rand.Rand, n int) []int64 { return randomJugs(rng, n, huge) }

// clusters deals the jugs out to that many sizes, each within the spread of one.
func clusters(sizes int, spread int64) family {
	return func(rng *rand.Rand, n int) (jugs []int64) {
		centres := randomJugs(rng, sizes, huge/2)
		for i := range n {
			jugs = append(jugs, huge/2+centres[i%sizes]-int64(i/sizes)*min(spread, 1)-rng.Int64N(spread+1))
		}
		return jugs
	}
}

func tiny(rng *rand.Rand, n int) []int64 {
	return append(randomJugs(rng, n-1, 20), huge-rng.Int64N(huge/2))
}

func mixed(rng *rand.Rand, n int) []int64 { return mixedJugs(rng, n, huge) }

type namedFamily struct {
	name string
	draw family
}

var awkward = []namedFamily{
	{"equal", clusters(2, 0)}, {"near", clusters(1, 10)}, {"close", clusters(1, 1e9)},
	{"two-sizes", clusters(2, 3)}, {"tiny", tiny}, {"mixed", mixed},
}

// A set is puzzles with their answers, and the least time that each has taken.
type set struct {
	solver  algorithms.Solver
	puzzles []jug.Puzzle
	answers []int64
	fastest []time.Duration
}

// A recast makes the puzzle of a set from one that asks for an amount.
type recast func(*rand.Rand, jug.Puzzle) jug.Puzzle

func asAmount(_ *rand.Rand, p jug.Puzzle) jug.Puzzle { return p }

// newSet checks each answer by the counts after every first move. The jugs and
// amounts do not depend on the recast.
func newSet(b *testing.B, s algorithms.Solver, draw family, n int, as recast) *set {
	const puzzles = 200
	rng, goals := rand.New(rand.NewPCG(5, uint64(n))), rand.New(rand.NewPCG(6, uint64(n)))
	all := &set{solver: s, fastest: slices.Repeat([]time.Duration{time.Hour}, puzzles)}
	for len(all.puzzles) < puzzles {
		jugs := draw(rng, n)
		p := as(goals, tap(rng.Int64N(slices.Max(jugs)), jugs...))
		if moves := count(b, p); moves != solvertest.NoPlan {
			checkNeighbours(b, p, moves)
			all.puzzles, all.answers = append(all.puzzles, p), append(all.answers, moves)
		}
	}
	return all
}

// pass counts every puzzle, and returns the time that this took.
func (s *set) pass(b *testing.B, each bool) time.Duration {
	began := time.Now()
	for i, p := range s.puzzles {
		var before time.Duration
		if each {
			before = time.Since(began)
		}
		r, err := s.solver.Count(context.Background(), p, algorithms.Limits{})
		if each {
			s.fastest[i] = min(s.fastest[i], time.Since(began)-before)
		}
		if err != nil || r.Moves != s.answers[i] {
			b.Fatalf("%v: got %+v, %v, want %d moves", p, r, err, s.answers[i])
		}
	}
	return time.Since(began)
}

// inTurns runs two sets in turns. It reports the fastest pass of the first, and
// its mean and its slowest puzzle over the mean of the second.
func inTurns(b *testing.B, s, baseline *set, name string) {
	ours, theirs := time.Hour, time.Hour
	for b.Loop() {
		ours = min(ours, s.pass(b, false))
		theirs = min(theirs, baseline.pass(b, false))
		s.pass(b, true)
	}
	puzzles := float64(len(s.puzzles))
	b.ReportMetric(float64(ours)/puzzles, "ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "mean/"+name)
	b.ReportMetric(float64(slices.Max(s.fastest))*puzzles/float64(theirs), "worst/"+name)
	tuning.ReportMemory(b, len(s.puzzles), func() { s.pass(b, false) })
}

// BenchmarkEight compares eight random jugs of 10^18 with euclid on two.
func BenchmarkEight(b *testing.B) {
	tuning.Only(b)
	inTurns(b, newSet(b, lattice.Solver{}, random, 8, asAmount), newSet(b, euclid.Solver{}, random, 2, asAmount), "euclid")
}

// BenchmarkAwkward compares the awkward families with eight random jugs.
func BenchmarkAwkward(b *testing.B) {
	tuning.Only(b)
	eight := newSet(b, lattice.Solver{}, random, 8, asAmount)
	for _, f := range awkward {
		for _, n := range []int{3, 4, 6, 8} {
			b.Run(fmt.Sprintf("family=%s/jugs=%d", f.name, n), func(b *testing.B) {
				inTurns(b, newSet(b, lattice.Solver{}, f.draw, n, asAmount), eight, "random")
			})
		}
	}
}

// BenchmarkStates compares a count for a state with that for its amount on the same jugs.
func BenchmarkStates(b *testing.B) {
	tuning.Only(b)
	for _, f := range append([]namedFamily{{"random", random}}, awkward...) {
		for _, n := range []int{3, 4, 6, 8} {
			b.Run(fmt.Sprintf("family=%s/jugs=%d", f.name, n), func(b *testing.B) {
				inTurns(b, newSet(b, lattice.Solver{}, f.draw, n, asState), newSet(b, lattice.Solver{}, f.draw, n, asAmount), "amount")
			})
		}
	}
}
