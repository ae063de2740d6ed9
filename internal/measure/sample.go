package measure

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/measure/screen"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A sample is one solver on a task's puzzles of one round, while it is being taken.
type sample struct {
	sideSolver
	task    workload.Task
	job     worker.Job
	verdict screen.Verdict
	// unanswered is set if the puzzles have no reference answers. The solver is then only
	// asked whether it handles them.
	unanswered *worker.Failure
	start      starter
	progress
}

// progress is what is dropped when a sample is taken again.
type progress struct {
	worker    worker.Worker // nil if the last could do no more
	used      bool          // The worker has timed something.
	promise   record.Promise
	rows      []trial.Row
	probes    []float64
	mostBytes float64 // that one call allocated
	resident  float64
	startupNs float64
	varies    bool
	failure   *worker.Failure
	err       error // the suite's own
}

// going reports whether the sample can have more rows.
func (s *sample) going() bool { return s.failure == nil && s.err == nil }

func (s *sample) ask(ctx context.Context, r worker.Request) worker.Reply {
	reply := s.worker.Ask(ctx, r)
	s.failure = reply.Failure
	if reply.Error != "" {
		s.err = errors.New(reply.Error)
	}
	unhandled := r.Step == worker.Begin && s.failure != nil && s.failure.Status == record.Unsupported
	if reply.Spent || !s.going() && !unhandled {
		s.close() // It may hold a great deal of memory.
	}
	return reply
}

func (s *sample) close() {
	if s.worker != nil {
		s.worker.Close()
	}
	s.worker, s.used = nil, false
}

// begin gives a worker the puzzles that have no row yet.
func (s *sample) begin(ctx context.Context) {
	if s.worker == nil {
		s.worker, s.err = s.start(ctx, s.side.Build)
		if s.err != nil {
			return
		}
	}
	rest, done := s.job, len(s.rows)
	rest.Puzzles = rest.Puzzles[done:]
	if s.used {
		rest.WarmUp = nil
	}
	if len(rest.Answers.Fewest) > 0 {
		rest.Answers.Fewest = rest.Answers.Fewest[done:]
	}
	reply := s.ask(ctx, worker.Request{Step: worker.Begin, Job: &rest})
	s.promise = cmp.Or(s.promise, reply.Promise)
	s.failure = cmp.Or(s.failure, s.unanswered)
}

// goOnTo has the solver take a turn, after which so many puzzles have their rows. A worker
// that is spent is replaced within the turn.
func (s *sample) goOnTo(ctx context.Context, rows, core int) {
	for s.going() && len(s.rows) < rows {
		if s.worker == nil {
			s.begin(ctx)
		} else {
			s.turn(ctx, rows-len(s.rows), core)
		}
	}
}

func (s *sample) turn(ctx context.Context, puzzles, core int) {
	if s.job.Program != nil { // A turn is at least one whole input.
		puzzles = max(puzzles, s.job.Program.PerProcess())
	}
	left := s.job.Puzzles[len(s.rows):]
	puzzles = min(puzzles, len(left))
	s.used = true
	reply := s.ask(ctx, worker.Request{Step: worker.Turn, Core: core, Puzzles: puzzles})
	if s.failure != nil && s.job.Program == nil {
		s.failure.Detail.Puzzle = cmp.Or(s.failure.Detail.Puzzle, onlyPuzzle(left[:puzzles]))
	}
	for _, row := range reply.Rows {
		s.mostBytes = max(s.mostBytes, row.Bytes)
		row.Bytes += s.verdict.Kept
		s.rows = append(s.rows, row)
	}
	s.probes = append(s.probes, reply.Probe)
	s.resident = max(s.resident, reply.Resident)
	s.startupNs = max(s.startupNs, reply.StartupNs)
	s.varies = s.varies || reply.Varies
}

// reusable reports whether the worker can serve another cell: a large heap would
// change the time of the next.
func (s *sample) reusable() bool {
	return s.worker != nil && s.mostBytes < worker.SmallHeap
}

// result returns the cell with its one sample, or with its failure.
func (s *sample) result(draw *record.Draw, round int) record.CellResult {
	c := record.CellResult{Cell: workload.Cell{Task: s.task, Solver: s.solver}, Process: s.job.Program != nil, Status: record.OK}
	if s.failure != nil {
		c.Status, c.Detail = s.failure.Status, s.failure.Detail
		return c
	}
	for i := range s.rows {
		s.rows[i].Ns = max(1, math.Round(s.rows[i].Ns))
	}
	var taken record.Sample
	taken, c.Check, c.Answers = trial.Summary(s.rows)
	c.Promise, c.Detail, c.Varies = s.promise, s.verdict.Detail, s.varies || s.verdict.Varies
	taken.Round, taken.Draw = round, draw
	taken.Resident, taken.StartupNs = cmp.Or(s.resident, math.NaN()), cmp.Or(s.startupNs, math.NaN())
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
	slices.Sort(s.probes)
	if s.probes[0] == 0 {
		return math.NaN()
	}
	return math.Round(stat.Mean(s.probes[:max(1, len(s.probes)-1)], nil))
}
