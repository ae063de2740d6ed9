package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// TableOptions say what [Tables] shows, and how.
type TableOptions struct {
	// Values has at least one value.
	Values []Value
	Markup Markup
	// Intervals adds the interval of each time or ratio.
	Intervals bool
}

// Tables returns tables of a run. With one value there is a table for each family, shape
// and output, with sizes down and solvers across. With several there is one for each
// task, with solvers down and values across. CSV has all of the tables in one.
func Tables(a *analysis.Analysis, o Options, t TableOptions) (string, error) {
	s := newSubject(a, o)
	measures, err := s.measures(t)
	if err != nil {
		return "", err
	}
	var tables []string
	switch several := len(measures) > 1; {
	case t.Markup == "csv" && several:
		return csvText(s.valuesCSV(measures)), nil
	case t.Markup == "csv":
		return csvText(s.sizesCSV(measures[0])), nil
	case several:
		for _, task := range s.tasks() {
			tables = append(tables, t.Markup.write(s.valuesTable(measures, task)))
		}
	default:
		for _, tasks := range lists.Grouped(s.tasks(), workload.Task.AtAnySize) {
			tables = append(tables, t.Markup.write(s.sizesTable(measures[0], tasks)))
		}
	}
	return strings.Join(tables, "\n"), nil
}

// measures refuses options that ask for what the cells cannot give.
func (s *subject) measures(t TableOptions) (measures []measure, err error) {
	for _, v := range t.Values {
		m := s.measure(v)
		m.showInterval = t.Intervals && m.hasInterval
		if m.byPuzzle && !slices.ContainsFunc(s.Cells, m.has) && !slices.ContainsFunc(s.Cells, hasRows) {
			return nil, fmt.Errorf("--value %s: %w", v, errNoRows)
		}
		measures = append(measures, m)
	}
	if t.Intervals && !slices.ContainsFunc(measures, showsInterval) {
		return nil, fmt.Errorf("--intervals goes with --value time or ratio; there are none for %s", units.List(t.Values))
	}
	return measures, nil
}

func showsInterval(m measure) bool { return m.showInterval }

// sizesTable takes tasks that differ in size alone. A table of times ends with their growth.
func (s *subject) sizesTable(m measure, tasks []workload.Task) table {
	first := tasks[0]
	t := table{title: fmt.Sprintf("%s: %s, %s, %s", m.title, first.Label(), first.Shape, first.Output)}
	t.Columns = []column{{"size", quantity}}
	for _, task := range tasks {
		t.add("", plainItem(units.Size(task.Size)))
	}
	growth := []item{plainItem("growth")}
	var shown []*analysis.CellStats
	for _, solver := range s.Solvers {
		cells := lists.Map(tasks, func(task workload.Task) *analysis.CellStats { return s.cell(task, solver) })
		if !slices.ContainsFunc(cells, handled) {
			continue
		}
		t.Columns = append(t.Columns, column{solver, quantity})
		for i, c := range cells {
			t.Rows[i].Items = append(t.Rows[i].Items, m.item(c))
		}
		growth = append(growth, growthItem(cells))
		shown = append(shown, cells...)
	}
	if m.name == "time" {
		t.add("", growth...)
		t.hasFooter = true
		t.note = "Growth is the power of the size n that fits the time at the largest sizes, or a dash if under three sizes have a time."
	}
	t.note = sentences(t.note, s.explainTable([]measure{m}, shown))
	return t
}

func growthItem(bySize []*analysis.CellStats) item {
	if g, ok := analysis.Fit(bySize); ok {
		return powerItem(g.Time.Value)
	}
	return plainItem(noValue)
}

// cellsOn returns the cells of the solvers and programs that handle a task.
func (s *subject) cellsOn(task workload.Task) (cells []*analysis.CellStats) {
	for _, solver := range s.Solvers {
		if c := s.cell(task, solver); c != nil {
			cells = append(cells, c)
		}
	}
	return cells
}

// valuesTable has a row for each solver of a task, and a column for each measure.
func (s *subject) valuesTable(measures []measure, task workload.Task) table {
	t := table{title: "Solvers on " + taskName(task)}
	t.Columns = []column{{"solver", key}}
	cells := s.cellsOn(task)
	var legend []string
	for _, m := range measures {
		t.Columns = append(t.Columns, column{string(m.name), quantity})
		meaning := strings.ToLower(m.title[:1]) + m.title[1:]
		// With no solver to deploy the baseline is the fastest, so the legend names it.
		if m.name == "ratio" && s.baseline == "" {
			baselines := distinct(cells, func(c *analysis.CellStats) string { return c.Baseline })
			meaning = "time over that of " + cmp.Or(strings.Join(baselines, " or "), "the baseline")
		}
		legend = append(legend, fmt.Sprintf("“%s” is the %s.", m.name, meaning))
	}
	for _, c := range cells {
		items := []item{plainItem(c.Solver)}
		for _, m := range measures {
			items = append(items, m.item(c))
		}
		t.add("", items...)
	}
	t.note = sentences(sentences(legend...), s.explainTable(measures, cells))
	return t
}

// explainTable explains the figures and the marks of a table of some cells, which may be nil.
func (s *subject) explainTable(measures []measure, cells []*analysis.CellStats) string {
	var notes []string
	for _, m := range measures {
		notes = append(notes, m.note, onlyIf(m.name == "moves", s.explainMoves()))
	}
	var processes []string
	present := lists.Where(cells, handled)
	for _, ofOne := range lists.Grouped(present, solverOf) {
		if largest := ofOne[len(ofOne)-1]; largest.Process {
			processes = append(processes, largest.Solver+startUp(largest))
		}
	}
	isUnscaled := func(m measure) bool { return m.name != "moves" }
	return sentences(append(notes,
		onlyIf(slices.ContainsFunc(measures, isUnscaled), s.explainSomeRounds(cells)),
		onlyIf(slices.ContainsFunc(measures, showsInterval), s.explainIntervals()),
		onlyIf(processes != nil, "Timed as whole processes, and so not to be compared with calls: "+units.List(processes)+"."),
		s.explainCells(cells))...)
}

var taskHeadings = []string{"puzzle", "shape", "output", "size"}

func taskValues(task workload.Task) []string {
	return []string{noFormula(task.Label()), string(task.Shape), string(task.Output), fmt.Sprint(task.Size)}
}

// sizesCSV has a row for each task, and the measure's columns for each solver.
func (s *subject) sizesCSV(m measure) [][]string {
	heading := slices.Clone(taskHeadings)
	for _, solver := range s.Solvers {
		heading = append(heading, m.csvHeadings(noFormula(solver))...)
	}
	rows := [][]string{heading}
	for _, task := range s.tasks() {
		row := taskValues(task)
		for _, solver := range s.Solvers {
			row = append(row, m.csvValues(s.cell(task, solver))...)
		}
		rows = append(rows, row)
	}
	return rows
}

// valuesCSV has a row for each cell, and the columns of each measure.
func (s *subject) valuesCSV(measures []measure) [][]string {
	heading := slices.Concat(taskHeadings, []string{"solver"})
	for _, m := range measures {
		heading = append(heading, m.csvHeadings(string(m.name))...)
	}
	rows := [][]string{heading}
	for _, task := range s.tasks() {
		for _, c := range s.cellsOn(task) {
			row := append(taskValues(task), noFormula(c.Solver))
			for _, m := range measures {
				row = append(row, m.csvValues(c)...)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func csvText(rows [][]string) string {
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(rows) // A builder accepts every write.
	return b.String()
}
