// Package analysis turns a run's samples into estimates, ratios, rankings and fits.
package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A CellStats is a recorded cell with the medians of its samples. What was not
// measured is NaN.
type CellStats struct {
	*record.CellResult
	Timing                                           Timing
	Time, Bytes                                      Estimate
	Allocs, Moves, States, MaxNs, MaxBytes, Resident float64
	// Excess is Moves over the fewest moves.
	Excess float64
	// Ratio is its time over that of the solver Baseline, and OverFastest over
	// that of the first in its comparison. Standing follows from the latter; the
	// first itself is Tied or Unclear if another is.
	Ratio, OverFastest Ratio
	Baseline           string
	Standing           Standing
	First              bool
	// Shortest is set if its solver promised shortest plans for these puzzles.
	// One that made no promise is judged by its plans throughout the run.
	Shortest bool
	// Delegates is set if other solvers do its solver's work.
	Delegates bool

	wrongElsewhere bool
}

// OK reports whether the cell has a time.
func (c *CellStats) OK() bool { return c.Status == record.OK }

// Memory returns the bytes allocated for a puzzle or, for a whole process, its
// peak resident bytes.
func (c *CellStats) Memory() float64 {
	if c.Process {
		return c.Resident
	}
	return c.Bytes.Median
}

// Estimate summarizes one value of the cell's samples.
func (c *CellStats) Estimate(of func(record.Sample) float64) Estimate {
	values := make([]float64, len(c.Samples))
	for i, s := range c.Samples {
		values[i] = of(s)
	}
	return NewEstimate(values)
}

// NewCellStats takes the medians of a cell's samples.
func NewCellStats(recorded *record.CellResult) *CellStats {
	c := &CellStats{CellResult: recorded, Timing: TimingOf(recorded), Excess: math.NaN(), Ratio: NoRatio, OverFastest: NoRatio}
	c.Time = c.Timing.Time()
	c.Bytes = c.Estimate(func(s record.Sample) float64 { return s.Bytes })
	c.Allocs = c.Estimate(func(s record.Sample) float64 { return s.Allocs }).Median
	c.Moves = c.Estimate(func(s record.Sample) float64 { return s.Moves }).Median
	c.States = c.Estimate(func(s record.Sample) float64 { return s.States }).Median
	c.MaxNs = c.Estimate(func(s record.Sample) float64 { return s.MaxNs }).Median
	c.MaxBytes = c.Estimate(func(s record.Sample) float64 { return s.MaxBytes }).Median
	c.Resident = c.Estimate(func(s record.Sample) float64 { return s.Resident }).Median
	return c
}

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
func New(run *record.Run) *Analysis { return Against(run, "") }

// Against analyses a run, with its ratios to a baseline. With "" that is the
// run's own. A task on which the baseline has no time takes its fastest solver.
func Against(run *record.Run, baseline string) *Analysis {
	a := &Analysis{Run: run, comparisons: map[comparisonKey]*Comparison{}}
	for _, recorded := range run.Sorted(catalog.Compare) {
		a.add(NewCellStats(recorded))
	}
	slices.SortFunc(a.Solvers, catalog.Compare)
	for _, c := range a.Comparisons {
		c.findFewest(run.Workloads[c.Set].Fewest)
	}
	a.judgeSolvers()
	for _, c := range a.Comparisons {
		c.rank(cmp.Or(baseline, run.Settings.Baseline))
	}
	return a
}

func (a *Analysis) add(c *CellStats) {
	comparison := a.Comparison(c.Task, c.Process)
	if comparison == nil {
		comparison = &Comparison{Task: c.Task, Process: c.Process}
		a.Comparisons = append(a.Comparisons, comparison)
		a.comparisons[comparisonKey{c.Task, c.Process}] = comparison
	}
	a.Cells = append(a.Cells, c)
	comparison.Cells = append(comparison.Cells, c)
	if !slices.Contains(a.Solvers, c.Solver) {
		a.Solvers = append(a.Solvers, c.Solver)
	}
	if !slices.Contains(a.Shapes, c.Shape) {
		a.Shapes = append(a.Shapes, c.Shape)
	}
}

// judgeSolvers tells each cell what the whole run shows of its solver.
func (a *Analysis) judgeSolvers() {
	long, wrong := map[string]bool{}, map[string]bool{}
	for _, c := range a.Cells {
		long[c.Solver] = long[c.Solver] || c.Excess > 1+GoTestRounding
		wrong[c.Solver] = wrong[c.Solver] || c.Status == record.Wrong
	}
	for _, c := range a.Cells {
		promise := a.PromiseOf(c.CellResult)
		c.Shortest = promise == record.Shortest || promise == "" && !long[c.Solver]
		c.Delegates = a.Describe(c.Solver).Delegates
		c.wrongElsewhere = wrong[c.Solver]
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
	for _, c := range a.Comparisons {
		at := slices.IndexFunc(sweeps, func(s Sweep) bool {
			return s[0].Kind == c.Kind && s[0].Group == c.Group && s[0].Output == c.Output && s[0].Process == c.Process
		})
		switch {
		case c.Shape != shape:
		case at < 0:
			sweeps = append(sweeps, Sweep{c})
		default:
			sweeps[at] = append(sweeps[at], c)
		}
	}
	return sweeps
}
