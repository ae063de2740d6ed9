package measure

import (
	"context"
	"math"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A machine has a made-up time, which only its solvers and its clock move on.
type machine struct {
	elapsed atomic.Int64
	started atomic.Int64 // workers
	tick    time.Duration
	turns   []string // who has worked, with no name twice in a row
}

const readingTime = 20 * time.Nanosecond

func (m *machine) now() time.Duration {
	return time.Duration(m.elapsed.Add(int64(readingTime))).Truncate(m.tick)
}

// A paced solver is euclid, at a made-up cost for each puzzle.
type paced struct {
	euclid.Solver
	name    string
	machine *machine
	cost    func(p *jug.Puzzle, elapsed time.Duration) time.Duration
}

func (s paced) Name() string { return s.name }

func (s paced) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	m := s.machine
	m.elapsed.Add(int64(s.cost(&p, time.Duration(m.elapsed.Load()))))
	if len(m.turns) == 0 || m.turns[len(m.turns)-1] != s.name {
		m.turns = append(m.turns, s.name)
	}
	return s.Solver.Count(ctx, p, l)
}

func steady(cost time.Duration) func(*jug.Puzzle, time.Duration) time.Duration {
	return func(*jug.Puzzle, time.Duration) time.Duration { return cost }
}

// puzzles are eight, of which the last has the longest plan.
func puzzles() (all []jug.Puzzle) {
	for size := int64(4); size < 20; size += 2 {
		all = append(all, jug.Must(jug.Spec{Jugs: []int64{size - 1, size}, Goal: jug.Amount(size / 2)}))
	}
	return all
}

// driver has those puzzles as each size of the made-up task, and sessions for workers.
func (m *machine) driver(t *testing.T, solvers ...paced) *Driver {
	t.Helper()
	var known catalog.Solvers
	for _, s := range solvers {
		s.machine = m
		known = append(known, s)
	}
	d := NewDriver(record.Settings{SampleTime: 10 * time.Millisecond, TimeLimit: time.Minute}, known, &Side{Run: made.Run()})
	d.start = func(context.Context, string) (worker.Worker, error) {
		m.started.Add(1)
		return &worker.Session{Solvers: known, Clock: m.now}, nil
	}
	for _, size := range []int64{10, 100, 1000} {
		if err := d.Add(t.Context(), made.Task(size).Set, puzzles()); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func cell(solver string, size int64) workload.Cell {
	return workload.Cell{Task: made.Task(size), Solver: solver}
}

// rounds takes so many of the same groups.
func rounds(t *testing.T, d *Driver, n int, groups ...Group) map[workload.Cell]*record.CellResult {
	t.Helper()
	err := d.Rounds(t.Context(), func() []Group {
		if n--; n < 0 {
			return nil
		}
		return groups
	})
	if err != nil {
		t.Fatal(err)
	}
	return d.Sides[0].Run.Cells
}

// sample takes one round of one group.
func (m *machine) sample(t *testing.T, solvers ...paced) (results []*record.CellResult) {
	t.Helper()
	var g Group
	for _, s := range solvers {
		g = append(g, cell(s.name, 10))
	}
	cells := rounds(t, m.driver(t, solvers...), 1, g)
	for _, c := range g {
		if cells[c].Status != record.OK {
			t.Fatalf("got %+v", cells[c])
		}
		results = append(results, cells[c])
	}
	return results
}

func near(got float64, want time.Duration, tolerance float64) bool {
	return math.Abs(got/float64(want)-1) < tolerance
}

func TestSolversTakeTurnsOnOneMachine(t *testing.T) {
	// The machine is twice as slow from 12 ms on, which is within the round.
	busy := func(cost time.Duration) func(*jug.Puzzle, time.Duration) time.Duration {
		return func(_ *jug.Puzzle, elapsed time.Duration) time.Duration {
			return cost * (1 + min(1, elapsed/(12*time.Millisecond)))
		}
	}
	m := &machine{tick: 1}
	o := m.sample(t, paced{name: "a", cost: busy(time.Microsecond)}, paced{name: "b", cost: busy(50 * time.Microsecond)})
	a, b := o[0].Samples[0], o[1].Samples[0]
	if len(m.turns) < 20 || math.Abs(b.Ns/a.Ns/50-1) > 0.05 || a.Ns < 1300 {
		t.Errorf("got %d turns, and means of %v and %v", len(m.turns), a.Ns, b.Ns)
	}
	if a.Iterations%8 != 0 || b.Iterations%8 != 0 {
		t.Errorf("got %+v and %+v", a, b)
	}
}

// oneSlow costs 81 units for the puzzle of size 18, and 1 for the others: 11 on average.
func oneSlow(unit time.Duration) func(*jug.Puzzle, time.Duration) time.Duration {
	return func(p *jug.Puzzle, _ time.Duration) time.Duration {
		if p.Size() == 18 {
			return 81 * unit
		}
		return unit
	}
}

func TestTheWorstTimeIsThatOfTheSlowestPuzzle(t *testing.T) {
	for _, unit := range []time.Duration{100 * time.Nanosecond, 20 * time.Microsecond, 10 * time.Millisecond} {
		o := (&machine{tick: 1}).sample(t, paced{name: "a", cost: oneSlow(unit)})[0]
		if s := o.Samples[0]; !near(s.Ns, 11*unit, 0.01) || !near(s.MaxNs, 81*unit, 0.01) || o.Worst != `{"jugs":[17,18],"amount":9}` {
			t.Errorf("in units of %v: got %+v and %s", unit, s, o.Worst)
		}
	}
}

func TestInterruptionsDoNotUseUpTheRetiming(t *testing.T) {
	const cost, interruption = time.Microsecond, 100 * time.Millisecond
	seen := map[jug.Puzzle]bool{}
	interruptedOnce := func(p *jug.Puzzle, _ time.Duration) time.Duration {
		if seen[*p] {
			return cost
		}
		seen[*p] = true
		return interruption
	}
	d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: interruptedOnce})
	answers := d.sets[made.Task(10).Set].answers
	survey, err := d.TimeEach(t.Context(), cell("a", 10), puzzles(), answers, func(int, float64) bool { return true })
	if err != nil || len(survey.Ns) != 8 {
		t.Fatalf("got %+v, %v", survey, err)
	}
	for i, ns := range survey.Ns {
		if !near(ns, cost, 0.05) {
			t.Errorf("puzzle %d: got %v ns", i, ns)
		}
	}
}

