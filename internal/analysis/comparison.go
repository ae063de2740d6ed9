package analysis

import (
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/workload"
)

// A Comparison is the cells of a task whose times can be compared: calls with
// calls, or whole processes with whole processes.
type Comparison struct {
	workload.Task
	Process bool
	Cells   []*CellStats
	// Ranked has those with a time, fastest first.
	Ranked []*CellStats
	// Fewest is the mean of the fewest moves.
	Fewest float64
}

// Cell returns a solver's cell, or nil.
func (c *Comparison) Cell(solver string) *CellStats {
	for _, cell := range c.Cells {
		if cell.Solver == solver {
			return cell
		}
	}
	return nil
}

// Over returns a cell's time over that of another in its comparison.
func (c *CellStats) Over(other *CellStats) Ratio {
	if c == other && c.OK() {
		return Ratio{1, 1, 1}
	}
	return Compare(c.Timing, other.Timing)
}

func candidates(cells []*CellStats, keep func(*CellStats) bool) (kept []Candidate) {
	for _, cell := range cells {
		if cell.OK() && keep(cell) {
			kept = append(kept, Candidate{cell.Solver, cell.Delegates, cell.Timing})
		}
	}
	return kept
}

// ChooseAmong picks the fastest of the cells that keep accepts.
func (c *Comparison) ChooseAmong(keep func(*CellStats) bool) Choice {
	return Choose(candidates(c.Cells, keep))
}

// Choice returns the solver to deploy, among those that are wrong nowhere in the
// run. It gives shortest plans, unless the task's judge takes any.
func (c *Comparison) Choice() Choice {
	judge := c.Kind.Family().Problem
	anyPlan := judge != nil && !judge.Format.NeedsShortest()
	return c.ChooseAmong(func(cell *CellStats) bool { return (anyPlan || cell.Shortest) && !cell.wrongElsewhere })
}

// GoTestRounding is how far a figure that go test prints can be from the true one.
const GoTestRounding = 1e-3

// findFewest takes the fewest moves from the cells if the record does not have them.
func (c *Comparison) findFewest(recorded float64) {
	c.Fewest = math.NaN()
	for _, cell := range c.Cells {
		if cell.Moves < c.Fewest || math.IsNaN(c.Fewest) {
			c.Fewest = cell.Moves
		}
	}
	if recorded > 0 && !(math.Abs(c.Fewest/recorded-1) < GoTestRounding) {
		c.Fewest = recorded
	}
	for _, cell := range c.Cells {
		if cell.OK() && c.Fewest > 0 {
			cell.Excess = cell.Moves / c.Fewest
		}
	}
}

// rank divides by the named baseline if that has a time, or else by the fastest.
func (c *Comparison) rank(baseline string) {
	for _, e := range order(candidates(c.Cells, func(*CellStats) bool { return true })) {
		c.Ranked = append(c.Ranked, c.Cell(e.Solver))
	}
	if len(c.Ranked) == 0 {
		return
	}
	first, base := c.Ranked[0], c.Cell(baseline)
	if base == nil || !base.OK() {
		base = first
	}
	first.First = true
	var others []Standing
	for _, cell := range c.Ranked {
		cell.Baseline, cell.Ratio = base.Solver, cell.Over(base)
		cell.OverFastest = cell.Over(first)
		if cell != first {
			cell.Standing = cell.OverFastest.Standing()
			others = append(others, cell.Standing)
		}
	}
	switch {
	case slices.Contains(others, Unclear):
		first.Standing = Unclear
	case slices.Contains(others, Tied):
		first.Standing = Tied
	default:
		first.Standing = Fastest
	}
}
