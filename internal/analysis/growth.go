package analysis

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload"
)

// A fit uses the fittedSizes largest sizes, and all others within a factor of
// fittedSpan of the largest. Smaller ones are ruled by fixed costs.
const (
	fittedSizes = 3
	fittedSpan  = 100
)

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
func (a *Analysis) Growth(s Sweep, solver string) (Growth, bool) {
	var cells []*CellStats
	for _, comparison := range s {
		if c := comparison.Cell(solver); c != nil && c.OK() {
			cells = append(cells, c)
		}
	}
	if len(cells) < fittedSizes {
		return Growth{}, false
	}
	largest := cells[len(cells)-1].Size
	for len(cells) > fittedSizes && cells[0].Size < largest/fittedSpan {
		cells = cells[1:]
	}
	fit := func(cost func(*CellStats) float64) float64 {
		var x, y []float64
		for _, c := range cells {
			x, y = append(x, math.Log(float64(c.Size))), append(y, math.Log(max(1, cost(c))))
		}
		_, slope := stat.LinearRegression(x, y, nil, false)
		return slope
	}
	g := Growth{
		Time: fit(func(c *CellStats) float64 { return c.Time.Value }), Memory: fit((*CellStats).Memory),
		From: cells[0].Size, To: largest,
	}
	if free := s[0].Kind.Family().Free; free > 0 {
		d := a.Describe(solver)
		g.TimeTheory, g.MemoryTheory = theory(d.Time, free), theory(d.Memory, free)
		if d.Time == algorithms.Logarithmic && s[0].Output == workload.Plan && s[0].Shape != workload.Unsolvable {
			g.TimeTheory = planLength(free)
		}
	}
	return g, true
}

func theory(g algorithms.Growth, free int) string {
	switch g {
	case algorithms.Constant:
		return "1"
	case algorithms.Logarithmic:
		return "log n"
	case algorithms.Faces:
		return power(free - 1)
	case algorithms.Box:
		return power(free)
	}
	return ""
}

func power(exponent int) string {
	if exponent == 1 {
		return "n"
	}
	return fmt.Sprintf("n^%d", exponent)
}

// planLength is how a plan grows: m moves reach about m^(free−1) amounts.
func planLength(free int) string {
	if free == 2 {
		return "n"
	}
	return fmt.Sprintf("n^(1/%d)", free-1)
}
