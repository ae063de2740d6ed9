package lattice_test

import (
	"context"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func toState(jugs, start []int64, state ...int64) jug.Puzzle {
	return jug.Must(jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap, Goal: jug.Exactly(state...)})
}

func saving(p jug.Puzzle) int64 {
	g, _ := combo.Whole(&p)
	start, caps := p.Start(), p.Capacities()
	return g.Saving(&start, &caps)
}

func TestKnownStates(t *testing.T) {
	large := []int64{338828239145913440, 628631790509443801, 434331149167192901}
	for p, fewest := range map[jug.Puzzle]int64{
		toState([]int64{503, 401, 307}, nil, 250, 0, 0):                                        44,
		toState([]int64{503, 401, 307}, nil, 0, 250, 307):                                      42,
		toState([]int64{100003, 70001, 41017}, nil, 100003, 0, 12345):                          399,
		toState([]int64{99991, 83621, 57287, 31013}, []int64{5, 83621, 777, 0}, 0, 4242, 0, 0): 33,
		toState(large, nil, 0, 125358978224184635, large[2]):                                   1374445088,
		toState([]int64{3, 5, 7}, nil, 0, 6, 7):                                                solvertest.NoPlan,
	} {
		check(t, p, fewest)
		if got := count(t, p); got != fewest {
			t.Errorf("%v: got %d moves, want %d", p, got, fewest)
		}
		if allocations := testing.AllocsPerRun(1, func() { count(t, p) }); allocations != 0 {
			t.Errorf("%v: a count makes %v allocations", p, allocations)
		}
	}
}

func TestPromises(t *testing.T) {
	jugs, start := []int64{22, 20, 20}, []int64{18, 20, 0}
	for p, want := range map[jug.Puzzle]algorithms.Guarantee{
		toState(jugs, nil, 18, 0, 20):    algorithms.Shortest,
		toState(jugs, start, 18, 0, 0):   algorithms.Shortest,
		toState(jugs, start, 18, 20, 20): algorithms.Shortest,
		toState(jugs, start, 0, 0, 20):   algorithms.Shortest,
		toState(jugs, start, 22, 0, 20):  algorithms.Shortest,
		toState(jugs, start, 18, 0, 20):  algorithms.Shortest,
		toState(jugs, nil, 18, 2, 20):    algorithms.Unsupported,
	} {
		if got := (lattice.Solver{}).Supports(p); got != want {
			t.Errorf("%v: got the promise %d, want %d", p, got, want)
		}
	}
}

// Each pair of jugs needs one pour, where the formula has an empty and a fill.
func TestThreeBalancedSets(t *testing.T) {
	checkState(t, toState([]int64{9, 2, 2, 3, 3, 4, 4}, []int64{1, 2, 0, 3, 0, 4, 0}, 1, 0, 2, 0, 3, 0, 4), 3)
}

// checkState holds the three solvers that use the formula to the fewest moves.
func checkState(t *testing.T, p jug.Puzzle, fewest int64) {
	t.Helper()
	for _, s := range []algorithms.Solver{lattice.Solver{}, astar.Solver{}, auto.Solver{}} {
		if err := solvertest.Check(s, p, fewest); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryStateOfSmallJugs(t *testing.T) {
	for _, most := range [][]int64{{7, 7}, {5, 5, 5}, {2, 2, 3, 3}} {
		for jugs := range naive.Tuples(1, most...) {
			if !slices.IsSorted(jugs) {
				continue
			}
			for start := range naive.Tuples(0, jugs...) {
				for p, fewest := range onePartlyFull(jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap}) {
					checkState(t, p, fewest)
				}
			}
		}
	}
}

func TestStatesOfSeededJugs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 7))
	for i := range 48 {
		n := 3 + i%6
		spec := jug.Spec{Jugs: randomJugs(rng, n, int64(math.Pow(6e4, 1/float64(n)))), Supply: jug.Tap}
		if i/6%4 != 0 {
			spec.Start = anyStart(rng, spec.Jugs)
		}
		for p, fewest := range onePartlyFull(spec) {
			if n <= 5 || rng.IntN(1<<(n-4)) == 0 {
				checkState(t, p, fewest)
			}
		}
	}
}

// anyStart has each jug empty, full or in between.
func anyStart(rng *rand.Rand, jugs []int64) (start []int64) {
	for _, c := range jugs {
		start = append(start, [...]int64{0, c, rng.Int64N(c)}[rng.IntN(3)])
	}
	return start
}

// asState returns p with its amount in a jug that can hold it, and each other jug
// empty or full.
func asState(rng *rand.Rand, p jug.Puzzle) jug.Puzzle {
	spec, roomy := p.Spec(), targets(&p)
	var state []int64
	for _, c := range spec.Jugs {
		state = append(state, c*rng.Int64N(2))
	}
	state[roomy[rng.IntN(len(roomy))]] = p.Goal().Amount()
	return toState(spec.Jugs, spec.Start, state...)
}

// Past search, the best first move must leave one move fewer.
// These jugs are equal, close or tiny.
func TestStatesOfAwkwardJugs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 9))
	for i := range 28 * len(awkward) {
		p := asState(rng, pose(rng, awkward[i%len(awkward)].draw(rng, 2+i%7)))
		moves := count(t, p)
		check(t, p, moves)
		checkNeighbours(t, p, moves)
	}
}

// Counts of which the best move always saves exactly one are the fewest moves. From
// these starts many moves make a balanced set, or break one.
func TestBalancedSetsPastSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 11))
	balanced := 0
	for i := range 240 {
		p := asState(rng, tap(1+rng.Int64N(1000), append(mixedJugs(rng, 2+i%4, huge), 1001+anyScale(rng, huge/2))...))
		for range 1 + rng.IntN(6) {
			next := slices.Collect(naive.Successors(&p, p.Start()))
			p, _ = p.From(next[rng.IntN(len(next))])
		}
		moves := count(t, p)
		check(t, p, moves)
		checkNeighbours(t, p, moves)
		if saving(p) > 0 {
			balanced++
		}
	}
	if balanced == 0 {
		t.Error("no start had a balanced set")
	}
}

// With no saving at the start the bound is exact, so A* must not stray from a plan.
func TestAStarFollowsTheFormula(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 10))
	for i := range 60 {
		p := asState(rng, pose(rng, randomJugs(rng, 3+i%3, 100_000)))
		r, err := astar.Solver{}.Count(context.Background(), p, algorithms.Limits{Memory: 16 << 20})
		if err != nil || saving(p) == 0 && (r.Moves != max(0, count(t, p)) || r.States > r.Moves+int64(p.Jugs())) {
			t.Errorf("%v: got %+v, %v, and the formula gives %d", p, r, err, count(t, p))
		}
	}
}

// onePartlyFull is [naive.Goals] for the states that fit and have at most one partly full
// jug. It takes one pass over the states.
func onePartlyFull(spec jug.Spec) iter.Seq2[jug.Puzzle, int64] {
	spec.Goal = jug.Amount(0)
	fewest := maps.Collect(naive.States(jug.Must(spec)))
	return func(yield func(jug.Puzzle, int64) bool) {
		for state := range naive.Tuples(0, spec.Jugs...) {
			partlyFull := 0
			for i, v := range state {
				if v > 0 && v < spec.Jugs[i] {
					partlyFull++
				}
			}
			if partlyFull > 1 {
				continue
			}
			spec.Goal = jug.Exactly(state...)
			moves, ok := fewest[spec.Goal.State()]
			if !ok {
				moves = naive.NoPlan
			}
			if !yield(jug.Must(spec), moves) {
				return
			}
		}
	}
}
