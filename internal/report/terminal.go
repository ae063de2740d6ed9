package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// These keep a table within 80 columns.
const (
	mostColumns = 6
	longestName = 13
)

// Terminal returns a summary for one screen: the largest sizes, and what failed.
func Terminal(a *analysis.Analysis) string {
	var b strings.Builder
	var shown []*analysis.Cell
	for i, title := range []string{"Median time per puzzle", "Whole processes, median time per puzzle"} {
		contests := headline(a, i == 1)
		for _, c := range contests {
			shown = append(shown, c.Cells...)
		}
		if len(contests) == 1 {
			fmt.Fprintf(&b, "%s: %v\n%s", title, contests[0].Task, detailTable(contests[0]).terminal())
		} else if len(contests) > 1 {
			t, shape := timesTable(a, contests)
			fmt.Fprintf(&b, "%s%s\n%s", title, shape, t.terminal())
		}
	}
	var key []string
	for _, m := range marks {
		if slices.ContainsFunc(shown, func(c *analysis.Cell) bool { return c.OK() && m.applies(c) }) {
			key = append(key, m.sign+" "+m.meaning)
		}
	}
	if key != nil {
		b.WriteString(strings.Join(key, "   ") + "\n")
	}
	var counts []string
	for _, status := range record.Statuses {
		if n := len(slices.DeleteFunc(slices.Clone(a.Cells), func(c *analysis.Cell) bool { return c.Status != status })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, status))
		}
	}
	b.WriteString(units.Wrap(fmt.Sprintf("%s: %s.", units.Count(len(a.Cells), "cell"), strings.Join(counts, ", ")), ""))
	for _, f := range failures(a) {
		b.WriteString(units.Wrap(f.Topic+". "+f.Text, "  "))
	}
	return b.String()
}

// headline picks the contests to show, from the largest searched size down.
func headline(a *analysis.Analysis, process bool) (contests []*analysis.Contest) {
	depth := map[*analysis.Contest]int{}
	for _, shape := range a.Shapes {
		for _, sweep := range a.Sweeps(shape) {
			top := len(sweep) - 1
			for top > 0 && sweep[top].Size > workload.LargestSearched {
				top--
			}
			for i, c := range sweep {
				if depth[c] = max(top-i, i-top); c.Process == process {
					contests = append(contests, c)
				}
			}
		}
	}
	slices.SortStableFunc(contests, func(c, d *analysis.Contest) int { return cmp.Compare(depth[c], depth[d]) })
	contests = contests[:min(len(contests), mostColumns)]
	slices.SortFunc(contests, func(c, d *analysis.Contest) int { return workload.Compare(c.Cells[0].Cell.Cell, d.Cells[0].Cell.Cell) })
	return contests
}

var marks = []struct {
	sign, meaning string
	applies       func(*analysis.Cell) bool
}{
	{"*", "fastest, or tied for it", func(c *analysis.Cell) bool { return c.Standing == analysis.Fastest || c.Standing == analysis.Tied }},
	{"~", analysis.Noisy, func(c *analysis.Cell) bool { return c.Time.Warning() == analysis.Noisy }},
	{"?", analysis.FewSamples, func(c *analysis.Cell) bool { return c.Time.Warning() == analysis.FewSamples }},
}

func marked(c *analysis.Cell) entry {
	if c.Status == record.Unsupported {
		return entry{"n/a", "0"}
	} else if !c.OK() {
		return entry{string(c.Status), "0"}
	}
	e := number(c.Time.Median, units.Time)
	for _, m := range marks {
		if m.applies(c) {
			e.Text = m.sign + e.Text
		}
	}
	return e
}

// shorten keeps the end of a name too, since that is where names tend to differ.
func shorten(name string) entry {
	if over := runewidth.StringWidth(name) - longestName; over > 0 {
		name = runewidth.Truncate(name, longestName/2, "") + runewidth.TruncateLeft(name, over+longestName/2+1, "…")
	}
	return words(name)
}

// timesTable also returns the shape for the title, if there is only one.
func timesTable(a *analysis.Analysis, contests []*analysis.Contest) (t table, shape string) {
	oneShape := !slices.ContainsFunc(contests, func(c *analysis.Contest) bool { return c.Shape != contests[0].Shape })
	t.Header = []string{"puzzle\nshape\nsize\noutput"}
	if oneShape {
		t.Header[0], shape = "puzzle\nsize\noutput", fmt.Sprintf(", on %s puzzles", contests[0].Shape)
	}
	moves := []entry{words("fewest moves")}
	for _, c := range contests {
		lines := []string{string(c.Kind), fmt.Sprintf("%.7s", c.Shape), units.Size(c.Size), string(c.Output)}
		if c.Size >= 1e9 && !strings.Contains(lines[2], "^") {
			lines[2] = units.Number(float64(c.Size))
		}
		if oneShape {
			lines = slices.Delete(lines, 1, 2)
		}
		t.Header, moves = append(t.Header, strings.Join(lines, "\n")), append(moves, number(c.Fewest, units.Number))
	}
	for _, solver := range a.Solvers {
		row := make([]entry, 1+len(contests))
		for i, contest := range contests {
			if c := contest.Cell(solver); c != nil {
				row[0], row[1+i] = shorten(solver), marked(c)
			}
		}
		if row[0].Text != "" {
			t.Rows = append(t.Rows, row)
		}
	}
	t.Rows = append(t.Rows, moves)
	return t, shape
}

func detailTable(contest *analysis.Contest) table {
	t := table{Header: []string{"solver", "time", "95%", "over fastest", "moves", "states", "memory"}}
	for _, c := range contest.Cells {
		t.Rows = append(t.Rows, []entry{
			shorten(c.Solver), marked(c), number(c.Time.Spread(), percent), behind(contest, c),
			number(c.Moves, units.Number), number(c.States, units.Number), number(c.Memory(), units.Bytes),
		})
	}
	return t
}

// Solvers returns the table of the project's solvers, and what its words mean.
func Solvers() string { return solversTable().terminal() + units.Wrap(handles, "") }

func (t table) terminal() string {
	var b strings.Builder
	align := tw.MakeAlign(len(t.Header), tw.AlignLeft)
	for column := range align {
		if t.Numeric(column) {
			align[column] = tw.AlignRight
		}
	}
	w := tablewriter.NewTable(&b,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithAlignment(align),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithPadding(tw.Padding{Left: " ", Overwrite: true}), tablewriter.WithEastAsian(tw.Off))
	w.Header(t.Header)
	// Rows of strings and a strings.Builder give tablewriter nothing to fail on.
	for _, row := range t.Rows {
		var texts []string
		for _, e := range row {
			texts = append(texts, e.Text)
		}
		_ = w.Append(texts)
	}
	_ = w.Render()
	var trimmed strings.Builder
	for line := range strings.Lines(b.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
