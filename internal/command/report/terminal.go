package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

const (
	// mostColumns and columnWidth keep the overview to what can be taken in.
	mostColumns, columnWidth = 6, 10
	// mostDetailed is the number of lines up to which each task has its own table.
	mostDetailed = 19
)

// Terminal returns a summary in 80 columns: a table, what its words mean, what it
// leaves out, what went wrong, and last the answer.
func Terminal(a *analysis.Analysis, o Options) string {
	s := newSubject(a, o)
	sweeps := plotted(s.lead)
	var parts []string
	var shown []*analysis.Comparison
	for _, kind := range [][]analysis.Sweep{lists.Where(sweeps, ofCalls), lists.Where(sweeps, ofProcesses)} {
		tables, comparisons := s.terminalTables(lists.Map(kind, decisive))
		parts = append(parts, tables)
		shown = append(shown, comparisons...)
	}
	advised := lists.Map(sweeps, decisive)
	method := sentences(s.rounds(), s.explainPuzzles())
	var warnings []string
	for _, warning := range s.warnings() {
		warnings = append(warnings, "Warning: "+warning)
	}
	parts = append(parts,
		headed("The solvers:", s.explainSolvers(lists.Where(cellsIn(shown), handled)))+headed("The families of puzzles:", explainFamilies(advised)),
		units.Wrap(sentences(sizeMeans, explainOutputs(shown), explainShapes(advised), method), "")+s.leftOut(shown),
		paragraphs(warnings...),
		paragraphs(s.programs()...),
		paragraphs(onlyIf(len(sweeps) < len(s.lead), fmt.Sprintf("The report has the answer for the families past the first %d.", mostFamilies))),
		paragraphs(s.advice(advised)...))
	return strings.Join(lists.Where(parts, func(part string) bool { return part != "" }), "\n")
}

// paragraphs wraps those that are not empty, each with a hanging indent.
func paragraphs(all ...string) (text string) {
	for _, paragraph := range all {
		if paragraph != "" {
			text += units.Wrap(paragraph, "  ")
		}
	}
	return text
}

// headed sets lines beneath a heading, if there are any.
func headed(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return heading + "\n" + strings.Join(lists.Map(lines, func(line string) string { return units.Wrap("  "+line, "    ") }), "")
}

// terminalTables shows comparisons that are all of calls or all of processes, or
// as many of them as fit. It explains the tables beneath them.
func (s *subject) terminalTables(comparisons []*analysis.Comparison) (text string, shown []*analysis.Comparison) {
	comparisons = lists.Where(comparisons, func(c *analysis.Comparison) bool { return slices.ContainsFunc(c.Cells, handled) })
	if len(comparisons) == 0 {
		return "", nil
	}
	title := "Time per puzzle"
	if comparisons[0].Process {
		title = "Whole processes, time per puzzle"
	}
	text = strings.Join(lists.Map(comparisons, func(c *analysis.Comparison) string {
		return units.Wrap(title+": "+taskName(c.Task), "") + s.detail(c).Folded()
	}), "\n")
	if len(comparisons) == 1 || strings.Count(text, "\n") <= mostDetailed {
		cells := lists.Where(cellsIn(comparisons), handled)
		return text + units.Wrap(sentences("A ratio is a solver's time over the baseline's.", onlyIf(slices.ContainsFunc(cells, hasInterval), s.explainIntervals()),
			explainFewRounds(cells), explainStartUp(cells), s.explainCells(cells), explainPassedOver(comparisons)), ""), comparisons
	}
	shown = comparisons[:min(len(comparisons), mostColumns)]
	table, key := s.overview(shown)
	for len(shown) > 1 && !table.Fits() {
		shown = shown[:len(shown)-1]
		table, key = s.overview(shown)
	}
	if s.baseline != "" {
		title += ", or how many times as long a solver takes as " + s.baseline
	}
	return units.Wrap(title+" (lower is faster)", "") + table.String() + key, shown
}

// leftOut counts the cells, and says which of them the tables do not show.
func (s *subject) leftOut(shown []*analysis.Comparison) string {
	var counts []string
	for _, status := range record.Statuses {
		if n := len(lists.Where(s.Cells, func(c *analysis.CellStats) bool { return c.Status == status })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, status))
		}
	}
	idle := lists.Where(s.Solvers, func(solver string) bool { return len(cellsAlong(shown, solver)) == 0 })
	return paragraphs(
		onlyIf(len(idle) > 0, "Not run on the puzzles above, or not made for them: "+units.List(idle)+"."),
		onlyIf(0 < len(shown) && len(shown) < len(s.Comparisons), sentences(
			fmt.Sprintf("This shows %d of the %d sets of puzzles. The report has them all, at every size.", len(shown), len(s.Comparisons)),
			s.unshown(shown, "families", (*analysis.Comparison).Label),
			s.unshown(shown, "shapes", func(c *analysis.Comparison) string { return string(c.Shape) }))),
		fmt.Sprintf("%s: %s. A cell is one solver on one set of puzzles.", units.Count(len(s.Cells), "cell"), strings.Join(counts, ", ")))
}

