package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// These keep the summary within one screen.
const (
	mostColumns = 6
	columnWidth = 10
	// mostDetailed is the number of lines up to which each task has its own table.
	mostDetailed = 18
)

// Terminal returns a summary for one screen: the largest sizes, and what failed.
func Terminal(a *analysis.Analysis) string {
	var b strings.Builder
	intervals := false
	for i, title := range []string{"Time per puzzle", "Whole processes, time per puzzle"} {
		comparisons, lines := headline(a, i == 1), 0
		for _, c := range comparisons {
			lines += 3 + len(c.Cells)
		}
		if len(comparisons) > 1 && lines > mostDetailed {
			b.WriteString(overview(a, title, comparisons))
			continue
		}
		for _, c := range comparisons {
			b.WriteString(units.Wrap(fmt.Sprintf("%s: %v", title, c.Task), "") + detail(c))
			intervals = intervals || len(c.Timed) > 1
		}
	}
	if intervals {
		b.WriteString("Intervals cover the machine's noise, and not the choice of puzzles.\n")
	}
	var counts []string
	for _, status := range record.Statuses {
		if n := len(where(a.Cells, func(c *analysis.CellStats) bool { return c.Status == status })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, status))
		}
	}
	b.WriteString(units.Wrap(fmt.Sprintf("%s: %s.", units.Count(len(a.Cells), "cell"), strings.Join(counts, ", ")), ""))
	return b.String() + troubles(a)
}

// troubles names the first wrong or crashed cell of each solver, and the first
// that could not be checked.
func troubles(a *analysis.Analysis) (text string) {
	describe := func(subject string, cells []*analysis.CellStats) {
		if len(cells) > 0 {
			text += units.Wrap(fmt.Sprintf("%s in %s. The first is %v: %s", subject, units.Count(len(cells), "cell"), cells[0].Task, cells[0].Detail), "  ")
		}
	}
	for _, status := range []record.Status{record.Wrong, record.Crashed} {
		for _, solver := range a.Solvers {
			describe(fmt.Sprintf("%s: %s. It gets no time", solver, status), where(a.Cells, func(c *analysis.CellStats) bool { return c.Solver == solver && c.Status == status }))
		}
	}
	describe("No answer could be checked", where(a.Cells, func(c *analysis.CellStats) bool { return c.Status == record.Unchecked }))
	return text
}

// headline picks the comparisons to show, from the largest searched size down.
func headline(a *analysis.Analysis, process bool) (comparisons []*analysis.Comparison) {
	depth := map[*analysis.Comparison]int{}
	for _, shape := range a.Shapes {
		for _, sweep := range a.Sweeps(shape) {
			top := len(sweep) - 1
			for top > 0 && sweep[top].Size > workload.LargestSearched {
				top--
			}
			for i, c := range sweep {
				depth[c] = max(top-i, i-top)
				if c.Process == process {
					comparisons = append(comparisons, c)
				}
			}
		}
	}
	slices.SortStableFunc(comparisons, func(c, d *analysis.Comparison) int { return cmp.Compare(depth[c], depth[d]) })
	comparisons = comparisons[:min(len(comparisons), mostColumns)]
	slices.SortFunc(comparisons, func(c, d *analysis.Comparison) int { return workload.CompareTasks(c.Task, d.Task) })
	return comparisons
}

// marks stand before a ratio in the overview.
var marks = []struct {
	analysis.Standing
	sign, meaning string
}{
	{analysis.Fastest, "*", "fastest"},
	{analysis.Tied, "=", "tied for fastest"},
	{analysis.Unclear, "?", "too noisy to call"},
}

func statusWord(c *analysis.CellStats) string {
	if c.Status == record.Unsupported {
		return "n/a"
	}
	return string(c.Status)
}

// measured is empty for what was not.
func measured(v float64, format func(float64) string) string { return numberItem(v, format).Text }

