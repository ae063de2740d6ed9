package report

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/plots"
)

// withMoves gives the puzzles of each round these moves, where the fewest are 2, 4, 6 and so on.
func withMoves(c record.CellResult, moves ...int64) record.CellResult {
	for i := range c.Samples {
		c.Samples[i].Each.Moves, c.Samples[i].Moves = moves, record.MeanMoves(moves)
	}
	return c
}

// someLong has plans of cycle that are 1, 1, 3 and 100 times the fewest, and a family with only shortest plans.
func someLong() *analysis.Analysis {
	closed := steady("euclid", 100, 1, 1, 1, 1)
	closed.Kind = workload.HDU1495
	return inRounds(withMoves(steady("cycle", 100, 1, 1, 1, 1), 2, 4, 18, 800), steady("euclid", 100, 2, 2, 2, 2), closed)
}

func TestPlanLengthsAreTheSameEverywhere(t *testing.T) {
	a := someLong()
	var asJSON, asCSV strings.Builder
	if err := errors.Join(writeJSON(&asJSON, a), writeCSV(&asCSV, a)); err != nil {
		t.Fatal(err)
	}
	says(t, asJSON.String(), `"shortest_share":0.5,"length_ratio_median":2,"length_ratio_max":100`, `"shortest_share":1,"length_ratio_median":1,"length_ratio_max":1,`)
	says(t, asCSV.String(), ",shortest_share,length_ratio_median,length_ratio_max", ",0.5,2,100,")
	says(t, tablesOf(t, a, TableOptions{Values: []Value{"length-ratio"}, Markup: "markdown"}), "| 100 | 2.00× (100×) | 1.00× (1.00×) |", "!growth")
	says(t, tablesOf(t, a, TableOptions{Values: []Value{"length-ratio"}, Markup: "csv"}), "size,cycle,cycle_max,euclid,euclid_max", ",100,2,100,1,1\n")
	says(t, markdownOf(t, a), "One plan of cycle has 100× the fewest moves", "50% of its plans are shortest, and the median plan has 2.00×")
	says(t, fmt.Sprint(newSubject(a, Options{}).cellsTable().Rows), "50% shortest, up to 100×")

	series := figureNamed(a, planLengthName)[0].Series
	drawn := lists.Map(series[0].Points, func(p plots.Point) string { return fmt.Sprint(p.X, ":", p.Y) })
	says(t, fmt.Sprint(series[0].Name, drawn, series[1].Name), "cycle[0.01:1 ", " 0.25:1 0.5:2 0.75:3 ", " 1:100]"+shortestName)
}

func TestAFamilyWithOnlyShortestPlansSaysSo(t *testing.T) {
	charts := figureNamed(someLong(), planLengthName)
	headings := lists.Map(charts, func(c plots.Chart) string { return c.Title + ": " + c.Subtitle })
	says(t, fmt.Sprint(headings), "hdu1495, count, size 100: every plan is a shortest", "boj14867, count, size 100: two jugs")
}

func TestATableOfSeveralValuesHasARowForEachSolver(t *testing.T) {
	a := analysis.New(made.Run(made.Cell("euclid", 10, 100, 0), made.Cell("bfs", 10, 400, 2048), made.Failed("[a_b]^2", 10, record.Timeout), made.Cell("euclid", 100, 100, 0)))
	o := TableOptions{Values: []Value{"time", "ratio", "moves", "bytes"}, Markup: "markdown"}
	says(t, tablesOf(t, a, o), "**Solvers on boj14867 (typical, size 10, count)**", "(typical, size 100, count)", "!growth",
		"| solver | time | ratio | moves | bytes |", "| bfs | 400 ns | 4.00× | 10 | 2 KiB |", "“ratio” is the time over that of euclid.")
	o.Markup = "latex"
	says(t, tablesOf(t, a, o), "{lrrrr}", `{[a\_b]\textasciicircum{}2} & timeout &`)
	o.Markup, o.Intervals = "csv", true
	says(t, tablesOf(t, a, o), "puzzle,shape,output,size,solver,time,time_low,time_high,ratio,ratio_low,ratio_high,moves,bytes\n", ",1,1,1,10,0\n", ",10,[a_b]^2,,,,,,,,\n")
}
