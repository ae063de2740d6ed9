package bench

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// measureCell measures a cell as a benchmark of its own, and returns how it ended.
//
// Under -count or -cpu, package testing calls the body again, even after a
// failure, and with a B that has no parent to fail. So the first status other
// than ok is final, and it is the run's B that is failed.
func (r *run) measureCell(cell workload.Cell, t *trial.Trial) record.CellResult {
	result := record.CellResult{Cell: cell, Status: record.OK}
	timed := false // in an earlier repeat
	useFirstCPU()
	passed := r.b.Run(cell.Name(), func(b *testing.B) {
		if result.Status == record.OK {
			result = r.repeat(b, cell, t)
		}
		switch {
		case result.Status == record.OK:
			timed = true
		case result.Status.Bars():
			b.Fatal(result.Detail)
		case timed: // A later repeat that is skipped prints a time of NaN.
			b.Fatalf("%s; this ends the cell, and does not fail the run", result.Detail)
		default:
			b.Skip(result.Detail)
		}
	})
	if passed && result.Status.Bars() {
		r.b.Errorf("%v failed in a later repeat: %s", cell, result.Detail)
	}
	return result
}

// repeat measures a cell once.
func (r *run) repeat(b *testing.B, cell workload.Cell, t *trial.Trial) record.CellResult {
	w := newWatch(t.Puzzles, t.TimeLimit, t.TimeLimit)
	t.Guard = w.guard
	s := sample{trial: t}
	release := holdPrinting(b)
	err := w.run(func(ctx context.Context) error {
		err := s.check(ctx)
		if err == nil {
			trial.AtRandomDepth(func() { err = s.time(ctx, b, w) })
		}
		return err
	})
	if printed := release(); printed != "" {
		b.Logf("the solver printed, and that was timed too: %q", printed)
	}
	if err != nil {
		r.stuck[cell.Solver] = errors.Is(err, errStuck)
		failed := record.CellResult{Cell: cell, Status: trial.Status(err), Detail: record.DetailOf(err)}
		if failed.Status == record.Unsupported && s.promise == "" && cell.Kind != workload.Cases {
			failed.Detail.Puzzle = "" // The solver refuses the family, which can then be said once for all sizes.
		}
		return failed
	}
	verdict := r.verdicts[cell.Solver]
	means, check, answers := trial.Summary(s.rows)
	s.report(b, means, verdict.Kept)
	return record.CellResult{
		Cell: cell, Status: record.OK, Detail: verdict.Detail,
		Check: check, Promise: s.promise, Answers: answers, Varies: verdict.Varies || t.Varies(),
	}
}

// A sample is one repeat of a cell.
type sample struct {
	trial   *trial.Trial
	promise record.Promise
	// rows are those of the checked calls.
	rows []trial.Row
	// timed is what the timed calls allocated in all.
	timed trial.Cost
}

// check solves each puzzle once, under the time limit, and checks the answer.
func (s *sample) check(ctx context.Context) (err error) {
	if s.promise, err = s.trial.Promise(); err != nil {
		return err
	}
	for i := range s.trial.Puzzles {
		row, err := s.trial.Check(ctx, i)
		if err != nil {
			return err
		}
		s.rows = append(s.rows, row)
	}
	return nil
}

// time makes whole passes over the set, for as long as -benchtime says.
func (s *sample) time(ctx context.Context, b *testing.B, w *watch) (err error) {
	t := s.trial
	// A pass may take the time limit, on top of twice what its checked calls took.
	passLimit := t.TimeLimit
	for _, row := range s.rows {
		passLimit += 2 * time.Duration(row.Ns)
	}
	w.guard(passLimit, anyPuzzle)
	s.timed = trial.Allocated(func() {
		for b.Loop() {
			for i := range t.Puzzles {
				if err = t.Repeat(ctx, i, 1); err != nil {
					return
				}
			}
			if ctx.Err() != nil { // The watch may have given up, and then b is no longer ours.
				err = trial.TimeoutError(t.TimeLimit)
				return
			}
			w.progress()
		}
	})
	return err
}

// report gives b the means for one puzzle. The solver keeps so many bytes between calls.
func (s *sample) report(b *testing.B, checked record.Sample, kept float64) {
	stack := 0.0 // Only the checked calls show it, since a stack that has grown is used again.
	for _, row := range s.rows {
		stack += row.Stack / float64(len(s.rows))
	}
	// What the runtime allocates for itself can only add to a figure, so the less of two is nearer.
	calls := float64(b.N * len(s.rows))
	bytes := min(checked.Bytes, (s.timed.Bytes-s.timed.Stack)/calls+stack)
	b.ReportAllocs()
	b.ReportMetric(float64(b.Elapsed())/calls, "ns/op")
	b.ReportMetric(math.Floor(bytes+kept), "B/op")
	b.ReportMetric(min(checked.Allocs, math.Floor(100*s.timed.Allocs/calls)/100), "allocs/op")
	b.ReportMetric(checked.Moves, "moves/op")
	b.ReportMetric(checked.States, "states/op")
}
