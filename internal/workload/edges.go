package workload

import (
	"slices"

	"github.com/jugbench/jugbench/jug"
)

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

// EdgePuzzles returns all the edge cases.
func (c *Problem) EdgePuzzles() []jug.Puzzle { return c.Puzzles(c.EdgeInputs(c.Size)) }

// A form is what a program may assume of all its puzzles.
type form struct {
	jugs, goalJug int
	tap           bool
	goal          jug.GoalKind
}

// mostForms keeps the edge cases of a very mixed file few.
const mostForms = 8

// EdgesOf returns edge cases for puzzles that have no judge. They are the
// smallest puzzle of each form with other goals of the same kind, so a program
// that is made for just such jugs gets no others.
func EdgesOf(cases []jug.Puzzle) (edges []jug.Puzzle) {
	var forms []form
	smallest := map[form]jug.Puzzle{}
	for _, p := range cases {
		f := form{p.Jugs(), p.Goal().Jug(), p.Tap(), p.Goal().Kind()}
		least, seen := smallest[f]
		if !seen {
			forms = append(forms, f)
		}
		if !seen || p.Size() < least.Size() {
			smallest[f] = p
		}
	}
	for _, f := range forms[:min(len(forms), mostForms)] {
		for _, spec := range variants(smallest[f]) {
			if p, err := jug.New(spec); err == nil && !slices.Contains(edges, p) {
				edges = append(edges, p)
			}
		}
	}
	return edges
}

// variants returns p with goals at the ends of their range, and the same with
// all the water doubled, where odd goals have no plan. Some may be no puzzles.
func variants(p jug.Puzzle) (specs []jug.Spec) {
	for _, scale := range []int64{1, 2} {
		spec, start := p.Spec(), p.Start()
		spec.Jugs, spec.Start = slices.Clone(spec.Jugs), start[:p.Jugs()]
		for i := range spec.Jugs {
			spec.Jugs[i] *= scale
			spec.Start[i] *= scale
		}
		for _, spec.Goal = range edgeGoals(p.Goal(), spec.Jugs, spec.Start) {
			specs = append(specs, spec)
		}
	}
	return specs
}

func edgeGoals(like jug.Goal, jugs, start []int64) (goals []jug.Goal) {
	switch like.Kind() {
	case jug.HalvesGoal:
		return []jug.Goal{like}
	case jug.StateGoal:
		ones := slices.Repeat([]int64{1}, len(jugs))
		return []jug.Goal{jug.Exactly(start...), jug.Exactly(jugs...), jug.Exactly(ones...), jug.Exactly(make([]int64, len(jugs))...)}
	}
	for _, amount := range []int64{0, 1, slices.Min(jugs), slices.Max(jugs), slices.Max(jugs) + 1} {
		if like.Jug() == 0 {
			goals = append(goals, jug.Amount(amount))
		} else {
			goals = append(goals, jug.AmountIn(amount, like.Jug()))
		}
	}
	return goals
}
