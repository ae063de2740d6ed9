package report

import (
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
	shapes := explainShapes(s.Comparisons)
	times, cells := s.timesTable()
	return section{
		ID: "cells", Menu: "Cells", Title: "All cells", Table: s.cellsTable(),
		Text: []string{sentences("A time is for one puzzle. A ratio is a time over that of the baseline, which is "+baseline+".",
			"The verdict says what that ratio shows.", s.explainIntervals(), explainFewRounds(s.Cells))},
		Notes: []string{
			sentences(explainBarred(s.Cells), s.explainUnconfirmed(s.Cells)),
			sentences("Moves, states expanded and bytes allocated are means for one puzzle. “Over fewest” is the moves over the fewest possible.", s.explainSomeRounds(s.Cells), s.explainMoves(),
				onlyIf(slices.ContainsFunc(s.Cells, hasRows), "Half of a cell's puzzles were solved within the median time, and 95% within the next."),
				"Worst is the time of the slowest puzzle. Resident is the peak memory of the process.", explainStartUp(s.Cells), explainPassedOver(s.Comparisons), shapes),
		},
		Brief: &section{Title: "All times", Table: times, Text: []string{sentences("Each time is for one puzzle.", s.explainCells(cells), shapes,
			"Intervals, ratios, memory and the reason for each missing time are in report.html and summary.csv, which the command report makes from bench.txt.",
		)}},
	}
}

// reason says why a cell has no time.
func reason(c *analysis.CellStats) string {
	if c.Status == record.Unsupported || c.Detail.Cause == "" {
		return outcomes[c.Status]
	}
	return outcomes[c.Status] + ": " + cause(c.CellResult)
}

// cause has the puzzle only for a fault, which someone will want to repeat.
func cause(c *record.CellResult) string {
	if c.Detail.Puzzle != "" && c.Status.Bars() {
		return fmt.Sprintf("%s. The puzzle is %s", strings.TrimSuffix(c.Detail.Cause, "."), c.Detail.Puzzle)
	}
	return c.Detail.Cause
}

// checks say how a cell's answers were checked.
var checks = map[record.Check]string{
	record.Replayed:   "every move checked",
	record.Matched:    "same as another solver's",
	record.Properties: "not confirmed",
	"":                "not recorded",
}

// checkItem also says why the solvers beside an unconfirmed cell do not confirm it.
func (s *subject) checkItem(c *analysis.CellStats) item {
	if !unconfirmed(c) {
		return plainItem(checks[c.Check])
	}
	return item{checks[c.Check], sentences(s.whyUnconfirmed(c)...)}
}

// excessItem has the spread beside the mean, where some plans are longer than they need be.
func excessItem(c *analysis.CellStats) item {
	e := numberItem(c.Excess, units.Factor)
	if c.Lengths.Max() > 1 {
		e.Aside = fmt.Sprintf("%s shortest, up to %s", percent(c.Lengths.ShortestShare()), units.Factor(c.Lengths.Max()))
	}
	return e
}

// cellsTable has a row for each of s.Cells, in their order. The page's script
// reads its columns by name.
func (s *subject) cellsTable() listing {
	t := listing{Columns: []column{
		{"solver", key}, {"family", key}, {"shape", key}, {"size", key | quantity}, {"output", key}, {"timed as", key},
		{"time", quantity}, {"start-up", quantity}, {"ratio", quantity}, {"baseline", 0}, {"verdict", 0},
		{"median", quantity}, {"95% within", quantity}, {"worst", quantity},
		{"moves", quantity}, {"over fewest", quantity}, {"states", quantity}, {"allocated", quantity}, {"resident", quantity}, {"answers", 0},
	}}
	anyProcess := slices.ContainsFunc(s.Cells, func(c *analysis.CellStats) bool { return c.Process })
	for _, c := range s.Cells {
		items := []item{
			plainItem(c.Solver), plainItem(c.Label()), plainItem(string(c.Shape)), plainItem(units.Size(c.Size)), plainItem(string(c.Output)),
			plainItem(onlyIf(anyProcess, timedAs(c))), // The column goes if all are calls.
		}
		if c.OK() {
			items = append(items,
				item{timeOf(c), c.Time.Interval(units.Time)}, numberItem(c.StartupNs, units.Time),
				ratioItem(c.Ratio), plainItem(c.Baseline), plainItem(s.againstBaseline(c)),
				numberItem(c.MedianNs, units.Time), numberItem(c.P95Ns, units.Time), numberItem(c.MaxNs, units.Time),
				numberItem(c.Moves, units.Number), excessItem(c), numberItem(c.States, units.Number),
				numberItem(c.Bytes, units.Bytes), numberItem(c.Resident, units.Bytes), s.checkItem(c))
		} else {
			items = append(items, plainItem(reason(c)))
		}
		t.add(c.Task.String(), items...)
	}
	return t.trimmed()
}

// timesTable has a row for each comparison, and a column for each solver. It also
// returns the cells that it shows.
func (s *subject) timesTable() (t listing, cells []*analysis.CellStats) {
	t = listing{Columns: []column{{"family", key}, {"shape", key}, {"size", quantity}, {"output", key}}}
	for _, solver := range s.Solvers {
		t.Columns = append(t.Columns, column{solver, quantity})
	}
	time := s.measure("time")
	for _, comparison := range s.Comparisons {
		items := []item{plainItem(comparison.Label()), plainItem(string(comparison.Shape)), plainItem(units.Size(comparison.Size)), plainItem(outputName(comparison))}
		for _, solver := range s.Solvers {
			c := comparison.Cell(solver)
			items = append(items, time.item(c))
			cells = append(cells, c)
		}
		t.add("", items...)
	}
	return t, cells
}
