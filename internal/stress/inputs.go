package stress

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

type input = workload.Input

func compare(a, b input) int { return slices.Compare(a[:], b[:]) }

// A problem is a family that has a judge.
type problem struct{ *workload.Family }

func (p problem) most(in input) input { return p.Contest.Most(in) }

func (p problem) puzzle(in input) (jug.Puzzle, bool) { return p.Contest.Puzzle(in) }

func (p problem) valid(in input) bool {
	_, ok := p.puzzle(in)
	return ok
}

// inOrder yields every input up to a size.
func (p problem) inOrder(size int64) iter.Seq[input] {
	return func(yield func(input) bool) {
		for in := (input{2}); in[0] <= size; {
			if p.valid(in) && !yield(in) {
				return
			}
			i, most := len(in)-1, p.most(in)
			for ; i > 0 && in[i] >= most[i]; i-- {
				in[i] = 0
			}
			in[i]++
		}
	}
}

// random draws an input of at most the given size, which must have one. Half
// are near that size, and the rest are spread over all scales.
func (p problem) random(r *rand.Rand, size int64) input {
	for {
		var in input
		if in[0] = size - r.Int64N(1+size/10)*r.Int64N(2); r.IntN(2) == 0 {
			in[0] = int64(math.Round(math.Pow(float64(size), r.Float64())))
		}
		if in = p.fill(r, in[0]); p.valid(in) {
			return in
		}
	}
}

// fill draws the other numbers of an input: one of the suite's shapes, or
// awkward values at and near the ends and the middle of their ranges.
func (p problem) fill(r *rand.Rand, size int64) input {
	if r.IntN(3) == 0 && size > 20 {
		set := workload.Set{Kind: p.Kind, Shape: workload.Shapes[r.IntN(len(workload.Shapes))], Size: size}
		if drawn, err := set.Draw(r.Uint64(), 1); err == nil {
			d, goal := &drawn[0], drawn[0].Goal().State()
			return input{d.Size(), min(d.Capacity(1), d.Capacity(2)), goal[0], goal[1]}
		}
	}
	in := input{size}
	for i := 1; i < len(in); i++ {
		most := max(0, p.most(in)[i])
		choices := []int64{0, 1, 2, most, most, most - 1, most / 2, most/2 + 1, most / 3, in[1], size - in[1]}
		if in[i] = r.Int64N(most + 1); r.IntN(2) == 0 {
			in[i] = min(most, choices[r.IntN(len(choices))])
		}
	}
	if side := 2 + r.IntN(2); p.most(in)[3] > 0 && r.IntN(4) > 0 {
		in[side] = r.Int64N(2) * p.most(in)[side] // Only then can there be a plan.
	}
	return in
}

// smaller returns inputs before the given one that may fail as it does, boldest
// first: at smaller sizes, the same shape and some others, and then smaller numbers.
func (p problem) smaller(r *rand.Rand, in input) (found []input) {
	for cut := in[0] / 2; cut > 0; cut /= 2 {
		size, scaled, shifted := in[0]-cut, in, in
		for i, v := range in {
			if scaled[i] = (v*size + in[0]/2) / in[0]; v > 0 {
				scaled[i] = max(1, scaled[i])
			}
			if v > cut {
				shifted[i] -= cut
			}
		}
		found = append(found, scaled, shifted, input{size, in[1], in[2], in[3]})
		for range 6 {
			found = append(found, p.fill(r, size))
		}
	}
	for i := 1; i < len(in); i++ {
		for cut := in[i]; cut > 0; cut /= 2 {
			less := in
			less[i] -= cut
			less[2] = min(less[2], p.most(less)[2])
			found = append(found, less)
		}
	}
	return slices.DeleteFunc(found, func(c input) bool { return compare(c, in) >= 0 || !p.valid(c) })
}
