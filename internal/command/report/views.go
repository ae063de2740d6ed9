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

// A view says what a figure plots of each cell.
type view struct {
	title, caption string
	x, y           plots.Axis
	// height returns a cell's value and its interval.
	height func(*analysis.CellStats) analysis.Estimate
	// limits are the ways to stop that say something about this value.
	limits []record.Status
}

func exact(value func(*analysis.CellStats) float64) func(*analysis.CellStats) analysis.Estimate {
	return func(c *analysis.CellStats) analysis.Estimate { return analysis.Estimate{Value: value(c)} }
}

// What can go across a chart.
var (
	sizesAxis = plots.Axis{Label: "size (the largest jug)"}
	movesAxis = plots.Axis{Label: "moves per puzzle"}
	shareAxis = plots.Axis{Label: "share of the puzzles", Unit: plots.Share}
)

var (
	timeDistribution = view{
		title: "Share of puzzles solved within a time", x: shareAxis, y: plots.Axis{Label: "solved within", Unit: plots.Nanoseconds},
		caption: "A line is at the solver's median time at 50%, and at its slowest puzzle at 100%. " +
			"Lower is faster, and a level line means that all puzzles take equally long.",
		limits: runtimeVsSize.limits,
	}
	runtimeVsSize = view{
		title: "Runtime against size", caption: "Lower is faster.", x: sizesAxis,
		y:      plots.Axis{Label: "time per puzzle", Unit: plots.Nanoseconds},
		height: func(c *analysis.CellStats) analysis.Estimate { return c.Time },
		limits: []record.Status{record.Timeout, record.Memory},
	}
	memoryVsSize = view{
		title: "Memory against size", x: sizesAxis, y: plots.Axis{Label: "memory per puzzle", Unit: plots.Bytes},
		caption: "Bytes allocated, without the buffer that a plan is written to; for a whole process, peak resident bytes.",
		height:  exact((*analysis.CellStats).Memory), limits: []record.Status{record.Memory},
	}
	statesVsSize = view{
		title: "States expanded against size", x: sizesAxis, y: plots.Axis{Label: "states per puzzle"},
		caption: "A state is what the jugs hold, and a solver expands one by trying the moves from it.",
		height:  exact(func(c *analysis.CellStats) float64 { return c.States }),
	}
	planLength = view{
		title: "Plan length over the shortest", x: sizesAxis, y: plots.Axis{Label: "moves over the fewest", Unit: plots.Factor},
		caption: "Each point is a solver's mean number of moves over the fewest possible. Solvers of shortest plans all lie at 1×.",
		height:  exact(func(c *analysis.CellStats) float64 { return c.Excess }),
	}
)

// movesVsRuntime falls back on sizes for puzzles that have no moves.
func movesVsRuntime(sweeps []analysis.Sweep) view {
	v := runtimeVsSize
	if slices.ContainsFunc(slices.Concat(sweeps...), func(c *analysis.Comparison) bool { return c.Fewest > 0 }) {
		v.title, v.x = "Moves against runtime", movesAxis
	}
	return v
}

func ratioVsSize(baseline string) view {
	return view{
		title: "Time over that of " + baseline, caption: "Below 1× is faster than it.", x: sizesAxis,
		y: plots.Axis{Label: "time over the baseline's", Unit: plots.Factor},
		height: func(c *analysis.CellStats) analysis.Estimate {
			if c.Baseline != baseline {
				return analysis.Estimate(analysis.NoRatio)
			}
			return analysis.Estimate(c.Ratio)
		},
	}
}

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

// cellsAlong returns the cells that a solver has in a sweep, smallest first.
func cellsAlong(sweep analysis.Sweep, solver string) []*analysis.CellStats {
	return lists.Where(lists.Map(sweep, func(c *analysis.Comparison) *analysis.CellStats { return c.Cell(solver) }), handled)
}

func hasRows(c *analysis.CellStats) bool { return finite(c.MedianNs) }

// mostDots is how many of a cell's puzzles are drawn, besides its slowest. More
// would make a blot, and a large page.
const mostDots = 16

// dots returns a dot for each of a cell's puzzles that has a plan. Of many it takes
// the slowest, and some that are evenly spaced in the order of their fewest moves.
func (s *subject) dots(c *analysis.CellStats) []plots.Point {
	rows := lists.Where(slices.Collect(c.Rows()), func(r record.Row) bool { return r.Moves != record.NoPlan })
	if len(rows) > mostDots {
		slices.SortStableFunc(rows, func(a, b record.Row) int { return cmp.Compare(a.Fewest, b.Fewest) })
		kept := []record.Row{slices.MaxFunc(rows, func(a, b record.Row) int { return cmp.Compare(a.Ns, b.Ns) })}
		for i := range mostDots {
			kept = append(kept, rows[i*(len(rows)-1)/(mostDots-1)])
		}
		rows = lists.Distinct(kept)
	}
	return lists.Map(rows, func(r record.Row) plots.Point {
		note := fmt.Sprintf("%d %s in %s: %v", s.places[c], units.Count(r.Moves, "move"), units.Time(r.Ns), r.Puzzle)
		return plots.Point{X: float64(r.Moves), Y: r.Ns, Note: note}
	})
}

// percentiles returns the times within which a cell solved some shares of its puzzles.
func (s *subject) percentiles(c *analysis.CellStats) (points []plots.Point) {
	if atLimit(c) {
		return []plots.Point{{X: 1, AtLimit: true, Note: s.point(c).Note}}
	}
	for _, percent := range []float64{1, 10, 25, 50, 75, 90, 95, 100} {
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

func (s *subject) chart(v view, sweep analysis.Sweep) plots.Chart {
	chart := plots.Chart{Title: sweep[0].Label() + ", " + outputName(sweep[0]), Subtitle: about(sweep[0]), X: v.x, Y: v.y}
	if v.x == shareAxis { // The sweep then has one size.
		chart.Title += ", size " + units.Size(sweep[0].Size)
	}
	for _, solver := range s.Solvers {
		series, cells := plots.Series{Name: solver, Style: s.styles[solver]}, cellsAlong(sweep, solver)
		if v.x == shareAxis {
			series.Points = slices.Concat(lists.Map(cells, s.percentiles)...)
		} else {
			series.Points = s.line(v, cells)
		}
		// A band's dots would only repeat those of the solver that it runs.
		if v.x == movesAxis && series.Style != plots.Band {
			series.Dots = slices.Concat(lists.Map(cells, s.dots)...)
		}
		if series.Points != nil {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}
