package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/plots"
)

// line returns a solver's cells as points, from left to right. Of those at a limit
// it takes the first alone, since the others were not run.
func (s *subject) line(v view, cells []*analysis.CellStats) (points []plots.Point) {
	stopped := false
	for _, c := range cells {
		p, moves := s.point(c), c.Moves
		switch {
		case c.OK():
			y := v.height(c)
			p.Y, p.Lo, p.Hi = y.Value, y.Lo, y.Hi
		case !stopped && slices.Contains(v.limits, c.Status):
			p.AtLimit, moves, stopped = true, s.fewest(c), true
		default:
			continue
		}
		if v.x == movesAxis {
			p.X = moves
		}
		if !math.IsNaN(p.X + p.Y) {
			points = append(points, p)
		}
	}
	slices.SortStableFunc(points, func(a, b plots.Point) int { return cmp.Compare(a.X, b.X) })
	return points
}

// point starts the point of a cell. Every note starts with its cell's place in the
// page's table. The page shows what follows that, or else the cell's own figures.
func (s *subject) point(c *analysis.CellStats) plots.Point {
	return plots.Point{X: float64(c.Size), Ringed: unconfirmed(c), Note: strconv.Itoa(s.places[c])}
}

// mostDots is how many of a cell's puzzles are drawn, besides its slowest. More
// would make a blot, and a large page.
const mostDots = 16

// plannedRows returns a cell's rows whose puzzles have a plan.
func plannedRows(c *analysis.CellStats) (rows []record.Row) {
	for r := range c.Rows() {
		if r.Moves != record.NoPlan {
			rows = append(rows, r)
		}
	}
	return rows
}

// dots returns a dot for each of a cell's puzzles that has a plan. Of many it takes
// the slowest, and some that are evenly spaced in the order of their fewest moves.
func (s *subject) dots(c *analysis.CellStats) (dots []plots.Point) {
	rows := plannedRows(c)
	if len(rows) > mostDots {
		slices.SortStableFunc(rows, func(a, b record.Row) int { return cmp.Compare(a.Fewest, b.Fewest) })
		kept := []record.Row{slices.MaxFunc(rows, func(a, b record.Row) int { return cmp.Compare(a.Ns, b.Ns) })}
		for i := range mostDots {
			kept = append(kept, rows[i*(len(rows)-1)/(mostDots-1)])
		}
		rows = lists.Distinct(kept)
	}
	for _, r := range rows {
		note := fmt.Sprintf("%d %s in %s: %v", s.places[c], units.Count(r.Moves, "move"), marked(units.Time(r.Ns), c), r.Puzzle)
		dots = append(dots, plots.Point{X: float64(r.Moves), Y: r.Ns, Note: note})
	}
	return dots
}

// A trend has at most mostSteps points, and each is a median of at least leastInStep
// puzzles, so that one stray time does not bend it.
const mostSteps, leastInStep = 6, 3

// trend returns a line through a cell's puzzles. It sorts them by their moves into equal
// groups, and has a point at the median moves and the median time of each group.
func trend(c *analysis.CellStats) (points []plots.Point) {
	rows := lists.Where(plannedRows(c), func(r record.Row) bool { return r.Moves > 0 })
	slices.SortStableFunc(rows, func(a, b record.Row) int { return cmp.Compare(a.Moves, b.Moves) })
	steps := min(mostSteps, len(rows)/leastInStep)
	for i := range steps {
		var moves, times []float64
		for _, r := range rows[i*len(rows)/steps : (i+1)*len(rows)/steps] {
			moves = append(moves, float64(r.Moves))
			times = append(times, r.Ns)
		}
		points = append(points, plots.Point{X: analysis.Median(moves), Y: analysis.Median(times)})
	}
	return points
}

// clouds returns a cloud for each cell that has dots. The larger its size is within
// the sweep, the larger are its dots.
func (s *subject) clouds(sweep analysis.Sweep, solver string) (clouds []plots.Cloud) {
	for i, comparison := range sweep {
		c := comparison.Cell(solver)
		if c == nil {
			continue
		}
		if dots := s.dots(c); dots != nil {
			clouds = append(clouds, plots.Cloud{Dots: dots, Trend: trend(c), Weight: float64(i+1) / float64(len(sweep))})
		}
	}
	return clouds
}

// drawnPercents are the points of a line that shows a distribution.
var drawnPercents = []float64{1, 10, 25, 50, 75, 90, 95, 100}

// percentiles returns the times within which a cell solved some shares of its puzzles.
func (s *subject) percentiles(c *analysis.CellStats) (points []plots.Point) {
	if atLimit(c) {
		return []plots.Point{{X: 1, AtLimit: true, Note: s.point(c).Note}}
	}
	for _, percent := range drawnPercents {
		ns := c.Percentile(percent / 100)
		if percent == 50 { // The median of an even number of times lies between two of them.
			ns = c.MedianNs
		}
		if finite(ns) {
			note := fmt.Sprintf("%d %.0f%% of %s within %s", s.places[c], percent, units.Count(c.Puzzles, "puzzle"), marked(units.Time(ns), c))
			points = append(points, plots.Point{X: percent / 100, Y: ns, Ringed: unconfirmed(c), Note: note})
		}
	}
	return points
}

// emptyChart returns a sweep's chart with no series.
func emptyChart(v view, sweep analysis.Sweep) plots.Chart {
	return plots.Chart{Title: sweep[0].Label() + ", " + outputName(sweep[0]), Subtitle: about(sweep[0]), X: v.x, Y: v.y}
}

// chart has a series for each solver that has something to show in a sweep.
func (s *subject) chart(v view, sweep analysis.Sweep) plots.Chart {
	if v.panel != nil {
		return v.panel(sweep)
	}
	chart := emptyChart(v, sweep)
	if v.x == shareAxis { // The sweep then has one size.
		chart.Title += ", size " + units.Size(sweep[0].Size)
	}
	for _, solver := range s.Solvers {
		series := s.series(solver)
		cells := cellsAlong(sweep, solver)
		if v.x != shareAxis {
			series.Points = s.line(v, cells)
		} else if cells != nil {
			series.Points = s.percentiles(cells[0])
		}
		// A band's dots would only repeat those of the solver that it runs.
		if v.x == movesAxis && series.Style != plots.Band {
			series.Clouds = s.clouds(sweep, solver)
		}
		if series.Points != nil {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}

// series returns a solver's series with no points.
func (s *subject) series(solver string) plots.Series {
	return plots.Series{Name: s.label(solver), Style: s.styles[solver]}
}
