package measure

import (
	"context"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"testing"
	"time"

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
	free    bool // Calls cost nothing.

	mu         sync.Mutex // Workers warm up side by side.
	lastWorked string
	turns      int // how often another solver has begun to work
}

// work notes who is at work. It allocates nothing, since a worker would take that for
// the solver's allocation, and time its puzzles again.
func (m *machine) work(solver string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if solver != m.lastWorked {
		m.lastWorked = solver
		m.turns++
	}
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
	cost    func(p jug.Puzzle, elapsed time.Duration) time.Duration
}

func (s paced) Name() string { return s.name }

func (s paced) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	m := s.machine
	if m.free {
		return s.Solver.Count(ctx, p, l)
	}
	m.elapsed.Add(int64(s.cost(p, time.Duration(m.elapsed.Load()))))
	m.work(s.name)
	return s.Solver.Count(ctx, p, l)
}

func steady(cost time.Duration) func(jug.Puzzle, time.Duration) time.Duration {
	return func(jug.Puzzle, time.Duration) time.Duration { return cost }
}

// own is a set of a user's eight puzzles, of which the last has the longest plan.
var own = workload.Set{Kind: workload.Cases, Shape: workload.Given, Size: 100}

func ownPuzzles() (all []jug.Puzzle) {
	for size := int64(4); size < 20; size += 2 {
		all = append(all, jug.Must(jug.Spec{Jugs: []int64{size - 1, size}, Goal: jug.Amount(size / 2)}))
	}
	return all
}

// driver is one whose solvers have passed the check before timing, at no cost.
func (m *machine) driver(t *testing.T, solvers ...paced) *Driver {
	t.Helper()
	d := m.unscreened(t, solvers...)
	m.free = true
	for _, s := range solvers {
		if failure, err := d.Screen(t.Context(), s.name); failure != nil || err != nil {
			t.Fatalf("got %v, %v", failure, err)
		}
	}
	m.free = false
	m.started.Store(0)
	m.elapsed.Store(0)
	return d
}

// unscreened returns a driver with that set and three seeded ones.
func (m *machine) unscreened(t *testing.T, solvers ...paced) *Driver {
	t.Helper()
	sets, err := workload.DrawAll([]workload.Set{made.Task(10).Set, made.Task(100).Set, made.Task(1000).Set}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return m.withSets(t, append(sets, workload.PuzzleSet{Set: own, Puzzles: ownPuzzles()}), solvers...)
}

// withSets returns a driver with some sets, and sessions for workers.
func (m *machine) withSets(t *testing.T, sets []workload.PuzzleSet, solvers ...paced) *Driver {
	t.Helper()
	var known catalog.Solvers
	for _, s := range solvers {
		s.machine = m
		known = append(known, s)
	}
	d := NewDriver(record.Settings{SampleTime: 10 * time.Millisecond, TimeLimit: time.Minute}, &Side{Run: made.Run(), Record: io.Discard})
	d.start = func(context.Context, string) (worker.Worker, error) {
		m.started.Add(1)
		return &worker.Session{Solvers: known, Clock: m.now}, nil
	}
	d.watch = func() func() bool { return func() bool { return false } }
	for _, s := range sets {
		if err := d.Add(s.Set, s.Puzzles); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func cell(solver string, size int64) workload.Cell {
	return workload.Cell{Task: made.Task(size), Solver: solver}
}

func ownCell(solver string) workload.Cell {
	return workload.Cell{Task: workload.Task{Set: own, Output: workload.Count}, Solver: solver}
}

// rounds takes so many of the same groups.
func rounds(t *testing.T, d *Driver, n int, groups ...Group) map[workload.Cell]*record.CellResult {
	t.Helper()
	for round := 1; round <= n; round++ {
		if err := d.Round(t.Context(), round, groups); err != nil {
			t.Fatal(err)
		}
	}
	return d.Sides[0].Run.Cells
}

// sample takes one round of the solvers on the user's set.
func (m *machine) sample(t *testing.T, solvers ...paced) (samples []record.Sample) {
	t.Helper()
	var g Group
	for _, s := range solvers {
		g = append(g, ownCell(s.name))
	}
	cells := rounds(t, m.driver(t, solvers...), 1, g)
	for _, c := range g {
		if cells[c].Status != record.OK {
			t.Fatalf("got %+v", cells[c])
		}
		samples = append(samples, cells[c].Samples[0])
	}
	return samples
}

func near(got float64, want time.Duration, tolerance float64) bool {
	return math.Abs(got/float64(want)-1) < tolerance
}
