package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/plots"
)

const hostile = `<img src=x onerror="document.title='x'">`

func failed(solver string, size int64, status record.Status, cause string) record.CellResult {
	c := made.Failed(solver, size, status)
	c.Detail = record.Detail{Puzzle: `{"jugs":[3,5],"amount":4}`, Cause: cause}
	return c
}

// madeUp has a tie, a change of lead, longer plans, both limits and a wrong solver.
func madeUp() *analysis.Analysis {
	cells := []record.CellResult{
		failed("bfs", 1e12, record.Memory, "it needs 257 GiB"), failed("cycle", 1e12, record.Timeout, "no answer within 10s"),
		failed(hostile, 10, record.Wrong, "it says 7, not 6"), made.Cell(hostile, 100, 1, 0),
		made.Cell("euclid", 1e12, 400, 0), made.Cell("euclid", 1e18, 500, 0),
	}
	cells[len(cells)-1].Check = record.Properties
	for _, size := range []int64{10, 100, 1000, 10_000} {
		n := float64(size)
		cells = append(cells, made.Cell("euclid", size, 300, 0), made.Cell("billiard", size, 301, 0), made.Cell("bfs", size, 9*n, n),
			made.Cell("cycle", size, n, 0, func(s *record.Sample) { s.Moves *= 1.5 }), made.Cell("auto", size, 305, 0))
	}
	run := made.Run(cells...)
	run.Settings.Sizes = []int64{10, 100, 1000, 10_000, 1e12, 1e18}
	return analysis.New(run)
}

func markdownOf(t *testing.T, a *analysis.Analysis) string {
	var b strings.Builder
	if err := newDocument(a, Options{}).writeMarkdown(&b, Formats); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if unwanted, not := strings.CutPrefix(phrase, "!"); strings.Contains(text, unwanted) == not {
			t.Errorf("%q does not hold for:\n%s", phrase, text)
		}
	}
}

func TestFindings(t *testing.T) {
	says(t, markdownOf(t, madeUp()),
		"Use euclid for boj14867 at size 10000: ", "so billiard would do as well, being within 5% of it.",
		"euclid overtakes bfs at about 30 moves; cycle at 300.",
		"cycle makes up to 1.50× the fewest moves",
		"cycle first ran out of time on boj14867 (typical, size 10^12, count). bfs first ran out of memory on boj14867 (typical, size 10^12, count).",
		"Do not deploy "+grid.EscapeMarkdown(hostile)+": it gave a wrong answer", "500 ns†", "† No independent solver", "cover only this run's own puzzles", "!±")
}

func TestACrossoverNeedsBothItsSidesToBeClear(t *testing.T) {
	// bfs takes 100 ns at the sizes 10, 100 and so on. A time below 0 is a noisy one.
	for want, cases := range map[string][][]float64{
		"euclid overtakes bfs at about 30 moves.":  {{200, 50}, {200, 50, 10}},
		"euclid overtakes bfs at about 120 moves.": {{400, -100, 25}},
		"euclid overtakes bfs at about 80 moves.":  {{400, -80, 25}},
		"bfs overtakes euclid at about 300 moves.": {{200, 50, 200}},
		"": {{-110, 50}, {200, -90}, {200, 50, -90}, {200, -100, -100, 50}, {50, 20}, {101, 50}},
	} {
		for _, times := range cases {
			var cells []record.CellResult
			for i, ns := range times {
				size := int64(math.Pow10(i + 1))
				euclid := made.Cell("euclid", size, ns, 0)
				if ns < 0 {
					euclid = noisy("euclid", size, -ns)
				}
				cells = append(cells, euclid, made.Cell("bfs", size, 100, 0))
			}
			s := newSubject(analysis.New(made.Run(cells...)), Options{})
			if got := s.crossovers(s.lead[0]); got != want {
				t.Errorf("%v: got %q, want %q", times, got, want)
			}
		}
	}
}

