package analysis

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/workload"
)

// fittedSizes is how many of the largest sizes a fit uses. Smaller ones are
// ruled by fixed costs.
const fittedSizes = 3

// A Growth is how a solver's costs grow with the size n.
type Growth struct {
	// Time and Memory are the fitted powers of n. Memory is NaN if it was not
	// measured, and 0 if nothing is allocated.
	Time, Memory             float64
	TimeTheory, MemoryTheory string
	From, To                 int64 // the sizes fitted
}

// Growth fits a line to the logarithms of a solver's costs and sizes. It
// reports false if there are too few sizes.
func (s Sweep) Growth(solver string) (Growth, bool) {
	var cells []*Cell
	for _, contest := range s {
		if c := contest.Cell(solver); c != nil && c.OK() {
			cells = append(cells, c)
		}
	}
	if len(cells) < fittedSizes {
		return Growth{}, false
	}
	cells = cells[len(cells)-fittedSizes:]
	fit := func(cost func(*Cell) float64) float64 {
		var x, y []float64
		for _, c := range cells {
			x, y = append(x, math.Log(float64(c.Size))), append(y, math.Log(max(1, cost(c))))
		}
		_, slope := stat.LinearRegression(x, y, nil, false)
		return slope
	}
	g := Growth{
		Time: fit(func(c *Cell) float64 { return c.Time.Median }), Memory: fit((*Cell).Memory),
		From: cells[0].Size, To: cells[fittedSizes-1].Size,
	}
	if rank := catalog.Rank(solver); rank < len(catalog.Entries) && s[0].Kind != workload.Cases {
		time, memory := catalog.Entries[rank].Time, catalog.Entries[rank].Memory
		if time == catalog.Logarithmic && s[0].Output == workload.Plan && s[0].Shape != workload.Unsolvable {
			time = catalog.Faces // the length of the plan
		}
		g.TimeTheory, g.MemoryTheory = theory(time, s[0].Kind), theory(memory, s[0].Kind)
	}
	return g, true
}

func theory(g catalog.Growth, kind workload.Kind) string {
	free := 2
	if kind == workload.Four {
		free = 3
	}
	switch {
	case g == catalog.Constant:
		return "1"
	case g == catalog.Logarithmic:
		return "log n"
	case g == catalog.Faces && free == 2:
		return "n"
	case g == catalog.Faces:
		return fmt.Sprintf("n^%d", free-1)
	case g == catalog.Box:
		return fmt.Sprintf("n^%d", free)
	}
	return ""
}
