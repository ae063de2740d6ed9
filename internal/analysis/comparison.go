package analysis

import (
	"cmp"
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
	// Timed has those with a time, fastest first.
	Timed []*CellStats
	// Ranking chooses among those that no status bars, and that give
	// shortest plans unless the task's judge takes any.
	Ranking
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

// GoTestRounding is how far a figure that go test prints can be from the true one.
const GoTestRounding = 1e-3

// findFewest gives the comparison its fewest moves, and each cell its excess.
func (c *Comparison) findFewest(recorded float64) {
	c.Fewest = math.NaN()
	var ofRows float64 // It is the same for every cell that has rows.
	for _, cell := range c.Cells {
		if cell.Moves < c.Fewest || math.IsNaN(c.Fewest) {
			c.Fewest = cell.Moves
		}
		ofRows = cmp.Or(ofRows, cell.fewest)
	}
	if ofRows > 0 {
		c.Fewest = ofRows
	} else if recorded > 0 && !(math.Abs(c.Fewest/recorded-1) < GoTestRounding) {
		c.Fewest = recorded
	}
	for _, cell := range c.Cells {
		if cell.OK() && c.Fewest > 0 {
			cell.Excess = cell.Moves / cmp.Or(cell.fewest, c.Fewest)
		}
	}
}

// rank divides by the named baseline if that has a time, or else by the chosen
// solver, or else by the fastest.
func (c *Comparison) rank(baseline string) {
	problem := c.Kind.Family().Problem
	anyPlan := problem != nil && !problem.Format.NeedsShortest()
	var candidates []Candidate
	for _, cell := range c.Cells {
		if cell.OK() {
			allowed := cell.Trusted && (anyPlan || cell.Shortest)
			candidates = append(candidates, Candidate{cell.Solver, cell.Timing, cell.Delegates, !allowed})
			c.Timed = append(c.Timed, cell)
		}
	}
	if len(c.Timed) == 0 {
		return
	}
	slices.SortStableFunc(c.Timed, func(a, b *CellStats) int { return cmp.Compare(a.Time.Value, b.Time.Value) })
	c.Ranking = Rank(candidates)
	base := c.Cell(baseline)
	if base == nil || !base.OK() {
		base = cmp.Or(c.Cell(c.Chosen), c.Timed[0])
	}
	for _, cell := range c.Timed {
		cell.Baseline, cell.Ratio = base.Solver, cell.Over(base)
		cell.Standing, cell.Chosen = c.Standings[cell.Solver], cell.Solver == c.Chosen
		cell.Fastest = cell.Solver == c.First || cell.Standing == Fastest || cell.Standing == Tied
	}
}
