package auto_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func TestSolver(t *testing.T) { solvertest.RunAll(t, auto.Solver{}) }

func TestHardPuzzles(t *testing.T) {
	for _, c := range []struct {
		spec          jug.Spec
		memory, moves int64
	}{
		// One bitset just fits the limit, and leaves no room for the frontier.
		{jug.Spec{Jugs: []int64{72001, 53489, 36401}, Supply: jug.Tap, Goal: jug.Exactly(35600, 0, 17800)}, 0, 65},
		// These have common factors.
		{jug.Spec{Jugs: []int64{10090, 7010, 3070, 2110}, Goal: jug.Exactly(5000, 3010, 2080, 0)}, 13 << 20, 39},
		{jug.Spec{Jugs: []int64{3001000, 2003000, 1009000}, Supply: jug.Tap, Goal: jug.Exactly(1500000, 0, 500000)}, 0, 205},
		// The large jug is as good as a tap.
		{jug.Spec{Jugs: []int64{12000, 1e18, 12001, 12003}, Goal: jug.Amount(6000)}, 1, 7998},
		{jug.Spec{Jugs: []int64{100003, 1e18, 70001, 41017}, Goal: jug.Exactly(100003, 1e18-112348, 0, 12345)}, 1, 399},
		// It is not, if it can itself run down to the amount.
		{jug.Spec{Jugs: []int64{7, 11, 13, 32}, Goal: jug.Amount(1)}, 0, 3},
		// The formula for a state says 2, but one pour does it.
		{jug.Spec{Jugs: []int64{22, 20, 20}, Start: []int64{18, 20, 0}, Supply: jug.Tap, Goal: jug.Exactly(18, 0, 20)}, 1, 1},
		{jug.Spec{Jugs: []int64{22, 20, 20, 99}, Start: []int64{18, 20, 0, 50}, Goal: jug.Exactly(18, 0, 20, 50)}, 0, 1},
	} {
		p := jug.Must(c.spec)
		r, err := auto.Solver{}.Solve(context.Background(), p, algorithms.Limits{Memory: c.memory})
		if err != nil || r.Moves != c.moves {
			t.Errorf("%v: got %d moves, %v, want %d", p, r.Moves, err, c.moves)
		} else if err := jug.Verify(p, r.Plan); err != nil {
			t.Errorf("%v: %v", p, err)
		}
	}
}

// The large jug takes each place, and is ample by one, just ample, or just not.
func TestSimplifyingKeepsTheAnswers(t *testing.T) {
	byLattice := 0
	for i := range 36 {
		scale, at := int64(1+i%2), i%4
		water, spare := scale*(11+int64(i/4%3)), int64(i/12)-1
		p := jug.Spec{
			Jugs:  slices.Insert([]int64{3 * scale, 4 * scale, 5 * scale}, at, water+spare),
			Start: slices.Insert([]int64{0, scale, 0}, at, water-scale),
		}
		for p, fewest := range naive.Goals(p) {
			if err := solvertest.Check(auto.Solver{}, p, fewest); err != nil {
				t.Fatal(err)
			}
			if r, _ := (auto.Solver{}).Count(context.Background(), p, algorithms.Limits{}); r.Solver == "lattice" {
				byLattice++
			}
		}
	}
	if byLattice == 0 {
		t.Error("no puzzle was seen as one with a tap")
	}
}

func TestTraceIsInThePuzzlesUnits(t *testing.T) {
	for _, spec := range []jug.Spec{
		{Jugs: []int64{240, 130, 110, 50}, Goal: jug.Exactly(80, 80, 80, 0)},
		{Jugs: []int64{130, 300, 110, 50}, Goal: jug.Exactly(80, 140, 80, 0)}, // Jug 2 serves as a tap.
	} {
		p := jug.Must(spec)
		reached := maps.Collect(naive.States(p))
		var visits int64
		ctx := algorithms.WithTrace(context.Background(), func(s jug.State) {
			visits++
			if _, ok := reached[s]; !ok {
				t.Errorf("%v: visited %v", p, s)
			}
		})
		_, err := auto.Solver{}.Count(ctx, p, algorithms.Limits{})
		r, _ := auto.Solver{}.Count(context.Background(), p, algorithms.Limits{})
		if err != nil || visits == 0 || visits != r.States {
			t.Errorf("%v: got %d visits, %v, and %d states counted", p, visits, err, r.States)
		}
	}
}

