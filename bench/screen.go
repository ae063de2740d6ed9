package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/screen"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// screenAll describes each chosen solver, and gives it the check before timing. A solver
// is checked only on the families and up to the sizes that were chosen for it.
func (r *run) screenAll(chosen []chosenSet) {
	lists := map[string]*screen.List{} // by the names of their sets, since most solvers share one
	for _, s := range r.solvers {
		var sets []workload.PuzzleSet
		names := ""
		for _, set := range chosen {
			if slices.ContainsFunc(set.cells, func(c workload.Cell) bool { return c.Solver == s.Name() }) {
				sets = append(sets, set.PuzzleSet)
				names += set.Name() + "\n"
			}
		}
		if sets == nil {
			continue
		}
		fmt.Print(record.SolverLine(s.Name(), catalog.Describe(s)))
		if lists[names] == nil {
			list, err := screen.For(r.b.Context(), sets)
			if err != nil {
				r.b.Fatal(err)
			}
			lists[names] = list
		}
		verdict := r.screen(lists[names], s)
		if verdict.Status.Bars() {
			r.b.Errorf("%s is not timed: %s", s.Name(), verdict.Detail)
		}
		r.verdicts[s.Name()] = verdict
	}
}

// screen checks one solver. What the solver prints meanwhile is dropped.
func (r *run) screen(list *screen.List, s algorithms.Solver) screen.Verdict {
	release := holdPrinting(r.b)
	defer release()
	var stuck error
	verdict, _ := list.Check(r.Settings.TimeLimit, func(step screen.Step, _ []jug.Puzzle) (screen.Outcome, error) {
		if stuck != nil { // This ends the check, and is the only error that it can return.
			return screen.Outcome{}, stuck
		}
		// A call cannot be killed here, so it may overrun the step's limit. One that is still
		// going after the whole time limit is stuck, and its solver cannot be timed beside it.
		w := newWatch(step.Puzzles, step.Limit, r.Settings.TimeLimit)
		var outcome screen.Outcome
		stuck = w.run(func(ctx context.Context) error {
			outcome = step.Do(ctx, trial.Trial{Solver: s, Limits: r.limits(), Clock: clock.Now, Guard: w.guard})
			return nil
		})
		if stuck != nil {
			return screen.Outcome{Status: record.Timeout, Detail: record.DetailOf(stuck)}, nil
		}
		return outcome, nil
	})
	if stuck != nil && verdict.Status == record.OK {
		verdict.Status, verdict.Detail = record.Timeout, record.DetailOf(stuck)
		verdict.Detail.Cause += screen.InTheCheck
	}
	return verdict
}
