package diff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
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
		Verdict    Outcome   `json:"verdict"`
		Conclusion string    `json:"conclusion"`
		Cells      []row     `json:"cells"`
		Untimed    []string  `json:"untimed"`
		Open       []string  `json:"open,omitempty"`
		Added      []string  `json:"new,omitempty"`
		Solvers    []total   `json:"solvers,omitempty"`
		Findings   []Finding `json:"findings,omitempty"`
		Notes      []string  `json:"notes,omitempty"`
	}{
		Regression: d.Outcome() == Regression, Verdict: d.Outcome(), Conclusion: d.conclusion(), Cells: []row{},
		Untimed: append([]string{}, d.Untimed...), Open: d.Open(), Added: d.Added, Findings: d.Findings, Notes: d.notes(),
	}
	for _, r := range d.Rows {
		out.Cells = append(out.Cells, row{r.Cell, r.Old, r.New, newJSONRatio(r.Ratio, r.Verdict)})
	}
	out.Solvers = lists.Map(d.Totals, func(t Total) total { return total{t.Solver, t.Cells, newJSONRatio(t.Ratio, t.Verdict)} })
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

// longestComment is the most characters that GitHub takes in a comment.
const longestComment = 65_536

// Markdown returns the comparison for a pull request: the verdict, what changed,
// and the rest, as far as they fit in a comment.
func (d *Diff) Markdown() string {
	// A word joiner after each @ keeps a name from being a mention.
	escape := func(text string) string { return strings.ReplaceAll(grid.EscapeMarkdown(text), "@", "@\u2060") }
	parts := []string{"### " + escape(d.conclusion()) + "\n"}
	if d.changed() != nil {
		parts = append(parts, "\n| solver | task | old | new | ratio | verdict |\n|---|---|--:|--:|--:|---|\n")
	}
	for _, r := range d.changed() {
		parts = append(parts, fmt.Sprintf("| %s | %s | %s | %s | %v | %s |\n",
			escape(r.Solver), escape(r.Task.String()), units.Time(r.Old), units.Time(r.New), r.Ratio, r.Verdict))
	}
	for _, line := range d.otherChanges() {
		parts = append(parts, "\nChanged: "+escape(line)+"\n")
	}
	for _, line := range d.rest() {
		parts = append(parts, "\n"+escape(line)+"\n")
	}
	const leftOut = "\nThe rest does not fit in a comment. The log has all of it.\n"
	room := longestComment - len(leftOut)
	for i, part := range parts {
		if room -= utf8.RuneCountInString(part); room < 0 {
			return strings.Join(parts[:i], "") + leftOut
		}
	}
	return strings.Join(parts, "")
}

// conclusion says the outcome in one line.
func (d *Diff) conclusion() string {
	switch {
	case d.Regressed() != nil:
		return "Regression in " + units.List(d.Regressed()) + "."
	case d.died:
		return "Regression: the new run died before its end."
	case d.damaged:
		return "Unclear: a record of the measurement is cut off or damaged. Measure again."
	case d.Open() != nil:
		return fmt.Sprintf("Unclear for %s: a regression is neither shown nor ruled out. %s", units.List(d.Open()), d.remedy())
	case d.Rows == nil:
		return "Pass: only new or mended solvers were measured, and their answers are right."
	case d.Exact:
		return fmt.Sprintf("Pass: nothing is worse in %s, %s. Time was left out.", units.Count(len(d.Rows), "cell"), d.coverage())
	}
	worst := slices.MaxFunc(d.Totals, func(a, b Total) int { return cmp.Compare(a.Ratio.Hi, b.Ratio.Hi) })
	if worst.Ratio.Hi <= 1 {
		return fmt.Sprintf("Pass: no solver is slower, %s.", d.coverage())
	}
	percent := min(math.Ceil(100*(worst.Ratio.Hi-1)), 100*d.Threshold)
	return fmt.Sprintf("Pass: no solver is more than %s%% slower, %s.", units.Number(percent), d.coverage())
}

// largestSizes returns the largest size at which each solver was compared, by solver.
func (d *Diff) largestSizes() map[string]int64 {
	largest := map[string]int64{}
	for _, r := range d.Rows {
		largest[r.Solver] = max(largest[r.Solver], r.Size)
	}
	return largest
}

