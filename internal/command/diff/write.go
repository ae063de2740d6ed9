package diff

import (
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
func (d *Diff) JSON() (string, error) {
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
		Solvers    []total   `json:"solvers,omitempty"`
		Findings   []Finding `json:"findings,omitempty"`
		Notes      []string  `json:"notes,omitempty"`
	}{Regression: d.Regressions() > 0, Cells: []row{}, Findings: d.Findings, Notes: d.notes()}
	for _, r := range d.Rows {
		out.Cells = append(out.Cells, row{r.Cell, r.Old, r.New, newJSONRatio(r.Ratio, r.Verdict)})
	}
	for _, t := range d.Totals {
		out.Solvers = append(out.Solvers, total{t.Solver, t.Cells, newJSONRatio(t.Ratio, t.Verdict)})
	}
	text, err := json.Marshal(out)
	return string(text) + "\n", err
}

// Text returns the comparison for people.
func (d *Diff) Text() string {
	var b strings.Builder
	if !d.Exact && d.Rows != nil {
		b.WriteString(d.table() + "\n")
	}
	line := func(format string, args ...any) { b.WriteString(units.Wrap(fmt.Sprintf(format, args...), "  ")) }
	for _, t := range d.Totals {
		if t.Verdict == Slower || t.Verdict == Faster {
			line("%s over its %d cells: %s: %v the time", t.Solver, t.Cells, t.Verdict, t.Ratio)
		}
	}
	for _, worse := range []bool{true, false} {
		for _, f := range d.Findings {
			if f.Worse == worse {
				line("%v: %s", f.Cell, f.Text)
			}
		}
	}
	for _, note := range d.notes() {
		line("%s", note)
	}
	var counts []string
	for _, v := range verdicts {
		if n := d.count(v); n > 0 && !d.Exact {
			counts = append(counts, fmt.Sprintf("%d %s", n, v))
		}
	}
	if counts != nil {
		line("Times, at a threshold of %s%%: %s.", units.Number(100*d.Threshold), strings.Join(counts, ", "))
	}
	if n := d.Regressions(); n > 0 {
		line("%s.", units.Count(n, "regression"))
	} else {
		line("No regression in %s.", units.Count(d.Compared, "cell"))
	}
	return b.String()
}

// notes adds what would settle the unclear cells.
func (d *Diff) notes() []string {
	n := d.count(Unclear)
	if n == 0 || d.Exact {
		return d.Notes
	}
	remedy := "Two stored runs meet different machines; diff --live measures two builds in turns, and more --rounds help too."
	if d.Live {
		remedy = "More --rounds, a longer --sample-time or a quieter machine would settle it."
	}
	return append(slices.Clone(d.Notes), fmt.Sprintf("In %s the noise could hide a change past the threshold. %s", units.Count(n, "cell"), remedy))
}

// table has a heading for each run of rows of one family and shape, which keeps
// it within 80 columns.
func (d *Diff) table() string {
	t := grid.Table{Header: []string{"solver", "size", "output", "old", "new", "ratio", "interval", "verdict"}, Right: []int{1, 3, 4, 5, 6}}
	for i, r := range d.Rows {
		if i == 0 || r.Label() != d.Rows[i-1].Label() || r.Shape != d.Rows[i-1].Shape {
			t.Heading(fmt.Sprintf("%s, %s", r.Label(), r.Shape))
		}
		interval := "none"
		if r.Ratio.Bounded() {
			interval = grid.Range(r.Ratio.Lo, r.Ratio.Hi)
		}
		t.Add(grid.Name(r.Solver), grid.Size(r.Size), string(r.Output), units.Time(r.Old), units.Time(r.New),
			grid.Factor(r.Ratio.Value), interval, string(r.Verdict))
	}
	return t.String()
}
