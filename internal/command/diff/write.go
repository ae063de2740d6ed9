package diff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// A jsonRatio leaves out what cannot be had.
type jsonRatio struct {
	Ratio   float64 `json:"ratio,omitempty"`
	Low     float64 `json:"ratio_low,omitempty"`
	High    float64 `json:"ratio_high,omitempty"`
	Verdict Verdict `json:"verdict"`
}

func newJSONRatio(r analysis.Ratio, v Verdict) jsonRatio {
	j := jsonRatio{Verdict: v}
	if !math.IsNaN(r.Value) {
		j.Ratio = r.Value
	}
	if r.Bounded() {
		j.Low, j.High = r.Lo, r.Hi
	}
	return j
}

// JSON returns the comparison as one object.
func (d *Diff) JSON() string {
	type row struct {
		workload.Cell
		Old float64 `json:"old_ns"`
		New float64 `json:"new_ns"`
		jsonRatio
	}
	type total struct {
		Solver string `json:"solver"`
		Cells  int    `json:"cells"`
		jsonRatio
	}
	out := struct {
		Regression bool      `json:"regression"`
		Cells      []row     `json:"cells"`
		Untimed    []string  `json:"untimed"`
		Solvers    []total   `json:"solvers,omitempty"`
		Findings   []Finding `json:"findings,omitempty"`
		Notes      []string  `json:"notes,omitempty"`
	}{Regression: d.Failed(), Cells: []row{}, Untimed: append([]string{}, d.Untimed...), Findings: d.Findings, Notes: d.notes()}
	for _, r := range d.Rows {
		out.Cells = append(out.Cells, row{r.Cell, r.Old, r.New, newJSONRatio(r.Ratio, r.Verdict)})
	}
	for _, t := range d.Totals {
		out.Solvers = append(out.Solvers, total{t.Solver, t.Cells, newJSONRatio(t.Ratio, t.Verdict)})
	}
	text, _ := json.Marshal(out) // A record has only finite times, and a ratio's ends are left out where they are not.
	return string(text) + "\n"
}

// Text returns the comparison for people: what changed, the rest, and the verdict.
func (d *Diff) Text() string {
	var b strings.Builder
	if changed := d.changed(); changed != nil {
		b.WriteString(table(changed) + "\n")
	}
	for _, line := range slices.Concat(d.otherChanges(), d.rest()) {
		b.WriteString(units.Wrap(line, "  "))
	}
	return b.String() + d.conclusion() + "\n" // on one line, so that tail -1 has all of it
}

// Markdown returns the comparison for a pull request: the verdict, what changed,
// and the rest.
func (d *Diff) Markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "### %s\n", grid.EscapeMarkdown(d.conclusion()))
	for i, r := range d.changed() {
		if i == 0 {
			b.WriteString("\n| solver | task | old | new | ratio | verdict |\n|---|---|--:|--:|--:|---|\n")
		}
		fmt.Fprintf(&b, "| %s | %s | %s | %s | %v | %s |\n",
			grid.EscapeMarkdown(r.Solver), grid.EscapeMarkdown(r.Task.String()), units.Time(r.Old), units.Time(r.New), r.Ratio, r.Verdict)
	}
	for _, line := range d.otherChanges() {
		fmt.Fprintf(&b, "\nChanged: %s\n", grid.EscapeMarkdown(line))
	}
	for _, line := range d.rest() {
		fmt.Fprintf(&b, "\n%s\n", grid.EscapeMarkdown(line))
	}
	return b.String()
}

func (d *Diff) conclusion() string {
	switch solvers := d.Regressed(); {
	case len(solvers) > 0:
		return "Regression in " + units.List(solvers) + "."
	case d.died:
		return "Regression: the new run died before its end."
	case !d.Exact && !slices.ContainsFunc(d.Rows, func(r Row) bool { return r.Ratio.Bounded() }):
		return "No time was compared, for want of samples. Nothing else regressed."
	case d.cutShort:
		return fmt.Sprintf("No regression in %s, when the time ran out with %d unclear.", units.Count(len(d.Rows), "cell"), d.count(Unclear))
	}
	return fmt.Sprintf("No regression in %s.", units.Count(len(d.Rows), "cell"))
}