// unshown names the run's families or shapes that no table has, or counts them if they are many.
func (s *subject) unshown(shown []*analysis.Comparison, what string, of func(*analysis.Comparison) string) string {
	const mostNamed = 12
	inTables := distinct(shown, of)
	names := slices.DeleteFunc(distinct(s.Comparisons, of), func(name string) bool { return slices.Contains(inTables, name) })
	if len(names) > mostNamed {
		return fmt.Sprintf("It has %d more %s.", len(names), what)
	}
	return onlyIf(len(names) > 0, "It also has these "+what+": "+units.List(names)+".")
}

// markOf returns what stands before a time in the overview, and what that means. It holds
// the cell against that of the solver to use.
func markOf(c, chosen *analysis.CellStats) (sign, meaning string) {
	switch {
	case chosen == nil || c == nil || !c.OK() || !c.Trusted:
	case c == chosen:
		return "*", "* marks the solver to use."
	case verdictOf(c, chosen) == tied:
		return "=", fmt.Sprintf("= marks a time %s of that solver's.", tied)
	case verdictOf(c, chosen) == tooNoisy:
		return "?", "? marks a time that is too noisy to tell from that solver's."
	}
	return "", ""
}

// overview has a column of times for each comparison, and a key to its marks.
func (s *subject) overview(comparisons []*analysis.Comparison) (t *grid.Table, key string) {
	t = &grid.Table{Header: []string{"family\nshape\nsize\noutput"}}
	moves := []string{"fewest moves"}
	for i, c := range comparisons {
		t.Header = append(t.Header, strings.Join([]string{grid.Shorten(c.Label(), columnWidth), string(c.Shape), grid.Size(c.Size), string(c.Output)}, "\n"))
		t.Right = append(t.Right, i+1)
		moves = append(moves, numberItem(c.Fewest, units.Number).Text)
	}
	var meanings []string
	var all []*analysis.CellStats
	for _, solver := range lists.Where(s.Solvers, func(solver string) bool { return cellsAlong(comparisons, solver) != nil }) {
		row := []string{grid.Name(solver)}
		for _, comparison := range comparisons {
			c := comparison.Cell(solver)
			text := s.measure("time").item(c).Text
			if c != nil && s.baseline != "" && c.Baseline == s.baseline && solver != s.baseline {
				text = s.measure("ratio").item(c).Text
			}
			sign, meaning := markOf(c, comparison.Cell(comparison.Chosen))
			row = append(row, sign+text)
			meanings = append(meanings, meaning)
			all = append(all, c)
		}
		t.Add(row...)
	}
	t.Add(moves...)
	slices.Sort(meanings)
	return t, paragraphs(slices.Compact(meanings)...) +
		paragraphs(s.explainCells(all), explainPassedOver(comparisons), "“Fewest moves” is the mean length of a shortest plan.")
}

func hasInterval(c *analysis.CellStats) bool { return c.Ratio.Bounded() && c.Solver != c.Baseline }

// detail is the table of one comparison.
func (s *subject) detail(comparison *analysis.Comparison) *grid.Table {
	t := listing{Columns: []column{
		{"solver", key}, {"time", quantity}, {"start-up", quantity}, {"ratio", quantity}, {"interval", quantity}, {"", 0}, {"moves", quantity}, {"memory", quantity},
	}}
	for _, c := range lists.Where(comparison.Cells, handled) {
		var interval, verdict item
		if hasInterval(c) {
			interval.Text = grid.Range(c.Ratio.Lo, c.Ratio.Hi)
		}
		if c.OK() {
			verdict.Text = s.againstBaseline(c)
		}
		t.add("", plainItem(grid.Name(c.Solver)), s.measure("time").item(c), numberItem(c.StartupNs, units.Time),
			numberItem(c.Ratio.Value, units.Factor), interval, verdict, numberItem(c.Moves, units.Number), numberItem(c.Memory(), units.Bytes))
	}
	return t.trimmed().grid()
}