// noisy returns a cell whose rounds are far above and below a time.
func noisy(solver string, size int64, ns float64) record.CellResult {
	c := made.Cell(solver, size, ns, 0)
	for i := range c.Samples {
		noise := []float64{0.8, 1.4}[i%2]
		c.Samples[i].Ns *= noise
	}
	return c
}

func TestNoiseIsNeitherAWinNorATie(t *testing.T) {
	says(t, markdownOf(t, analysis.New(made.Run(
		made.Cell("euclid", 10, 100, 0), noisy("billiard", 10, 110), made.Cell("euclid", 100, 100, 0), noisy("billiard", 100, 110),
	))), "| billiard (too noisy to call) |", "against billiard that is too noisy to call.", "!more than noise", "!would do as well")
}

func TestAutoIsCreditedWithWhatItAloneDoes(t *testing.T) {
	cells := []record.CellResult{
		made.Cell("auto", 100, 50, 0), made.Cell("bfs", 100, 900, 0), made.Cell("auto", 1e12, 60, 0), made.Failed("bfs", 1e12, record.Memory),
	}
	for _, plan := range slices.Clone(cells) {
		plan.Output = workload.Plan
		cells = append(cells, plan)
	}
	says(t, markdownOf(t, analysis.New(made.Run(cells...))), "| boj14867 | plan | auto |", "Use auto for", "!Use bfs")
}

func TestAProfileRisesAtEachDoubling(t *testing.T) {
	cells := []record.CellResult{made.Failed("bfs", 4, record.Memory), made.Cell("euclid", 4, 100, 0)}
	for i, ratio := range []float64{1, 1.5, 5} {
		cells = append(cells, made.Cell("bfs", int64(i+1), 100*ratio, 0), made.Cell("euclid", int64(i+1), 100, 0))
	}
	got := lists.Map(profileLine(analysis.New(made.Run(cells...)).Comparisons, "bfs"), func(p plots.Point) [2]float64 { return [2]float64{p.X, p.Y} })
	says(t, fmt.Sprint(got), "[[1 0.25] [2 0.5] [4 0.5] [8 0.75]]")
}

func TestAnUnfinishedRunSaysSoAndCountsItsRounds(t *testing.T) {
	run := made.Run(made.Cell("euclid", 10, 100, 0), made.Cell("bfs", 10, 200, 0))
	run.Settings = record.Settings{Rounds: 6, SampleTime: time.Second, TimeLimit: time.Second, MemoryLimit: 1}
	says(t, markdownOf(t, analysis.New(run)), "over 6 rounds", "!unfinished")
	for i, c := range run.Sorted(catalog.Compare) {
		c.Samples = c.Samples[:2+i]
	}
	run.Unfinished = true
	says(t, markdownOf(t, analysis.New(run)), "**Warning:** This run is unfinished", "over 2 to 3 rounds", "!6 rounds")
}

func TestOnlyTheRunsSolversAreDescribed(t *testing.T) {
	run := made.Run(made.Cell("mine", 10, 100, 0), made.Cell("silent", 10, 200, 0))
	run.Described["mine"] = described{}.Describe()
	says(t, markdownOf(t, analysis.New(run)), "| mine | guesses well |", "| silent | it does not describe itself |", "!euclid", "!every puzzle", "!strategies.svg")
}

// figureNamed returns the charts of a figure.
func figureNamed(a *analysis.Analysis, name string) (charts []plots.Chart) {
	for _, f := range newSubject(a, Options{}).figures() {
		for _, p := range f.Panels {
			if chart, ok := p.(plots.Chart); ok && f.Name == name {
				charts = append(charts, chart)
			}
		}
	}
	return charts
}

func TestALimitIsMarkedOnlyWhereItIsTheThingPlotted(t *testing.T) {
	for name, want := range map[string]string{runtimeName: "cycle bfs", memoryName: "bfs", statesName: "", headlineName: ""} {
		var marked []string
		for _, s := range figureNamed(madeUp(), name)[0].Series {
			if slices.ContainsFunc(s.Points, func(p plots.Point) bool { return p.AtLimit }) {
				marked = append(marked, s.Name)
			}
		}
		if got := strings.Join(marked, " "); got != want {
			t.Errorf("%s marks %q, not %q", name, got, want)
		}
	}
}

