package report

import (
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// A Value is what a table shows of each cell.
type Value string

// Values lists the choices. The first is the usual one.
var Values = []Value{"time", "ratio", "median", "p95", "worst", "moves", "length-ratio", "states", "time-per-state", "bytes"}

// A measure gives a Value of a cell that has a time, or NaN.
type measure struct {
	name   Value
	title  string
	of     func(*analysis.CellStats) analysis.Estimate
	format func(float64) string
	// note says beneath a table what the title leaves out.
	note string
	// hasInterval is set if the value has an interval, and showInterval if that is to be shown.
	hasInterval, showInterval bool
	// byPuzzle is set if only a cell with rows has the value.
	byPuzzle bool
	// greatest, if set, gives a figure that stands beside the value.
	greatest func(*analysis.CellStats) float64
}

func (s *subject) measure(v Value) measure {
	m := measure{name: v, format: units.Time}
	switch v {
	case "time":
		m.title, m.hasInterval = "Time per puzzle", true
		m.of = func(c *analysis.CellStats) analysis.Estimate { return c.Time }
	case "ratio":
		m.title, m.format, m.hasInterval = "Time over that of the solver to deploy", units.Factor, true
		m.of = func(c *analysis.CellStats) analysis.Estimate { return analysis.Estimate(c.Ratio) }
		if s.baseline != "" {
			m.title, m.of = "Time over that of "+s.baseline, ratioVsSize(s.baseline).height
		}
	case "median":
		m.title, m.byPuzzle = "Median time of a puzzle", true
		m.of = exact(func(c *analysis.CellStats) float64 { return c.MedianNs })
	case "p95":
		m.title, m.byPuzzle = "Time within which 95% of the puzzles are solved", true
		m.of = exact(func(c *analysis.CellStats) float64 { return c.P95Ns })
	case "worst":
		m.title, m.byPuzzle = "Time of the slowest puzzle", true
		m.of = exact(func(c *analysis.CellStats) float64 { return c.MaxNs })
	case "moves":
		m.title, m.format = "Moves per puzzle", units.Number
		m.of = exact(func(c *analysis.CellStats) float64 { return c.Moves })
	case "length-ratio":
		m.title, m.format, m.byPuzzle = "Median of the moves over the fewest", units.Factor, true
		m.note = "Beside the median of the moves over the fewest stands the greatest; both are over the puzzles that need a move."
		m.of = exact(func(c *analysis.CellStats) float64 { return c.Lengths.Median() })
		m.greatest = func(c *analysis.CellStats) float64 { return c.Lengths.Max() }
	case "states":
		m.title, m.format = "States expanded per puzzle", units.Number
		m.of = exact(func(c *analysis.CellStats) float64 { return c.States })
	case "time-per-state":
		m.title = "Time per state expanded"
		m.of = exact(func(c *analysis.CellStats) float64 { return c.Time.Value / c.States })
	case "bytes":
		m.title, m.format = "Memory per puzzle", units.Bytes
		m.of = exact((*analysis.CellStats).Memory)
	}
	return m
}

// has reports whether a cell has the value. The cell may be nil.
func (m measure) has(c *analysis.CellStats) bool { return c != nil && c.OK() && finite(m.of(c).Value) }

// item has the value, or else says in a word why there is none.
func (m measure) item(c *analysis.CellStats) item {
	switch {
	case handled(c) && !c.OK():
		return plainItem(string(c.Status))
	case !m.has(c):
		return plainItem(noValue)
	}
	value := m.of(c)
	e := plainItem(marked(m.format(value.Value), c))
	switch {
	case m.greatest != nil:
		e.Aside = m.format(m.greatest(c))
	case m.showInterval && value.Lo != value.Hi: // A baseline's ratio to itself is exact.
		e.Aside = value.Interval(m.format)
	}
	return e
}

// csvHeadings names the columns that the measure takes in CSV.
func (m measure) csvHeadings(name string) []string {
	switch {
	case m.greatest != nil:
		return []string{name, name + "_max"}
	case m.showInterval:
		return []string{name, name + "_low", name + "_high"}
	}
	return []string{name}
}

// csvValues fills those columns for a cell, which may be nil.
func (m measure) csvValues(c *analysis.CellStats) []string {
	if !m.has(c) {
		return make([]string, len(m.csvHeadings("")))
	}
	e := m.of(c)
	switch {
	case m.greatest != nil:
		return []string{exactly(e.Value), exactly(m.greatest(c))}
	case m.showInterval:
		return []string{exactly(e.Value), exactly(e.Lo), exactly(e.Hi)}
	}
	return []string{exactly(e.Value)}
}
