package measure

import (
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func TestSolversTakeTurnsOnOneMachine(t *testing.T) {
	// The machine slows steadily, to half its speed after about a round. With a sudden change, the
	// result would hang on whose turn it fell in, which any stray allocation in the process can move.
	const round = 20 * time.Millisecond
	busy := func(cost time.Duration) func(jug.Puzzle, time.Duration) time.Duration {
		return func(_ jug.Puzzle, elapsed time.Duration) time.Duration {
			return cost + cost*elapsed/round
		}
	}
	m := &machine{tick: 1}
	s := m.sample(t, paced{name: "a", cost: busy(time.Microsecond)}, paced{name: "b", cost: busy(50 * time.Microsecond)})
	if m.turns <= turns || math.Abs(s[1].Ns/s[0].Ns/50-1) > 0.2 || s[0].Ns < 1300 {
		t.Errorf("got %d turns, and means of %v and %v", m.turns, s[0].Ns, s[1].Ns)
	}
}

func TestTheRowsOfASampleAreTimedAtDifferentDepthsOfTheStack(t *testing.T) {
	callers := make([]uintptr, 1000)
	lastDepth := map[jug.Puzzle]int{} // The last call on a puzzle is one that is timed.
	notesDepth := func(p jug.Puzzle, _ time.Duration) time.Duration {
		lastDepth[p] = runtime.Callers(0, callers)
		return 100 * time.Microsecond
	}
	(&machine{tick: 1}).sample(t, paced{name: "a", cost: notesDepth})
	depths := lists.Map(ownPuzzles(), func(p jug.Puzzle) int { return lastDepth[p] })
	// The worker has two ways to a row, counted and uncounted, so two depths would prove nothing.
	if len(lists.Distinct(depths)) <= 2 {
		t.Errorf("got the depths %v", depths)
	}
}

// oneSlow costs 81 units for the puzzle of size 18, and 1 for the others: 11 on average.
func oneSlow(unit time.Duration) func(jug.Puzzle, time.Duration) time.Duration {
	return func(p jug.Puzzle, _ time.Duration) time.Duration {
		if p.Size() == 18 {
			return 81 * unit
		}
		return unit
	}
}

func TestEachPuzzleHasItsRowAndTheSampleIsTheirMean(t *testing.T) {
	for _, unit := range []time.Duration{100 * time.Nanosecond, 20 * time.Microsecond, 10 * time.Millisecond} {
		s := (&machine{tick: 1}).sample(t, paced{name: "a", cost: oneSlow(unit)})[0]
		if !near(s.Ns, 11*unit, 0.01) || len(s.Each.Ns) != 8 || !near(s.Each.Ns[0], unit, 0.01) || !near(s.Each.Ns[7], 81*unit, 0.01) {
			t.Errorf("in units of %v: got %+v", unit, s)
		}
	}
}

func TestOneInterruptionSpoilsNoRow(t *testing.T) {
	const cost = 100 * time.Microsecond
	for interruptedCall := range 50 { // These cover the first call, the pace and the timed calls of a puzzle.
		calls := 0
		s := (&machine{tick: 1}).sample(t, paced{name: "a", cost: func(jug.Puzzle, time.Duration) time.Duration {
			if calls++; calls == interruptedCall {
				return 20 * time.Millisecond
			}
			return cost
		}})[0]
		if !near(s.Ns, cost, 0.01) {
			t.Errorf("with call %d interrupted: got %v", interruptedCall, s.Each.Ns)
		}
	}
}

func TestALongCallIsMadeOnce(t *testing.T) {
	m := &machine{tick: 1}
	d := m.driver(t, paced{name: "a", cost: steady(time.Second)})
	rounds(t, d, 1, Group{ownCell("a")})
	before := m.now()
	calls := len(ownPuzzles()) + len(d.verdicts[sideSolver{d.Sides[0], "a"}].WarmUp)
	if err := d.Round(t.Context(), 2, []Group{{ownCell("a")}}); err != nil || !near(float64(m.now()-before), time.Duration(calls)*time.Second, 0.01) {
		t.Errorf("a round took %v: %v", m.now()-before, err)
	}
}

func TestACoarseClock(t *testing.T) {
	for _, tick := range []time.Duration{time.Millisecond, 15600 * time.Microsecond} {
		s := (&machine{tick: tick}).sample(t, paced{name: "a", cost: oneSlow(10 * time.Microsecond)}, paced{name: "b", cost: steady(3 * time.Millisecond)})
		if !near(s[0].Ns, 110*time.Microsecond, 0.06) || !near(s[1].Ns, 3*time.Millisecond, 0.06) {
			t.Errorf("with a tick of %v: got %+v", tick, s)
		}
	}
}

// remembering costs a look-up for one of the last so many puzzles, and else the whole.
func remembering(puzzles int, whole time.Duration) func(jug.Puzzle, time.Duration) time.Duration {
	known := map[jug.Puzzle]bool{}
	return func(p jug.Puzzle, _ time.Duration) time.Duration {
		if known[p] {
			return 50 * time.Nanosecond
		}
		if len(known) == puzzles {
			clear(known)
		}
		known[p] = true
		return whole
	}
}

func TestASolverThatKeepsItsAnswersGetsNoTimeInAnyCell(t *testing.T) {
	for _, kept := range []int{1, 1000} {
		for _, whole := range []time.Duration{time.Microsecond, 50 * time.Millisecond} {
			cached := remembering(kept, whole)
			onlyLarge := func(p jug.Puzzle, now time.Duration) time.Duration {
				if p.Size() <= 10 {
					return whole
				}
				return cached(p, now)
			}
			d := (&machine{tick: 1}).unscreened(t, paced{name: "a", cost: onlyLarge})
			for _, c := range rounds(t, d, 1, Group{cell("a", 10)}, Group{cell("a", 100)}, Group{ownCell("a")}) {
				if c.Status != record.Cached || c.Samples != nil || !strings.Contains(c.Detail.Cause, "keeps its past answers") {
					t.Errorf("keeping %d answers of %v: got %+v", kept, whole, c)
				}
			}
		}
	}
}

// A busy machine can hold up any one call: for a few milliseconds, or beyond the check's limit.
func TestNoSingleDelayHidesACache(t *testing.T) {
	const (
		// This is more than the calls that the check makes before it has seen enough.
		callsTried = 80
		// No search can follow to this size, so only the family's small puzzles can show a cache.
		hugeSize = 1e9
	)
	sets, err := workload.DrawAll([]workload.Set{made.Task(hugeSize).Set}, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, delay := range []time.Duration{3 * time.Millisecond, 150 * time.Millisecond} {
		for delayed := range callsTried {
			cached, calls := remembering(1000, 2*time.Millisecond), 0
			heldUpOnce := func(p jug.Puzzle, now time.Duration) time.Duration {
				cost := cached(p, now)
				if calls == delayed {
					cost += delay
				}
				calls++
				return cost
			}
			d := (&machine{tick: 1}).withSets(t, sets, paced{name: "a", cost: heldUpOnce})
			failure, err := d.Screen(t.Context(), "a")
			if err != nil || failure == nil || failure.Status != record.Cached {
				t.Errorf("with call %d held up for %v: got %v, %v", delayed, delay, failure, err)
			}
		}
	}
}

func TestASlowStartIsNoCacheAndIsInNoRow(t *testing.T) {
	m := &machine{tick: 1}
	var warmIn int64 // the worker that has paid for its start
	slowStart := func(jug.Puzzle, time.Duration) time.Duration {
		if warmIn == m.started.Load() {
			return time.Microsecond
		}
		warmIn = m.started.Load()
		return time.Second
	}
	c := rounds(t, m.unscreened(t, paced{name: "a", cost: slowStart}), 3, Group{ownCell("a")})[ownCell("a")]
	if len(c.Samples) != 3 {
		t.Fatalf("got %+v", *c)
	}
	for _, s := range c.Samples {
		if !near(s.Ns, time.Microsecond, 0.01) {
			t.Errorf("got %+v", s)
		}
	}
}
