package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime/debug"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/internal/sys/pause"
	"github.com/jugbench/jugbench/internal/workload"
)

// A sample is one solver on a task's puzzles of one round, while it is being taken.
type sample struct {
	sideSolver
	task workload.Task
	job  worker.Job
	progress
}

// progress is what is dropped when a sample is taken again.
type progress struct {
	worker    worker.Worker // nil once it can do no more
	promise   record.Promise
	rows      []trial.Row
	probes    []float64
	mostBytes float64
	last      worker.Reply
	err       error // the suite's own
}

func (s *sample) ask(ctx context.Context, r worker.Request) {
	s.last = s.worker.Ask(ctx, r)
	if s.last.Error != "" {
		s.err = errors.New(s.last.Error)
	}
	if f := s.last.Failure; f != nil && f.Status != record.Unsupported || s.err != nil {
		s.close() // It may hold a great deal of memory.
	}
}

func (s *sample) close() {
	if s.worker != nil {
		s.worker.Close()
	}
	s.worker = nil
}

func (s *sample) begin(ctx context.Context, start starter) {
	if s.worker == nil {
		if s.worker, s.err = start(ctx, s.side.Build); s.err != nil {
			return
		}
	}
	s.ask(ctx, worker.Request{Step: worker.Begin, Job: &s.job})
	s.promise = s.last.Promise
}

// A worker that allocates over heavyBytes for a puzzle takes all of its turns at
// once and ends, so that no two hold that much memory at a time.
const heavyBytes = 128 << 20

// goOnTo has the worker take a turn, after which so many puzzles have their rows.
func (s *sample) goOnTo(ctx context.Context, rows, core int) {
	if s.worker == nil || s.last.Failure != nil || rows <= len(s.rows) {
		return
	}
	puzzles := rows - len(s.rows)
	if s.job.Program != nil { // A turn is at least one whole input.
		puzzles = max(puzzles, s.job.Program.PerProcess())
	}
	s.ask(ctx, worker.Request{Step: worker.Turn, Core: core, Puzzles: min(puzzles, len(s.job.Puzzles)-len(s.rows))})
	s.rows, s.probes = append(s.rows, s.last.Rows...), append(s.probes, s.last.Probe)
	for _, row := range s.last.Rows {
		s.mostBytes = max(s.mostBytes, row.Bytes)
	}
	if s.mostBytes > heavyBytes {
		s.goOnTo(ctx, len(s.job.Puzzles), core)
		s.close()
	}
}

// reusable reports whether the worker can serve another cell: a large heap would
// change the time of the next.
func (s *sample) reusable() bool {
	return s.worker != nil && s.mostBytes < worker.SmallHeap
}

// result returns the cell with its one sample, or with its failure.
func (s *sample) result(draw *record.Draw, round int) record.CellResult {
	c := record.CellResult{Cell: workload.Cell{Task: s.task, Solver: s.solver}, Process: s.job.Program != nil, Status: record.OK}
	if f := s.last.Failure; f != nil {
		c.Status, c.Detail = f.Status, f.Detail
		return c
	}
	for i := range s.rows {
		s.rows[i].Ns = max(1, math.Round(s.rows[i].Ns))
	}
	var taken record.Sample
	taken, c.Check, c.Answers = trial.Summary(s.rows)
	c.Promise = s.promise
	taken.Round, taken.Draw = round, draw
	taken.Resident, taken.StartupNs = cmp.Or(s.last.Resident, math.NaN()), cmp.Or(s.last.StartupNs, math.NaN())
	taken.Probe = s.probe()
	if c.Process {
		taken.Bytes, taken.Allocs, taken.States, taken.MaxBytes = math.NaN(), math.NaN(), math.NaN(), math.NaN()
	}
	if !c.Process || !s.job.Program.Batched() || len(s.rows) == 1 {
		taken.Each = columns(s.rows, draw.Fewest)
	}
	c.Samples = []record.Sample{taken}
	return c
}

func columns(rows []trial.Row, fewest []int64) (c record.Columns) {
	for _, row := range rows {
		c.Ns, c.Moves, c.States = append(c.Ns, row.Ns), append(c.Moves, row.Moves), append(c.States, row.States)
	}
	if slices.Equal(c.Moves, fewest) {
		c.Moves = nil
	}
	if slices.Max(c.States) == 0 {
		c.States = nil
	}
	return c
}

// probe returns the mean time of the fixed loop, but for its slowest, which may
// hold an interruption. It is NaN for a program, or if the clock is too coarse.
func (s *sample) probe() float64 {
	if slices.Sort(s.probes); s.probes[0] == 0 {
		return math.NaN()
	}
	return math.Round(stat.Mean(s.probes[:max(1, len(s.probes)-1)], nil))
}

// turns is how many each solver has in a sample, if there are that many puzzles. To
// change processes takes about a tenth of a millisecond, so more would gain nothing.
const turns = 4

// Idle workers wait for their solver's next job, since to start a process takes
// longer than a quick sample does. They end with the context that they began under.
type Idle map[sideSolver]worker.Worker

type sideSolver struct {
	side   *Side
	solver string
}

// Close stops the workers.
func (idle Idle) Close() { together(slices.Collect(maps.Values(idle)), worker.Worker.Close) }

// takeTurns takes the samples, which are all of the same puzzles. If the run was
// suspended meanwhile, it takes them all again.
func (d *Driver) takeTurns(ctx context.Context, samples []*sample, idle Idle) error {
	return pause.Retake(func() (bool, error) {
		suspended := d.watch()
		err := d.sampleAll(ctx, samples, idle)
		return suspended(), err
	})
}

func (d *Driver) sampleAll(ctx context.Context, samples []*sample, idle Idle) error {
	for _, s := range samples {
		s.progress = progress{}
		// A first sample has a new process, whose resident memory is then its own. That is
		// not compared between builds, so there the time to start one is spared.
		if !s.job.First || len(d.Sides) > 1 {
			s.worker = idle[s.sideSolver]
			delete(idle, s.sideSolver)
		}
	}
	together(samples, func(s *sample) { s.begin(ctx, d.start) })

	// Our own garbage must wait until no solver is being timed.
	percent := debug.SetGCPercent(-1)
	for turn := range turns {
		shuffle(d.random, samples)
		// Cores of a shared machine differ in speed, so all take this turn on the same one.
		core := host.Core()
		for _, s := range samples {
			// The first turn is one puzzle, which shows the worker whether its solver allocates.
			s.goOnTo(ctx, 1+turn*(len(s.job.Puzzles)-1)/(turns-1), core)
		}
	}
	debug.SetGCPercent(percent)

	var errs []error
	for _, s := range samples {
		if s.reusable() && idle[s.sideSolver] == nil {
			idle[s.sideSolver], s.worker = s.worker, nil
		}
		if s.err != nil {
			errs = append(errs, fmt.Errorf("%s on %v: %w", s.solver, s.task, s.err))
		}
	}
	together(samples, (*sample).close)
	return cmp.Or(ctx.Err(), errors.Join(errs...))
}

// together runs a step that is not timed.
func together[T any](items []T, step func(T)) {
	var group sync.WaitGroup
	for _, item := range items {
		group.Go(func() { step(item) })
	}
	group.Wait()
}
