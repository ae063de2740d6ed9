package report

import (
	"cmp"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/plots"
)

func (s *subject) profile() plots.Figure {
	f := plots.Figure{
		Title: "Performance profile", Columns: 2,
		Caption: "The share of all tasks that a solver does within a factor of the fastest time (Dolan and Moré). " +
			"Higher and further left is better. A line that stops short of 100% has tasks that it cannot do.",
	}
	timed := lists.Where(s.Comparisons, func(c *analysis.Comparison) bool { return c.Timed != nil })
	for _, alike := range lists.Grouped(timed, func(c *analysis.Comparison) bool { return c.Process }) {
		chart := plots.Chart{
			Title: map[bool]string{false: "calls", true: "whole processes"}[alike[0].Process],
			X:     plots.Axis{Label: "time over the fastest", Unit: plots.Factor}, Y: plots.Axis{Label: "tasks", Unit: plots.Share},
		}
		for _, solver := range s.Solvers {
			if points := profileLine(alike, solver); points != nil {
				series := s.series(solver)
				series.Points = points
				chart.Series = append(chart.Series, series)
			}
		}
		f.Panels = append(f.Panels, chart)
	}
	f.Caption = sentences(f.Caption, s.barredCaption(timed))
	return f
}

// profileLine has a point at the factors 1, 2, 4 and so on, until it is past all of a solver's ratios.
func profileLine(comparisons []*analysis.Comparison, solver string) (points []plots.Point) {
	var ratios []float64
	for _, comparison := range comparisons {
		if c := comparison.Cell(solver); c != nil && c.OK() {
			ratios = append(ratios, c.Over(comparison.Timed[0]).Value)
		}
	}
	for factor, done := 1.0, 0; done < len(ratios); factor *= 2 {
		done = len(lists.Where(ratios, func(ratio float64) bool { return cmp.Compare(ratio, factor) <= 0 }))
		points = append(points, plots.Point{X: factor, Y: float64(done) / float64(len(comparisons))})
	}
	return points
}