func TestOnlyTheFirstLimitIsMarked(t *testing.T) {
	run := made.Run(made.Cell("bfs", 10, 100, 0), made.Failed("bfs", 100, record.Memory), made.Failed("bfs", 1000, record.Memory))
	if points := figureNamed(analysis.New(run), runtimeName)[0].Series[0].Points; len(points) != 2 || points[1].X != 100 {
		t.Errorf("got %v", points)
	}
}

func TestEachGroupHasItsOwnPanelAndFit(t *testing.T) {
	var cells []record.CellResult
	for power, group := range []string{"../a|b", hostile} {
		for _, size := range []int64{89, 75_025, 832_040} {
			c := made.Cell("bfs", size, []float64{5, float64(size)}[power], 0)
			c.Set = workload.Set{Kind: workload.Cases, Group: group, Shape: workload.Given, Size: size}
			cells = append(cells, c)
		}
	}
	a := analysis.New(made.Run(cells...))
	says(t, markdownOf(t, a), `| bfs | ../a\|b | count | n^0.00 |`, grid.EscapeMarkdown(hostile)+" | count | n^1.00 |", "| 89 to 832040 |", "!<img")
	charts := figureNamed(a, headlineName)
	if len(charts) != 2 || charts[0].Title != "../a|b, count" || charts[1].Series[0].Points[2].X != 832_040 {
		t.Errorf("got %v", charts)
	}
}

func referenceRun(t *testing.T) *analysis.Analysis {
	run, err := record.Open("../../../results/reference")
	if err != nil {
		t.Fatal(err)
	}
	return analysis.New(run)
}

func TestTheHeadlineHasTheThreeProblemsWithinSearch(t *testing.T) {
	a := referenceRun(t)
	charts := figureNamed(a, headlineName)
	says(t, fmt.Sprint(lists.Map(charts, func(c plots.Chart) string { return c.Title })), "[comoara2, count hdu1495, count boj14867, count]")
	for _, chart := range charts {
		for _, s := range chart.Series {
			if len(s.Points) != 5 || (s.Style == plots.Band) != (s.Name == catalog.Auto) {
				t.Errorf("%s: %s has %d points, in the style %d", chart.Title, s.Name, len(s.Points), s.Style)
			}
		}
	}
}

// A summarized is a cell of summary.json.
type summarized struct {
	Puzzle, Shape, Output, Solver, Baseline string
	Size                                    int64
	Ns                                      float64 `json:"time_ns"`
	Ratio                                   float64
	Low                                     float64 `json:"ratio_low"`
	High                                    float64 `json:"ratio_high"`
}

// writes reports whether text is how a value can be written, given that
// summary.json has rounded it already.
func writes(text string, v float64, format func(float64) string) bool {
	return text == format(v*0.9999) || text == format(v*1.0001)
}

func TestTheOpeningTableAgreesWithTheSummary(t *testing.T) {
	a, dir := referenceRun(t), t.TempDir()
	if err := Write(dir, a, Options{Figures: []Format{SVG}}); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(dir, "report.html"))
	opening, _, _ := strings.Cut(string(page), "</table>")
	opening = regexp.MustCompile(`<td [^>]*>`).ReplaceAllString(opening, "<td>")
	rows := regexp.MustCompile(`<tr><th>(.*?)<td>(.*?)<td>(.*?)<td>(.*?)†?<td>(.*?)<td>(.*?)<td>(.*?)<td>`).FindAllStringSubmatch(html.UnescapeString(opening), -1)
	if want := len(a.Sweeps(workload.Typical)); len(rows) != want {
		t.Fatalf("the page opens with %d rows, not %d", len(rows), want)
	}
	for _, row := range rows {
		family, output, winner, time, margin, size := row[1], row[2], row[3], row[4], row[5], row[7]
		runnerUp, _, _ := strings.Cut(row[6], " ")
		cells := summaryAgainst(t, a, family, output, size, winner)
		if !writes(time, cells[winner].Ns, units.Time) {
			t.Errorf("%s: the summary has the time %v", row[0], cells[winner].Ns)
		}
		if ends := regexp.MustCompile(`^(.*) <i>(.*) to (.*)</i>$`).FindStringSubmatch(margin); ends != nil {
			next := cells[runnerUp]
			if !writes(ends[1], next.Ratio, units.Factor) || !writes(ends[2], next.Low, units.Factor) || !writes(ends[3], next.High, units.Factor) {
				t.Errorf("%s: the summary has %+v", row[0], next)
			}
		} else if runnerUp != "" && cells[runnerUp].High > 0 {
			t.Errorf("%s: the margin has no interval", row[0])
		}
		for solver, c := range cells {
			wellAhead := c.High > 0 && c.High < 1/analysis.TieBand
			if !mayBeLonger(a, solver) && c.Ns > 0 && c.Ratio < 1 && (solver != catalog.Auto || wellAhead) {
				t.Errorf("%s: %s is faster, at %v", row[0], solver, c.Ratio)
			}
		}
	}
}