// coverage says which sizes a pass covers.
func (d *Diff) coverage() string {
	sizes := slices.Sorted(maps.Values(d.largestSizes()))
	least, most := sizes[0], sizes[len(sizes)-1]
	if least == most {
		return "up to size " + units.Size(most)
	}
	return fmt.Sprintf("up to a size of %s to %s for each", units.Size(least), units.Size(most))
}

// coverageBySolver has a sentence for each size that is some solver's largest, if those differ.
func (d *Diff) coverageBySolver() (lines []string) {
	solvers := map[int64][]string{}
	for solver, size := range d.largestSizes() {
		solvers[size] = append(solvers[size], solver)
	}
	if len(solvers) < 2 {
		return nil
	}
	for _, size := range slices.Sorted(maps.Keys(solvers)) {
		lines = append(lines, fmt.Sprintf("Compared up to size %s: %s.", units.Size(size), units.List(inOrder(solvers[size]))))
	}
	return lines
}

// remedy says what would settle the open solvers.
func (d *Diff) remedy() string {
	switch {
	case d.apart && !d.Exact:
		return "Build and measure both in the same way, on one machine, or leave time out with --exact."
	case d.timeRanOut:
		return "The time ran out; a longer --duration would settle more."
	case d.lessChecked != nil:
		return "The new version gives no answer to some small puzzles that the old one answered; its warning names one."
	case d.incomplete != nil:
		return "A solver needs samples on both sides; see the statuses in their reports."
	case d.Live:
		return "More rounds would settle it; without --rounds, they go on until they do."
	}
	return "More samples would help (--rounds, or -count for go test), and diff --live most of all."
}

func (v Verdict) isChange() bool { return v == Slower || v == Faster }

func (d *Diff) rowsWith(v Verdict) []Row {
	return lists.Where(d.Rows, func(r Row) bool { return r.Verdict == v })
}

func (d *Diff) changed() []Row { return append(d.rowsWith(Slower), d.rowsWith(Faster)...) }

// otherChanges are those that are not in one cell's time, the worse ones first.
func (d *Diff) otherChanges() (lines []string) {
	for _, t := range d.Totals {
		if t.Verdict.isChange() && t.Cells > 1 {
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
		if n := len(d.rowsWith(v)); n > 0 && !d.Exact {
			counts = append(counts, fmt.Sprintf("%d %s", n, v))
		}
	}
	if counts != nil {
		lines = append(lines, fmt.Sprintf("Single cells, at a threshold of %s%%: %s.", units.Number(100*d.Threshold), strings.Join(counts, ", ")))
	}
	lines = append(lines, d.notes()...)
	lines = append(lines, d.coverageBySolver()...)
	for _, solver := range d.Added {
		lines = append(lines, solver+" is new or mended, so it has no old time to compare with.")
	}
	if others := lists.Where(d.Untimed, func(s string) bool { return !slices.Contains(d.Added, s) }); others != nil {
		lines = append(lines, "Not timed in any cell: "+units.List(others)+".")
	}
	return lines
}

// notes adds the figures of the unclear solvers, and the highest of the unclear cells.
func (d *Diff) notes() []string {
	notes := slices.Clone(d.Notes)
	if d.timeRanOut && d.Outcome() != Pass {
		notes = append(notes, "The time ran out before everything was settled.")
	}
	for _, t := range d.Totals {
		if t.Verdict == Unclear {
			notes = append(notes, fmt.Sprintf("%s is unclear over its %s: %v the time.", t.Solver, units.Count(t.Cells, "cell"), t.Ratio))
		}
	}
	if unclear := d.rowsWith(Unclear); unclear != nil && !d.Exact && !d.apart {
		worst := slices.MaxFunc(unclear, func(a, b Row) int { return cmp.Compare(a.Ratio.Value, b.Ratio.Value) })
		notes = append(notes, fmt.Sprintf("In an unclear cell the noise could hide a slowdown of that cell alone. The highest is %v, at %v.", worst.Cell, worst.Ratio))
	}
	return notes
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
