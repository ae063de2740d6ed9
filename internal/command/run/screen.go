package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// screen refuses the cells of a program that fails its problem's edge cases.
// Each program is tried once.
func (r *Runner) screen(ctx context.Context, key workload.Cell) (cell record.CellResult, refused bool, err error) {
	program := r.Program(key.Solver)
	if program == nil || key.Solver == OwnProgram {
		return cell, false, nil
	}
	failure, tried := r.screened[key.Solver]
	if !tried {
		w, err := worker.Start(ctx, "")
		if err != nil {
			return cell, false, err
		}
		defer w.Close()
		reply := w.Ask(ctx, worker.Request{Step: worker.Screen, Job: &worker.Job{Program: program, Puzzles: r.someCases()}})
		if reply.Error != "" {
			return cell, false, cmp.Or(ctx.Err(), errors.New(reply.Error))
		}
		if reply.Note != "" && r.Note != nil {
			r.Note(key.Solver + ": " + reply.Note)
		}
		failure = reply.Failure
		r.screened[key.Solver] = failure
	}
	if failure == nil {
		return cell, false, nil
	}
	return record.CellResult{Cell: key, Process: true, Status: failure.Status, Detail: failure.Detail}, true, nil
}

// someCases returns the user's puzzles, from which a format that has no judge
// takes its edge cases.
func (r *Runner) someCases() (puzzles []jug.Puzzle) {
	for _, set := range slices.SortedFunc(maps.Keys(r.Puzzles), workload.CompareSets) {
		if set.Kind == workload.Cases {
			puzzles = append(puzzles, r.Puzzles[set]...)
		}
	}
	return puzzles
}
