package report

import (
	"fmt"
	"maps"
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

const (
	// mostColumns and columnWidth keep the overview to what can be taken in.
	mostColumns, columnWidth = 6, 10
	// mostDetailed is the number of lines up to which each task has its own table.
	mostDetailed = 18
)

// Terminal returns a summary in 80 columns: a table, what its words mean, what it
// leaves out, what went wrong, and last the answer.
func Terminal(a *analysis.Analysis, o Options) string {
	s := newSubject(a, o)
	sweeps := plotted(s.lead)
	var parts []string
	var shown []*analysis.Comparison
	for _, kind := range [][]analysis.Sweep{where(sweeps, ofCalls), where(sweeps, ofProcesses)} {
		tables, comparisons := s.terminalTables(mapped(kind, decisive))
		parts, shown = append(parts, tables...), append(shown, comparisons...)
	}
	families := distinct(mapped(sweeps, func(sweep analysis.Sweep) string {
		return provided(about(sweep[0]) != "", sweep[0].Label()+": "+about(sweep[0])+".")
	}))
	words := sentences(sizeMeans, explainOutputs(shown), explainShapes(sweeps), luckOfTheDraw, explainStandings(shown),
		provided(slices.ContainsFunc(shown, func(c *analysis.Comparison) bool { return slices.ContainsFunc(c.Cells, atLimit) }), limitNote))
	unadvised := provided(len(sweeps) < len(s.lead), fmt.Sprintf("The report has the answer for the families past the first %d.", mostFamilies))
	parts = append(parts,
		paragraphs(families...)+units.Wrap(words, "")+s.leftOut(shown),
		paragraphs(mapped(s.warnings(), func(warning string) string { return "Warning: " + warning })...),
		paragraphs(s.programs()...),
		paragraphs(unadvised)+paragraphs(s.advice(mapped(sweeps, decisive))...))
	return strings.Join(where(parts, func(part string) bool { return part != "" }), "\n")
}

// paragraphs wraps those that are not empty, each with a hanging indent.
func paragraphs(all ...string) (text string) {
	for _, paragraph := range all {
		text += provided(paragraph != "", units.Wrap(paragraph, "  "))
	}
	return text
}

// terminalTables shows comparisons that are all of calls or all of processes, or
// as many of them as fit.
func (s *subject) terminalTables(comparisons []*analysis.Comparison) (tables []string, shown []*analysis.Comparison) {
	if len(comparisons) == 0 {
		return nil, nil
	}
	title := "Time per puzzle"
	if comparisons[0].Process {
		title = "Whole processes, time per puzzle"
	}
	for _, c := range comparisons {
		tables = append(tables, units.Wrap(title+": "+taskName(c.Task), "")+detail(c))
	}
	if len(comparisons) == 1 || strings.Count(strings.Join(tables, ""), "\n") <= mostDetailed {
		return tables, comparisons
	}
	shown = comparisons[:min(len(comparisons), mostColumns)]
	for len(shown) > 1 && len(s.overview(shown).Parts()) > 1 {
		shown = shown[:len(shown)-1]
	}
	over := "the solver to use"
	if s.baseline != "" {
		over = s.baseline + " or, where that has none, of " + over
	}
	return []string{units.Wrap(title+", over that of "+over, "") + s.overview(shown).String() + marksKey(shown)}, shown
}

// leftOut counts the cells, and says which of them the tables do not show.
func (s *subject) leftOut(shown []*analysis.Comparison) string {
	var counts, missing []string
	for _, status := range record.Statuses {
		if n := len(where(s.Cells, func(c *analysis.CellStats) bool { return c.Status == status })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, status))
		}
	}
	rest := where(s.Comparisons, func(c *analysis.Comparison) bool { return !slices.Contains(shown, c) })
	// take accounts for those of the rest that have a value which no table has.
	take := func(one, many string, of func(*analysis.Comparison) string) {
		const mostNamed = 8
		have := mapped(shown, of)
		lacking := func(c *analysis.Comparison) bool { return !slices.Contains(have, of(c)) }
		names := distinct(mapped(where(rest, lacking), of))
		rest = slices.DeleteFunc(rest, lacking)
		switch {
		case len(names) > mostNamed:
			missing = append(missing, fmt.Sprintf("%d more %s", len(names), many))
		case len(names) > 1:
			missing = append(missing, "the "+many+" "+units.List(names))
		case len(names) == 1:
			missing = append(missing, "the "+one+" "+names[0])
		}
	}
	take("family", "families", (*analysis.Comparison).Label)
	take("shape", "shapes", func(c *analysis.Comparison) string { return string(c.Shape) })
	take("size", "sizes", func(c *analysis.Comparison) string { return units.Size(c.Size) })
	if len(rest) > 0 {
		missing = append(missing, units.Count(len(rest), "more task"))
	}
	idle := where(s.Solvers, func(solver string) bool {
		return !slices.ContainsFunc(shown, func(c *analysis.Comparison) bool { return s.cell(c.Task, solver) != nil })
	})
	return paragraphs(
		provided(len(idle) > 0, "Not run on the puzzles above, or not made for them: "+units.List(idle)+"."),
		provided(missing != nil, "Only in the report: "+strings.Join(missing, "; ")+"."),
		fmt.Sprintf("%s: %s. A cell is one solver on one set of puzzles.", units.Count(len(s.Cells), "cell"), strings.Join(counts, ", ")))
}

