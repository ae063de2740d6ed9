package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Run is a record in memory. Output of go test may have no Header.
type Run struct {
	Header
	Machine   Machine
	Workloads map[workload.Set]Workload
	// Draws has the puzzles that the record lists. Those of a run that was merged
	// into this one are only in its samples.
	Draws map[DrawKey]*Draw
	Cells map[workload.Cell]*CellResult
	// Described has what the solvers said of themselves, where the record keeps it.
	Described map[string]algorithms.Description
	// Unfinished is set if the runner stopped before it had all of its samples.
	Unfinished bool
	// Died is set if go test ended before its benchmarks did, so that cells may
	// be missing. One of the warnings says how.
	Died bool
	// Overlaps is set if it was read from several runs that have a cell in common.
	Overlaps bool
	// Warnings say what was left out or pooled in reading and merging.
	Warnings []string
	// Gaps are those of the warnings that tell of answers which the suite could not check.
	Gaps []string
	// PartlyChecked names the solvers that left a small puzzle of the check before timing unanswered.
	PartlyChecked []string

	programs map[string]bool   // by the name of each solver that has a cell
	cached   map[string]Detail // why each solver that keeps its answers is known to
	// unanswered has, for each cell, why some of its rounds had no reference answers.
	unanswered map[workload.Cell][]Detail
	merged     []Header // of the runs that were merged into it
}

// NewRun returns a run with no cells.
func NewRun(h Header, m Machine) *Run {
	return &Run{
		Header: h, Machine: m, Workloads: map[workload.Set]Workload{}, Cells: map[workload.Cell]*CellResult{},
		Described: map[string]algorithms.Description{}, Draws: map[DrawKey]*Draw{}, programs: map[string]bool{}, cached: map[string]Detail{},
		unanswered: map[workload.Cell][]Detail{},
	}
}

// IsProgram reports whether a name is that of an outside program. It may be the
// name of one of the project's solvers too.
func (r *Run) IsProgram(name string) bool { return r.programs[name] }

// Add takes news of a cell. A sample with no round gets the next.
//
// A failure takes the samples with it, and is final unless the cell then turns out to be
// wrong. A solver that is seen to keep its answers loses its times in every cell. The lack
// of a reference answer is no failure of a solver, so it costs only that one round.
func (r *Run) Add(news CellResult) {
	why, keepsAnswers := r.cached[news.Solver]
	switch {
	case keepsAnswers && news.Status == OK:
		news.Status, news.Detail, news.Samples = Cached, why, nil
	case !keepsAnswers && news.Status == Cached:
		r.withdraw(news.Solver, news.Detail)
	case news.Status == Unchecked:
		r.noteUnanswered(news.Cell, news.Detail)
	case news.Status == OK && news.Detail.Cause != "": // The check before timing was not whole.
		r.noteGap(news.Solver + ": " + news.Detail.String())
		if !slices.Contains(r.PartlyChecked, news.Solver) {
			r.PartlyChecked = append(r.PartlyChecked, news.Solver)
		}
		news.Detail = Detail{}
	}
	samples := news.Samples
	c := r.Cells[news.Cell]
	switch {
	case c != nil && news.Status == Unchecked:
		return
	case c == nil || c.Status == Unchecked || c.Status == OK && news.Status != OK || news.Status == Wrong:
		c = &news
		c.Samples = nil
		r.Cells[news.Cell], r.programs[news.Solver] = c, news.Process
	case c.Status != OK:
		return
	case c.Check == "":
		c.Check, c.Promise, c.Answers, c.Worst = news.Check, news.Promise, news.Answers, news.Worst
	case news.Promise == Valid:
		c.Promise = Valid
	}
	c.Varies = c.Varies || news.Varies
	for _, s := range samples {
		if s.Round == 0 {
			s.Round = c.lastRound() + 1
		}
		if at, held := c.find(s.Round); !held {
			c.Samples = slices.Insert(c.Samples, at, s)
		}
	}
}

