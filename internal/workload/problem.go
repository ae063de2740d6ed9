package workload

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// A Problem is how a family's judge poses it.
type Problem struct {
	Format judge.Format
	// Size is the largest that the judge allows.
	Size int64
	// MostPuzzles is how many one input may hold. PerTest is how many a test
	// file has; if that is more than one, programs always get puzzles in batches.
	MostPuzzles, PerTest int
	// InFile and OutFile are set if solutions use files, not standard streams.
	InFile, OutFile string
	// Most returns the largest value that each number of an input may take,
	// given those before it. Numbers returns them as the format writes them,
	// or nil if the judge rules them out in another way.
	Most    func(Input) Input
	Numbers func(Input) []int64
	// Edges are the small puzzles on which solutions go wrong, as the format
	// writes them. A short set of tests has room for only the first seven or so.
	Edges [][]int64
}

// AnyNumber is the MostPuzzles of a judge that sets no limit.
const AnyNumber = math.MaxInt

// An Input is a judge's puzzle, given by the numbers that can be chosen freely:
// the largest capacity, another capacity, and up to two amounts. For example,
// the boj14867 puzzle "3 7 3 2" is {7, 3, 3, 2}. Inputs sort by these numbers.
type Input [4]int64

// Puzzle returns an input's puzzle. It reports false if the judge would never
// give it.
func (c *Problem) Puzzle(in Input) (jug.Puzzle, bool) {
	for i, most := range c.Most(in) {
		if in[i] < 0 || in[i] > most {
			return jug.Puzzle{}, false
		}
	}
	p, err := c.Format.Puzzle(c.Numbers(in)...)
	// Impossible is exact for the puzzles that judges pose.
	return p, err == nil && (c.Format.SaysNoPlan() || !algorithms.Impossible(p))
}

// Puzzles returns the puzzle of each input. The judge must allow them all.
func (c *Problem) Puzzles(inputs []Input) []jug.Puzzle {
	puzzles := make([]jug.Puzzle, len(inputs))
	for i, in := range inputs {
		puzzles[i], _ = c.Puzzle(in)
	}
	return puzzles
}

// Judged returns the family whose judge has a format, or nil if none does.
func Judged(format judge.Format) *Family {
	for _, f := range families {
		if f.Problem != nil && f.Problem.Format == format {
			return f
		}
	}
	return nil
}

// Formats returns the formats that have a judge.
func Formats() []judge.Format {
	return lists.Where(judge.Formats(), func(f judge.Format) bool { return Judged(f) != nil })
}

// OutputOf returns what a format's judge asks for, or a count if it has none.
func OutputOf(format judge.Format) Output {
	if f := Judged(format); f != nil {
		return f.Output
	}
	return Count
}

// Compare orders inputs.
func (in Input) Compare(other Input) int { return slices.Compare(in[:], other[:]) }

// Allows reports whether the judge may give an input.
func (c *Problem) Allows(in Input) bool {
	_, ok := c.Puzzle(in)
	return ok
}

// CheckSize returns an error if the size is past the judge's, or too small for
// any input.
func (c *Problem) CheckSize(size int64) error {
	if size > c.Size {
		return fmt.Errorf("--size %d is past the judge's own limit for %s, which is %d", size, c.Format, c.Size)
	}
	for range c.InOrder(size) {
		return nil
	}
	return fmt.Errorf("there is no %s input of size %d: use a larger size", c.Format, size)
}

// InOrder yields every input up to a size.
func (c *Problem) InOrder(size int64) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for in := (Input{1}); in[0] <= size; {
			if c.Allows(in) && !yield(in) {
				return
			}
			i, most := len(in)-1, c.Most(in)
			for ; i > 0 && in[i] >= most[i]; i-- {
				in[i] = 0
			}
			in[i]++
		}
	}
}

