package recommend

import (
	"math"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/jug"
)

// A storedRun makes candidates from the cells of a run.
type storedRun struct{ *analysis.Analysis }

func (s storedRun) candidates(q question) (all []*candidate) {
	for _, solver := range q.solvers {
		all = append(all, s.assess(q, solver))
	}
	return all
}

// assess holds a solver to a question.
func (s storedRun) assess(q question, solver string) *candidate {
	const roundingRoom = 1.01 // keeps a size that is written to three figures above the true one
	c := &candidate{solver: solver, delegates: s.Describe(solver).Delegates}
	var timings []analysis.Timing
	var weights []float64
	for _, p := range q.parts {
		var cell *analysis.CellStats
		if comparison := s.Comparison(p.Task, false); comparison != nil {
			cell = comparison.Cell(solver)
		}
		switch {
		case cell != nil && cell.OK():
			c.addCell(cell, p.weight, q.Needs)
			if p.weight > 0 {
				timings, weights = append(timings, cell.Timing), append(weights, p.weight)
			}
		case cell != nil:
			c.failure, c.detail = cell.Status, cell.Detail
		case c.failure == "":
			c.failure, c.detail.Cause = unmeasured, "it has no time for some of this workload"
		}
		c.onlyValid = c.onlyValid || cell != nil && !cell.Shortest
	}
	if c.failure == "" {
		c.timings, c.weights = timings, weights
		c.timeNs, c.hasTime = c.timing().Mean(), true
	}
	for _, cell := range s.Cells {
		if cell.Solver == solver && cell.Status.Bars() {
			c.failure, c.detail = cell.Status, record.Detail{Cause: cell.Detail.Cause + ", on " + cell.Task.String()}
		}
	}
	c.holdTo(q.Needs)
	if c.tooLarge {
		c.enoughMemory = math.Ceil(roundingRoom * c.maxBytes)
	}
	c.disproved = c.notShortest || c.tooLarge || q.forAll() && c.tooManyMisses
	c.open = !c.disproved && s.metItsLimit(c.failure, q.Needs)
	return c
}

// metItsLimit reports whether a failure is a limit of the run that the needs might have allowed.
func (s storedRun) metItsLimit(failure record.Status, n Needs) bool {
	switch failure {
	case record.Timeout:
		return n.MaxLatency == 0 || !n.forAll() || n.MaxLatency > s.Settings.TimeLimit
	case record.Memory:
		return n.MaxMemory == 0 || n.MaxMemory > s.Settings.MemoryLimit
	}
	return failure == record.Unchecked
}

// addCell takes the rows of a cell, which stand for so many puzzles of the workload.
func (t *tally) addCell(cell *analysis.CellStats, weight float64, n Needs) {
	late := map[jug.Puzzle]bool{}
	for row := range cell.Rows() {
		t.count(row.Ns, max(1, weight)/float64(cell.Puzzles))
		if n.late(row.Ns) && !late[*row.Puzzle] {
			late[*row.Puzzle] = true
			t.addLate(&item{Entry: Entry{Puzzle: *row.Puzzle}}, row.Ns)
		}
	}
	t.worstNs, t.maxBytes = max(t.worstNs, cell.MaxNs), max(t.maxBytes, cell.MaxBytes)
	if first := cell.Samples[0].Draw; first != nil && first.Round == 0 { // Every round has the same puzzles.
		t.timed += len(first.Puzzles)
	} else {
		t.timed += cell.Puzzles
	}
}
