package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

// crashedAtTen has a solver that crashes at size 10 only, and is the second fastest at 100.
func crashedAtTen() *record.Run {
	cells := []record.CellResult{failed("mine", 10, record.Crashed, "panic: boom"), made.Cell("euclid", 10, 100, 0), made.Cell("bfs", 10, 150, 0)}
	for _, size := range []int64{100, 1000, 10_000} {
		cells = append(cells, made.Cell("mine", size, 200, 0), made.Cell("euclid", size, 100, 0), made.Cell("bfs", size, float64(size), 0))
	}
	return made.Run(cells...)
}

func TestABarredSolverIsNamedAtTheTopAndMarkedWhereverItHasATime(t *testing.T) {
	const warning = "Do not deploy mine: it crashed on boj14867 (typical, size 10, count). The cause: panic: boom. The puzzle is {"
	const mark, meaning = "200 ns‡", "‡ marks a barred solver"
	a := analysis.Part(crashedAtTen(), func(workload.Cell) bool { return true }, "bfs")
	top, rest, _ := strings.Cut(markdownOf(t, a), "## ")
	says(t, top, warning)
	says(t, rest, mark, meaning, "| mine (barred) | boj14867 |", "!mine overtakes", "!100 ns‡")
	says(t, terminalOf(t, a.Run), warning, mark+" 2.00× ", " barred ", meaning, "the next choice (bfs)")
	for _, values := range [][]Value{{"time"}, {"time", "moves"}} {
		says(t, tablesOf(t, a, TableOptions{Values: values, Markup: "markdown"}), mark, meaning)
		says(t, tablesOf(t, a, TableOptions{Values: values, Markup: "latex"}), `200 ns$^\ddagger$`)
	}
	s := newSubject(a, Options{Baseline: "bfs"})
	for _, r := range s.cellsTable().Rows {
		if r.Items[0].Text == "mine" && r.Items[3].Text != "10" {
			says(t, fmt.Sprint(r), mark, " barred ", "!faster")
		}
	}
	for _, f := range s.figures() {
		says(t, string(f.SVG()), ">mine (barred)<", "!>mine<")
		says(t, f.Caption, "Do not deploy mine")
	}
	var summary strings.Builder
	if err := writeJSON(&summary, a); err != nil || strings.Count(summary.String(), `"barred":true`) != 4 {
		t.Errorf("got %v and %s", err, &summary)
	}
}

func TestABarredSolverIsMarkedInTheOverview(t *testing.T) {
	cells := append(manyCells(), made.Cell("mine", 10, 101, 0), made.Failed("mine", 5, record.Wrong))
	says(t, terminalOf(t, made.Run(append(cells, plans(cells...)...)...)), "mine 101 ns‡ 101 ns‡", "‡ marks", "!= marks")
}

func TestAFaultOutsideTheChosenCellsStillBars(t *testing.T) {
	a := analysis.Part(crashedAtTen(), func(c workload.Cell) bool { return c.Size == 100 }, "")
	says(t, markdownOf(t, a), "Do not deploy mine: it crashed on boj14867 (typical, size 10, count), which is not among the cells chosen.", "200 ns‡")
}

func TestALeadWithNoIntervalSaysWhatItRestsOn(t *testing.T) {
	for rival, want := range map[float64]string{301: "rests on the gap being " + sureGap, 299: "it takes 3 rounds to be sure"} {
		cells := []record.CellResult{made.Cell("euclid", 10, 100, 0), made.Cell("bfs", 10, rival, 0)}
		for i := range cells {
			cells[i].Samples = cells[i].Samples[:2]
		}
		run := made.Run(cells...)
		for _, text := range []string{terminalOf(t, run), markdownOf(t, analysis.New(run))} {
			says(t, text, want, "With under 3 rounds there is no interval", "!more than noise")
		}
	}
}

func TestTheReportSaysHowTheExecutableWasBuilt(t *testing.T) {
	run := made.Run(made.Cell("euclid", 10, 100, 0))
	run.Header = record.Header{Version: record.Version, Commit: "unknown", Build: record.Build{Digest: "0a1b"}}
	says(t, markdownOf(t, analysis.New(run)), "The executable was a plain build, and had the digest 0a1b.", "!unknown", "!The times are from a")
	run.Build.Level = "GOAMD64=v3"
	top, _, _ := strings.Cut(markdownOf(t, analysis.New(run)), "## ")
	says(t, top, "The times are from a build with GOAMD64=v3.")
}
