package worker

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/sys/host"
)

// calls times a solver within this process. The solver gets no context of the
// worker's: the guard keeps the time, and when the parent goes, so does the process.
type calls struct {
	*trial.Timer
	job       *Job
	allocates bool   // on some puzzle so far
	probeSum  uint64 // keeps the probe's loop alive
}

func newCalls(j *Job, s algorithms.Solver, now clock.Clock, g *guard) (*calls, error) {
	g.watch(j)
	warmHeap()
	t := &trial.Trial{
		Solver: s, Puzzles: j.Puzzles, Answers: j.Answers, Output: j.Output,
		Limits: algorithms.Limits{Memory: cmp.Or(j.SolverMemory, j.Memory)}, PlanBytes: j.Memory,
		TimeLimit: j.TimeLimit, Clock: now, Guard: g.allow,
	}
	return &calls{Timer: trial.NewTimer(t, j.Sample), job: j}, failure(trial.Supported(s, j.Puzzles))
}

// failure reports a trial's error as the solver's failure.
func failure(err error) error {
	if err == nil {
		return nil
	}
	return &Failure{trial.Status(err), record.DetailOf(err)}
}

// SmallHeap is about what a small heap grows by between collections.
const SmallHeap = 4 << 20

// warmHeap touches the pages that a small heap cycles through, and starts the
// collector. A long benchmark pays for those once, and a short sample would pay
// throughout.
var warmHeap = sync.OnceFunc(func() {
	const piece = 8 << 10
	percent := debug.SetGCPercent(-1)
	for range SmallHeap / piece {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, piece))
	}
	debug.SetGCPercent(percent)
	runtime.GC()
})

func (c *calls) turn(_ context.Context, from, to int) (r Reply, err error) {
	if from == 0 && c.job.First {
		if err := c.CheckCaching(context.Background()); err != nil {
			return r, failure(err)
		}
	}
	r.Rows = make([]trial.Row, 0, to-from)
	fill := func() {
		for r.Rows = r.Rows[:0]; from+len(r.Rows) < to && err == nil; {
			var row trial.Row
			if row, err = c.row(from + len(r.Rows)); err == nil {
				r.Rows, c.allocates = append(r.Rows, row), c.allocates || row.Bytes > 0
			}
		}
	}
	// To count what one call allocates takes longer than a quick call does. So while
	// a solver allocates nothing, its turn is counted as a whole. If that finds anything,
	// the turn is taken again with each call counted.
	c.Uncounted = from > 0 && !c.allocates
	if !c.Uncounted || trial.Allocated(fill).Bytes > 0 && err == nil {
		c.Uncounted = false
		fill()
	}
	r.Probe = c.probe()
	if c.allocates {
		trial.Settle() // so that the collector does not run in another worker's turn
	}
	if to == len(c.Puzzles) && c.job.First {
		r.Resident = known(host.PeakResident())
	}
	return r, failure(err)
}

func (c *calls) row(i int) (trial.Row, error) {
	if c.job.Sample == 0 {
		return c.Check(context.Background(), i)
	}
	return c.Row(context.Background(), i)
}

// probe times a fixed loop. The loop keeps the processor's arithmetic busy, so
// it slows as a solver does when a neighbour shares the core. Changing it makes
// stored probes incomparable.
func (c *calls) probe() float64 {
	begun := c.Clock()
	s, t, u, v, w, x := c.probeSum, uint64(2), uint64(3), uint64(4), uint64(5), uint64(6)
	for i := range uint64(20_000) {
		s, t, u, v, w, x = s+(t^i), t+(u^3), u+(v^i), v+(w^7), w+(x^9), x+11
	}
	c.probeSum = s + t + u + v + w + x
	return float64(c.Clock() - begun)
}

// known turns NaN, which JSON cannot say, into 0.
func known(bytes float64) float64 {
	if math.IsNaN(bytes) {
		return 0
	}
	return bytes
}
