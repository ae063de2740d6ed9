package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
)

// An entry is a cell of a table for the terminal. A number has its value too.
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

func percent(v float64) string { return fmt.Sprintf("±%.0f%%", 100*v) }

func behind(_ *analysis.Contest, c *analysis.Cell) entry {
	e := number(c.OverFastest.Value, units.Factor)
	if c.OK() && c.Standing != analysis.Behind {
		e.Text = string(c.Standing)
	}
	return e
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

const handles = classicMeans + " " + polygonMeans + " " + tapMeans

// failures names the first wrong or crashed cell of each solver.
func failures(a *analysis.Analysis) (all []finding) {
	for _, status := range []record.Status{record.Wrong, record.Crashed} {
		for _, solver := range a.Solvers {
			cells := slices.DeleteFunc(slices.Clone(a.Cells), func(c *analysis.Cell) bool { return c.Solver != solver || c.Status != status })
			if len(cells) > 0 {
				all = append(all, finding{
					fmt.Sprintf("%s: %s", solver, status),
					fmt.Sprintf("It gets no time in %s. The first is %v: %s", units.Count(len(cells), "cell"), cells[0].Task, cells[0].Detail),
				})
			}
		}
	}
	return all
}
