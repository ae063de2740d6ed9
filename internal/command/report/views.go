package report

import (
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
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
	// first, if set, picks the sweeps whose panels come before the others.
	first func(analysis.Sweep) bool
	// panel, if set, draws a sweep in place of [subject.chart].
	panel func(analysis.Sweep) plots.Chart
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
