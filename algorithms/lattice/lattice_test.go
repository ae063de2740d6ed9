package lattice_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

const huge = jug.MaxCapacity

func TestSolver(t *testing.T) { solvertest.RunAll(t, lattice.Solver{}) }

func tap(amount int64, jugs ...int64) jug.Puzzle {
	return jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Amount(amount)})
}

func count(t testing.TB, p jug.Puzzle) int64 {
	r, err := lattice.Solver{}.Count(context.Background(), p, algorithms.Limits{})
	if err != nil {
		t.Fatalf("%v: %v", p, err)
	}
	if !r.Solvable {
		return solvertest.NoPlan
	}
	return r.Moves
}

// check also replays the plan, or its beginning if it is very long.
func check(t *testing.T, p jug.Puzzle, fewest int64) {
	t.Helper()
	if err := solvertest.Check(lattice.Solver{}, p, fewest); err != nil {
		t.Fatal(err)
	}
}

func TestKnownAnswers(t *testing.T) {
	for p, fewest := range map[jug.Puzzle]int64{
		tap(250, 503, 401, 307):               41,
		tap(12345, 100003, 70001, 41017):      395,
		tap(4242, 99991, 83621, 57287, 31013): 122,
		tap(125358978224184635, 338828239145913440, 628631790509443801, 434331149167192901):                     1374445087,
		tap(161202966916859064, 497801456220778008, 497463267420733261, 327291484785001423, 539999006223846997): 1294806,
		tap(6000, 12000, 12001, 12003):        7998,
		tap(3000, 12000, 12001, 30001, 30002): 10498,
		tap(5000, 12000, 2, 3):                3334,
		// One fill, and two moves for each unit taken off, but seven stay in their jugs.
		tap(huge/2, huge, 1, 1, 1, 1, 1, 1, 1): 1 + huge - 7,
	} {
		check(t, p, fewest)
		if allocations := testing.AllocsPerRun(1, func() { count(t, p) }); allocations != 0 {
			t.Errorf("%v: a count makes %v allocations", p, allocations)
		}
	}
}

// checkAmounts holds every amount, in any jug and in each, to the naive search.
func checkAmounts(t *testing.T, spec jug.Spec) {
	for p, fewest := range naive.Amounts(spec) {
		check(t, p, fewest)
	}
}

func TestThreeJugsUpToEight(t *testing.T) {
	for jugs := range naive.Tuples(1, 8, 8, 8) {
		if slices.IsSorted(jugs) {
			for start := range naive.Tuples(0, jugs...) {
				checkAmounts(t, jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap})
			}
		}
	}
}

func TestSeededPuzzlesEqualTheNaiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	for i := range 70 {
		n := 2 + i%7
		p := pose(rng, randomJugs(rng, n, min(60, int64(math.Pow(6e4, 1/float64(n))))))
		checkAmounts(t, p.Spec())
	}
}

func randomJugs(rng *rand.Rand, n int, size int64) (jugs []int64) {
	for range n {
		jugs = append(jugs, 1+rng.Int64N(size))
	}
	return jugs
}

// anyScale returns a number up to size whose length is uniform.
func anyScale(rng *rand.Rand, size int64) int64 {
	return 1 + rng.Int64N(min(size, int64(math.Pow(float64(size), rng.Float64()))))
}

// mixedJugs makes each jug tiny, random, or near a sum or multiple of others.
func mixedJugs(rng *rand.Rand, n int, size int64) []int64 {
	jugs := []int64{size - rng.Int64N(size/2)}
	spread := anyScale(rng, size)
	kinds := 1 + rng.IntN(8)
	for len(jugs) < n {
		a, b := jugs[rng.IntN(len(jugs))], jugs[rng.IntN(len(jugs))]
		c := [...]int64{
			a - anyScale(rng, spread), a - rng.Int64N(4), a - rng.Int64N(spread), anyScale(rng, spread),
			1 + rng.Int64N(9), a/(2+rng.Int64N(3)) + rng.Int64N(3), a - b + rng.Int64N(3), rng.Int64N(size),
		}[rng.IntN(kinds)]
		if c >= 1 && c <= size {
			jugs = append(jugs, c)
		}
	}
	rng.Shuffle(n, func(i, j int) { jugs[i], jugs[j] = jugs[j], jugs[i] })
	return jugs
}

