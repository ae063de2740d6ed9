package solvertest

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// A group is puzzles of the suite, each with its fewest moves.
type group struct {
	name string
	// puzzles may ask which puzzles the solver supports, to spare the search for other answers.
	puzzles func(supports func(jug.Puzzle) bool) iter.Seq2[jug.Puzzle, int64]
}

var groups = []group{
	{"classic", forAnySolver(everyGoal(classicSpecs))},
	{"any-start", forAnySolver(everyGoal(anyStartSpecs))},
	{"empty-start", forAnySolver(everyGoal(emptyStartSpecs))},
	{"large", forAnySolver(large)},
	{"many-jugs", manyJugs},
}

func forAnySolver(puzzles iter.Seq2[jug.Puzzle, int64]) func(func(jug.Puzzle) bool) iter.Seq2[jug.Puzzle, int64] {
	return func(func(jug.Puzzle) bool) iter.Seq2[jug.Puzzle, int64] { return puzzles }
}

func puzzle(goal jug.Goal, jugs ...int64) jug.Puzzle {
	return jug.Must(jug.Spec{Jugs: jugs, Goal: goal})
}

// traps has a puzzle for each mistake that is often made.
func traps(yield func(jug.Puzzle, int64) bool) {
	for _, trap := range []struct {
		puzzle jug.Puzzle
		fewest int64
	}{
		{puzzle(jug.Amount(20), 6, 7), NoPlan}, // the gcd allows it, but it fits no jug
		{puzzle(jug.Amount(7), 9, 15), NoPlan}, // parity is not the gcd
		{puzzle(jug.Exactly(5, 5), 5, 5), 2},   // equal jugs
		{puzzle(jug.Amount(3), 5, 5), NoPlan},  // equal jugs
		{puzzle(jug.Amount(2), 4, 3), 4},       // a wrong gcd test refuses it
		{puzzle(jug.Exactly(3, 5), 3, 5), 2},   // filling beats the cycle
		{puzzle(jug.Halves(), 4, 1, 3), 3},     // one half is not two
		{puzzle(jug.Amount(8), 3, 5, 8), 0},    // the start meets the goal
		{puzzle(jug.AmountIn(3, 2), 5, 7), 6},  // in jug 2, not in any jug
		{puzzle(jug.Total(7), 3, 5), 5},        // a total may be more than any jug holds
	} {
		if !yield(trap.puzzle, trap.fewest) {
			return
		}
	}
}

func everyGoal(specs func() []jug.Spec) iter.Seq2[jug.Puzzle, int64] {
	return func(yield func(jug.Puzzle, int64) bool) {
		for _, spec := range specs() {
			for p, fewest := range naive.Goals(spec) {
				if !yield(p, fewest) {
					return
				}
			}
		}
	}
}

// classicSpecs has A, B ≤ 24 with a tap and closed; the large jug takes each
// place in turn.
func classicSpecs() (specs []jug.Spec) {
	for small := range naive.Tuples(1, 24, 24) {
		sum := small[0] + small[1]
		specs = append(specs, jug.Spec{Jugs: slices.Clone(small)},
			jug.Spec{Jugs: slices.Insert(slices.Clone(small), int(sum%3), sum)})
	}
	return specs
}

func anyStartSpecs() (specs []jug.Spec) {
	add := func(supply jug.Supply, most ...int64) {
		for jugs := range naive.Tuples(1, most...) {
			for start := range naive.Tuples(0, jugs...) {
				specs = append(specs, jug.Spec{Jugs: slices.Clone(jugs), Start: slices.Clone(start), Supply: supply})
			}
		}
	}
	add(jug.Tap, 6, 6)
	add(jug.Closed, 4, 4)
	add(jug.Closed, 3, 4, 5)
	add(jug.Tap, 2, 2, 3)
	return specs
}

// emptyStartSpecs has three to five jugs with a tap, whose goals include every total and
// states with several partly full jugs.
func emptyStartSpecs() []jug.Spec {
	all := [][]int64{{3, 4, 4}, {7, 3, 5}, {4, 6, 10}, {1, 9, 8}, {5, 2, 4, 3}, {6, 4, 4, 2}, {3, 2, 3, 1, 2}}
	return lists.Map(all, func(jugs []int64) jug.Spec { return jug.Spec{Jugs: jugs, Supply: jug.Tap} })
}

