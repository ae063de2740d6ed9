package analysis

import (
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// Part analyses some of a run's cells, as [Against] does all. A solver that is
// wrong in a cell left out gets a warning, and is still not one to deploy.
func Part(run *record.Run, cells []workload.Cell, baseline string) *Analysis {
	part := *run
	part.Cells = map[workload.Cell]*record.CellResult{}
	part.Warnings = slices.Clone(run.Warnings)
	for _, c := range cells {
		part.Cells[c] = run.Cells[c]
	}
	a := Against(&part, baseline)
	for _, wrong := range run.Sorted(catalog.Compare) {
		if wrong.Status != record.Wrong {
			continue
		}
		unseen := false
		for _, c := range a.Cells {
			if c.Solver == wrong.Solver && !c.wrongElsewhere {
				c.wrongElsewhere, unseen = true, true
			}
		}
		if unseen {
			part.Warnings = append(part.Warnings, fmt.Sprintf("%s is wrong on %v, which is not among the cells chosen", wrong.Solver, wrong.Task))
		}
	}
	return a
}

// Trusted reports whether the cell's solver is wrong nowhere in the run.
func (c *CellStats) Trusted() bool { return !c.wrongElsewhere }
