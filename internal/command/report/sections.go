package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// The words in which the project's solvers say what they handle.
const (
	classicMeans = "“Classic” is two empty jugs with a tap, or three closed ones with A+B=C and C full."
	tapMeans     = "“Tap” is two to eight jugs with a tap, from any start, to an amount or to a state with at most one partly full jug. " +
		"For such a state from mid-game, a plan may be a few moves longer than the shortest."
	polygonMeans = "“Polygon” is two jugs with a tap, or any three closed ones, from any start."
)

// solvers describes those of the run, each in its own words.
func (s *subject) solvers() section {
	t := listing{Columns: []column{{"solver", key}, {"strategy", 0}, {"handles", 0}, {"plans", 0}}, labelled: true}
	var handles []string
	for _, solver := range s.Solvers {
		d := s.Describe(solver)
		strategy := item{Text: d.Strategy, Aside: provided(d.Strategy == "", "it does not describe itself")}
		if i := slices.IndexFunc(s.Settings.Programs, func(p record.Program) bool { return p.Name == solver }); i >= 0 && d.Strategy == "" {
			command := s.Settings.Programs[i].Command
			strategy = item{"an outside program", strings.Join(command, " ")}
			if command == nil {
				strategy = item{"this suite's own command, as a whole process", "compare solve"}
			}
		}
		t.add("", plainItem(solver), strategy, plainItem(d.Handles), plainItem(s.plans(solver)))
		handles = append(handles, d.Handles)
	}
	mentioned := func(word string) bool { return slices.Contains(handles, word) }
	return section{
		ID: "solvers", Menu: "Solvers", Title: "The solvers", Table: t.trimmed(), Figures: s.strategies(),
		Notes: []string{sentences(
			provided(mentioned("classic"), classicMeans),
			provided(mentioned("polygon"), polygonMeans),
			provided(mentioned("tap"), tapMeans),
		)},
	}
}

// plans says what a solver promised of its plans, or else what they were.
func (s *subject) plans(solver string) string {
	cells := where(s.Cells, func(c *analysis.CellStats) bool { return c.Solver == solver })
	timed := where(cells, (*analysis.CellStats).OK)
	shortest := where(timed, func(c *analysis.CellStats) bool { return c.Shortest })
	switch {
	case !cells[0].Trusted:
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

func (s *subject) scores() []analysis.Score {
	return s.Scores(func(*analysis.Comparison) bool { return true })
}

func (s *subject) allRounders() section {
	t := listing{Columns: []column{{"solver", key}, {"tasks done", quantity}, {"time over the best", quantity}}}
	for _, score := range s.scores() {
		t.add("", plainItem(score.Solver), plainItem(fmt.Sprintf("%d of %d", score.Solved, score.Tasks)), numberItem(score.Behind, units.Factor))
	}
	return section{ID: "overall", Menu: "Overall", Title: "One solver for all", Table: t.trimmed(), Text: []string{
		"Each solver of shortest plans against the best of them on each task, as a geometric mean of the measured ratios over the tasks that it does. " +
			"A solver that only runs others is never taken as the best. For advice on your own needs, use the command recommend.",
	}}
}

func powerItem(exponent float64) item {
	// Or makes −0 into 0.
	return numberItem(exponent, func(v float64) string { return fmt.Sprintf("n^%.2f", cmp.Or(math.Round(100*v)/100, 0)) })
}

func (s *subject) growth() section {
	t := listing{Columns: []column{
		{"solver", key}, {"family", key}, {"output", key},
		{"time", quantity}, {"in theory", remark}, {"memory", quantity}, {"in theory", remark}, {"sizes fitted", 0},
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
		"The power of the size n that fits a solver's largest sizes. A logarithm or a constant fits as a power near 0.",
	}}
}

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
				"Resident is the peak memory of the process.", explainStandings(s.Comparisons), shapes, marks),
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

// explainStandings is needed where the solver to deploy is not the first by its standing.
func explainStandings(comparisons []*analysis.Comparison) string {
	return provided(slices.ContainsFunc(comparisons, func(c *analysis.Comparison) bool { return c.Chosen != c.First }),
		"A standing goes by time alone, among solvers that do their own work. One that runs others is also called fastest if it is well ahead of those, "+
			"and one that may give longer plans can be fastest and still not be the one to use.")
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
		items := []item{
			plainItem(c.Solver), plainItem(c.Label()), plainItem(string(c.Shape)), plainItem(units.Size(c.Size)), plainItem(string(c.Output)),
			plainItem(provided(anyProcess, timedAs(c))),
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
