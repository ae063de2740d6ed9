package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/plots"
)

// A view says what a figure plots of each cell.
type view struct {
	title, caption string
	y              plots.Axis
	// byMoves is set if moves go across, and not sizes.
	byMoves bool
	// height returns a cell's value and its interval.
	height func(*analysis.CellStats) analysis.Estimate
	// limits are the ways to stop that say something about this value, and
	// limitWords names what then ran out.
	limits     []record.Status
	limitWords string
}

func exact(value func(*analysis.CellStats) float64) func(*analysis.CellStats) analysis.Estimate {
	return func(c *analysis.CellStats) analysis.Estimate { return analysis.Estimate{Value: value(c)} }
}

var (
	runtimeVsSize = view{
		title: "Runtime against size", caption: "Lower is faster.",
		y:      plots.Axis{Label: "time per puzzle", Unit: plots.Nanoseconds},
		height: func(c *analysis.CellStats) analysis.Estimate { return c.Time },
		limits: []record.Status{record.Timeout, record.Memory}, limitWords: "time or memory",
	}
	memoryVsSize = view{
		title: "Memory against size", y: plots.Axis{Label: "memory per puzzle", Unit: plots.Bytes},
		caption: "Bytes allocated, without the buffer that a plan is written to; for a whole process, peak resident bytes.",
		height:  exact((*analysis.CellStats).Memory), limits: []record.Status{record.Memory}, limitWords: "memory",
	}
	statesVsSize = view{
		title: "States expanded against size", y: plots.Axis{Label: "states per puzzle"},
		caption: "A state is what the jugs hold, and a solver expands one by trying the moves from it.",
		height:  exact(func(c *analysis.CellStats) float64 { return c.States }),
	}
	planLength = view{
		title: "Plan length over the shortest", y: plots.Axis{Label: "moves over the fewest", Unit: plots.Factor},
		caption: "The mean of a set. Solvers of shortest plans all lie at 1×.",
		height:  exact(func(c *analysis.CellStats) float64 { return c.Excess }),
	}
)

// movesVsRuntime falls back on sizes for puzzles that have no moves.
func movesVsRuntime(sweeps []analysis.Sweep) view {
	v := runtimeVsSize
	if slices.ContainsFunc(slices.Concat(sweeps...), func(c *analysis.Comparison) bool { return c.Fewest > 0 }) {
		v.title, v.byMoves = "Moves against runtime", true
	}
	return v
}

func ratioVsSize(baseline string) view {
	return view{
		title: "Time over that of " + baseline, caption: "Below 1× is faster than it.",
		y: plots.Axis{Label: "time over the baseline's", Unit: plots.Factor},
		height: func(c *analysis.CellStats) analysis.Estimate {
			if c.Baseline != baseline {
				return analysis.Estimate(analysis.NoRatio)
			}
			return analysis.Estimate(c.Ratio)
		},
	}
}

// styles gives each solver a colour and a marker that no other in the run has.
// The project's keep theirs in every run. The first that runs others lies beneath them.
func styles(a *analysis.Analysis) map[string]int {
	all, ours := map[string]int{}, catalog.All().Names()
	ownWork := func(solver string) bool { return !a.Describe(solver).Delegates }
	band := slices.IndexFunc(a.Solvers, func(solver string) bool { return !ownWork(solver) })
	next := len(ours)
	for i, solver := range a.Solvers {
		switch {
		case i == band && slices.ContainsFunc(a.Solvers, ownWork):
			all[solver] = plots.Band
		case slices.Contains(ours, solver):
			all[solver] = catalog.Rank(solver)
		default:
			all[solver] = next
			next++
		}
	}
	return all
}

// line returns a solver's cells as points, from left to right. Of those at a limit
// it takes the first alone, since the others were not run.
func (s *subject) line(v view, sweep analysis.Sweep, solver string) (points []plots.Point) {
	stopped := false
	for _, c := range cellsAlong(sweep, solver) {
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
		if v.byMoves {
			p.X = moves
		}
		if !math.IsNaN(p.X + p.Y) {
			points = append(points, p)
		}
	}
	slices.SortStableFunc(points, func(a, b plots.Point) int { return cmp.Compare(a.X, b.X) })
	return points
}

// point starts the point of a cell. Its note is the cell's place in the page's table.
func (s *subject) point(c *analysis.CellStats) plots.Point {
	return plots.Point{X: float64(c.Size), Ringed: unconfirmed(c), Note: strconv.Itoa(s.rows[c])}
}

// cellsAlong returns the cells that a solver has in a sweep, smallest first.
func cellsAlong(sweep analysis.Sweep, solver string) []*analysis.CellStats {
	return where(mapped(sweep, func(c *analysis.Comparison) *analysis.CellStats { return c.Cell(solver) }), handled)
}

func (s *subject) chart(v view, sweep analysis.Sweep) plots.Chart {
	chart := plots.Chart{Title: sweep[0].Label() + ", " + outputName(sweep[0]), Subtitle: about(sweep[0]), X: plots.Axis{Label: "size (the largest jug)"}, Y: v.y}
	if v.byMoves {
		chart.X.Label = "moves per puzzle"
	}
	for _, solver := range s.Solvers {
		if points := s.line(v, sweep, solver); points != nil {
			chart.Series = append(chart.Series, plots.Series{Name: solver, Style: s.styles[solver], Points: points})
		}
	}
	return chart
}
