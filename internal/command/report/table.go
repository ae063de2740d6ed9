package report

import (
	"encoding/csv"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/grid"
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
	Values  = []Value{"time", "ratio", "moves", "states", "time-per-state", "bytes"}
)

// A measure gives a Value of a cell that has a time, or NaN.
type measure struct {
	title  string
	of     func(*analysis.CellStats) float64
	format func(float64) string
}

func (s *subject) measure(v Value) measure {
	ratio := measure{"Time over that of the solver to deploy", func(c *analysis.CellStats) float64 { return c.Ratio.Value }, units.Factor}
	if s.baseline != "" {
		view := ratioVsSize(s.baseline)
		ratio = measure{view.title, func(c *analysis.CellStats) float64 { return view.height(c).Value }, units.Factor}
	}
	return map[Value]measure{
		"time":           {"Time per puzzle", func(c *analysis.CellStats) float64 { return c.Time.Value }, units.Time},
		"ratio":          ratio,
		"moves":          {"Moves per puzzle", func(c *analysis.CellStats) float64 { return c.Moves }, units.Number},
		"states":         {"States expanded per puzzle", func(c *analysis.CellStats) float64 { return c.States }, units.Number},
		"time-per-state": {"Time per state expanded", func(c *analysis.CellStats) float64 { return c.Time.Value / c.States }, units.Time},
		"bytes":          {"Memory per puzzle", (*analysis.CellStats).Memory, units.Bytes},
	}[v]
}

// Tables returns a table for each family, shape and output, with sizes down and
// solvers across. CSV has them all in one.
func Tables(a *analysis.Analysis, o Options, value Value, markup Markup) string {
	s := newSubject(a, o)
	if markup == "csv" {
		return s.csvTable(s.measure(value))
	}
	write := map[Markup]func(section) string{"text": section.text, "markdown": section.markdownTable, "latex": section.latex}[markup]
	sizesOfOne := func(t workload.Task) workload.Task {
		t.Size = 0
		return t
	}
	var tables []string
	for _, tasks := range grouped(s.tasks(), sizesOfOne) {
		tables = append(tables, write(s.sizesTable(value, tasks)))
	}
	return strings.Join(tables, "\n")
}

// tasks has each that a solver handles once, though calls and whole processes may both be timed on it.
func (s *subject) tasks() []workload.Task {
	return distinct(mapped(where(s.Cells, handled), func(c *analysis.CellStats) workload.Task { return c.Task }))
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
	case !handled(c) || !finite(m.of(c)):
		return plainItem(noValue)
	}
	return plainItem(marked(m.format(m.of(c)), c))
}

// sizesTable takes tasks that differ in size alone.
func (s *subject) sizesTable(value Value, tasks []workload.Task) section {
	m := s.measure(value)
	t := listing{Columns: []column{{"size", quantity}}}
	for _, task := range tasks {
		t.add("", plainItem(units.Size(task.Size)))
	}
	lastRow := "growth"
	if value != "time" {
		lastRow = "time growth"
	}
	t.add("", plainItem(lastRow))
	var all []*analysis.CellStats
	var processes []string
	for _, solver := range s.Solvers {
		cells := mapped(tasks, func(task workload.Task) *analysis.CellStats { return s.cell(task, solver) })
		present := where(cells, func(c *analysis.CellStats) bool { return c != nil })
		if len(present) == 0 {
			continue
		}
		growth := plainItem(noValue)
		if g, ok := analysis.Fit(present); ok {
			growth = powerItem(g.Time.Value)
		}
		t.Columns = append(t.Columns, column{solver, quantity})
		for i, e := range append(mapped(cells, m.item), growth) {
			t.Rows[i].Items = append(t.Rows[i].Items, e)
		}
		all = append(all, cells...)
		if present[0].Process {
			processes = append(processes, solver)
		}
	}
	first := tasks[0]
	return section{
		Title: fmt.Sprintf("%s: %s, %s, %s", m.title, first.Label(), first.Shape, first.Output), Table: t,
		Notes: []string{sentences(
			"Growth is the power of the size n that fits the time at the largest sizes, or a dash if under three sizes have a time.",
			onlyIf(processes != nil, "Timed as whole processes, and so not to be compared with calls: "+units.List(processes)+"."),
			s.explainCells(all))},
	}
}

func (s *subject) csvTable(m measure) string {
	rows := [][]string{append([]string{"puzzle", "shape", "output", "size"}, mapped(s.Solvers, noFormula)...)}
	for _, task := range s.tasks() {
		row := []string{noFormula(task.Label()), string(task.Shape), string(task.Output), fmt.Sprint(task.Size)}
		for _, solver := range s.Solvers {
			v := math.NaN()
			if c := s.cell(task, solver); c != nil && c.OK() {
				v = m.of(c)
			}
			row = append(row, exactly(v))
		}
		rows = append(rows, row)
	}
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(rows) // A builder accepts every write.
	return b.String()
}

// text continues a table beneath itself where it is too wide.
func (s section) text() string {
	return units.Wrap(s.Title, "") + strings.Join(mapped(s.Table.grid().Parts(), (*grid.Table).String), "\n") + units.Wrap(sentences(s.Notes...), "")
}

// grid sets a listing for the terminal.
func (t listing) grid() *grid.Table {
	const longestHeading = 50
	var g grid.Table
	for i, c := range t.Columns {
		g.Header = append(g.Header, grid.Shorten(c.Name, longestHeading))
		if c.Quantity() {
			g.Right = append(g.Right, i)
		}
	}
	for _, r := range t.Rows {
		g.Add(r.texts()...)
	}
	return &g
}

func (r row) texts() []string { return mapped(r.Items, func(e item) string { return e.Text }) }

func (s section) markdownTable() string {
	return fmt.Sprintf("**%s**\n\n%s\n%s\n", grid.EscapeMarkdown(s.Title), s.Table.markdown(), grid.EscapeMarkdown(sentences(s.Notes...)))
}

var (
	// latexName keeps a user's text from being read as commands or ligatures.
	latexName = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"`", `\textasciigrave{}`, "--", "-{}-{}", "''", "'{}'{}",
	).Replace
	// latexSigns and latexPower set the signs of our own values.
	latexSigns = strings.NewReplacer("µ", `$\mu$`, "×", `$\times$`, unconfirmedMark, `$^\dagger$`, noValue, "--").Replace
	latexPower = regexp.MustCompile(`(\w+)\^([-.\d]+)`)
)

// latex leaves the float and the caption to the paper, and gives their words as comments.
func (s section) latex() string {
	line := func(cells []string) string { return strings.Join(cells, " & ") + ` \\` + "\n" }
	var b strings.Builder
	b.WriteString("% " + units.Wrap(strings.Join(strings.Fields(s.Title+". "+sentences(s.Notes...)), " "), "% "))
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n", strings.Repeat("r", len(s.Table.Columns)))
	b.WriteString(line(mapped(s.Table.Columns, func(c column) string { return latexName(c.Name) })))
	for i, r := range s.Table.Rows {
		if i == 0 || i == len(s.Table.Rows)-1 {
			b.WriteString("\\midrule\n")
		}
		b.WriteString(latexSigns(latexPower.ReplaceAllString(line(r.texts()), "$$$1^{$2}$$")))
	}
	return b.String() + "\\bottomrule\n\\end{tabular}\n"
}
