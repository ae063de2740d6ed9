package workload

import (
	"cmp"
	"slices"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// A form is what a program may assume of all its puzzles.
type form struct {
	jugs, goalJug int
	tap           bool
	goal          jug.GoalKind
}

// mostForms keeps the edge cases of a very mixed file few.
const mostForms = 8

// Edges returns all the edge cases of a format. Those of a format with no judge come
// from the user's puzzles. They are the smallest puzzle of each form with other goals of
// the same kind, so a program that is made for just such jugs gets no others.
func Edges(format judge.Format, cases []jug.Puzzle) (edges []jug.Puzzle) {
	if f := Judged(format); f != nil {
		return f.Problem.Puzzles(f.Problem.EdgeInputs(f.Problem.Size))
	}
	for _, alike := range byForm(cases) {
		edges = append(edges, variants(slices.MinFunc(alike, compareSizes))...)
	}
	return lists.Distinct(edges)
}

func formOf(p jug.Puzzle) form { return form{p.Jugs(), p.Goal().Jug(), p.Tap(), p.Goal().Kind()} }

// byForm groups the puzzles of the first few forms.
func byForm(puzzles []jug.Puzzle) [][]jug.Puzzle {
	forms := lists.Grouped(puzzles, formOf)
	return forms[:min(len(forms), mostForms)]
}

func compareSizes(a, b jug.Puzzle) int { return cmp.Compare(a.Size(), b.Size()) }

// variants returns p with goals at the ends of their range, and the same with
// all the water doubled, where odd goals have no plan.
func variants(p jug.Puzzle) (puzzles []jug.Puzzle) {
	for _, scale := range []int64{1, 2} {
		spec, start := p.Spec(), p.Start()
		spec.Jugs, spec.Start = slices.Clone(spec.Jugs), start[:p.Jugs()]
		for i := range spec.Jugs {
			spec.Jugs[i] *= scale
			spec.Start[i] *= scale
		}
		for _, spec.Goal = range edgeGoals(p.Goal(), spec.Jugs, spec.Start) {
			if variant, err := jug.New(spec); err == nil {
				puzzles = append(puzzles, variant)
			}
		}
	}
	return puzzles
}

func edgeGoals(like jug.Goal, jugs, start []int64) (goals []jug.Goal) {
	switch like.Kind() {
	case jug.HalvesGoal:
		return []jug.Goal{like}
	case jug.TotalGoal:
		var full jug.State
		copy(full[:], jugs)
		return []jug.Goal{jug.Total(0), jug.Total(1), jug.Total(slices.Max(jugs) + 1), jug.Total(full.Total()), jug.Total(full.Total() + 1)}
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
