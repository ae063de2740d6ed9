package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

type reference struct{ *analysis.Analysis }

func (r reference) cell(kind workload.Kind, size int64, output workload.Output, solver string) *analysis.Reading {
	return r.Contest(workload.Task{Set: workload.Set{Kind: kind, Shape: workload.Longest, Size: size}, Output: output}, false).Cell(solver)
}

func (r reference) headline() string {
	text := "| Solver | Count | Plan | Allocated for a plan | Count at 10^18 |\n|---|--:|--:|--:|--:|\n"
	for _, solver := range []string{"euclid", "billiard", "cycle-both", "bfs", "bfs-map", "bfs-grid"} {
		plan, huge, last := r.cell("boj14867", 1e5, "plan", solver), r.cell("boj14867", 1e18, "count", solver), "out of reach"
		if huge.OK() {
			last = units.Time(huge.Time.Median)
		}
		text += fmt.Sprintf("| `%s` | %s | %s | %s | %s |\n", solver,
			units.Time(r.cell("boj14867", 1e5, "count", solver).Time.Median), units.Time(plan.Time.Median), units.Bytes(plan.Memory()), last)
	}
	return text
}

// row gives a solver's lead over a baseline, and its memory, on each kind.
func (r reference) row(kinds []workload.Kind, size int64, output workload.Output, solver, baseline string) string {
	text := fmt.Sprintf("| `%s` %s, against `%s` |", solver, output, baseline)
	for _, kind := range kinds {
		c := r.cell(kind, size, output, solver)
		text += fmt.Sprintf(" %s, %s |", units.Factor(r.cell(kind, size, output, baseline).Time.Median/c.Time.Median), units.Bytes(c.Memory()))
	}
	return text + "\n"
}

func (r reference) bothEnds() (text string) {
	for _, kind := range append(workload.Problems(), workload.Three, workload.Four) {
		size := map[bool]int64{false: 1e5, true: 300}[kind == workload.Four]
		text += fmt.Sprintf("| `%s` | %d |", kind, size)
		for _, shape := range workload.Shapes {
			c := r.Contest(workload.Task{Set: workload.Set{Kind: kind, Shape: shape, Size: size}, Output: "count"}, false)
			one, two := c.Cell("bfs"), c.Cell("bidirectional")
			text += fmt.Sprintf(" %s, %s |", units.Factor(two.Time.Median/one.Time.Median), units.Factor(two.States/one.States))
		}
		text += "\n"
	}
	return text
}

func TestTheDocsQuoteTheReferenceRun(t *testing.T) {
	run := must(record.Open("../results/reference"))
	if run.Warnings != nil {
		t.Errorf("the reference run does not open whole: %v", run.Warnings)
	}
	r, three, four := reference{analysis.New(run)}, []workload.Kind{workload.Three}, []workload.Kind{workload.Four}
	small, huge := r.cell("three", 1e5, "count", "billiard"), r.cell("three", 1e18, "count", "billiard")
	for _, quote := range [][2]string{
		{"README.md", r.headline()},
		{"docs/speed.md", r.row(workload.Problems(), 1e5, "count", "bfs", "bfs-map") + r.row(workload.Problems(), 1e5, "plan", "bfs", "bfs-map") +
			r.row(workload.Problems(), 1e5, "count", "euclid", "cycle") + r.row(workload.Problems(), 1e5, "plan", "euclid", "cycle")},
		{"docs/speed.md", "| `three` | 100000 " + r.row(three, 1e5, "count", "billiard", "bfs") + "| `four` | 100 " + r.row(four, 100, "count", "bfs", "bfs-map")},
		{"docs/speed.md", fmt.Sprintf("takes %s at size 100 000 and %s at 10^18, and allocates %s.",
			units.Time(small.Time.Median), units.Time(huge.Time.Median), units.Bytes(huge.Memory()))},
		{"docs/speed.md", fmt.Sprintf("`bfs-map` allocates %s", units.Bytes(r.cell("four", 100, "count", "bfs-map").Memory()))},
		{"docs/speed.md", r.bothEnds()},
	} {
		if page := strings.ReplaceAll(string(must(os.ReadFile("../"+quote[0]))), "\r", ""); !strings.Contains(page, quote[1]) {
			t.Errorf("%s should have:\n%s", quote[0], quote[1])
		}
	}
}
