// Package analysis turns a run's samples into estimates, ratios, rankings and fits.
package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// An Analysis is a run with its estimates. Its lists are in the order shown.
type Analysis struct {
	*record.Run
	Cells       []*CellStats
	Comparisons []*Comparison
	Solvers     []string
	Shapes      []workload.Shape

	comparisons map[comparisonKey]*Comparison
}

type comparisonKey struct {
	task    workload.Task
	process bool
}

// New analyses a run, against the baseline that it was given.
func New(run *record.Run) *Analysis {
	return Part(run, func(workload.Cell) bool { return true }, "")
}

// Part analyses the cells of a run that keep accepts, with their ratios to a
// baseline; with "" that is the run's own. What the other cells show of a solver
// or its answers still counts.
func Part(run *record.Run, keep func(workload.Cell) bool, baseline string) *Analysis {
	part := *run
	part.Cells = map[workload.Cell]*record.CellResult{}
	part.Warnings = slices.Clone(run.Warnings)
	a := &Analysis{Run: &part, comparisons: map[comparisonKey]*Comparison{}}
	all := run.Sorted(catalog.Compare)
	for _, recorded := range all {
		if keep(recorded.Cell) {
			part.Cells[recorded.Cell] = recorded
			a.add(NewCellStats(recorded))
		}
	}
	a.Solvers = lists.Distinct(lists.Map(a.Cells, func(c *CellStats) string { return c.Solver }))
	a.Shapes = lists.Distinct(lists.Map(a.Cells, func(c *CellStats) workload.Shape { return c.Shape }))
	slices.SortFunc(a.Solvers, catalog.Compare)
	for _, cells := range lists.Grouped(a.Cells, func(c *CellStats) comparisonKey { return comparisonKey{c.Task, c.Process} }) {
		c := &Comparison{Task: cells[0].Task, Process: cells[0].Process, Cells: cells}
		c.findFewest(run.Workloads[c.Set].Fewest)
		a.Comparisons = append(a.Comparisons, c)
		a.comparisons[comparisonKey{c.Task, c.Process}] = c
	}
	a.judgeSolvers(all)
	a.confirmAnswers(all)
	for _, c := range a.Comparisons {
		c.rank(cmp.Or(baseline, run.Settings.Baseline))
	}
	return a
}

func (a *Analysis) add(c *CellStats) {
	if a.Settings.FromGoTest() { // That takes a cell's samples back to back.
		c.Timing.Rounds = nil
	}
	if c.OK() && c.Puzzles == 0 {
		c.Puzzles = a.Workloads[c.Set].Puzzles
	}
	a.Cells = append(a.Cells, c)

}

// judgeSolvers tells each cell what the whole run shows of its solver.
func (a *Analysis) judgeSolvers(all []*record.CellResult) {
	long, barred := map[string]bool{}, map[string]bool{}
	for _, c := range a.Cells {
		long[c.Solver] = long[c.Solver] || c.Excess > 1+GoTestRounding
		barred[c.Solver] = barred[c.Solver] || c.Status.Bars()
	}
	for _, c := range all {
		if c.Status.Bars() && !barred[c.Solver] && slices.Contains(a.Solvers, c.Solver) {
			barred[c.Solver] = true
			a.Warnings = append(a.Warnings, fmt.Sprintf("%s is barred by its status %s on %v, which is not among the cells chosen", c.Solver, c.Status, c.Task))
		}
	}
	for _, c := range a.Cells {
		promise := a.PromiseOf(c.CellResult)
		c.Shortest = promise == record.Shortest || promise == "" && !long[c.Solver]
		c.Delegates = a.Describe(c.Solver).Delegates
		c.Trusted = !barred[c.Solver]
	}
}

// Comparison returns a task's comparison, or nil.
func (a *Analysis) Comparison(task workload.Task, process bool) *Comparison {
	return a.comparisons[comparisonKey{task, process}]
}

// A Sweep is the comparisons that differ in size alone, smallest first.
type Sweep []*Comparison

// Sweeps returns the sweeps of a shape.
func (a *Analysis) Sweeps(shape workload.Shape) []Sweep {
	shaped := lists.Where(a.Comparisons, func(c *Comparison) bool { return c.Shape == shape })
	alike := lists.Grouped(shaped, func(c *Comparison) comparisonKey { return comparisonKey{c.AtAnySize(), c.Process} })
	return lists.Map(alike, func(sizes []*Comparison) Sweep { return sizes })
}