func TestACoarseClock(t *testing.T) {
	for _, tick := range []time.Duration{time.Millisecond, 15600 * time.Microsecond} {
		o := (&machine{tick: tick}).sample(t, paced{name: "a", cost: oneSlow(time.Microsecond)}, paced{name: "b", cost: steady(3 * time.Millisecond)})
		a, b := o[0].Samples[0], o[1].Samples[0]
		if !near(a.Ns, 11*time.Microsecond, 0.06) || !near(a.MaxNs, 81*time.Microsecond, 0.11) || !near(b.Ns, 3*time.Millisecond, 0.06) {
			t.Errorf("with a tick of %v: got %+v and %+v", tick, a, b)
		}
	}
}

func TestCutCoversEveryPuzzleOnce(t *testing.T) {
	weights := []float64{5, 1, 1, 1, 9, 0, 2}
	for batch := 1; batch <= len(weights); batch++ {
		for _, share := range []float64{0, 0.1, 0.3, 1, 7} {
			parts, next := cut(weights, share, batch), 0
			for _, p := range parts {
				if p.From != next || p.From%batch != 0 || len(parts) > 1 && floats.Sum(weights[p.From:p.To]) < share*19 {
					t.Errorf("batch %d, share %v: got %v", batch, share, parts)
				}
				next = p.To
			}
			if next != len(weights) {
				t.Errorf("batch %d, share %v: got %v", batch, share, parts)
			}
		}
	}
}

func TestThePassThatWarmsATurnIsNotTimed(t *testing.T) {
	m := &machine{tick: 1}
	coldAfterAnother := func(*jug.Puzzle, time.Duration) time.Duration {
		if len(m.turns) > 0 && m.turns[len(m.turns)-1] != "a" {
			return 100 * time.Microsecond
		}
		return time.Microsecond
	}
	a := m.sample(t, paced{name: "a", cost: coldAfterAnother}, paced{name: "b", cost: steady(time.Microsecond)})[0]
	if !near(a.Samples[0].Ns, time.Microsecond, 0.01) {
		t.Errorf("got %+v", a.Samples[0])
	}
}

func TestASampleHasItsLengthThoughItsPaceWasTakenCold(t *testing.T) {
	coldAtFirst := func(_ *jug.Puzzle, elapsed time.Duration) time.Duration {
		if elapsed < 2*time.Millisecond {
			return 50 * time.Microsecond
		}
		return time.Microsecond
	}
	s := (&machine{tick: 1}).sample(t, paced{name: "a", cost: coldAtFirst})[0].Samples[0]
	if s.Length() < 10*time.Millisecond || s.Iterations%8 != 0 {
		t.Errorf("got %+v", s)
	}
}