func mayBeLonger(a *analysis.Analysis, solver string) bool {
	return slices.ContainsFunc(a.Cells, func(c *analysis.CellStats) bool { return c.Solver == solver && c.OK() && !c.Shortest })
}

// summaryAgainst returns a typical task's cells of summary.json, by solver.
func summaryAgainst(t *testing.T, a *analysis.Analysis, family, output, size, baseline string) map[string]summarized {
	task := func(key workload.Cell) bool {
		return string(key.Kind) == family && key.Shape == workload.Typical && string(key.Output) == output && units.Size(key.Size) == size
	}
	var text strings.Builder
	var summary struct{ Cells []summarized }
	if err := errors.Join(writeJSON(&text, analysis.Part(a.Run, task, baseline)), json.Unmarshal([]byte(text.String()), &summary)); err != nil {
		t.Fatal(err)
	}
	cells := map[string]summarized{}
	for _, c := range summary.Cells {
		cells[c.Solver] = c
	}
	return cells
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	dir := t.TempDir()
	good, bad := filepath.Join(dir, "good"), filepath.Join(dir, "absent", "bad")
	if err := save([]file{{good, []byte("old")}}); err != nil {
		t.Fatal(err)
	}
	says(t, fmt.Sprint(save([]file{{good, []byte("new")}, {bad, []byte("new")}})), "cannot write "+bad+": ", "!draft")
	left, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range left {
		if text, _ := os.ReadFile(path); string(text) != "old" || len(left) != 1 {
			t.Errorf("%s has %q, among %v", path, text, left)
		}
	}
}

func TestAReplacedFileKeepsItsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "private.svg")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	err := SaveFigure(path, SVG, plots.Figure{})
	if after, _ := os.Stat(path); err != nil || after.Mode() != before.Mode() || after.Size() == 0 {
		t.Errorf("got %v, %v", after, err)
	}
}

func TestARunWithNoTimeIsStillReported(t *testing.T) {
	a := analysis.New(made.Run(made.Failed("bfs", 10, record.Timeout)))
	if err := Write(t.TempDir(), a, Options{}); err != nil || !strings.Contains(Terminal(a, Options{}), "1 timeout") {
		t.Errorf("got %v and %s", err, Terminal(a, Options{}))
	}
}

func captionOf(a *analysis.Analysis, name string) string {
	for _, f := range newSubject(a, Options{}).figures() {
		if f.Name == name {
			return f.Caption
		}
	}
	return ""
}

func TestCrossoversAreGivenForBothOutputs(t *testing.T) {
	cells := []record.CellResult{made.Cell("euclid", 10, 200, 0), made.Cell("euclid", 100, 50, 0), made.Cell("bfs", 10, 100, 0), made.Cell("bfs", 100, 100, 0)}
	says(t, markdownOf(t, analysis.New(made.Run(append(cells, plans(cells...)...)...))),
		"boj14867, count.** euclid overtakes bfs at about 30 moves.", "boj14867, plan.** euclid overtakes bfs at about 30 moves.")
}
