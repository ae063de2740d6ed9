package report

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Markup is a way to write a table, and a Value is what a table shows of each cell.
type (
	Markup string
	Value  string
)

// The choices. The first of each is the usual one.
var (
	Markups = []Markup{"text", "markdown", "csv", "latex"}
	Values  = []Value{"time", "ratio", "median", "p95", "worst", "moves", "states", "time-per-state", "bytes"}
)

// TableOptions say what [Tables] shows, and how.
type TableOptions struct {
	Value  Value
	Markup Markup
	// Intervals adds the interval of each time or ratio.
	Intervals bool
}

// A measure gives a Value of a cell that has a time, or NaN.
type measure struct {
	title  string
	of     func(*analysis.CellStats) analysis.Estimate
	format func(float64) string
	// intervals is set if they are to be shown.
	intervals bool
}

func (s *subject) measure(v Value) measure {
	ratio := view{title: "Time over that of the solver to deploy", height: func(c *analysis.CellStats) analysis.Estimate { return analysis.Estimate(c.Ratio) }}
	if s.baseline != "" {
		ratio = ratioVsSize(s.baseline)
	}
	plain := func(title string, of func(*analysis.CellStats) float64, format func(float64) string) measure {
		return measure{title: title, of: exact(of), format: format}
	}
	return map[Value]measure{
		"time":           {title: "Time per puzzle", of: runtimeVsSize.height, format: units.Time},
		"ratio":          {title: ratio.title, of: ratio.height, format: units.Factor},
		"median":         plain("Median time of a puzzle", func(c *analysis.CellStats) float64 { return c.MedianNs }, units.Time),
		"p95":            plain("Time within which 95% of the puzzles are solved", func(c *analysis.CellStats) float64 { return c.P95Ns }, units.Time),
		"worst":          plain("Time of the slowest puzzle", func(c *analysis.CellStats) float64 { return c.MaxNs }, units.Time),
		"moves":          plain("Moves per puzzle", func(c *analysis.CellStats) float64 { return c.Moves }, units.Number),
		"states":         plain("States expanded per puzzle", func(c *analysis.CellStats) float64 { return c.States }, units.Number),
		"time-per-state": plain("Time per state expanded", func(c *analysis.CellStats) float64 { return c.Time.Value / c.States }, units.Time),
		"bytes":          plain("Memory per puzzle", (*analysis.CellStats).Memory, units.Bytes),
	}[v]
}

// Tables returns a table for each family, shape and output, with sizes down and
// solvers across. CSV has them all in one.
func Tables(a *analysis.Analysis, o Options, t TableOptions) (string, error) {
	s := newSubject(a, o)
	m := s.measure(t.Value)
	m.intervals = t.Intervals
	lacksValue := !slices.ContainsFunc(s.Cells, func(c *analysis.CellStats) bool { return finite(m.of(c).Value) })
	switch {
	case t.Intervals && t.Value != "time" && t.Value != "ratio":
		return "", fmt.Errorf("--intervals goes with --value time or ratio; %s has none", t.Value)
	case lacksValue && slices.Contains([]Value{"median", "p95", "worst"}, t.Value):
		return "", fmt.Errorf("--value %s: %w", t.Value, errNoRows)
	case t.Markup == "csv":
		return s.csvTable(m), nil
	}
	write := map[Markup]func(section) string{"text": section.text, "markdown": section.markdownTable, "latex": section.latex}[t.Markup]

	var tables []string
	for _, tasks := range lists.Grouped(s.tasks(), workload.Task.AtAnySize) {
		tables = append(tables, write(s.sizesTable(m, t.Value == "time", tasks)))
	}
	return strings.Join(tables, "\n"), nil
}

// tasks has each that a solver handles once, though calls and whole processes may both be timed on it.
func (s *subject) tasks() []workload.Task {
	return lists.Distinct(lists.Map(lists.Where(s.Cells, handled), func(c *analysis.CellStats) workload.Task { return c.Task }))
}

// cell returns a solver's cell, or nil if it was not run on the task or does not handle it.
func (s *subject) cell(task workload.Task, solver string) *analysis.CellStats {
	recorded := s.Run.Cells[workload.Cell{Task: task, Solver: solver}]
	if recorded == nil || recorded.Status == record.Unsupported {
		return nil
	}
	return s.Comparison(task, recorded.Process).Cell(solver)
}

// item has the value, or else says in a word why there is none.
func (m measure) item(c *analysis.CellStats) item {
	switch {
	case handled(c) && !c.OK():
		return plainItem(string(c.Status))
	case !handled(c) || !finite(m.of(c).Value):
		return plainItem(noValue)
	}
	value := m.of(c)
	e := plainItem(marked(m.format(value.Value), c))
	if m.intervals && value.Lo != value.Hi { // A baseline's ratio to itself is exact.
		e.Aside = value.Interval(m.format)
	}
	return e
}

// sizesTable takes tasks that differ in size alone.
func (s *subject) sizesTable(m measure, ofTime bool, tasks []workload.Task) section {
	t := listing{Columns: []column{{"size", quantity}}}
	for _, task := range tasks {
		t.add("", plainItem(units.Size(task.Size)))
	}
	t.add("", plainItem(onlyIf(!ofTime, "time ")+"growth"))
	var all []*analysis.CellStats
	var processes []string
	for _, solver := range s.Solvers {
		cells := lists.Map(tasks, func(task workload.Task) *analysis.CellStats { return s.cell(task, solver) })
		present := lists.Where(cells, handled)
		if len(present) == 0 {
			continue
		}
		growth := plainItem(noValue)
		if g, ok := analysis.Fit(present); ok {
			growth = powerItem(g.Time.Value)
		}
		t.Columns = append(t.Columns, column{solver, quantity})
		for i, e := range append(lists.Map(cells, m.item), growth) {
			t.Rows[i].Items = append(t.Rows[i].Items, e)
		}
		all = append(all, cells...)
		if present[0].Process {
			processes = append(processes, solver+startUp(present[len(present)-1]))
		}
	}
	first := tasks[0]
	return section{
		Title: fmt.Sprintf("%s: %s, %s, %s", m.title, first.Label(), first.Shape, first.Output), Table: t,
		Notes: []string{sentences(
			"Growth is the power of the size n that fits the time at the largest sizes, or a dash if under three sizes have a time.",
			onlyIf(m.intervals, s.explainIntervals()),
			onlyIf(processes != nil, "Timed as whole processes, and so not to be compared with calls: "+units.List(processes)+"."),
			s.explainCells(all))},
	}
}

// csvTable gives each solver a column, and with intervals two more for their ends.
func (s *subject) csvTable(m measure) string {
	suffixes := []string{""}
	if m.intervals {
		suffixes = append(suffixes, "_low", "_high")
	}
	rows := [][]string{{"puzzle", "shape", "output", "size"}}
	for _, solver := range s.Solvers {
		rows[0] = append(rows[0], lists.Map(suffixes, func(suffix string) string { return noFormula(solver) + suffix })...)
	}
	for _, task := range s.tasks() {
		row := []string{noFormula(task.Label()), string(task.Shape), string(task.Output), fmt.Sprint(task.Size)}
		for _, solver := range s.Solvers {
			e := analysis.Estimate(analysis.NoRatio)
			if c := s.cell(task, solver); c != nil && c.OK() {
				e = m.of(c)
			}
			row = append(row, lists.Map([]float64{e.Value, e.Lo, e.Hi}[:len(suffixes)], exactly)...)
		}
		rows = append(rows, row)
	}
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(rows) // A builder accepts every write.
	return b.String()
}
