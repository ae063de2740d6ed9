// Package gen chooses a judge's test data, and writes it with the answers.
package gen

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// Options choose the tests of a family that has a judge.
type Options struct {
	Family *workload.Family
	// Shapes, if given, take turns, and there are no other tests.
	Shapes []workload.Shape
	// Sizes are by default the judge's own.
	Sizes  []int64
	Number int
	Seed   uint64
}

// A Test is the puzzles of one input file.
type Test []jug.Puzzle

// Choose returns the tests. Without shapes they start with the edge cases, go
// on with awkward inputs of growing size, and end with the largest and longest.
func Choose(o Options) ([]Test, error) {
	c := o.Family.Problem
	for _, shape := range o.Shapes {
		if !slices.Contains(o.Family.Shapes(), shape) {
			return nil, fmt.Errorf("--shape %s: every %s input has a plan", shape, c.Format)
		}
	}
	if o.Sizes == nil {
		o.Sizes = []int64{c.Size}
	}
	for _, size := range o.Sizes {
		if err := c.CheckSize(size); err != nil {
			return nil, err
		}
	}
	if o.Shapes != nil {
		return o.inTurns()
	}
	return o.graded(), nil
}

// sets returns each shape at each size.
func (o *Options) sets(shapes []workload.Shape, sizes []int64) []workload.Set {
	return workload.Selection{Kinds: []workload.Kind{o.Family.Kind}, Shapes: shapes, Sizes: sizes}.Sets()
}

// inTurns gives a test to each set in turn. A seed's tests never change.
func (o *Options) inTurns() ([]Test, error) {
	sets, perTest := o.sets(o.Shapes, o.Sizes), o.Family.Problem.PerTest
	turns := 1 + (o.Number-1)/len(sets)
	tests := make([]Test, turns*len(sets))
	for i, set := range sets {
		drawn, err := set.Draw(o.Seed, turns*perTest)
		if err != nil {
			return nil, err
		}
		for turn := range turns {
			tests[turn*len(sets)+i] = drawn[turn*perTest:][:perTest]
		}
	}
	return tests[:o.Number], nil
}

func (o *Options) graded() []Test {
	c, size := o.Family.Problem, slices.Max(o.Sizes)
	total, inputs := o.Number*c.PerTest, c.EdgeInputs(size)

	// Large puzzles get half of what the edge cases leave. If that half lacks room for
	// one puzzle of each shape, they take up to a third of the whole.
	large := max((total-len(inputs))/2, min(len(o.Family.Shapes()), (total+2)/3))
	last := o.large(large)
	small := total - len(last)
	inputs = inputs[:min(len(inputs), small)]
	inputs = append(inputs, o.awkward(small-len(inputs), size, inputs)...)
	puzzles := Test(append(c.Puzzles(inputs), last...))
	return slices.Collect(slices.Chunk(puzzles, c.PerTest))
}

// awkward returns n random inputs, in order. They repeat each other, or those
// already taken, only where there are few to choose from.
func (o *Options) awkward(n int, size int64, taken []workload.Input) []workload.Input {
	const mostRepeats = 50
	seen := map[workload.Input]bool{}
	for _, in := range taken {
		seen[in] = true
	}
	r, inputs := rand.New(rand.NewPCG(o.Seed, 0)), make([]workload.Input, n)
	repeats := 0 // in a row; after many, new inputs have run out
	for i := range inputs {
		inputs[i] = o.Family.RandomInput(r, size)
		for seen[inputs[i]] && repeats < mostRepeats {
			inputs[i] = o.Family.RandomInput(r, size)
			repeats++
		}
		if !seen[inputs[i]] {
			seen[inputs[i]], repeats = true, 0
		}
	}
	slices.SortFunc(inputs, workload.Input.Compare)
	return inputs
}

// large returns n puzzles, by size, or fewer if a size is too small to have a
// shape. They are drawn as the suite's are, except for the last but one, which
// has the longest plan of the extreme inputs.
func (o *Options) large(n int) (puzzles []jug.Puzzle) {
	var extreme []jug.Puzzle
	if _, longest, ok := o.Family.Problem.Extremes(slices.Max(o.Sizes)); ok && n > 1 {
		extreme = o.Family.Problem.Puzzles([]workload.Input{longest})
		n--
	}
	shapes := []workload.Shape{workload.Typical, workload.Unsolvable, workload.Longest}
	shapes = slices.DeleteFunc(shapes, func(s workload.Shape) bool { return !slices.Contains(o.Family.Shapes(), s) })
	sets := o.sets(shapes, o.Sizes)
	slices.SortStableFunc(sets, func(a, b workload.Set) int { return cmp.Compare(a.Size, b.Size) })
	for i, set := range sets {
		share := (i+1)*n/len(sets) - i*n/len(sets) // The last set never goes without.
		if drawn, err := set.Draw(o.Seed, share); err == nil {
			puzzles = append(puzzles, drawn...)
		}
	}
	return slices.Insert(puzzles, max(0, len(puzzles)-1), extreme...)
}

// Write writes 01.in, 01.out and so on to an empty folder.
// If it fails, it leaves none of them.
func Write(ctx context.Context, dir string, format judge.Format, tests []Test) (err error) {
	var made []string
	digits := max(2, len(strconv.Itoa(len(tests))))
	for i := 0; i < len(tests) && err == nil; i++ {
		base := filepath.Join(dir, fmt.Sprintf("%0*d", digits, i+1))
		made = append(made, base+".in", base+".out")
		err = tests[i].write(ctx, base, format)
	}
	if err != nil {
		for _, path := range made {
			_ = os.Remove(path) // It may never have been made.
		}
	}
	return err
}

func (t Test) write(ctx context.Context, base string, format judge.Format) error {
	var answers bytes.Buffer
	out := judge.NewWriter(&answers, format)
	for _, p := range t {
		r, err := auto.Solver{}.Solve(ctx, p, algorithms.Limits{})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := out.Write(judge.Answer{Solvable: r.Solvable, Moves: r.Moves, Plan: r.Plan}); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	input, err := format.Input(t...)
	if err != nil {
		return err
	}
	if err := os.WriteFile(base+".in", []byte(input), 0o666); err != nil {
		return err
	}
	return os.WriteFile(base+".out", answers.Bytes(), 0o666)
}
