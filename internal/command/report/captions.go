package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/plots"
)

func movesCaption(sweeps []analysis.Sweep) string {
	sizes := lists.Map(slices.Concat(sweeps...), func(c *analysis.Comparison) int64 { return c.Size })
	least, most := slices.Min(sizes), slices.Max(sizes)
	markers := fmt.Sprintf("Each marker is the mean for one size of the largest jug, from %s to %s.", units.Size(least), units.Size(most))
	if least == most {
		markers = fmt.Sprintf("Each marker is a mean, and the largest jug is of size %s.", units.Size(most))
	}
	return sentences(onlyIf(slices.ContainsFunc(cellsIn(slices.Concat(sweeps...)), hasRows),
		fmt.Sprintf("Each dot is one puzzle, and a solver has up to %d for each size.", mostDots+1)), markers)
}

// keyCaption explains the marks that the charts have.
func (s *subject) keyCaption(v view, charts []plots.Chart) string {
	series := slices.Concat(lists.Map(charts, func(c plots.Chart) []plots.Series { return c.Series })...)
	points := slices.Concat(lists.Map(series, func(s plots.Series) []plots.Point { return s.Points })...)
	bands := lists.Distinct(lists.Map(lists.Where(series, func(s plots.Series) bool { return s.Style == plots.Band }), func(s plots.Series) string { return s.Name }))
	bars := slices.ContainsFunc(points, func(p plots.Point) bool { return p.Lo < p.Hi && finite(p.Hi) })
	limits := slices.ContainsFunc(points, func(p plots.Point) bool { return p.AtLimit })
	rings := slices.ContainsFunc(points, func(p plots.Point) bool { return p.Ringed })
	return sentences(
		onlyIf(bars, "A bar is the interval of a mean. "+s.explainIntervals()),
		onlyIf(bands != nil, "The grey band is "+units.List(bands)+", which runs another solver."),
		onlyIf(limits, "A mark at “limit” is where a solver "+strings.Join(lists.Map(v.limits, outcome), " or ")+"."),
		onlyIf(rings, "A ring marks answers that no independent solver confirmed; solvers that share code do not confirm each other."),
	)
}

// faultsCaption accounts for the points that a fault leaves out.
func faultsCaption(sweeps []analysis.Sweep) string {
	faults := lists.Distinct(lists.Map(lists.Where(cellsIn(slices.Concat(sweeps...)), atFault), fault))
	return onlyIf(faults != nil, "Nothing is drawn where "+units.List(faults)+".")
}