// large has classic puzzles, and three jugs near them, where walks are long.
func large(yield func(jug.Puzzle, int64) bool) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 120 {
		scale := 1 + rng.Int64N(4)/3
		a, b := scale*(10+rng.Int64N(4000)), scale*(10+rng.Int64N(4000))
		spec := [...]jug.Spec{
			{Jugs: []int64{a, b}},
			{Jugs: []int64{a, b, a + b}},
			{Jugs: []int64{a, b}, Start: []int64{rng.Int64N(a), rng.Int64N(b)}},
			{Jugs: []int64{a, b, a + b - 5}, Start: []int64{rng.Int64N(4), 0, a + b - 5}},
		}[i%4]
		if !yield(withGoal(rng, spec)) {
			return
		}
	}
}

// manyJugs has 2 to 8 jugs, with and without a tap, from any start. Drawing a
// goal takes a whole naive search, so jugs that the solver refuses get a trivial one.
func manyJugs(supports func(jug.Puzzle) bool) iter.Seq2[jug.Puzzle, int64] {
	return func(yield func(jug.Puzzle, int64) bool) {
		for _, d := range manyJugDraws() {
			p, fewest := d.trivial, int64(0)
			if supportsSomeGoal(supports, p) {
				p, fewest = d.withGoal()
			}
			if !yield(p, fewest) {
				return
			}
		}
	}
}

// supportsSomeGoal tries the jugs and the start of p with a goal of each sort.
func supportsSomeGoal(supports func(jug.Puzzle) bool, p jug.Puzzle) bool {
	spec, halfFull := p.Spec(), p.Spec().Jugs
	for i := range halfFull {
		halfFull[i] /= 2
	}
	for _, spec.Goal = range []jug.Goal{
		jug.Amount(0), jug.AmountIn(0, 1), jug.Exactly(spec.Jugs...), jug.Exactly(halfFull...), jug.Halves(), jug.Total(0),
	} {
		if p, err := jug.New(spec); err == nil && supports(p) {
			return true
		}
	}
	return false
}

type draw struct {
	trivial  jug.Puzzle // Its goal is its start.
	withGoal func() (jug.Puzzle, int64)
}

// manyJugDraws are kept for the next solver that the process tests.
var manyJugDraws = sync.OnceValue(func() (draws []draw) {
	for i := range 1400 {
		rng := rand.New(rand.NewPCG(2, uint64(i)))
		n, supply := 2+i%7, jug.Tap+jug.Supply(i%2)
		most := int64(math.Pow(8000, 1/float64(n-i%2)))
		spec := jug.Spec{Supply: supply, Goal: jug.Amount(0)}
		for range n {
			c := 1 + rng.Int64N(min(most+1, 200))
			spec.Jugs, spec.Start = append(spec.Jugs, c), append(spec.Start, rng.Int64N(c+1))
		}
		if i%3 == 0 {
			spec.Start = nil
		}
		trivial := jug.Must(spec)
		spec.Goal = jug.Exactly(trivial.Spec().Start...)
		draws = append(draws, draw{jug.Must(spec), sync.OnceValues(func() (jug.Puzzle, int64) { return withGoal(rng, spec) })})
	}
	return draws
})

// withGoal draws a goal, mostly from a state that can be reached.
func withGoal(rng *rand.Rand, spec jug.Spec) (jug.Puzzle, int64) {
	spec.Goal = jug.Amount(0)
	p := jug.Must(spec)
	var state jug.State
	seen := 0
	for s := range naive.States(p) {
		seen++
		if rng.IntN(seen) == 0 {
			state = s
		}
	}
	x := rng.IntN(p.Jugs())
	if y := rng.IntN(p.Jugs()); rng.IntN(4) == 0 && state[x] > 0 {
		state[x]--
		state[y]++
	}
	switch kind := rng.IntN(5); {
	case kind == 0:
		spec.Goal = jug.Amount(state[x])
	case kind == 1:
		spec.Goal = jug.AmountIn(state[x], x+1)
	case kind == 2 && !p.Tap():
		spec.Goal = jug.Halves()
	case kind == 2:
		spec.Goal = jug.Total(state.Total())
	default:
		spec.Goal = jug.Exactly(state[:p.Jugs()]...)
	}
	p = jug.Must(spec)
	fewest, _ := naive.Fewest(p, new(math.MaxInt))
	return p, fewest
}
