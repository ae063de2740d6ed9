package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// reference writes the tables that the docs quote from the reference run.
type reference struct{ *analysis.Analysis }

func (r reference) comparison(kind workload.Kind, shape workload.Shape, size int64, output workload.Output) *analysis.Comparison {
	return r.Comparison(workload.Task{Set: workload.Set{Kind: kind, Shape: shape, Size: size}, Output: output}, false)
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func code[S ~string](name S) string { return "`" + string(name) + "`" }

func timeOf(c *analysis.CellStats) string {
	if !c.OK() {
		return "out of reach"
	}
	return units.Time(c.Time.Value)
}

func withInterval(c *analysis.CellStats) string {
	return fmt.Sprintf("%s (%s)", timeOf(c), c.Time.Interval(units.Time))
}

func (r reference) headline() (text string) {
	count := r.comparison(workload.BOJ14867, workload.Longest, 1e5, "count")
	plan := r.comparison(workload.BOJ14867, workload.Longest, 1e5, "plan")
	huge := r.comparison(workload.BOJ14867, workload.Longest, 1e18, "count")
	for _, s := range []string{"euclid", "cycle", "bfs", "bidirectional"} {
		text += row(code(s), timeOf(count.Cell(s)), timeOf(plan.Cell(s)), units.Bytes(plan.Cell(s).Memory()), timeOf(huge.Cell(s)))
	}
	return text
}

// cyclesPlans says how long the plans of cycle are, for typical puzzles of size 100 000.
func (r reference) cyclesPlans() (text string) {
	for _, kind := range workload.Problems() {
		lengths := r.comparison(kind, workload.Typical, 1e5, workload.Plan).Cell("cycle").Lengths
		text += row(code(kind), fmt.Sprintf("%.0f%%", 100*lengths.ShortestShare()), units.Factor(lengths.Median()), units.Factor(lengths.Max()))
	}
	return text
}

// manyJugs gives the best solver and bfs, past the reach of the classic solvers.
func (r reference) manyJugs() string {
	three := r.comparison(workload.Three, workload.Typical, 1e18, "count")
	six := r.comparison(workload.SixTap, workload.Typical, 1e18, "count")
	return row("three closed", code("billiard"), withInterval(three.Cell("billiard")), timeOf(three.Cell("bfs"))) +
		row("six with a tap", code("lattice"), withInterval(six.Cell("lattice")), timeOf(six.Cell("bfs")))
}

// classic gives a solver's lead over a baseline, and its memory, on each problem.
func (r reference) classic(solver, baseline string) (text string) {
	for _, output := range workload.Outputs {
		cells := []string{fmt.Sprintf("%s %s, against %s", code(solver), output, code(baseline))}
		for _, kind := range workload.Problems() {
			c := r.comparison(kind, workload.Longest, 1e5, output)
			cells = append(cells, units.Factor(c.Cell(baseline).Over(c.Cell(solver)).Value)+", "+units.Bytes(c.Cell(solver).Memory()))
		}
		text += row(cells...)
	}
	return text
}

// duel gives a solver's time and memory on one task, and its lead over a rival.
func (r reference) duel(kind workload.Kind, shape workload.Shape, size int64, output workload.Output, solver, rival string) string {
	c := r.comparison(kind, shape, size, output)
	ours, lead := c.Cell(solver), "out of reach"
	if c.Cell(rival).OK() {
		lead = c.Cell(rival).Over(ours).String()
	}
	task := fmt.Sprintf("%s, %s, %s, %s", code(kind), shape, units.Size(size), output)
	return row(task, code(solver), timeOf(ours), units.Bytes(ours.Memory()), code(rival)+": "+lead)
}

func (r reference) duels() string {
	return r.duel(workload.BOJ14867, workload.Longest, 1e5, "plan", "billiard", "cycle-both") +
		r.duel(workload.Three, workload.Longest, 1e5, "count", "billiard", "bfs") +
		r.duel(workload.Three, workload.Longest, 1e18, "count", "billiard", "bfs") +
		r.duel(workload.Four, workload.Longest, 100, "count", "bfs", "bfs-map") +
		r.duel(workload.Five, workload.Typical, 10, "count", "astar", "bfs") +
		r.duel(workload.Five, workload.Typical, 300, "count", "astar", "bfs") +
		r.duel(workload.Five, workload.Typical, 1000, "count", "astar", "bfs") +
		r.duel(workload.ThreeTap, workload.Typical, 300, "count", "lattice", "bfs") +
		r.duel(workload.ThreeTap, workload.Typical, 300, "count", "lattice", "astar") +
		r.duel(workload.ThreeTap, workload.Typical, 1e18, "count", "lattice", "bfs")
}

func (r reference) bothEnds() (text string) {
	for _, set := range []workload.Set{{Kind: workload.BOJ14867, Size: 1e5}, {Kind: workload.Three, Size: 1e5}, {Kind: workload.Four, Size: 300}} {
		cells := []string{code(set.Kind), units.Size(set.Size)}
		for _, shape := range workload.Shapes {
			c := r.comparison(set.Kind, shape, set.Size, "count")
			one, two := c.Cell("bfs"), c.Cell("bidirectional")
			cells = append(cells, units.Factor(two.Over(one).Value)+", "+units.Factor(two.States/one.States))
		}
		text += row(cells...)
	}
	return text
}

// choosing gives the time of auto over that of the best other solver.
func (r reference) choosing() (text string) {
	kinds := append(workload.Problems(), workload.Three, workload.Four, workload.Five, workload.ThreeTap, workload.FourTap, workload.SixTap)
	for _, kind := range kinds {
		cells := []string{code(kind)}
		for _, shape := range workload.Shapes {
			var ratios []float64
			for _, c := range r.Comparisons {
				best := slices.IndexFunc(c.Timed, func(o *analysis.CellStats) bool { return o.Shortest && !o.Delegates })
				if auto := c.Cell("auto"); c.Kind == kind && c.Shape == shape && best >= 0 && auto.OK() {
					ratios = append(ratios, auto.Over(c.Timed[best]).Value)
				}
			}
			cells = append(cells, units.Factor(stat.GeometricMean(ratios, nil)))
		}
		text += row(cells...)
	}
	return text
}

func TestTheDocsQuoteTheReferenceRun(t *testing.T) {
	run := must(record.Open("../results/reference"))
	if run.Warnings != nil {
		t.Errorf("the reference run does not open whole: %v", run.Warnings)
	}
	r := reference{analysis.New(run)}
	for path, tables := range map[string][]string{
		"README.md":     {r.headline(), r.cyclesPlans(), r.manyJugs()},
		"docs/speed.md": {r.classic("bfs", "bfs-map") + r.classic("euclid", "cycle"), r.duels(), r.bothEnds(), r.choosing()},
	} {
		page := strings.ReplaceAll(string(must(os.ReadFile("../"+path))), "\r", "")
		for _, table := range tables {
			if !strings.Contains(page, table) {
				t.Errorf("%s should have:\n%s", path, table)
			}
		}
	}
}
