package report

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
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
		"the next choice (bfs) takes 4.00× (95% interval: 3.86× to 4.14×) as long, which is more than noise can explain.": made.Cell("bfs", 10, 400, 0),
		"(95% interval: 0.98× to 1.05×) as long, so bfs would do as well, being within 5% of it.":                         made.Cell("bfs", 10, 101, 0),
		"(95% interval: 0.87× to 1.70×) as long, but against bfs that is too noisy to call.":                              noisy("bfs", 10, 110),
		"takes 1.46× as long, but it takes 3 rounds to be sure of that.":                                                  once,
		"at size 10: no rival has a time.": made.Failed("bfs", 10, record.Timeout),
	} {
		text := terminalOf(t, made.Run(made.Cell("euclid", 10, 100, 0), made.Cell("auto", 10, 99, 0), rival))
		if !strings.HasSuffix(text, ending) || !strings.Contains(text, "Use euclid for boj14867 at size 10: ") {
			t.Errorf("it should end with %q: %s", ending, text)
		}
	}
}

func TestAnAnswerSaysWhyATimedSolverIsNoRival(t *testing.T) {
	says(t, terminalOf(t, made.Run(made.Cell("bfs", 10, 400, 0), made.Cell("cycle", 10, 100, 0))),
		"Use bfs for boj14867 at size 10: rivals may give longer plans.")
}

func TestTheTerminalExplainsItsWordsAndSaysWhatItLeavesOut(t *testing.T) {
	says(t, terminalOf(t, referenceRun(t).Run), "boj14867: two jugs and a tap", sizeMeans, "A count is", "A plan is",
		"these families: three, four, ", "these shapes: longest and unsolvable",
		"This shows 6 of the ", "!n/a", "!e6×")

	// Of the three problems, lattice handles only boj14867.
	closed := analysis.Part(referenceRun(t).Run, func(c workload.Cell) bool { return c.Kind == workload.HDU1495 }, "")
	says(t, terminalOf(t, closed.Run), "not made for them: lattice, tokens and unwind.", "!n/a", "!lattice –")
	says(t, terminalOf(t, made.Run(made.Failed("lattice", 10, record.Unsupported))), "not made for them: lattice.", "!Time per puzzle")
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
	says(t, terminalOf(t, made.Run(cells...)), "more families", "the families past the first 24")
}

func TestARecordsWarningsAreShownEverywhere(t *testing.T) {
	run := made.Run(made.Cell("euclid", 10, 100, 0), made.Failed("euclid", 100, record.Unchecked))
	run.Warnings = []string{"the run died"}
	for _, text := range []string{terminalOf(t, run), markdownOf(t, analysis.New(run))} {
		says(t, text, "the run died", "No answer could be checked in 1 cell")
	}
}

func TestTheOpeningTableSaysHowFarAnswersAreTimedAndConfirmed(t *testing.T) {
	says(t, markdownOf(t, madeUp()), "| at size | timed up to | confirmed up to |", "| 10000 | 10^18 | 10^12 |", "boj14867: two jugs")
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
		says(t, text, "The program mine was right on 1 of 2 tasks; on 1 it ran out of time.", "3 µs a puzzle, which is 3.00× (2.90× to 3.11×) the 1 µs of compare-solve",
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

// plans returns the cells again, as plans.
func plans(cells ...record.CellResult) []record.CellResult {
	return lists.Map(cells, func(c record.CellResult) record.CellResult {
		c.Output = workload.Plan
		return c
	})
}

// manyCells has too many lines for a table of each task.
func manyCells() (cells []record.CellResult) {
	for i, solver := range []string{"euclid", "bfs", "bfs-grid", "bfs-map", "bidirectional", "astar", "cycle-both"} {
		cells = append(cells, made.Cell(solver, 10, 100*float64(1+i), 0))
	}
	return cells
}

func TestTheOverviewShowsTimesAndExplainsJustTheMarksThatItUses(t *testing.T) {
	cells := append(manyCells(), plans(manyCells()...)...)
	text := terminalOf(t, made.Run(cells...))
	says(t, text, "bfs 200 ns 200 ns", "euclid *100 ns *100 ns", "* marks", "bfs: search", "!= marks", "!? marks", "!dash", "!nterval", "!†", "!passed over")
	if _, last, _ := strings.Cut(text, " Use "); last != "euclid for boj14867 at size 10: the next choice (bfs) takes 2.00× as long, which is more than noise can explain." {
		t.Errorf("it ends with %q", last)
	}
	cells = append(cells, made.Cell("auto", 10, 101, 0), noisy("billiard", 10, 110), made.Failed("lattice", 10, record.Memory), made.Cell("cycle", 10, 10, 0))
	says(t, terminalOf(t, made.Run(cells...)), "auto =101 ns –", "billiard ?122 ns –", "= marks", "? marks", "A dash means", "“memory” means", "passed over",
		"Use euclid for boj14867 (counts) at size 10", "Use euclid for boj14867 (plans) at size 10")
	says(t, Terminal(analysis.Part(made.Run(cells...), func(workload.Cell) bool { return true }, "bfs"), Options{Baseline: "bfs"}), "as long a solver takes as bfs", "*0.50×", "200 ns")
}

func TestAVerdictIsAgainstTheSolverThatTheRatioBesideItIs(t *testing.T) {
	run := made.Run(made.Cell("auto", 10, 10, 0), made.Cell("astar", 10, 240, 0), noisy("bfs", 10, 250))
	says(t, terminalOf(t, run), "24.0× 23.2–24.9 slower", "the baseline", "!too noisy", "!fastest")
	rows := newSubject(analysis.Part(run, func(workload.Cell) bool { return true }, "astar"), Options{}).cellsTable().Rows
	says(t, fmt.Sprint(rows), "astar too noisy to call", "astar the baseline", "astar faster")
}

func TestAMarkSaysWhyTheSolversBesideItConfirmNothing(t *testing.T) {
	cells := []record.CellResult{made.Cell("lattice", 10, 10, 0), made.Cell("astar", 10, 240, 0), made.Cell("auto", 10, 10, 0)}
	for i := range cells {
		cells[i].Check = record.Properties
	}
	a := analysis.New(made.Run(cells...))
	opening, _, _ := strings.Cut(markdownOf(t, a), "## Findings")
	for _, text := range []string{terminalOf(t, a.Run), opening, tablesOf(t, a, TableOptions{Values: []Value{"time"}, Markup: "markdown"}), fmt.Sprint(newSubject(a, Options{}).cellsTable().Rows)} {
		says(t, text, "10 ns†", "astar and lattice share code", "auto runs other solvers, so its answer is no independent check", "!auto and", "!and auto share")
	}
}

func TestTheWordsForATieNameItsBand(t *testing.T) {
	says(t, string(tied), fmt.Sprintf(" %.0f%%", 100*(analysis.TieBand-1)))
}

func TestTheListSaysInFullWhatEachOfOurSolversHandles(t *testing.T) {
	says(t, Solvers(catalog.All()), "euclid: two empty jugs with a tap", "unwind: three jugs or more with a tap, from any start,", "!classic", "!mid-game")
}
