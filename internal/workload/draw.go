package workload

import (
	"fmt"
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
	"slices"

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
		d.index = len(puzzles)
		place := float64(d.index) + float64(d.Float64()) // The conversion prevents a fused sum.
		d.ratio = 0.1 + 0.9*place/float64(n)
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