// pose draws an amount and, for half of the puzzles, a start.
func pose(rng *rand.Rand, jugs []int64) jug.Puzzle {
	x := rng.IntN(len(jugs))
	amount := rng.Int64N(jugs[x] + 1)
	if rng.IntN(4) == 0 {
		amount = anyScale(rng, jugs[x])
	}
	spec := jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Amount(amount)}
	if rng.IntN(3) == 0 {
		spec.Goal = jug.AmountIn(amount, x+1)
	}
	if rng.IntN(2) == 0 {
		spec.Start = anyStart(rng, jugs)
	}
	return jug.Must(spec)
}

func TestAwkwardJugsEqualTheRunningSum(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 2))
	for i := range 280 {
		jugs := mixedJugs(rng, 2+i%7, 20+rng.Int64N(20_000))
		table := jugfuls(jugs)
		for range 8 {
			p := pose(rng, jugs)
			check(t, p, bySums(&p, table))
		}
	}
}

func TestHugeJugsEqualRationalArithmetic(t *testing.T) {
	for n, puzzles := range map[int]int{2: 40, 3: 40, 4: 10, 5: 3, 6: 1} {
		rng := rand.New(rand.NewPCG(4, uint64(n)))
		for range puzzles {
			p := pose(rng, randomJugs(rng, n, huge))
			check(t, p, byBall(&p, count(t, p)))
		}
	}
	p := tap(huge/3, randomJugs(rand.New(rand.NewPCG(3, 8)), 8, huge)...)
	check(t, p, byBall(&p, count(t, p)))
}

func TestTwoJugsEqualEuclid(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		posed := pose(rng, mixedJugs(rng, 2, huge))
		spec := posed.Spec()
		spec.Start = nil
		p := jug.Must(spec)
		want, err := euclid.Solver{}.Count(context.Background(), p, algorithms.Limits{})
		if got := count(t, p); err != nil || max(got, 0) != want.Moves || got >= 0 != want.Solvable {
			t.Fatalf("%v: got %d, want %+v, %v", p, got, want, err)
		}
	}
}

// checkNeighbours wants the best move to save exactly one. Counts that are so
// related in every state are the distances to the goal.
func checkNeighbours(t testing.TB, p jug.Puzzle, moves int64) {
	nearest, spec := int64(solvertest.NoPlan), p.Spec()
	for next := range naive.Successors(&p, p.Start()) {
		spec.Start = next[:p.Jugs()]
		if after := count(t, jug.Must(spec)); after != solvertest.NoPlan {
			nearest = lesser(nearest, after+1)
		}
	}
	if moves != 0 && nearest != moves {
		t.Fatalf("%v: the count is %d, and by way of the best move it is %d", p, moves, nearest)
	}
}

func TestTheBestMoveSavesOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 5))
	for i := range 210 {
		p := pose(rng, mixedJugs(rng, 2+i%7, huge))
		checkNeighbours(t, p, count(t, p))
	}
}

// In these the cheap combinations stretch far in a direction that no single edge
// of their linear program shows. They take minutes unless that is noticed.
func TestDegenerateJugs(t *testing.T) {
	const n, m = 630999341853539770, 769462549079378385
	for _, spec := range []jug.Spec{
		{Jugs: []int64{n, n + 2, n + 1, n, n + 2, n + 1, 1, 1}, Goal: jug.Amount(3380873818729),
			Start: []int64{0, 217410810957744773, n + 1, 285129209856596499, 0, n + 1, 1, 0}},
		{Jugs: []int64{n + 2, 1, n + 1, n + 1, n, n + 2}, Goal: jug.Amount(n / 6 * 5)},
		{Jugs: []int64{921857338, 1, 921857337, 921857337, 921857336, 921857338}, Goal: jug.Amount(780173746)},
		{Jugs: []int64{m, m + 3706, m + 3, m + 1, m - 1743581512, 6, m + 3712, 8}, Goal: jug.Amount(35444669760961730)},
	} {
		spec.Supply = jug.Tap
		p := jug.Must(spec)
		checkNeighbours(t, p, count(t, p))
	}
}

func TestCancelling(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 6))
	spec := jug.Spec{Jugs: randomJugs(rng, 8, huge), Supply: jug.Tap, Goal: jug.Amount(huge / 7)}
	for _, c := range spec.Jugs {
		spec.Start = append(spec.Start, rng.Int64N(c))
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if r, err := (lattice.Solver{}).Count(ctx, jug.Must(spec), algorithms.Limits{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func Example() {
	p := jug.Must(jug.Spec{Jugs: []int64{100003, 70001, 41017}, Supply: jug.Tap, Goal: jug.Amount(12345)})
	r, err := lattice.Solver{}.Solve(context.Background(), p, algorithms.Limits{})
	fmt.Println(r.Moves, err, jug.Verify(p, r.Plan))
	// Output: 395 <nil> <nil>
}
