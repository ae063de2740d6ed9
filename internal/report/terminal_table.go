package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/units"
)

// An entry is a table's cell. A number has the value by which it sorts.
type entry struct{ Text, Value string }

type table struct {
	Header []string
	Rows   [][]entry
}

// Numeric reports whether a column holds numbers.
func (t table) Numeric(column int) bool {
	for _, row := range t.Rows {
		if row[column].Value != "" {
			return true
		}
	}
	return false
}

func words(text string) entry { return entry{Text: text} }

func number(v float64, format func(float64) string) entry {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return entry{}
	}
	return entry{format(v), strconv.FormatFloat(v, 'g', 5, 64)}
}

func size(n int64) entry { return entry{units.Size(n), strconv.FormatInt(n, 10)} }

func percent(v float64) string { return fmt.Sprintf("±%.0f%%", 100*v) }

func behind(_ *analysis.Contest, c *analysis.Cell) entry {
	e := number(c.OverFastest.Value, units.Factor)
	if c.OK() && c.Standing != analysis.Behind {
		e.Text = string(c.Standing)
	}
	return e
}

func cellsTable(a *analysis.Analysis) table {
	t := table{Header: []string{
		"solver", "time", "size", "puzzle", "output", "shape", "95%", "over fastest",
		"moves", "states", "allocated", "resident", "checked", "note",
	}}
	for _, contest := range a.Contests {
		for _, c := range contest.Cells {
			output, time, note := string(c.Output), words(string(c.Status)), c.Detail
			if c.Process {
				output += " (process)"
			}
			if c.OK() {
				time, note = number(c.Time.Median, units.Time), c.Time.Warning()
			}
			t.Rows = append(t.Rows, []entry{
				words(c.Solver), time, size(c.Size), words(string(c.Kind)), words(output), words(string(c.Shape)),
				number(c.Time.Spread(), percent), behind(contest, c),
				number(c.Moves, units.Number), number(c.States, units.Number),
				number(c.Bytes.Median, units.Bytes), number(c.Resident, units.Bytes), words(checked(c)), words(note),
			})
		}
	}
	return t
}

func checked(c *analysis.Cell) string {
	if c.OK() && c.Check == "" {
		return "not recorded"
	}
	return string(c.Check)
}

func growthTable(a *analysis.Analysis) table {
	t := table{Header: []string{"puzzle", "solver", "time", "in theory", "memory", "in theory", "sizes fitted"}}
	power := func(v float64) string { return fmt.Sprintf("n^%.2f", math.Round(100*v)/100+0) }
	for _, sweep := range a.Sweeps(a.Shapes[0]) {
		for _, solver := range a.Solvers {
			if g, ok := a.Growth(sweep, solver); ok {
				t.Rows = append(t.Rows, []entry{
					words(sweepName(sweep[0])), words(solver),
					number(g.Time, power), words(g.TimeTheory), number(g.Memory, power), words(g.MemoryTheory),
					words(units.Size(g.From) + " to " + units.Size(g.To)),
				})
			}
		}
	}
	return t
}

func standingsTable(a *analysis.Analysis) table {
	t := table{Header: []string{"solver", "tasks done", "over the best"}}
	for _, s := range a.Scores(func(*analysis.Contest) bool { return true }) {
		t.Rows = append(t.Rows, []entry{
			words(s.Solver), {fmt.Sprintf("%d of %d", s.Solved, s.Tasks), strconv.Itoa(s.Solved)}, number(s.Behind, units.Factor),
		})
	}
	return t
}

func solversTable() table {
	t := table{Header: []string{"solver", "strategy", "handles", "plan"}}
	for _, s := range catalog.All() {
		plan, e := "valid", catalog.Describe(s)
		if catalog.Shortest(s.Name()) {
			plan = "shortest"
		}
		t.Rows = append(t.Rows, []entry{words(s.Name()), words(e.Strategy), words(e.Handles), words(plan)})
	}
	return t
}
