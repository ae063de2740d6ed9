package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A subject is an analysis, with what all parts of its report agree to show.
type subject struct {
	*analysis.Analysis
	options Options
	// baseline is the one that a user named, or "".
	baseline string
	// alone is set if a figure is drawn by itself, and not as part of a report.
	alone bool
	// lead has the sweeps of each family's first shape, and others the rest.
	lead, others []analysis.Sweep
	// places has each cell's place in the table of cells, by which a point finds it.
	places map[*analysis.CellStats]int
	styles map[string]int
}

// A family is a kind of puzzle, or one group of a user's own.
type family struct {
	kind  workload.Kind
	group string
}

func familyOf(c *analysis.Comparison) family { return family{c.Kind, c.Group} }

func newSubject(a *analysis.Analysis, o Options) *subject {
	s := &subject{Analysis: a, options: o, baseline: cmp.Or(o.Baseline, a.Settings.Baseline), places: map[*analysis.CellStats]int{}, styles: styles(a)}
	if !slices.Contains(a.Solvers, s.baseline) {
		s.baseline = ""
	}
	firstShape := map[family]workload.Shape{}
	for _, sweep := range allSweeps(a) {
		f := familyOf(sweep[0])
		firstShape[f] = cmp.Or(firstShape[f], sweep[0].Shape)
		if firstShape[f] == sweep[0].Shape {
			s.lead = append(s.lead, sweep)
		} else {
			s.others = append(s.others, sweep)
		}
	}
	for i, c := range a.Cells {
		s.places[c] = i
	}
	return s
}

// allSweeps returns the sweeps shape by shape.
func allSweeps(a *analysis.Analysis) (sweeps []analysis.Sweep) {
	for _, shape := range a.Shapes {
		sweeps = append(sweeps, a.Sweeps(shape)...)
	}
	return sweeps
}

// usual reports whether a lead sweep has the output that its family's judge asks
// for, or else the only one that was measured.
func (s *subject) usual(sweep analysis.Sweep) bool {
	judged := sweep[0].AtAnySize()
	judged.Output = judged.Kind.Family().Output
	return sweep[0].Output == judged.Output || !slices.ContainsFunc(s.Comparisons, func(c *analysis.Comparison) bool {
		return c.AtAnySize() == judged && c.Process == sweep[0].Process
	})
}

// decisive returns the comparison that stands for a sweep: the largest in which a
// solver has a time, up to the sizes that a search is expected to reach; failing
// that the smallest such above them; failing that the first.
func decisive(sweep analysis.Sweep) *analysis.Comparison {
	var found *analysis.Comparison
	for _, c := range sweep {
		if len(c.Timed) > 0 && (found == nil || c.Size <= workload.LargestSearched || c.Kind == workload.Cases) {
			found = c
		}
	}
	return cmp.Or(found, sweep[0])
}

// outputName tells calls from whole processes.
func outputName(c *analysis.Comparison) string {
	if c.Process {
		return string(c.Output) + ", whole process"
	}
	return string(c.Output)
}

// familyName has the shape too, if that is not the one that the report leads with.
func (s *subject) familyName(c *analysis.Comparison) string {
	if c.Shape == s.Shapes[0] || c.Shape == workload.Given {
		return c.Label()
	}
	return fmt.Sprintf("%s (%s)", c.Label(), c.Shape)
}

func (s *subject) sweepName(c *analysis.Comparison) string {
	return s.familyName(c) + ", " + outputName(c)
}

// about says what a family's puzzles are. A group's name is all that is known of it.
func about(c *analysis.Comparison) string {
	if c.Group != "" {
		return ""
	}
	return c.Kind.Family().About
}

// cellsOf returns a solver's cells that keep accepts.
func (s *subject) cellsOf(solver string, keep func(*analysis.CellStats) bool) []*analysis.CellStats {
	return lists.Where(s.Cells, func(c *analysis.CellStats) bool { return c.Solver == solver && keep(c) })
}

func cellsIn(comparisons []*analysis.Comparison) (cells []*analysis.CellStats) {
	for _, c := range comparisons {
		cells = append(cells, c.Cells...)
	}
	return cells
}

// taskName writes a task for a sentence.
func taskName(t workload.Task) string {
	return fmt.Sprintf("%s (%s, size %s, %s)", t.Label(), t.Shape, units.Size(t.Size), t.Output)
}

func bySize(a, b *analysis.CellStats) int { return cmp.Compare(a.Size, b.Size) }

func solverOf(c *analysis.CellStats) string { return c.Solver }

func handled(c *analysis.CellStats) bool { return c != nil && c.Status != record.Unsupported }

func atLimit(c *analysis.CellStats) bool { return c.Status.AtLimit() }

// timedAs says what a cell's time is of.
func timedAs(c *analysis.CellStats) string {
	if c.Process {
		return "process"
	}
	return "call"
}

// bySolver returns the cells that keep accepts, for each solver that has any.
func (s *subject) bySolver(keep func(*analysis.CellStats) bool) (all [][]*analysis.CellStats) {
	for _, solver := range s.Solvers {
		if cells := s.cellsOf(solver, keep); cells != nil {
			all = append(all, cells)
		}
	}
	return all
}

// distinct returns the different texts that some items have, in order and without "".
func distinct[T any](items []T, textOf func(T) string) (texts []string) {
	seen := map[string]bool{"": true}
	for _, item := range items {
		if text := textOf(item); !seen[text] {
			seen[text] = true
			texts = append(texts, text)
		}
	}
	return texts
}

// tasks has each that a solver handles once, though calls and whole processes may both be timed on it.
func (s *subject) tasks() []workload.Task {
	var tasks []workload.Task
	for _, c := range s.Cells {
		if handled(c) {
			tasks = append(tasks, c.Task)
		}
	}
	return lists.Distinct(tasks)
}

// cell returns a solver's cell, or nil if it was not run on the task or does not handle it.
func (s *subject) cell(task workload.Task, solver string) *analysis.CellStats {
	recorded := s.Run.Cells[workload.Cell{Task: task, Solver: solver}]
	if recorded == nil || recorded.Status == record.Unsupported {
		return nil
	}
	return s.Comparison(task, recorded.Process).Cell(solver)
}

// fewest returns the mean of the fewest moves on a cell's task.
func (s *subject) fewest(c *analysis.CellStats) float64 {
	return s.Comparison(c.Task, c.Process).Fewest
}

// cellsAlong returns the cells that a solver has in a sweep, smallest first.
func cellsAlong(sweep analysis.Sweep, solver string) (cells []*analysis.CellStats) {
	for _, comparison := range sweep {
		if c := comparison.Cell(solver); handled(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

func hasRows(c *analysis.CellStats) bool { return finite(c.MedianNs) }
