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
	// height returns a cell's value and the ends of its interval.
	height func(*analysis.CellStats) (y, lo, hi float64)
	// limits are the ways to stop that say something about this value, and
	// limitWords names what then ran out.
	limits     []record.Status
	limitWords string
}

const barsCaption = "Bars are 95% intervals, which leave out the choice of puzzles."

func exact(value func(*analysis.CellStats) float64) func(*analysis.CellStats) (y, lo, hi float64) {
	return func(c *analysis.CellStats) (y, lo, hi float64) { return value(c), 0, 0 }
}

var (
	runtimeVsSize = view{
		title: "Runtime against size", caption: "Lower is faster. " + barsCaption,
		y:      plots.Axis{Label: "time per puzzle", Unit: plots.Nanoseconds},
		height: func(c *analysis.CellStats) (y, lo, hi float64) { return c.Time.Value, c.Time.Lo, c.Time.Hi },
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
		title: "Time over that of " + baseline, caption: "Below 1× is faster than it. " + barsCaption,
		y: plots.Axis{Label: "time over the baseline's", Unit: plots.Factor},
		height: func(c *analysis.CellStats) (y, lo, hi float64) {
			if c.Baseline != baseline {
				return math.NaN(), 0, 0
			}
			return c.Ratio.Value, c.Ratio.Lo, c.Ratio.Hi
		},
	}
}

// style keeps a solver's colour and marker the same in every figure. One that
// runs others lies beneath them.
func (s *subject) style(solver string) int {
	ownWork := func(solver string) bool { return !s.Describe(solver).Delegates }
	if !ownWork(solver) && slices.ContainsFunc(s.Solvers, ownWork) {
		return plots.Band
	}
	rank := catalog.Rank(solver)
	alike := where(s.Solvers, func(other string) bool { return catalog.Rank(other) == rank })
	return rank + slices.Index(alike, solver)
}

// A plottedCell is a cell at its place in a chart.
type plottedCell struct {
	*analysis.CellStats
	point plots.Point
}

// place returns a solver's cells from left to right. Of those at a limit it takes
// the first alone, since the others were not run.
func (v view) place(sweep analysis.Sweep, solver string) (placed []plottedCell) {
	stopped := false
	for _, comparison := range sweep {
		c := comparison.Cell(solver)
		if c == nil {
			continue
		}
		p, moves := plots.Point{X: float64(c.Size)}, c.Moves
		switch {
		case c.OK():
			p.Y, p.Lo, p.Hi = v.height(c)
		case !stopped && slices.Contains(v.limits, c.Status):
			p.AtLimit, moves, stopped = true, comparison.Fewest, true
		default:
			continue
		}
		if v.byMoves {
			p.X = moves
		}
		if !math.IsNaN(p.X + p.Y) {
			placed = append(placed, plottedCell{c, p})
		}
	}
	slices.SortStableFunc(placed, func(a, b plottedCell) int { return cmp.Compare(a.point.X, b.point.X) })
	return placed
}

func (s *subject) chart(v view, sweep analysis.Sweep) plots.Annotated {
	chart := plots.Annotated{
		Chart:    plots.Chart{Title: sweep[0].Label() + ", " + outputName(sweep[0]), X: plots.Axis{Label: "size (the largest jug)"}, Y: v.y},
		Subtitle: about(sweep[0]), Notes: map[string][]plots.Note{},
	}
	if v.byMoves {
		chart.X.Label = "moves per puzzle"
	}
	for _, solver := range s.Solvers {
		series := plots.Series{Name: solver, Style: s.style(solver)}
		for _, c := range v.place(sweep, solver) {
			series.Points = append(series.Points, c.point)
			chart.Notes[solver] = append(chart.Notes[solver], plots.Note{Key: strconv.Itoa(s.rows[c.CellStats]), Ringed: selfVouched(c.CellStats)})
		}
		if series.Points != nil {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}
