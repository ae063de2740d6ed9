// Package analysis turns a run's samples into estimates, rankings and fits.
package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Cell is a recorded cell with the medians of its samples. What was not
// measured is NaN.
type Cell struct {
	*record.Cell
	Time, Bytes                                      Estimate
	Allocs, Moves, States, MaxNs, MaxBytes, Resident float64
	// Excess is Moves over the fewest moves.
	Excess float64
	// Behind is the time over that of the fastest in the contest, and Fastest
	// is set for that one and for those tied with it.
	Behind  float64
	Fastest bool
}

// OK reports whether the cell has a time.
func (c *Cell) OK() bool { return c.Status == record.OK }

// Memory returns the bytes allocated for a puzzle or, for a whole process, its
// peak resident bytes.
func (c *Cell) Memory() float64 {
	if c.Process {
		return c.Resident
	}
	return c.Bytes.Median
}

// A Contest is the cells of a task whose times can be compared: calls with
// calls, or whole processes with whole processes.
type Contest struct {
	workload.Task
	Process bool
	Cells   []*Cell
	// Ranked has those with a time, fastest first.
	Ranked []*Cell
	// Fewest is the mean of the fewest moves.
	Fewest float64
}

// Cell returns a solver's cell, or nil.
func (c *Contest) Cell(solver string) *Cell {
	for _, cell := range c.Cells {
		if cell.Solver == solver {
			return cell
		}
	}
	return nil
}

// An Analysis is a run with its estimates. Its lists are in the order shown.
type Analysis struct {
	*record.Run
	Cells    []*Cell
	Contests []*Contest
	Solvers  []string
	Shapes   []workload.Shape
}

// New analyses a run.
func New(run *record.Run) *Analysis {
	a := &Analysis{Run: run}
	for _, recorded := range run.Sorted() {
		c := NewCell(recorded)
		contest := a.Contest(c.Task, c.Process)
		if contest == nil {
			contest = &Contest{Task: c.Task, Process: c.Process}
			a.Contests = append(a.Contests, contest)
		}
		a.Cells, contest.Cells = append(a.Cells, c), append(contest.Cells, c)
		if !slices.Contains(a.Solvers, c.Solver) {
			a.Solvers = append(a.Solvers, c.Solver)
		}
		if !slices.Contains(a.Shapes, c.Shape) {
			a.Shapes = append(a.Shapes, c.Shape)
		}
	}
	slices.SortFunc(a.Solvers, workload.CompareSolvers)
	for _, c := range a.Contests {
		c.rank(run.Workloads[c.Set].Fewest)
	}
	return a
}

// Contest returns a task's contest, or nil.
func (a *Analysis) Contest(task workload.Task, process bool) *Contest {
	for _, c := range slices.Backward(a.Contests) {
		if c.Task == task && c.Process == process {
			return c
		}
	}
	return nil
}

// NewCell takes the medians of a cell's samples.
func NewCell(c *record.Cell) *Cell {
	of := func(field func(record.Sample) float64) Estimate {
		values := make([]float64, len(c.Samples))
		for i, s := range c.Samples {
			values[i] = field(s)
		}
		return NewEstimate(values)
	}
	return &Cell{
		Cell:     c,
		Time:     of(func(s record.Sample) float64 { return s.Ns }),
		Bytes:    of(func(s record.Sample) float64 { return s.Bytes }),
		Allocs:   of(func(s record.Sample) float64 { return s.Allocs }).Median,
		Moves:    of(func(s record.Sample) float64 { return s.Moves }).Median,
		States:   of(func(s record.Sample) float64 { return s.States }).Median,
		MaxNs:    of(func(s record.Sample) float64 { return s.MaxNs }).Median,
		MaxBytes: of(func(s record.Sample) float64 { return s.MaxBytes }).Median,
		Resident: of(func(s record.Sample) float64 { return s.Resident }).Median,
		Excess:   math.NaN(), Behind: math.NaN(),
	}
}

// rank takes the fewest moves from the cells if the record does not have them.
func (c *Contest) rank(fewest float64) {
	c.Fewest = math.NaN()
	for _, cell := range c.Cells {
		if cell.OK() {
			c.Ranked = append(c.Ranked, cell)
		}
		if cell.Moves < c.Fewest || math.IsNaN(c.Fewest) {
			c.Fewest = cell.Moves
		}
	}
	// go test prints few digits, so the two may differ in the last of them.
	if fewest > 0 && !(math.Abs(c.Fewest/fewest-1) < 1e-3) {
		c.Fewest = fewest
	}
	slices.SortStableFunc(c.Ranked, func(a, b *Cell) int { return cmp.Compare(a.Time.Median, b.Time.Median) })
	for _, cell := range c.Ranked {
		best := c.Ranked[0].Time
		cell.Behind, cell.Fastest = cell.Time.Median/best.Median, Tied(cell.Time, best)
		if c.Fewest > 0 {
			cell.Excess = cell.Moves / c.Fewest
		}
	}
}

// A Sweep is the contests that differ in size alone, smallest first.
type Sweep []*Contest

// Sweeps returns the sweeps of a shape.
func (a *Analysis) Sweeps(shape workload.Shape) (sweeps []Sweep) {
	for _, c := range a.Contests {
		at := slices.IndexFunc(sweeps, func(s Sweep) bool {
			return s[0].Kind == c.Kind && s[0].Output == c.Output && s[0].Process == c.Process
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
