package workload

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

// Draw returns n seeded puzzles of the set's kind, shape and size. The ratio
// of their two working jugs is spread evenly from 0.1 to 1.
func (s Set) Draw(seed uint64, n int) ([]jug.Puzzle, error) { return s.drawWith(s.random(seed, ""), n) }

// random returns a source of its own for each seed, set and purpose.
func (s Set) random(seed uint64, purpose string) *rand.Rand {
	h := fnv.New64a()
	_, _ = h.Write([]byte(s.Name() + purpose)) // a hash accepts every write
	return rand.New(rand.NewPCG(seed, h.Sum64()))
}

func (s Set) drawWith(random *rand.Rand, n int) ([]jug.Puzzle, error) {
	if !s.seeded() {
		return nil, fmt.Errorf("there are no seeded %q puzzles of the shape %q and size %d", s.Kind, s.Shape, s.Size)
	}
	d := draw{Rand: random, Set: s}
	try := s.Kind.Family().draw
	puzzles := make([]jug.Puzzle, 0, n)
	for len(puzzles) < n {
		d.failures++
		if d.failures > mostTries {
			return nil, fmt.Errorf("there is no %s %s puzzle of size %d: use a larger size", s.Shape, s.Kind, s.Size)
		}
		d.index, d.ratio = len(puzzles), 0.1+0.9*(float64(len(puzzles))+d.Float64())/float64(n)
		if d.failures > anyRatioAfter {
			d.ratio = d.Float64()
		}
		if spec, ok := try(&d); ok {
			puzzles, d.failures = append(puzzles, jug.Must(spec)), 0
		}
	}
	return puzzles, nil
}

// Small sizes have few puzzles of a shape. After so many failed tries any ratio of
// the jugs will do, then any size up to the set's, and then any length of plan.
const (
	anyRatioAfter  = 100
	anySizeAfter   = 200
	anyLengthAfter = 1000
	mostTries      = 2000
)

// A draw is one try at a puzzle. Its methods report false if the numbers drawn
// do not have the shape.
type draw struct {
	*rand.Rand
	Set
	index, failures int
	ratio           float64
}

// scale is the gcd of the jugs. An unsolvable puzzle has even jugs and an odd
// goal: the goal fits, and a search must visit every state to rule it out.
func (d *draw) scale() int64 {
	if d.Shape == Unsolvable {
		return 2
	}
	return 1
}

// largest draws the largest capacity, divided by the scale.
func (d *draw) largest() int64 {
	most, least := d.Size/d.scale(), (d.Size-d.Size/10+d.scale()-1)/d.scale()
	if d.failures > anySizeAfter {
		least = 1
	}
	return d.between(min(least, most), most)
}

func (d *draw) between(least, most int64) int64 { return least + d.Int64N(max(1, most-least+1)) }

// part returns about that fraction of n. A float64 cannot reach every large
// number, so the low digits are drawn.
func (d *draw) part(n int64, fraction float64) int64 {
	return int64(float64(n)*fraction) - d.Int64N(1+n>>40) + d.Int64N(2)
}

// split draws two jugs that add up to the largest.
func (d *draw) split() (a, b int64) {
	sum := d.largest()
	a = d.part(sum, d.ratio/(1+d.ratio))
	return a, sum - a
}

// suits reports whether jugs suit the shape. Only typical ones may share a
// factor, which shortens the cycle.
func (d *draw) suits(a, b int64) bool {
	return a > 0 && a <= b && (d.Shape == Typical || number.GCD(a, b) == 1)
}

// held draws what a and b hold together at some point of the pour cycle, after
// scaling: anywhere on it, near its middle, or off it.
func (d *draw) held(a, b int64) int64 {
	if d.Shape == Unsolvable {
		return 2*d.Int64N(a+b) + 1
	}
	period := (a + b) / number.GCD(a, b)
	k := d.between(1, period-1)
	if d.Shape == Longest {
		k = d.between(period/2-period/100, period/2+period/100)
	}
	high, low := bits.Mul64(uint64(k), uint64(a))
	return int64(bits.Rem64(high, low, uint64(a+b)))
}

// twoJugs draws jugs a ≤ b with a tap, and an amount that one of them holds at
// some point of the pour cycle, or for an unsolvable puzzle never does.
func (d *draw) twoJugs() (a, b, amount int64, ok bool) {
	b = d.largest()
	a = d.part(b, d.ratio)
	if !d.suits(a, b) {
		return 0, 0, 0, false
	}
	amount = d.held(a, b)
	a, b = d.scale()*a, d.scale()*b
	if amount > b { // b is full, and a has the rest
		amount -= b
	}
	return a, b, amount, true
}

// jugs returns n jugs in ascending order: the largest, and others drawn from a
// fifth of it up to most. It reports false if they share a factor.
func (d *draw) jugs(n int, largest, most int64) ([]int64, bool) {
	jugs := []int64{largest}
	for range n - 1 {
		jugs = append(jugs, d.between(max(1, largest/5), most))
	}
	slices.Sort(jugs)
	return jugs, largest >= 2 && coprime(jugs)
}

func coprime(jugs []int64) bool { return number.GCD(jugs...) == 1 }

func double(amounts []int64) {
	for i := range amounts {
		amounts[i] *= 2
	}
}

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
