package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// allCells gives a page every figure of every cell, and Markdown the times alone.
func (s *subject) allCells() section {
	baseline := "the task's solver to deploy"
	if s.baseline != "" {
		baseline = s.baseline + ", or the task's solver to deploy where that has no time"
	}
	shapes := explainShapes(slices.Concat(s.lead, s.others))
	marks := provided(slices.ContainsFunc(s.Cells, selfVouched), selfNote)
	return section{
		ID: "cells", Menu: "Cells", Title: "All cells", Table: s.cellsTable(),
		Text: []string{
			sentences("A time is the geometric mean of the rounds, for one puzzle. A ratio is a time over that of the baseline, which is "+baseline+".", luckOfTheDraw),
		},
		Notes: []string{
			sentences("Moves, states expanded and bytes allocated are means for one puzzle. “Over fewest” is the moves over the fewest possible.",
				"Resident is the peak memory of the process.", shapes, marks),
		},
		Brief: &section{Title: "All times", Table: s.timesTable(), Text: []string{sentences(
			"The time for one puzzle. A dash is a solver that does not handle the puzzles, or was not run on them.", provided(slices.ContainsFunc(s.Cells, atLimit), limitNote), shapes, marks,
			"Intervals, ratios, memory and the reason for each missing time are in report.html and summary.csv, which the command report makes from bench.txt.",
		)}},
	}
}

// outcome says in a word or three why a cell has no time.
func outcome(status record.Status) string {
	return cmp.Or(map[record.Status]string{record.Timeout: "out of time", record.Memory: "out of memory"}[status], string(status))
}

// reason says it in full.
func reason(c *analysis.CellStats) string {
	if c.Status == record.Unsupported {
		return "does not handle these puzzles"
	}
	return outcome(c.Status) + provided(c.Detail.Cause != "", ": "+cause(c))
}

// cause has the puzzle only for a fault, which someone will want to repeat.
func cause(c *analysis.CellStats) string {
	if c.Detail.Puzzle != "" && atFault(c) {
		return fmt.Sprintf("%s. The puzzle is %s", strings.TrimSuffix(c.Detail.Cause, "."), c.Detail.Puzzle)
	}
	return c.Detail.Cause
}

func standing(c *analysis.CellStats) string {
	if c.Standing == analysis.Unclear {
		return tooNoisy
	}
	return provided(c.Standing != analysis.Behind, string(c.Standing))
}

// cellsTable has a row for each of s.Cells, in their order. The page's script
// reads its columns by name.
func (s *subject) cellsTable() listing {
	t := listing{Columns: []column{
		{"solver", key}, {"family", key}, {"shape", key}, {"size", key | quantity}, {"output", key}, {"timed as", key},
		{"time", quantity}, {"ratio", quantity}, {"baseline", 0}, {"standing", 0},
		{"moves", quantity}, {"over fewest", quantity}, {"states", quantity}, {"allocated", quantity}, {"resident", quantity}, {"checked", 0},
	}}
	anyProcess := slices.ContainsFunc(s.Cells, func(c *analysis.CellStats) bool { return c.Process })
	for _, c := range s.Cells {
		timedAs := provided(anyProcess, map[bool]string{false: "call", true: "process"}[c.Process])
		items := []item{
			plainItem(c.Solver), plainItem(c.Label()), plainItem(string(c.Shape)), plainItem(units.Size(c.Size)), plainItem(string(c.Output)), plainItem(timedAs),
		}
		if c.OK() {
			items = append(items,
				item{timeOf(c), timeInterval(c)}, ratioItem(c.Ratio), plainItem(c.Baseline), plainItem(standing(c)),
				numberItem(c.Moves, units.Number), numberItem(c.Excess, units.Factor), numberItem(c.States, units.Number),
				numberItem(c.Bytes, units.Bytes), numberItem(c.Resident, units.Bytes), plainItem(cmp.Or(string(c.Check), "not recorded")))
		} else {
			items = append(items, plainItem(reason(c)))
		}
		t.add(c.Task.String(), items...)
	}
	return t.trimmed()
}

// timesTable has a row for each comparison, and a column for each solver.
func (s *subject) timesTable() listing {
	t := listing{Columns: []column{{"family", key}, {"shape", key}, {"size", quantity}, {"output", key}}}
	for _, solver := range s.Solvers {
		t.Columns = append(t.Columns, column{solver, quantity})
	}
	time := s.measure("time")
	for _, comparison := range s.Comparisons {
		items := []item{plainItem(comparison.Label()), plainItem(string(comparison.Shape)), plainItem(units.Size(comparison.Size)), plainItem(outputName(comparison))}
		for _, solver := range s.Solvers {
			items = append(items, time.item(comparison.Cell(solver)))
		}
		t.add("", items...)
	}
	return t
}
