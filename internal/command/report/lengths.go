package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/plots"
)

// This file draws the figure of how long the plans are.

// shortestName names the one line that stands for all solvers whose plans are shortest.
const shortestName = "all shortest"

var (
	lengthAxis = plots.Axis{Label: "moves over the fewest", Unit: plots.Factor, Least: 1}
	// meanLength is all that can be drawn of cells that have no rows.
	meanLength = view{x: sizesAxis, y: lengthAxis, height: exact(func(c *analysis.CellStats) float64 { return c.Excess })}
)

// lacksRows reports whether a cell of a sweep has moves, but not for single puzzles.
func lacksRows(sweep analysis.Sweep) bool {
	return slices.ContainsFunc(cellsIn(sweep), func(c *analysis.CellStats) bool { return finite(c.Excess) && !hasRows(c) })
}

func hasLongerPlans(sweep analysis.Sweep) bool {
	return slices.ContainsFunc(cellsIn(sweep), (*analysis.CellStats).HasLongerPlans)
}

// planLength returns the view of some sweeps' plan lengths.
func (s *subject) planLength(sweeps []analysis.Sweep) view {
	var captions []string
	for _, sweep := range sweeps {
		if lacksRows(sweep) {
			captions = append(captions, "Against size, a point is a solver's mean number of moves over the fewest possible.")
		} else {
			captions = append(captions, "A line shows a solver's plans from the best to the worst, over all puzzles that need a move: "+
				"it stays at 1× for the share that are shortest, and has the median at 50% and the greatest at 100%. "+
				"The grey band “"+shortestName+"” stands for the solvers whose every plan is a shortest.")
		}
	}
	return view{title: "Plan length over the shortest", caption: sentences(lists.Distinct(captions)...), first: hasLongerPlans, panel: s.lengthChart}
}

func (s *subject) lengthChart(sweep analysis.Sweep) plots.Chart {
	var chart plots.Chart
	var allShortest string
	if lacksRows(sweep) {
		chart, allShortest = s.chart(meanLength, sweep), "no solver's mean is above the fewest"
	} else {
		chart, allShortest = s.spreadChart(sweep), "every plan is a shortest"
	}
	if !hasLongerPlans(sweep) {
		chart.Subtitle = allShortest
	}
	return chart
}

// spreadChart takes the puzzles of all sizes together.
func (s *subject) spreadChart(sweep analysis.Sweep) plots.Chart {
	chart := emptyChart(view{x: shareAxis, y: lengthAxis}, sweep)
	if least, most := sweep[0].Size, sweep[len(sweep)-1].Size; least == most {
		chart.Title += ", size " + units.Size(most)
	} else {
		chart.Title += ", sizes " + units.Size(least) + " to " + units.Size(most)
	}
	someShortest := false
	for _, solver := range s.Solvers {
		plans := planLengths(cellsAlong(sweep, solver))
		switch {
		case len(plans) == 0:
		case plans[len(plans)-1].ratio <= 1:
			someShortest = true
		default:
			series := s.series(solver)
			series.Points = s.spread(plans)
			chart.Series = append(chart.Series, series)
		}
	}
	if someShortest {
		chart.Series = append(chart.Series, plots.Series{Name: shortestName, Style: plots.Band, Points: []plots.Point{{X: 0, Y: 1}, {X: 1, Y: 1}}})
	}
	return chart
}

// A length is one plan's moves over the fewest, with the cell that has the plan.
type length struct {
	ratio float64
	cell  *analysis.CellStats
}

// planLengths returns the lengths of some cells' plans, in ascending order.
func planLengths(cells []*analysis.CellStats) (plans []length) {
	for _, c := range cells {
		for _, ratio := range c.Lengths {
			plans = append(plans, length{ratio, c})
		}
	}
	slices.SortStableFunc(plans, func(a, b length) int { return cmp.Compare(a.ratio, b.ratio) })
	return plans
}

// spread has the usual percentiles of some plans, and a point where the shortest plans end.
func (s *subject) spread(plans []length) (points []plots.Point) {
	var ratios analysis.Lengths
	ringed := false
	for _, plan := range plans {
		ratios = append(ratios, plan.ratio)
		ringed = ringed || unconfirmed(plan.cell)
	}
	shares := []float64{ratios.ShortestShare()}
	for _, percent := range drawnPercents {
		shares = append(shares, percent/100)
	}
	slices.Sort(shares)
	for _, share := range slices.Compact(shares) {
		plan := plans[analysis.NearestRank(share, len(plans))-1]
		if share == 0.5 { // The median of an even number of plans lies between two of them.
			plan.ratio = ratios.Median()
		}
		note := fmt.Sprintf("%d Over all sizes drawn, %s of %s are within %s the fewest moves",
			s.places[plan.cell], percent(share), units.Count(len(plans), "plan"), units.Factor(plan.ratio))
		if share > 0 {
			points = append(points, plots.Point{X: share, Y: plan.ratio, Ringed: ringed, Note: note})
		}
	}
	return points
}
