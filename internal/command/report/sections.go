package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// handlesInFull spells out the short names by which the project's solvers say what they handle.
var handlesInFull = map[string]string{
	"all":                 "every puzzle",
	"classic":             "two empty jugs with a tap, or three closed ones with A+B=C and C full",
	"polygon":             "two jugs with a tap, or any three closed ones, from any start",
	"tap":                 "two to eight jugs with a tap, from any start, to an amount or to a state with at most one partly full jug",
	"several partly full": "three or more empty jugs with a tap, to a state with several partly full jugs",
	"tap, to a state":     "three or more empty jugs with a tap, to any state",
}

func handles(d algorithms.Description) string { return cmp.Or(handlesInFull[d.Handles], d.Handles) }

// solvers describes those of the run, each in its own words.
func (s *subject) solvers() section {
	t := listing{Columns: []column{{"solver", key}, {"strategy", 0}, {"handles", 0}, {"plans", 0}}, Labelled: true}
	for _, solver := range s.Solvers {
		d := s.Describe(solver)
		strategy := plainItem(cmp.Or(d.Strategy, "it does not describe itself"))
		switch program := lists.Find(s.Settings.Programs, func(p record.Program) bool { return p.Name == solver }); {
		case program.Command != nil:
			strategy = item{"an outside program", strings.Join(program.Command, " ")}
		case program.Name == catalog.OwnProgram:
			strategy = item{"this suite's own command, as a whole process", "compare solve"}
		}
		t.add("", plainItem(solver), strategy, plainItem(handles(d)), plainItem(s.plans(solver)))
	}
	return section{ID: "solvers", Menu: "Solvers", Title: "The solvers", Table: t.trimmed(), Figures: s.strategies()}
}

// plans says what a solver promised of its plans, or else what they were.
func (s *subject) plans(solver string) string {
	cells := s.cellsOf(solver, handled)
	timed := lists.Where(cells, (*analysis.CellStats).OK)
	shortest := lists.Where(timed, func(c *analysis.CellStats) bool { return c.Shortest })
	switch {
	case slices.ContainsFunc(cells, func(c *analysis.CellStats) bool { return c.Status == record.Wrong }):
		return "some are wrong"
	case len(timed) == 0:
		return ""
	case len(shortest) == 0:
		return "valid, perhaps longer"
	case len(shortest) < len(timed):
		return "shortest for some puzzles"
	case s.PromiseOf(timed[0].CellResult) == "":
		return "shortest in this run"
	}
	return "shortest"
}

func powerItem(exponent float64) item {
	// Or makes −0 into 0.
	return numberItem(exponent, func(v float64) string { return fmt.Sprintf("n^%.2f", cmp.Or(math.Round(100*v)/100, 0)) })
}

func (s *subject) growth() section {
	t := listing{Columns: []column{
		{"solver", key}, {"family", key}, {"output", key},
		{"time", quantity}, {"in theory", 0}, {"memory", quantity}, {"in theory", 0}, {"sizes fitted", 0},
	}}
	for _, sweep := range s.lead {
		for _, solver := range s.Solvers {
			if g, ok := s.Growth(sweep, solver); ok {
				t.add(s.sweepName(sweep[0]), plainItem(solver), plainItem(s.familyName(sweep[0])), plainItem(outputName(sweep[0])),
					powerItem(g.Time.Value), plainItem(g.TimeTheory), powerItem(g.Memory), plainItem(g.MemoryTheory),
					plainItem(units.Size(g.From)+" to "+units.Size(g.To)))
			}
		}
	}
	return section{ID: "growth", Menu: "Growth", Title: "Growth", Table: t.trimmed(), Text: []string{
		"This is how a solver's cost grows with the size n, fitted to its largest sizes. With n^1.00, ten times the size costs ten times as much. A logarithm or a constant fits as a power near 0.",
	}}
}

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
			"The verdict says what that ratio shows.", s.explainIntervals())},
		Notes: []string{
			s.explainUnconfirmed(s.Cells),
			sentences("Moves, states expanded and bytes allocated are means for one puzzle. “Over fewest” is the moves over the fewest possible.",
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
	return outcomes[c.Status] + ": " + cause(c)
}

// cause has the puzzle only for a fault, which someone will want to repeat.
func cause(c *analysis.CellStats) string {
	if c.Detail.Puzzle != "" && atFault(c) {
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
				numberItem(c.Moves, units.Number), numberItem(c.Excess, units.Factor), numberItem(c.States, units.Number),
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
			items, cells = append(items, time.item(comparison.Cell(solver))), append(cells, comparison.Cell(solver))
		}
		t.add("", items...)
	}
	return t, cells
}
