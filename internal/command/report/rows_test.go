package report

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/plots"
)

// steady gives every round the same times, so that each row's time is known.
func steady(solver string, size int64, times ...float64) record.CellResult {
	var sum float64
	for _, ns := range times {
		sum += ns
	}
	return made.WithRows(made.Cell(solver, size, 1, 0, func(s *record.Sample) { s.Ns = sum / float64(len(times)) }), times...)
}

// withRows has twenty puzzles in each of six rounds. Those of bfs take 100 ns to 1.9 µs,
// but for one in the middle that takes 9 µs.
func withRows() *analysis.Analysis {
	var times []float64
	for i := range 19 {
		times = append(times, 100*float64(i+1))
	}
	times = slices.Insert(times, 7, 9000)
	return inRounds(steady("bfs", 100, times...), steady("euclid", 100, slices.Repeat([]float64{50}, 20)...), made.Failed("bfs-grid", 100, record.Memory))
}

// inRounds analyses cells as those of a run that had new puzzles in each round.
func inRounds(cells ...record.CellResult) *analysis.Analysis {
	run := made.Run(cells...)
	run.Version, run.Settings = 2, record.Settings{Rounds: 6, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
	return analysis.New(run)
}

func tablesOf(t *testing.T, a *analysis.Analysis, o TableOptions) string {
	t.Helper()
	text, err := Tables(a, Options{}, o)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestTheMedianThe95thPercentileAndTheWorstAreTheSameEverywhere(t *testing.T) {
	a := withRows()
	var summary strings.Builder
	if err := writeJSON(&summary, a); err != nil {
		t.Fatal(err)
	}
	says(t, summary.String(), `"puzzles":120,"median_ns":1050,"p95_ns":1900,"max_ns":9000`)
	says(t, fmt.Sprint(newSubject(a, Options{}).cellsTable().Rows), "1.05 µs 1.9 µs 9 µs")
	for value, want := range map[Value]string{"median": "1.05 µs", "p95": "1.9 µs", "worst": "9 µs"} {
		says(t, tablesOf(t, a, TableOptions{Values: []Value{value}, Markup: "markdown"}), "| 100 | "+want+" | memory | 50 ns |")
	}
	series := figureNamed(a, distributionName)[0].Series
	drawn := lists.Map(series[0].Points, func(p plots.Point) string { return fmt.Sprintf("%v:%.0f", p.X, p.Y) })
	says(t, fmt.Sprint(drawn), " 0.5:1050 ", " 0.95:1900 1:9000]")
	if !series[1].Points[0].AtLimit {
		t.Errorf("the solver at its limit is drawn as %v", series[1])
	}
}

func TestTheDistributionTakesTheProfilesPlaceOnlyWhereThereAreRows(t *testing.T) {
	says(t, markdownOf(t, withRows()), distributionName, "!"+profileName, "allow for both the noise of timing and the choice of puzzles", "!only this run's own puzzles")
	says(t, markdownOf(t, madeUp()), profileName, "!"+distributionName)
	if _, err := Plot(withRows(), Options{}, profileName, plots.Layout{}); err != nil {
		t.Error(err)
	}
	_, err := Plot(madeUp(), Options{}, distributionName, plots.Layout{})
	says(t, fmt.Sprint(err), "needs the times of single puzzles")
}

func TestThinnedDotsKeepTheEndsAndTheSlowest(t *testing.T) {
	dots := figureNamed(withRows(), headlineName)[0].Series[0].Clouds[0].Dots
	says(t, fmt.Sprint(lists.Map(dots, func(p plots.Point) string { return p.Note })), `2 moves in 100 ns: {"jugs":`, "40 moves in 1.9 µs", "16 moves in 9 µs")
	if len(dots) > mostDots+1 {
		t.Errorf("there are %d dots", len(dots))
	}
	if clouds := figureNamed(madeUp(), headlineName)[0].Series[0].Clouds; len(clouds) > 0 {
		t.Errorf("a run with no rows has the dots %v", clouds)
	}
}

func TestADotStandsAtTheSolversOwnMoves(t *testing.T) {
	a := inRounds(withMoves(steady("cycle", 100, 10, 20, 30), 2, 12, 600))
	drawn := distinct(figureNamed(a, headlineName)[0].Series[0].Clouds[0].Dots, func(p plots.Point) string { return fmt.Sprint(p.X, " moves in ", p.Y) })
	slices.Sort(drawn)
	if want := []string{"12 moves in 20", "2 moves in 10", "600 moves in 30"}; !slices.Equal(drawn, want) {
		t.Errorf("the dots stand at %q, not %q", drawn, want)
	}
}

func TestEachSizeHasItsOwnDotsAndTrend(t *testing.T) {
	// The time of bfs follows the moves, and that of bfs-grid the size.
	cell := func(solver string, size int64, times ...float64) record.CellResult {
		return withMoves(steady(solver, size, times...), 2, 4, 60)
	}
	a := inRounds(cell("bfs", 10, 20, 40, 600), cell("bfs", 100, 20, 40, 600), cell("bfs-grid", 10, 50, 50, 50), cell("bfs-grid", 100, 900, 900, 900))
	var trends []string
	for _, series := range figureNamed(a, headlineName)[0].Series {
		if small, large := series.Clouds[0], series.Clouds[1]; small.Weight >= large.Weight {
			t.Errorf("%s: the dots have the weights %v and %v", series.Name, small.Weight, large.Weight)
		}
		for _, cloud := range series.Clouds {
			from, to := cloud.Trend[0], cloud.Trend[len(cloud.Trend)-1]
			trends = append(trends, fmt.Sprintf("%.0f:%.0f-%.0f:%.0f", from.X, from.Y, to.X, to.Y))
		}
	}
	says(t, fmt.Sprint(trends), "[2:20-60:600 2:20-60:600 2:50-60:50 2:900-60:900]")
	says(t, captionOf(a, headlineName), "Larger dots are larger jugs", "it follows the capacity")
}

func TestACaptionSaysHowOurSearchesDiffer(t *testing.T) {
	run := made.Run(made.Cell("bfs", 10, 1, 0), made.Cell("bfs-grid", 10, 2, 0), made.Cell("bfs-map", 10, 3, 0))
	says(t, captionOf(analysis.New(run), headlineName), "bfs keeps bits only", "bfs-grid is the textbook's bitset", "the fair rival")
	run.Described["bfs"] = described{}.Describe() // A user's own, of that name.
	says(t, captionOf(analysis.New(run), runtimeName), "!bfs keeps bits only", "the fair rival")
}

func TestThePanelsOfAScatterHaveOneOutput(t *testing.T) {
	program := plans(made.Cell("mine", 10, 3000, 0))[0]
	program.Process = true
	withProgram := analysis.New(made.Run(append(plans(manyCells()...), program, made.Cell("bfs", 10, 1, 0))...))
	for a, first := range map[*analysis.Analysis]workload.Output{referenceRun(t): workload.Count, withProgram: workload.Plan} {
		for _, name := range []string{headlineName, familiesName, longRangeName, otherOutputName} {
			want := ", " + string(first)
			for _, chart := range figureNamed(a, name) {
				if strings.Contains(chart.Title, want) == (name == otherOutputName) {
					t.Errorf("%s has the panel %s", name, chart.Title)
				}
			}
		}
	}
}

func TestExportLeavesTheMovesEmptyWhereThereIsNoPlan(t *testing.T) {
	unsolvable := steady("=x", 10, 5)
	unsolvable.Samples[0].Draw.Fewest[0] = record.NoPlan
	var text strings.Builder
	if err := Export(&text, inRounds(unsolvable)); err != nil {
		t.Fatal(err)
	}
	says(t, text.String(), "puzzle,group,shape,size,output,solver,round,input,fewest,moves,states,ns\n", `boj14867,,typical,10,count,'=x,1,"{""jugs"":[1,18],""amount"":2}",,,0,5`)
}

func TestATableNamesTheSolversThatHadFewerPuzzles(t *testing.T) {
	states := TableOptions{[]Value{"states"}, "markdown", false}
	slow := steady("bfs-grid", 10, 50)
	says(t, tablesOf(t, inRounds(steady("bfs", 10, 5), slow), states), "!That happened")
	slow.Samples = slow.Samples[:1]
	says(t, tablesOf(t, inRounds(steady("bfs", 10, 5), slow), states), "That happened to bfs-grid.")
}

func TestTablesShowIntervalsOnRequest(t *testing.T) {
	a := analysis.New(made.Run(made.Cell("euclid", 10, 100, 0), made.Cell("bfs", 10, 400, 0)))
	says(t, tablesOf(t, a, TableOptions{[]Value{"time"}, "text", false}), "! to 4", "!nterval")
	says(t, tablesOf(t, a, TableOptions{[]Value{"time"}, "text", true}), "400 ns (390 ns to 410 ns)", "Intervals are 95%")
	says(t, tablesOf(t, a, TableOptions{[]Value{"ratio"}, "latex", true}), `4.00$\times$ (3.86$\times$ to 4.14$\times$) & 1.00$\times$ \\`)
	says(t, tablesOf(t, a, TableOptions{[]Value{"time"}, "csv", true}), "size,bfs,bfs_low,bfs_high,euclid,", ",10,400,390.", ",410.")
}

func TestAProgramsStartUpStandsBesideItsTime(t *testing.T) {
	cell := func(name string, ns, startUp float64) record.CellResult {
		c := made.Cell(name, 10, ns, 0, func(s *record.Sample) { s.StartupNs = startUp })
		c.Process = true
		return c
	}
	a := analysis.New(made.Run(cell("java", 340e6, 335e6), cell("c", 2e6, 1e6)))
	says(t, terminalOf(t, a.Run), "java 340 ms 335 ms", "Start-up is a program's time for a trivial input")
	says(t, markdownOf(t, a), "| c | 2 ms | 1 ms |", "java 340 ms (a trivial input takes 335 ms)")
	says(t, tablesOf(t, a, TableOptions{Values: []Value{"time"}, Markup: "markdown"}), "java (a trivial input takes 335 ms)")
	says(t, markdownOf(t, madeUp()), "!tart-up", "!trivial")
}

func TestEveryStatusWithNoTimeIsExplained(t *testing.T) {
	for _, status := range record.Statuses {
		if (outcomes[status] == "") != (status == record.OK) {
			t.Errorf("%s is explained as %q", status, outcomes[status])
		}
	}
}

func TestTheMeanOfACellsExportedRowsIsItsTime(t *testing.T) {
	// Of 18 puzzles, 17 take 100 ns and one takes a millisecond.
	cell := steady("bfs", 100, 100, 100, 100)
	cell.Samples[2].Each.Ns[1], cell.Samples[2].Ns = 1e6, (100+1e6+100)/3
	a := inRounds(cell)
	var text strings.Builder
	if err := Export(&text, a); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	column, sum := slices.Index(rows[0], "ns"), 0.0
	for _, row := range rows[1:] {
		ns, err := strconv.ParseFloat(row[column], 64)
		if err != nil {
			t.Fatal(err)
		}
		sum += ns
	}
	mean, time := sum/float64(len(rows)-1), summaryOf(t, a)[cell.Cell].Time
	if want := (17*100 + 1e6) / 18; math.Abs(mean/want-1) > 1e-9 || math.Abs(time/want-1) > 1e-9 {
		t.Errorf("the rows give %v and the summary %v; both should be %v", mean, time, want)
	}
}
