package measure

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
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
