package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/plots"
)

// movesCaption says how to read a figure of moves against runtime.
func movesCaption(drawn []*analysis.Comparison) string {
	sizes := lists.Map(drawn, func(c *analysis.Comparison) int64 { return c.Size })
	least, most := slices.Min(sizes), slices.Max(sizes)
	markers := fmt.Sprintf("Each marker is the mean for one size of the largest jug, from %s to %s.", units.Size(least), units.Size(most))
	if least == most {
		markers = fmt.Sprintf("Each marker is a mean, and the largest jug is of size %s.", units.Size(most))
	}
	if !slices.ContainsFunc(cellsIn(drawn), hasRows) {
		return markers
	}
	dots := fmt.Sprintf("Each dot is one puzzle, and a solver has up to %d for each size.", mostDots+1)
	if least == most {
		return sentences(markers, dots, "A thin line runs through a solver's puzzles.")
	}
	return sentences(markers, dots, "Larger dots are larger jugs, and a thin line runs through the puzzles of one size.",
		"Where a solver's thin lines run along its thick one, its time follows the moves; where they lie one above another like steps, it follows the capacity.")
}

// searchesCaption says how the breadth-first searches in the charts differ.
func (s *subject) searchesCaption(charts []plots.Chart) string {
	return s.explainSearches(distinct(seriesIn(charts), func(series plots.Series) string { return series.Name }))
}

func seriesIn(charts []plots.Chart) (all []plots.Series) {
	for _, chart := range charts {
		all = append(all, chart.Series...)
	}
	return all
}

// keyCaption explains the marks that the charts have.
func (s *subject) keyCaption(v view, charts []plots.Chart) string {
	var band string
	var bars, limits, rings bool
	for _, series := range seriesIn(charts) {
		if series.Style == plots.Band && series.Name != shortestName {
			band = series.Name
		}
		for _, p := range series.Points {
			bars = bars || p.Lo < p.Hi && finite(p.Hi)
			limits = limits || p.AtLimit
			rings = rings || p.Ringed
		}
	}
	return sentences(
		onlyIf(bars, "A bar is the interval of a mean. "+s.explainIntervals()),
		onlyIf(band != "", "The grey band is "+band+", which runs another solver."),
		onlyIf(limits, "A mark at “limit” is where a solver "+strings.Join(lists.Map(v.limits, outcome), " or ")+"."),
		onlyIf(rings, "A ring marks answers that no independent solver confirmed; solvers that share code do not confirm each other."),
	)
}

// barredCaption says why a solver that has a time in the comparisons is barred.
func (s *subject) barredCaption(drawn []*analysis.Comparison) string {
	timed := distinct(cellsIn(drawn), func(c *analysis.CellStats) string { return onlyIf(c.OK(), c.Solver) })
	return sentences(distinct(s.Faults, func(c *record.CellResult) string {
		return onlyIf(slices.Contains(timed, c.Solver), fmt.Sprintf("Do not deploy %s: it is barred, since it %s.", c.Solver, outcomes[c.Status]))
	})...)
}

// faultsCaption accounts for the points that a fault leaves out.
func faultsCaption(drawn []*analysis.Comparison) string {
	faults := distinct(cellsIn(drawn), func(c *analysis.CellStats) string { return onlyIf(atFault(c), c.Solver+" "+outcomes[c.Status]) })
	return onlyIf(faults != nil, "Nothing is drawn where "+units.List(faults)+".")
}
