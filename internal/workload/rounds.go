package workload

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/jug"
)

// Round returns the set's puzzles in the round with that number, from 1. Changing
// what this returns makes stored runs incomparable with new ones, so a test pins it.
func (s Set) Round(seed uint64, round int) ([]jug.Puzzle, error) {
	return s.stratified(s.random(seed, "/round="+strconv.Itoa(round)), s.perRound())
}

// leastFixed is the fewest typical puzzles that stand for a family without rounds.
const leastFixed = 16

// Puzzles returns the one set that go test measures for a seed.
func (s Set) Puzzles(seed uint64) ([]jug.Puzzle, error) {
	n := s.perRound()
	if s.Shape == Typical {
		n = max(n, leastFixed)
	}
	return s.stratified(s.random(seed, "/fixed"), n)
}

// perRound returns how many puzzles a round has. There are fewer where a search
// takes long, and half as many of the shapes whose puzzles differ little.
func (s Set) perRound() int {
	n := 8
	if f := s.Kind.Family(); s.Size <= 100 || f != nil && f.Free == 2 && s.Size <= 1000 {
		n = 16
	}
	if s.Shape != Typical {
		n /= 2
	}
	return n
}

// stratum is how many puzzles are drawn for each that is kept.
const stratum = 32

// stratified returns n puzzles that cover the set's range of difficulty evenly, so
// that their mean varies far less than that of n random ones. It draws many, sorts
// them by their fewest moves, cuts them into n equal strata, and keeps one of each.
// Every puzzle that is drawn has the same chance to be kept, so the mean is unbiased.
//
// That needs the fewest moves to be quick to find, and to differ.
func (s Set) stratified(random *rand.Rand, n int) ([]jug.Puzzle, error) {
	if f := s.Kind.Family(); f == nil || f.searched || s.Shape != Typical {
		return s.drawWith(random, n)
	}
	drawn, err := s.drawWith(random, n*stratum)
	if err != nil {
		return nil, err
	}
	moves, order := make([]int64, len(drawn)), make([]int, len(drawn))
	for i, p := range drawn {
		moves[i], order[i] = fewest(auto.Solver{}, p), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(moves[i], moves[j]) })

	// This is balanced systematic sampling. The place within a stratum is counted from
	// its two ends in turn, so an easy pick in one is made up for in the next.
	var kept []jug.Puzzle
	place := random.IntN(stratum)
	for part := range slices.Chunk(order, stratum) {
		kept, place = append(kept, drawn[part[place]]), stratum-1-place
	}
	random.Shuffle(n, func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
	return kept, nil
}

// drawingMemory bounds a search that is made in drawing a puzzle. A bound on time
// would make the puzzles depend on the machine.
const drawingMemory = 64 << 20

// fewest returns a puzzle's fewest moves, or 0 if the solver finds no plan.
func fewest(s algorithms.Solver, p jug.Puzzle) int64 {
	r, err := s.Count(context.Background(), p, algorithms.Limits{Memory: drawingMemory})
	if err != nil {
		return 0
	}
	return r.Moves
}
