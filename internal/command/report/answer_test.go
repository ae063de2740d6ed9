package report

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

// terminalOf holds the summary to 80 columns, and returns it as one line.
func terminalOf(t *testing.T, run *record.Run) string {
	t.Helper()
	text := Terminal(analysis.New(run), Options{})
	for line := range strings.SplitSeq(text, "\n") {
		if utf8.RuneCountInString(line) > 80 {
			t.Fatalf("%q does not fit:\n%s", line, text)
		}
	}
	return strings.Join(strings.Fields(text), " ")
}

func TestARunEndsWithItsAnswerAndHowSureThatIs(t *testing.T) {
	once := made.Cell("bfs", 10, 150, 0)
	once.Samples = once.Samples[:1]
	for ending, rival := range map[string]record.CellResult{
		"It is 4.00× as fast as the next, bfs. That lead is clear (95% interval: 3.88× to 4.12×).": made.Cell("bfs", 10, 400, 0),
		"That is a tie with bfs (95% interval: 0.98× to 1.04×).":                                   made.Cell("bfs", 10, 101, 0),
		"against bfs it is too noisy to call (95% interval: 0.82× to 1.64×).":                      noisy("bfs", 10, 110),
		"That is not sure, since there are too few samples for an interval.":                       once,
		"use euclid: no rival has a time.":                                                         made.Failed("bfs", 10, record.Timeout),
	} {
		text := terminalOf(t, made.Run(made.Cell("euclid", 10, 100, 0), made.Cell("auto", 10, 99, 0), rival))
		if !strings.HasSuffix(text, ending) || !strings.Contains(text, "For counts in the family boj14867, at size 10, use euclid") {
			t.Errorf("it should end with %q: %s", ending, text)
		}
	}
}

func TestAnAnswerSaysWhyATimedSolverIsNoRival(t *testing.T) {
	says(t, terminalOf(t, made.Run(made.Cell("bfs", 10, 400, 0), made.Cell("cycle", 10, 100, 0))),
		"use bfs: its rivals with a time are wrong elsewhere, or may give longer plans.")
}

func TestTheTerminalExplainsItsWordsAndSaysWhatItLeavesOut(t *testing.T) {
	says(t, terminalOf(t, referenceRun(t).Run), "boj14867: two jugs and a tap", sizeMeans, "A count is", "A plan is",
		"the families three, four, five, three-tap, four-tap and six-tap", "the shapes longest and unsolvable",
		"the sizes 10, 100, 1000, 10000, 10^12 and 10^18", "!n/a", "!e6×")

	// Of the three problems, lattice handles only boj14867.
	closed := analysis.Part(referenceRun(t).Run, func(c workload.Cell) bool { return c.Kind == workload.HDU1495 }, "")
	says(t, terminalOf(t, closed.Run), "not made for them: lattice.", "!n/a", "!lattice –")
}

func TestTheWidestTableFitsAndEveryGroupIsAccountedFor(t *testing.T) {
	var cells []record.CellResult
	for group := range mostFamilies + 1 {
		for i, solver := range append(catalog.All().Names(), strings.Repeat("long", 15)) {
			c := made.Cell(solver, 1e18-1, 1+1e9*float64(i), 0)
			c.Set = workload.Set{Kind: workload.Cases, Group: fmt.Sprint("a-long-group-", group), Shape: workload.Given, Size: c.Size}
			cells = append(cells, c)
		}
	}
	says(t, terminalOf(t, made.Run(cells...)), "0.0000000010×", "21 more families", "the families past the first 24")
}

func TestARecordsWarningsAreShownEverywhere(t *testing.T) {
	run := made.Run(made.Cell("euclid", 10, 100, 0), made.Failed("euclid", 100, record.Unchecked))
	run.Warnings = []string{"the run died"}
	for _, text := range []string{terminalOf(t, run), markdownOf(t, analysis.New(run))} {
		says(t, text, "the run died", "No answer could be checked in 1 cell")
	}
}

func TestTheOpeningTableSaysHowFarAnswersAreTimedAndConfirmed(t *testing.T) {
	says(t, markdownOf(t, madeUp()), "| at size | timed up to | confirmed up to |", "| 10000 | 10^18 | 10^12 | typical: two jugs")
}

func TestAnswersAreConfirmedOnlyUpToTheFirstGap(t *testing.T) {
	alone := made.Cell("euclid", 100, 100, 0)
	alone.Check = record.Properties
	run := made.Run(made.Cell("euclid", 10, 100, 0), alone, made.Cell("euclid", 1000, 100, 0))
	says(t, markdownOf(t, analysis.New(run)), "| 1000 | 1000 | 10 |")
}

func TestAProgramComesFirstWithItsTimeBesideOurs(t *testing.T) {
	cells := []record.CellResult{
		made.Cell("mine", 10, 3000, 0), made.Failed("mine", 100, record.Timeout), made.Cell(catalog.OwnProgram, 10, 1000, 0),
	}
	for i := range cells {
		cells[i].Process = true
	}
	run := made.Run(append(cells, made.Cell("euclid", 10, 100, 0))...)
	opening, _, _ := strings.Cut(markdownOf(t, analysis.New(run)), "| euclid |")
	for _, text := range []string{terminalOf(t, run), opening} {
		says(t, text, "The program mine was right on 1 of 2 tasks; out of time on 1.", "3 µs a puzzle, which is 3.00× (2.91× to 3.09×) the 1 µs of compare-solve",
			"compare-solve is this suite's own command")
	}
	says(t, opening, "| mine 3 µs |")
}

func TestNoTwoSolversShareAStyle(t *testing.T) {
	var cells []record.CellResult
	for _, solver := range append(catalog.All().Names(), "mine", "chooser", catalog.OwnProgram) {
		cells = append(cells, made.Cell(solver, 10, 100, 0))
	}
	run := made.Run(cells...)
	run.Described["chooser"] = catalog.Describe(catalog.All().Find(catalog.Auto))
	owners := map[int]string{}
	for solver, style := range styles(analysis.New(run)) {
		if owners[style] != "" {
			t.Errorf("%s and %s have the style %d", solver, owners[style], style)
		}
		owners[style] = solver
	}
}

func TestSearchesThatVisitTheSameStatesAreDrawnOnce(t *testing.T) {
	var cells []record.CellResult
	for _, solver := range []string{"bfs", "bfs-grid", "bfs-map", "astar", "auto"} {
		cells = append(cells, made.Cell(solver, 10, 100, 0))
	}
	says(t, string(newSubject(analysis.New(made.Run(cells...)), Options{}).strategies()[0].SVG()), ">bfs:", ">astar:", "!>bfs-", "!>auto")
}

func TestTwoFastestSolversAreExplained(t *testing.T) {
	says(t, Terminal(analysis.New(made.Run(made.Cell("auto", 10, 10, 0), made.Cell("bfs", 10, 900, 0))), Options{}), "standing")
	says(t, Terminal(analysis.New(made.Run(made.Cell("auto", 10, 900, 0), made.Cell("bfs", 10, 900, 0))), Options{}), "!standing")
}
