// Package analysis turns a run's samples into estimates, ratios, rankings and fits.
package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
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

// confirmAnswers strengthens the check of counts that the run itself confirms:
// two solvers that share no code gave them, or one whose own check was stronger.
// The counts are those of each cell's first round.
func (a *Analysis) confirmAnswers(all []*record.CellResult) {
	type counts struct {
		set    workload.Set
		digest string
	}
	confirmed, givenBy := map[counts]bool{}, map[counts][]string{}
	for _, c := range all {
		key := counts{c.Set, c.Answers}
		delegates := a.Describe(c.Solver).Delegates || c.Process && c.Solver == catalog.OwnProgram
		switch {
		case c.Status != record.OK || c.Answers == "":
		case c.Check == record.Matched || c.Check == record.Replayed:
			confirmed[key] = true
		case !delegates:
			unrelated := func(other string) bool { return !catalog.ShareCode(c.Solver, other) }
			confirmed[key] = confirmed[key] || slices.ContainsFunc(givenBy[key], unrelated)
			givenBy[key] = append(givenBy[key], c.Solver)
		}
	}
	for _, c := range a.Cells {
		if c.Check == record.Properties && confirmed[counts{c.Set, c.Answers}] {
			c.Check = record.Matched
			if c.Output == workload.Plan && c.Moves > 0 {
				c.Check = record.Replayed
			}
		}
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

// Describe returns what a solver of the run said of itself. Where the record
// does not say, the project's solver of that name is asked. A program says
// nothing, whatever its name.
func (a *Analysis) Describe(name string) algorithms.Description {
	if a.IsProgram(name) {
		return algorithms.Description{}
	}
	if d, ok := a.Described[name]; ok {
		return d
	}
	return catalog.Describe(catalog.All().Find(name))
}

// PromiseOf returns what a cell's solver promised, or "" if nobody knows. Where
// the record does not say, the project's solver of that name is asked about a
// puzzle that all of them take: each has one promise for all that it handles.
func (a *Analysis) PromiseOf(c *record.CellResult) record.Promise {
	ours := catalog.All().Find(c.Solver)
	if _, described := a.Described[c.Solver]; c.Promise != "" || c.Process || described || ours == nil {
		return c.Promise
	}
	return record.PromiseOf(ours, []jug.Puzzle{workload.Cases.Example()})
}

// WhyUntimed says why none of a solver's cells has a time, and what would give it
// one. It is "" if one has, or if the run has no cell of that solver.
func WhyUntimed(run *record.Run, solver string) (why string) {
	for _, c := range run.Sorted(catalog.Compare) {
		switch {
		case c.Solver != solver:
		case c.Status == record.OK:
			return ""
		case c.Status != record.Unsupported:
			why = fmt.Sprintf("its status on %v is %s", c.Task, c.Status)
		case why == "":
			why = "it handles none of these puzzles" + familiesFor(catalog.All().Find(solver), run)
		}
	}
	return why
}

// familiesFor offers the families that a solver of ours handles, and that a run has not tried.
func familiesFor(s algorithms.Solver, run *record.Run) string {
	if s == nil {
		return ""
	}
	untried := workload.Kinds()
	for set := range run.Workloads {
		untried = slices.DeleteFunc(untried, func(k workload.Kind) bool { return k == set.Kind })
	}
	families := lists.Where(untried, func(k workload.Kind) bool { return s.Supports(k.Example()) != algorithms.Unsupported })
	return "; the families " + units.List(families) + " would time it, as in --suite gate"
}
