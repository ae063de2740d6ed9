package naive

import (
	"iter"
	"slices"

	"github.com/jugbench/jugbench/jug"
)

// Tuples yields every list with least ≤ list[i] ≤ most[i]. It reuses the list.
func Tuples(least int64, most ...int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		list := make([]int64, len(most))
		var fill func(i int) bool
		fill = func(i int) bool {
			if i == len(most) {
				return yield(list)
			}
			for list[i] = least; list[i] <= most[i]; list[i]++ {
				if !fill(i + 1) {
					return false
				}
			}
			return true
		}
		fill(0)
	}
}

// Goals yields the spec with every goal, each with its fewest moves: all
// amounts, totals and states that fit, and some that miss by one.
func Goals(spec jug.Spec) iter.Seq2[jug.Puzzle, int64] { return answers(spec, allGoals) }

// Amounts is [Goals] for the amounts alone, in any jug and in each. They are few, so
// it suits many jugs.
func Amounts(spec jug.Spec) iter.Seq2[jug.Puzzle, int64] { return answers(spec, amountGoals) }

// answers searches once, and looks up each goal among the states found.
func answers(spec jug.Spec, goals func(*jug.Puzzle) []jug.Goal) iter.Seq2[jug.Puzzle, int64] {
	spec.Goal = jug.Amount(0)
	base := jug.Must(spec)
	var states []jug.State
	var distances []int64
	for s, d := range States(base) {
		states, distances = append(states, s), append(distances, d)
	}
	return func(yield func(jug.Puzzle, int64) bool) {
		for _, spec.Goal = range goals(&base) {
			p, fewest := jug.Must(spec), int64(NoPlan)
			for i := range states {
				if p.Met(&states[i]) {
					fewest = distances[i]
					break
				}
			}
			if !yield(p, fewest) {
				return
			}
		}
	}
}

func amountGoals(p *jug.Puzzle) (all []jug.Goal) {
	for v := range p.Size() + 2 {
		all = append(all, jug.Amount(v))
		for x := 1; x <= p.Jugs(); x++ {
			all = append(all, jug.AmountIn(v, x))
		}
	}
	return all
}

func allGoals(p *jug.Puzzle) []jug.Goal {
	all := slices.DeleteFunc(amountGoals(p), func(g jug.Goal) bool {
		return g.Kind() == jug.AmountInGoal && g.Amount() > p.Capacity(g.Jug())+1
	})
	most := p.Spec().Jugs
	for i := range most {
		most[i]++
	}
	if p.Tap() {
		for state := range Tuples(0, most...) {
			all = append(all, jug.Exactly(state...))
		}
		for v := range p.Capacities().Total() + 2 {
			all = append(all, jug.Total(v))
		}
		return all
	}
	for state := range Tuples(0, most[1:]...) {
		rest := p.Water()
		for _, v := range state {
			rest -= v
		}
		if rest >= 0 && rest <= most[0] {
			all = append(all, jug.Exactly(append([]int64{rest}, state...)...))
		}
	}
	wrongTotal := p.Spec().Start
	wrongTotal[0]++
	return append(all, jug.Exactly(wrongTotal...), jug.Halves())
}

// Scaled multiplies all the amounts of a puzzle, which leaves its fewest moves as they are.
// The products must fit a puzzle.
func Scaled(p jug.Puzzle, factor int64) jug.Puzzle {
	spec, state := p.Spec(), p.Goal().State()
	for i := range spec.Jugs {
		spec.Jugs[i] *= factor
		spec.Start[i] *= factor
		state[i] *= factor
	}
	switch g := p.Goal(); g.Kind() {
	case jug.AmountGoal:
		spec.Goal = jug.Amount(g.Amount() * factor)
	case jug.AmountInGoal:
		spec.Goal = jug.AmountIn(g.Amount()*factor, g.Jug())
	case jug.StateGoal:
		spec.Goal = jug.Exactly(state[:p.Jugs()]...)
	case jug.TotalGoal:
		spec.Goal = jug.Total(g.Amount() * factor)
	}
	return jug.Must(spec)
}
