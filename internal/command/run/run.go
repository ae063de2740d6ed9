// Package run measures a run: its tasks in shuffled order, round after round.
// Samples reach the record as they are taken, so a run that is killed can go on.
package run

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Runner takes the samples that a run's settings ask for.
type Runner struct {
	*measure.Driver
	sets []workload.PuzzleSet
}

// New checks the programs, so that bad input is found before anything is written.
func New(s record.Settings, sets []workload.PuzzleSet) (*Runner, error) {
	r := &Runner{Driver: measure.NewDriver(s), sets: sets}
	programsHaveWork := slices.ContainsFunc(sets, func(set workload.PuzzleSet) bool {
		return slices.ContainsFunc(s.Tasks(set.Set), func(task workload.Task) bool { return s.ProgramsFor(task) != nil })
	})
	for _, p := range s.Programs {
		if err := r.Program(p.Name).Validate(); err != nil {
			return nil, fmt.Errorf("--exec %s: %w", p.Name, err)
		}
		if !programsHaveWork {
			return nil, fmt.Errorf("--exec %s: a %s program needs --output %s", p.Name, s.Format, workload.OutputOf(s.Format))
		}
	}
	return r, nil
}

// Measure takes the samples that run lacks, and adds them to it and to out.
func (r *Runner) Measure(ctx context.Context, run *record.Run, out io.Writer) error {
	if r.Settings.Adaptive && !run.Unfinished {
		return nil
	}
	r.Sides = []*measure.Side{{Run: run, Record: out}}
	var groups [][]workload.Cell
	for _, set := range r.sets {
		if err := r.Add(set.Set, set.Puzzles); err != nil {
			return err
		}
		groups = append(groups, run.Groups(set.Set)...)
	}
	s := schedule{r.Settings, run}
	for round := 1; round <= s.Rounds; round++ {
		var due []measure.Group
		for _, g := range groups {
			due = append(due, s.due(round, g))
		}
		if err := r.Round(ctx, round, due); err != nil {
			return err
		}
	}
	run.Unfinished = false
	if !r.Settings.Adaptive { // The count of its samples shows that it is whole.
		return nil
	}
	_, err := io.WriteString(out, record.EndLine)
	return err
}
