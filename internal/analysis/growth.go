package analysis

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/lists"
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
	// Time and Memory are the fitted powers of n. The interval of Time covers the
	// noise of timing, and not how well a power fits. Memory is NaN if it was not
	// measured, and 0 if nothing is allocated.
	Time                     Estimate
	Memory                   float64
	TimeTheory, MemoryTheory string
	From, To                 int64 // the sizes fitted
}

// Fit fits a line to the logarithms of the costs and sizes of one solver's cells,
// which come smallest first. It reports false if too few have a time.
func Fit(cells []*CellStats) (Growth, bool) {
	cells = lists.Where(cells, func(c *CellStats) bool { return c != nil && c.OK() })
	if len(cells) < fittedSizes {
		return Growth{}, false
	}
	largest := cells[len(cells)-1].Size
	for len(cells) > fittedSizes && cells[0].Size < largest/fittedSpan {
		cells = cells[1:]
	}
	var sizes, bytes []float64
	for _, c := range cells {
		sizes, bytes = append(sizes, math.Log(float64(c.Size))), append(bytes, math.Log(max(1, c.Memory())))
	}
	_, memory := stat.LinearRegression(sizes, bytes, nil, false)
	return Growth{Time: slope(sizes, cells), Memory: memory, From: cells[0].Size, To: largest}, true
}

// slope returns that of the cells' log times against x, by least squares. It is a
// weighted sum of those logarithms.
func slope(x []float64, cells []*CellStats) Estimate {
	mean, squares := stat.Mean(x, nil), stat.Variance(x, nil)*float64(len(x)-1)
	var sum float64
	var terms []term
	for i, c := range cells {
		weight := (x[i] - mean) / squares
		sum += weight * math.Log(c.Time.Value)
		terms = append(terms, c.Timing.terms(weight)...)
	}
	half := reach(terms, Confidence)
	return Estimate{sum, sum - half, sum + half}
}

// Growth is the [Fit] of a solver in a sweep, with what the solver's theory says.
func (a *Analysis) Growth(s Sweep, solver string) (Growth, bool) {
	g, ok := Fit(lists.Map(s, func(c *Comparison) *CellStats { return c.Cell(solver) }))
	if free := s[0].Kind.Family().Free; free > 0 {
		d := a.Describe(solver)
		g.TimeTheory, g.MemoryTheory = theory(d.Time, free), theory(d.Memory, free)
		if d.Time == algorithms.Logarithmic && s[0].Output == workload.Plan && s[0].Shape != workload.Unsolvable {
			g.TimeTheory = planLength(free)
		}
	}
	return g, ok
}

func theory(g algorithms.Growth, free int) string {
	return map[algorithms.Growth]string{
		algorithms.Constant: "1", algorithms.Logarithmic: "log n", algorithms.Faces: power(free - 1), algorithms.Box: power(free),
	}[g]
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
