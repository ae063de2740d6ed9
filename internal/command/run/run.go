// Package run measures a run: its tasks in shuffled order, round after round.
// Samples reach the record as they are taken, so a run that is killed can go on.
package run

import (
	"context"
	"fmt"
	"io"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Runner takes the samples that a run's settings ask for.
type Runner struct {
	*measure.Driver
	sets []workload.PuzzleSet
	// groups are each task's solvers, and apart from those its programs.
	groups []measure.Group
}

// New checks the programs, so that bad input is found before anything is written.
func New(s record.Settings, solvers catalog.Solvers, sets []workload.PuzzleSet) (*Runner, error) {
	r := &Runner{Driver: measure.NewDriver(s, solvers), sets: sets}
	programsHaveWork := false
	for _, set := range sets {
		given := func(name string) bool { return s.Gives(set.Set, catalog.Describe(solvers.Find(name))) }
		for _, task := range s.Tasks(set.Set) {
			programs := s.ProgramsFor(task)
			r.addGroup(task, lists.Where(s.Solvers, given))
			r.addGroup(task, programs)
			programsHaveWork = programsHaveWork || programs != nil
		}
	}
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

func (r *Runner) addGroup(task workload.Task, names []string) {
	r.groups = append(r.groups, lists.Map(names, func(name string) workload.Cell { return workload.Cell{Task: task, Solver: name} }))
}

// Measure takes the samples that run lacks, and adds them to it and to out.
func (r *Runner) Measure(ctx context.Context, run *record.Run, out io.Writer) error {
	if r.Settings.Adaptive && !run.Unfinished {
		return nil
	}
	r.Sides = []*measure.Side{{Run: run, Record: out}}
	for _, set := range r.sets {
		if err := r.Add(set.Set, set.Puzzles); err != nil {
			return err
		}
	}
	s := schedule{r.Settings, run}
	for round := 1; round <= s.Rounds; round++ {
		due := lists.Map(r.groups, func(g measure.Group) measure.Group { return s.due(round, g) })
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
