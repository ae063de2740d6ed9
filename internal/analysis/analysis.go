// Package analysis turns a run's samples into estimates, ratios, rankings and fits.
package analysis

import (
	"cmp"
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
	// Faults has the cells of the whole run that bar one of the Solvers, whether or
	// not those cells were chosen.
	Faults []*record.CellResult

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
// baseline; with "" that is the run's own. What the other cells show of a solver's
// faults, or to confirm its answers, still counts.
func Part(run *record.Run, keep func(workload.Cell) bool, baseline string) *Analysis {
	part := *run
	part.Cells = map[workload.Cell]*record.CellResult{}
	a := &Analysis{Run: &part, comparisons: map[comparisonKey]*Comparison{}}
	all := run.Sorted(catalog.Compare)
	fewest := fewestBySet(all)
	for _, recorded := range all {
		if keep(recorded.Cell) {
			a.add(recorded, fewest[recorded.Set])
		}
	}
	slices.SortFunc(a.Solvers, catalog.Compare)
	for _, c := range a.Comparisons {
		c.findFewest(run.Workloads[c.Set].Fewest)
	}
	a.judgeSolvers(all)
	a.confirmAnswers(all)
	for _, c := range a.Comparisons {
		c.rank(cmp.Or(baseline, run.Settings.Baseline))
	}
	return a
}

// add puts a cell into the lists and into its comparison. Fewest is the mean of the
// fewest moves over all rounds of the cell's set.
func (a *Analysis) add(recorded *record.CellResult, fewest float64) {
	c := NewCellStats(recorded)
	c.scaleMoves(fewest)
	if a.Settings.FromGoTest() { // go test takes a cell's samples back to back, and not in rounds.
		c.Timing.Rounds = nil
	}
	if c.OK() && c.Puzzles == 0 {
		c.Puzzles = a.Workloads[c.Set].Puzzles
	}
	a.Run.Cells[c.Cell] = recorded
	a.Cells = append(a.Cells, c)
	if !slices.Contains(a.Solvers, c.Solver) {
		a.Solvers = append(a.Solvers, c.Solver)
	}
	if !slices.Contains(a.Shapes, c.Shape) {
		a.Shapes = append(a.Shapes, c.Shape)
	}
	key := comparisonKey{c.Task, c.Process}
	comparison := a.comparisons[key]
	if comparison == nil {
		comparison = &Comparison{Task: c.Task, Process: c.Process}
		a.comparisons[key] = comparison
		a.Comparisons = append(a.Comparisons, comparison)
	}
	comparison.Cells = append(comparison.Cells, c)
}

// judgeSolvers tells each cell what the whole run shows of its solver.
func (a *Analysis) judgeSolvers(all []*record.CellResult) {
	barred := map[string]bool{}
	for _, c := range all {
		if c.Status.Bars() && slices.Contains(a.Solvers, c.Solver) {
			barred[c.Solver] = true
			a.Faults = append(a.Faults, c)
		}
	}
	gaveLongerPlans := map[string]bool{}
	for _, c := range a.Cells {
		if c.HasLongerPlans() {
			gaveLongerPlans[c.Solver] = true
		}
	}
	for _, c := range a.Cells {
		promise := a.PromiseOf(c.CellResult)
		c.Shortest = promise == record.Shortest || promise == "" && !gaveLongerPlans[c.Solver]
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
func (a *Analysis) Sweeps(shape workload.Shape) (sweeps []Sweep) {
	shaped := lists.Where(a.Comparisons, func(c *Comparison) bool { return c.Shape == shape })
	atAnySize := func(c *Comparison) comparisonKey { return comparisonKey{c.AtAnySize(), c.Process} }
	for _, sizes := range lists.Grouped(shaped, atAnySize) {
		sweeps = append(sweeps, sizes)
	}
	return sweeps
}