// among returns, in order, the inputs of a size whose other numbers are all
// among the choices. Those may depend on the most that a number can be.
func (c *Problem) among(size int64, choices func(most int64) []int64) []Input {
	found := []Input{{size}}
	for i := 1; i < len(Input{}); i++ {
		var longer []Input
		for _, in := range found {
			most := c.Most(in)[i]
			for _, v := range slices.Compact(slices.Sorted(slices.Values(choices(most)))) {
				if 0 <= v && v <= most {
					in[i] = v
					longer = append(longer, in)
				}
			}
		}
		found = longer
	}
	return slices.DeleteFunc(found, func(in Input) bool { return !c.Allows(in) })
}

// landmarks are the values at and near the ends and the middle of a range.
func landmarks(most int64) []int64 {
	return []int64{0, 1, 2, most / 3, most / 2, most/2 + 1, most - 1, most}
}

// Extremes returns two inputs of a size that strain a solution: the one with the
// largest numbers, and the one with the longest plan. They are chosen among those
// whose numbers are all landmarks. It reports false if the size has none.
func (c *Problem) Extremes(size int64) (largest, longest Input, ok bool) {
	var most int64
	for _, in := range c.among(size, landmarks) {
		p, _ := c.Puzzle(in)
		r, _ := euclid.Solver{}.Count(context.Background(), p, algorithms.Limits{}) // It handles every judge's puzzles.
		if r.Moves >= most {
			longest, most = in, r.Moves
		}
		largest, ok = in, true
	}
	return largest, longest, ok
}

// inputOf is the inverse of Puzzle. It relies on each number of an input being
// one of the puzzle's own, or 0 or 1.
func (c *Problem) inputOf(p jug.Puzzle) (Input, bool) {
	goal := p.Goal().State()
	numbers := append(p.Spec().Jugs, p.Goal().Amount(), goal[0], goal[1], 0, 1)
	for _, in := range c.among(p.Size(), func(int64) []int64 { return numbers }) {
		if q, _ := c.Puzzle(in); q == p {
			return in, true
		}
	}
	return Input{}, false
}

// RandomInput draws an input of the family's judge, of at most the given size,
// which must pass CheckSize. Half are near that size, and the rest are spread
// over all scales.
func (f *Family) RandomInput(r *rand.Rand, most int64) Input {
	for {
		size := most - r.Int64N(1+most/10)*r.Int64N(2)
		if r.IntN(2) == 0 {
			size = int64(math.Round(math.Pow(float64(most), r.Float64())))
		}
		if in := f.InputOfSize(r, size); f.Problem.Allows(in) {
			return in
		}
	}
}

// leastShaped is the size from which every shape can be drawn.
const leastShaped = 21

// InputOfSize draws one of the suite's shapes, or awkward numbers. The judge
// may not allow the result.
func (f *Family) InputOfSize(r *rand.Rand, size int64) Input {
	c := f.Problem
	if r.IntN(3) == 0 && size >= leastShaped {
		shapes := f.Shapes()
		set := Set{Kind: f.Kind, Shape: shapes[r.IntN(len(shapes))], Size: size}
		if drawn, err := set.Draw(r.Uint64(), 1); err == nil {
			if in, ok := c.inputOf(drawn[0]); ok {
				return in
			}
		}
	}
	in := Input{size}
	for i := 1; i < len(in); i++ {
		most := max(0, c.Most(in)[i])
		in[i] = r.Int64N(most + 1)
		if r.IntN(2) == 0 {
			awkward := append(landmarks(most), most, in[1], size-in[1])
			in[i] = min(most, awkward[r.IntN(len(awkward))])
		}
	}

	// A state has a plan only if one of its jugs is empty or full.
	if p, ok := c.Puzzle(in); ok && p.Goal().Kind() == jug.StateGoal && r.IntN(4) > 0 {
		side := 2 + r.IntN(2)
		in[side] = r.Int64N(2) * c.Most(in)[side]
	}
	return in
}

// EdgeInputs returns the edge cases up to a size, the most telling first.
func (c *Problem) EdgeInputs(size int64) (inputs []Input) {
	for _, numbers := range c.Edges {
		p, err := c.Format.Puzzle(numbers...)
		if err != nil {
			panic(err) // The edge cases are in the source.
		}
		if in, ok := c.inputOf(p); ok && in[0] <= size {
			inputs = append(inputs, in)
		}
	}
	return inputs
}