func (v Verdict) isChange() bool { return v == Slower || v == Faster }

func (d *Diff) changed() (rows []Row) {
	for _, r := range d.Rows {
		if r.Verdict.isChange() {
			rows = append(rows, r)
		}
	}
	return rows
}

// otherChanges are those that are not in one cell's time, the worse ones first.
func (d *Diff) otherChanges() (lines []string) {
	for _, t := range d.Totals {
		if t.Verdict.isChange() {
			lines = append(lines, fmt.Sprintf("%s is %s over its %d cells together: %v the time", t.Solver, t.Verdict, t.Cells, t.Ratio))
		}
	}
	for _, worse := range []bool{true, false} {
		for _, f := range d.Findings {
			if f.Worse == worse {
				lines = append(lines, fmt.Sprintf("%v: %s", f.Cell, f.Text))
			}
		}
	}
	return lines
}

// rest sums up the times, and says what was left out.
func (d *Diff) rest() (lines []string) {
	var counts []string
	for _, v := range verdicts {
		if n := d.count(v); n > 0 && !d.Exact {
			counts = append(counts, fmt.Sprintf("%d %s", n, v))
		}
	}
	if counts != nil {
		lines = append(lines, fmt.Sprintf("Times, at a threshold of %s%%: %s.", units.Number(100*d.Threshold), strings.Join(counts, ", ")))
	}
	lines = append(lines, d.notes()...)
	if len(d.Untimed) > 0 {
		lines = append(lines, "Not timed in any cell: "+units.List(d.Untimed)+".")
	}
	return lines
}

// notes adds what would settle the unclear cells, and the worst of them.
func (d *Diff) notes() []string {
	notes := slices.Clone(d.Notes)
	if d.cutShort {
		notes = append(notes, "The time ran out. Cells that were not settled are unclear, and any that were not reached are left out.")
	}
	unclear := slices.DeleteFunc(slices.Clone(d.Rows), func(r Row) bool { return r.Verdict != Unclear })
	if len(unclear) == 0 || d.Exact {
		return notes
	}
	remedy := "Two stored runs meet the machine at different speeds; diff --live measures two builds in turns."
	if d.cutShort {
		remedy = "A longer --duration would settle more."
	} else if d.Live {
		remedy = "More --rounds, a longer --sample-time or a quieter machine would settle it."
	}
	worst := slices.MaxFunc(unclear, func(a, b Row) int { return cmp.Compare(a.Ratio.Value, b.Ratio.Value) })
	return append(notes, fmt.Sprintf("In %s the noise could hide a change past the threshold. The highest is %v, at %v. %s",
		units.Count(len(unclear), "cell"), worst.Cell, worst.Ratio, remedy))
}

// table has a heading for each run of rows of one family and shape, which keeps
// it within 80 columns.
func table(rows []Row) string {
	t := grid.Table{Header: []string{"solver", "size", "output", "old", "new", "ratio", "interval", "verdict"}, Right: []int{1, 3, 4, 5, 6}}
	for i, r := range rows {
		if i == 0 || r.Label() != rows[i-1].Label() || r.Shape != rows[i-1].Shape {
			t.Heading(fmt.Sprintf("%s, %s", r.Label(), r.Shape))
		}
		t.Add(grid.Name(r.Solver), grid.Size(r.Size), string(r.Output), units.Time(r.Old), units.Time(r.New),
			units.Factor(r.Ratio.Value), grid.Range(r.Ratio.Lo, r.Ratio.Hi), string(r.Verdict))
	}
	return t.String()
}