// marks stand before a ratio in the overview.
var marks = []struct {
	analysis.Standing
	sign, meaning string
}{
	{analysis.Fastest, "*", "fastest"},
	{analysis.Tied, "=", "tied for fastest"},
	{analysis.Unclear, "?", tooNoisy},
}

func marksKey(comparisons []*analysis.Comparison) string {
	var key []string
	for _, m := range marks {
		if slices.ContainsFunc(comparisons, func(c *analysis.Comparison) bool {
			return slices.Contains(slices.Collect(maps.Values(c.Standings)), m.Standing)
		}) {
			key = append(key, m.sign+" "+m.meaning)
		}
	}
	return paragraphs(strings.Join(key, "  "))
}

// overview has a column of ratios for each comparison.
func (s *subject) overview(comparisons []*analysis.Comparison) *grid.Table {
	t := &grid.Table{Header: []string{"family\nshape\nsize\noutput"}}
	times, moves := []string{"time of 1.00×"}, []string{"fewest moves"}
	for i, c := range comparisons {
		t.Header = append(t.Header, strings.Join([]string{grid.Shorten(c.Label(), columnWidth), string(c.Shape), grid.Size(c.Size), string(c.Output)}, "\n"))
		t.Right = append(t.Right, i+1)
		time := ""
		if len(c.Timed) > 0 {
			time = units.Time(c.Cell(c.Timed[0].Baseline).Time.Value)
		}
		times, moves = append(times, time), append(moves, numberItem(c.Fewest, units.Number).Text)
	}
	for _, solver := range s.Solvers {
		cells := mapped(comparisons, func(c *analysis.Comparison) *analysis.CellStats { return c.Cell(solver) })
		if slices.ContainsFunc(cells, handled) {
			t.Add(append([]string{grid.Name(solver)}, mapped(cells, markedRatio)...)...)
		}
	}
	t.Add(times...)
	t.Add(moves...)
	return t
}

func handled(c *analysis.CellStats) bool { return c != nil && c.Status != record.Unsupported }

func markedRatio(c *analysis.CellStats) string {
	if !handled(c) {
		return noValue
	}
	if !c.OK() {
		return string(c.Status)
	}
	for _, m := range marks {
		if m.Standing == c.Standing {
			return m.sign + units.Factor(c.Ratio.Value)
		}
	}
	return units.Factor(c.Ratio.Value)
}

// detail is the table of one comparison.
func detail(comparison *analysis.Comparison) string {
	t := grid.Table{Header: []string{"solver", "time", "ratio", "95% interval", "", "moves", "memory"}, Right: []int{1, 2, 3, 5, 6}}
	for _, c := range where(comparison.Cells, handled) {
		if !c.OK() {
			t.Add(grid.Name(c.Solver), string(c.Status), "", "", "", "", "")
			continue
		}
		interval, standing := "few samples", provided(c.Standing != analysis.Behind, string(c.Standing))
		switch {
		case c.Solver == c.Baseline:
			interval = "the baseline"
		case c.Ratio.Bounded():
			interval = grid.Range(c.Ratio.Lo, c.Ratio.Hi)
		}
		t.Add(grid.Name(c.Solver), units.Time(c.Time.Value), units.Factor(c.Ratio.Value), interval, standing,
			numberItem(c.Moves, units.Number).Text, numberItem(c.Memory(), units.Bytes).Text)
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
	puzzles := mapped(workload.Kinds(), workload.Kind.Example)
	for _, s := range solvers {
		d, plan := catalog.Describe(s), ""
		if taken := where(puzzles, func(p jug.Puzzle) bool { return s.Supports(p) != algorithms.Unsupported }); len(taken) > 0 {
			plan = string(record.PromiseOf(s, taken))
		}
		t.Add(s.Name(), grid.Shorten(d.Strategy, longestStrategy), grid.Shorten(d.Handles, longestHandles), plan)
	}
	return t.String() + units.Wrap(sentences(classicMeans, polygonMeans, tapMeans), "")
}