func (r *Run) noteUnanswered(cell workload.Cell, why Detail) {
	if !slices.Contains(r.unanswered[cell], why) {
		r.unanswered[cell] = append(r.unanswered[cell], why)
	}
	r.noteGap(fmt.Sprintf("%v lacks a round, since the suite found no reference answer: %v", cell.Set, why))
}

func (r *Run) noteGap(warning string) {
	if !slices.Contains(r.Gaps, warning) {
		r.Gaps = append(r.Gaps, warning)
		r.Warnings = append(r.Warnings, warning)
	}
}

// withdraw takes away the times of a solver that keeps its answers.
func (r *Run) withdraw(solver string, why Detail) {
	r.cached[solver] = why
	for _, c := range r.Cells {
		if c.Solver == solver && c.Status == OK {
			c.Status, c.Detail, c.Samples = Cached, why, nil
		}
	}
}

func (c *CellResult) find(round int) (at int, held bool) {
	return slices.BinarySearchFunc(c.Samples, round, func(s Sample, round int) int { return s.Round - round })
}

// Sample returns the cell's sample from a round, or nil.
func (c *CellResult) Sample(round int) *Sample {
	if at, held := c.find(round); held {
		return &c.Samples[at]
	}
	return nil
}

func (c *CellResult) lastRound() int {
	if len(c.Samples) == 0 {
		return 0
	}
	return c.Samples[len(c.Samples)-1].Round
}

// Sorted returns the cells by task, and then in the given order of solvers.
func (r *Run) Sorted(solvers func(a, b string) int) []*CellResult {
	return slices.SortedFunc(maps.Values(r.Cells), func(a, b *CellResult) int {
		return cmp.Or(workload.CompareTasks(a.Task, b.Task), solvers(a.Solver, b.Solver))
	})
}

// Groups returns the cells that the run should have for a set. Each task has one group
// for its solvers and one for its programs, and either may be empty.
func (r *Run) Groups(set workload.Set) (groups [][]workload.Cell) {
	solvers := lists.Where(r.Settings.Solvers, func(name string) bool { return r.Settings.GivesTo(set, name, r.Described[name]) })
	for _, task := range r.Settings.Tasks(set) {
		cell := func(name string) workload.Cell { return workload.Cell{Task: task, Solver: name} }
		groups = append(groups, lists.Map(solvers, cell), lists.Map(r.Settings.ProgramsFor(task), cell))
	}
	return groups
}

// Lacking returns the cells that the run should have and has not. If its number of
// rounds is fixed, those that are short of samples count too.
func (r *Run) Lacking() (cells []workload.Cell) {
	s := &r.Settings
	for set := range r.Workloads {
		for _, cell := range slices.Concat(r.Groups(set)...) {
			c := r.Cells[cell]
			if c == nil || !s.Adaptive && c.Status == OK && len(c.Samples)+len(r.unanswered[cell]) < s.Rounds {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// First returns the first cell whose status is accepted, or nil.
func (r *Run) First(accept func(Status) bool) *CellResult {
	for _, c := range r.Sorted(strings.Compare) {
		if accept(c.Status) {
			return c
		}
	}
	return nil
}

// Skipped returns the failure of a cell that need not be tried, or nil. That is one
// whose solver has reached a limit at a smaller size, or has run out of time for the count
// alone. A user's puzzles are always tried, since larger ones may be easier.
func (r *Run) Skipped(cell workload.Cell) *CellResult {
	if cell.Kind == workload.Cases {
		return nil
	}
	skip := func(easier *CellResult, what string) *CellResult {
		return &CellResult{Cell: cell, Process: easier.Process, Status: easier.Status, Detail: Detail{Cause: "skipped, since " + what + " reached the limit"}}
	}
	smaller, count := cell, cell
	for _, set := range slices.SortedFunc(maps.Keys(r.Workloads), workload.CompareSets) {
		smaller.Size = set.Size
		if c := r.Cells[smaller]; c != nil && c.Size < cell.Size && c.Status.AtLimit() && set == c.Set {
			return skip(c, "size "+units.Size(c.Size))
		}
	}
	count.Output = workload.Count
	if c := r.Cells[count]; c != nil && c.Status == Timeout {
		return skip(c, "the count alone")
	}
	return nil
}