func TestRaisingTheLimitLosesNoAnswer(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 1))
	for i := range 24 {
		size := [...]int64{400, 80}[i%2]
		spec := jug.Spec{Jugs: []int64{size}, Goal: jug.Amount(1 + rng.Int64N(size))}
		for range 3 + i%2 {
			spec.Jugs = append(spec.Jugs, size/5+rng.Int64N(3*size/5))
		}
		if i%3 != 0 {
			steps := rng.IntN(5000)
			for s := range naive.States(jug.Must(spec)) {
				spec.Goal = jug.Exactly(s[:len(spec.Jugs)]...)
				steps--
				if steps < 0 {
					break
				}
			}
		}
		p, answered := jug.Must(spec), false
		for limit := int64(1 << 10); limit < 1<<23; limit += limit / 4 {
			_, err := auto.Solver{}.Solve(context.Background(), p, algorithms.Limits{Memory: limit})
			var short *algorithms.MemoryError
			switch {
			case err == nil:
				answered = true
			case answered:
				t.Fatalf("%v: a limit of %d loses the answer: %v", p, limit, err)
			case !errors.As(err, &short) || short.Limit != limit || short.Need != 0 && short.Need <= float64(limit):
				t.Fatalf("%v: under a limit of %d got %#v", p, limit, err)
			}
		}
		if !answered {
			t.Errorf("%v: no limit was enough", p)
		}
	}
}

// Under some of these limits the bitset of bfs only just fits, and it would take minutes.
func TestMoreMemoryChangesNothingThatAStarAnswers(t *testing.T) {
	const c = jug.MaxCapacity
	for _, spec := range []jug.Spec{
		{Jugs: []int64{100000, 61001, 43003, 27011}, Goal: jug.Amount(777)},
		{Jugs: []int64{2000, 1201, 853, 541, 1409}, Goal: jug.Amount(777)},
		{Jugs: []int64{75000, 11748, 41283, c}, Start: []int64{41790, 8563, 31845, c - 82198}, Goal: jug.Amount(c - 55630)},
	} {
		ctx, cancel := context.WithCancel(context.Background())
		p, want := jug.Must(spec), algorithms.Result{}
		for limit := int64(64 << 20); limit <= 8<<30; limit += limit / 4 {
			var states int64
			r, err := auto.Solver{}.Count(algorithms.WithTrace(ctx, func(jug.State) {
				if states++; want.Solvable && states > want.States {
					cancel()
				}
			}), p, algorithms.Limits{Memory: limit})
			if want = cmp.Or(want, r); err != nil || r != want || r.Solver != "astar" {
				t.Fatalf("%v: under a limit of %d got %+v, %v, want %+v by astar", p, limit, r, err, want)
			}
		}
		cancel()
	}
}