// overview has a column of ratios for each comparison.
func overview(a *analysis.Analysis, title string, comparisons []*analysis.Comparison) string {
	oneShape := !slices.ContainsFunc(comparisons, func(c *analysis.Comparison) bool { return c.Shape != comparisons[0].Shape })
	heading := func(family, shape, size, output string) string {
		if oneShape {
			return strings.Join([]string{family, size, output}, "\n")
		}
		return strings.Join([]string{family, shape, size, output}, "\n")
	}
	t := grid.Table{Header: []string{heading("puzzle", "shape", "size", "output")}}
	times, moves := []string{"time of 1.00×"}, []string{"fewest moves"}
	for i, c := range comparisons {
		t.Header = append(t.Header, heading(grid.Shorten(c.Label(), columnWidth), string(c.Shape), grid.Size(c.Size), string(c.Output)))
		t.Right = append(t.Right, i+1)
		time := ""
		if len(c.Timed) > 0 {
			time = units.Time(c.Cell(c.Timed[0].Baseline).Time.Value)
		}
		times, moves = append(times, time), append(moves, measured(c.Fewest, units.Number))
	}
	seen := map[analysis.Standing]bool{}
	for _, solver := range a.Solvers {
		row := make([]string, 1+len(comparisons))
		for i, comparison := range comparisons {
			if c := comparison.Cell(solver); c != nil {
				row[0], row[1+i] = grid.Name(solver), markedRatio(c)
				seen[c.Standing] = true
			}
		}
		if row[0] != "" {
			t.Add(row...)
		}
	}
	t.Add(times...)
	t.Add(moves...)

	title += ", over " + baselineName(comparisons)
	if oneShape {
		title += fmt.Sprintf(", on %s puzzles", comparisons[0].Shape)
	}
	var key []string
	for _, m := range marks {
		if seen[m.Standing] {
			key = append(key, m.sign+" "+m.meaning)
		}
	}
	return units.Wrap(title, "") + t.String() + strings.Join(append(key, "intervals: see the report"), "  ") + "\n"
}

func baselineName(comparisons []*analysis.Comparison) string {
	for _, c := range comparisons {
		if len(c.Timed) > 0 && c.Timed[0].Baseline != cmp.Or(c.Chosen, c.Timed[0].Solver) {
			return "that of " + grid.Name(c.Timed[0].Baseline)
		}
	}
	return "that of the solver to deploy"
}

func markedRatio(c *analysis.CellStats) string {
	if !c.OK() {
		return statusWord(c)
	}
	for _, m := range marks {
		if m.Standing == c.Standing {
			return m.sign + grid.Factor(c.Ratio.Value)
		}
	}
	return grid.Factor(c.Ratio.Value)
}

// detail is the table of one comparison.
func detail(comparison *analysis.Comparison) string {
	t := grid.Table{Header: []string{"solver", "time", "ratio", "95% interval", "", "moves", "memory"}, Right: []int{1, 2, 3, 5, 6}}
	for _, c := range comparison.Cells {
		if !c.OK() {
			t.Add(grid.Name(c.Solver), statusWord(c), "", "", "", "", "")
			continue
		}
		interval, standing := "few samples", string(c.Standing)
		switch {
		case c.Solver == c.Baseline:
			interval = "the baseline"
		case c.Ratio.Bounded():
			interval = grid.Range(c.Ratio.Lo, c.Ratio.Hi)
		}
		if c.Standing == analysis.Behind {
			standing = ""
		}
		t.Add(grid.Name(c.Solver), units.Time(c.Time.Value), grid.Factor(c.Ratio.Value), interval, standing,
			measured(c.Moves, units.Number), measured(c.Memory(), units.Bytes))
	}
	return t.String()
}

// longestStrategy and longestHandles keep the list of solvers within 80 columns.
const (
	longestStrategy = 42
	longestHandles  = 12
)

// Solvers returns a table of what solvers say of themselves.
func Solvers(solvers catalog.Solvers) string {
	t := grid.Table{Header: []string{"solver", "strategy", "handles", "plan"}}
	puzzles := workload.Examples()
	for _, s := range solvers {
		d, plan := catalog.Describe(s), ""
		if handled := where(puzzles, func(p jug.Puzzle) bool { return s.Supports(p) != algorithms.Unsupported }); len(handled) > 0 {
			plan = string(record.PromiseOf(s, handled))
		}
		t.Add(s.Name(), grid.Shorten(d.Strategy, longestStrategy), grid.Shorten(d.Handles, longestHandles), plan)
	}
	return t.String() + units.Wrap(sentences(classicMeans, polygonMeans, tapMeans), "")
}