func TestAnOpenStateHasItsBound(t *testing.T) {
	tapped := jug.Must(jug.Spec{Jugs: []int64{1, 5003, 5074}, Supply: jug.Tap, Goal: jug.Exactly(0, 2500, 2537)})
	closed := jug.Must(jug.Spec{Jugs: []int64{1, 5003, 5074, 20000}, Goal: jug.Exactly(0, 2500, 2537, 14963)})
	const outgrew = "the search outgrew the memory limit of 1 MiB; a plan takes at least 212 moves"
	for p, want := range map[jug.Puzzle]string{
		tapped: outgrew + ", and the solver unwind finds one that may be longer than the shortest",
		closed: outgrew,
	} {
		_, err := auto.Solver{}.Count(context.Background(), p, algorithms.Limits{Memory: 1 << 20})
		if !errors.Is(err, algorithms.ErrMemory) || errors.Is(err, algorithms.ErrUnsupported) || err.Error() != want {
			t.Errorf("%v: got %v, want %q", p, err, want)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	_, err := auto.Solver{}.Count(algorithms.WithTrace(ctx, func(jug.State) { cancel() }), tapped, algorithms.Limits{})
	if bound, ok := errors.AsType[*algorithms.BoundError](err); !errors.Is(err, context.Canceled) || !ok || bound.AtLeast < 210 {
		t.Errorf("got %v, want the context's error and the bound", err)
	}
}

// On some of these tokens gives up, and on totals astar's bound is too low.
func TestKnownAnswers(t *testing.T) {
	const c = jug.MaxCapacity
	for _, known := range []struct {
		spec   jug.Spec
		fewest int64
	}{
		{jug.Spec{Jugs: []int64{1009, 701, 419}, Goal: jug.Exactly(500, 123, 0)}, 123},
		{jug.Spec{Jugs: []int64{211, 167, 131, 89}, Goal: jug.Exactly(1, 2, 3, 0)}, 22},
		{jug.Spec{Jugs: []int64{1, 5003, 5074}, Goal: jug.Exactly(0, 2500, 2537)}, 5002},
		{jug.Spec{Jugs: []int64{100003, 70001}, Goal: jug.Total(123456)}, 82055},
		{jug.Spec{Jugs: []int64{100003, 70001}, Start: []int64{5, 777}, Goal: jug.Total(4242)}, 10709},
		{jug.Spec{Jugs: []int64{c, c - 11}, Goal: jug.Total(1234567890123456789)}, 812570141863075193},
		{jug.Spec{Jugs: []int64{3, 4, 4}, Goal: jug.Total(9)}, 5},
		{jug.Spec{Jugs: []int64{1009, 701, 419}, Goal: jug.Total(5)}, 73},
		{jug.Spec{Jugs: []int64{100003, 70001, 41017}, Goal: jug.Total(123456)}, 583},
		{jug.Spec{Jugs: slices.Repeat([]int64{c}, 8), Goal: jug.Total(8 * c)}, 8},
	} {
		if known.fewest == 5002 && !*all { // Its search takes seconds.
			continue
		}
		known.spec.Supply = jug.Tap
		if err := solvertest.Check(auto.Solver{}, jug.Must(known.spec), known.fewest); err != nil {
			t.Error(err)
		}
	}
}

func Example() {
	for _, spec := range []jug.Spec{
		{Jugs: []int64{3, 5}, Goal: jug.Amount(4)},
		{Jugs: []int64{177, 355, 530}, Goal: jug.Exactly(18, 0, 512)},
		{Jugs: []int64{100003, 70001, 41017}, Supply: jug.Tap, Goal: jug.Amount(12345)},
		{Jugs: []int64{24, 13, 11, 5}, Goal: jug.Exactly(8, 8, 8, 0)},
		{Jugs: []int64{1e18, 1e18 - 7, 1e17, 1e17 - 2}, Goal: jug.Amount(2)},
		{Jugs: []int64{1e18, 6e17, 4e17, 2}, Goal: jug.Amount(1)},
	} {
		p := jug.Must(spec)
		r, err := auto.Solver{}.Solve(context.Background(), p, algorithms.Limits{})
		switch {
		case err != nil:
			fmt.Println("the question is open:", err)
		case r.Solvable:
			fmt.Println(r.Moves, "moves, by", r.Solver)
		default:
			fmt.Println("no plan:", algorithms.Explain(p))
		}
	}
	// Output:
	// 6 moves, by euclid
	// 108 moves, by billiard
	// 395 moves, by lattice
	// 6 moves, by bidirectional
	// 2 moves, by astar
	// no plan: every amount is a multiple of gcd(1000000000000000000, 600000000000000000, 400000000000000000, 2) = 2
}

func TestTheChoice(t *testing.T) {
	mixed, start := jug.Exactly(12345, 0, 41017), []int64{5, 777, 0}
	jugs := []int64{100003, 70001, 41017}
	for _, c := range []struct {
		spec jug.Spec
		want string
	}{
		{jug.Spec{Jugs: []int64{3, 5, 7, 8, 13}, Goal: jug.Amount(4)}, "bfs"},
		{jug.Spec{Jugs: []int64{6, 10, 14, 16, 26}, Goal: jug.Amount(8)}, "bfs"}, // the same, doubled
		{jug.Spec{Jugs: []int64{7, 9, 12, 16, 23}, Goal: jug.Amount(1)}, "astar"},
		{jug.Spec{Jugs: []int64{7, 9, 12, 16, 22}, Goal: jug.Halves()}, "bfs"},
		{jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap, Goal: mixed}, "lattice"},
		{jug.Spec{Jugs: jugs, Start: []int64{5, 777, 41017 - 777}, Supply: jug.Tap, Goal: mixed}, "lattice"},
	} {
		p := jug.Must(c.spec)
		if r, err := (auto.Solver{}).Count(context.Background(), p, algorithms.Limits{}); err != nil || r.Solver != c.want {
			t.Errorf("%v: got %+v, %v, want an answer by %s", p, r, err, c.want)
		}
	}
}
