package record

import (
	"cmp"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Run is a record in memory. Output of go test may have no Header.
type Run struct {
	Header
	Machine   Machine
	Workloads map[workload.Set]Workload
	Cells     map[workload.Cell]*CellResult
	// Described has what the solvers said of themselves, where the record keeps it.
	Described map[string]algorithms.Description
	// Unfinished is set if the runner stopped before it had all of its samples.
	Unfinished bool
	// Died is set if go test ended before its benchmarks did, so that cells may
	// be missing. One of the warnings says how.
	Died bool
	// Warnings say what was left out or pooled in reading and merging.
	Warnings []string

	programs map[string]bool // by the name of each solver that has a cell
	starts   []time.Time     // of the runs that were merged into it
}

// NewRun returns a run with no cells.
func NewRun(h Header, m Machine) *Run {
	return &Run{
		Header: h, Machine: m, Workloads: map[workload.Set]Workload{}, Cells: map[workload.Cell]*CellResult{},
		Described: map[string]algorithms.Description{}, programs: map[string]bool{},
	}
}

// IsProgram reports whether a name is that of an outside program. It may be the
// name of one of the project's solvers too.
func (r *Run) IsProgram(name string) bool { return r.programs[name] }

// Add takes news of a cell. A failure takes the samples with it, and is final
// unless the cell then turns out to be wrong. A sample with no round gets the next.
func (r *Run) Add(news CellResult) {
	samples := news.Samples
	c := r.Cells[news.Cell]
	switch {
	case c == nil || c.Status == OK && news.Status != OK || news.Status == Wrong:
		c = &news
		c.Samples = nil
		r.Cells[news.Cell], r.programs[news.Solver] = c, news.Process
	case c.Status != OK:
		return
	case c.Check == "":
		c.Check, c.Promise, c.Answers, c.Worst = news.Check, news.Promise, news.Answers, news.Worst
	}
	for _, s := range samples {
		if s.Round == 0 {
			s.Round = c.lastRound() + 1
		}
		c.Samples = append(c.Samples, s)
	}
}

func (c *CellResult) lastRound() int {
	if len(c.Samples) == 0 {
		return 0
	}
	return c.Samples[len(c.Samples)-1].Round
}

// Sorted returns the cells by task, and then in the given order of solvers.
func (r *Run) Sorted(solvers func(a, b string) int) (cells []*CellResult) {
	for _, c := range r.Cells {
		cells = append(cells, c)
	}
	slices.SortFunc(cells, func(a, b *CellResult) int {
		return cmp.Or(workload.CompareTasks(a.Task, b.Task), solvers(a.Solver, b.Solver))
	})
	return cells
}

// lacksSamples reports whether the run is short of a cell or, if its number of
// rounds is fixed, of a sample.
func (r *Run) lacksSamples() bool {
	s := &r.Settings
	for _, c := range r.Cells {
		if !s.Adaptive && c.Status == OK && len(c.Samples) < s.Rounds {
			return true
		}
	}
	for set := range r.Workloads {
		for _, task := range s.Tasks(set) {
			for _, solver := range slices.Concat(s.Solvers, s.ProgramsFor(task)) {
				if r.Cells[workload.Cell{Task: task, Solver: solver}] == nil {
					return true
				}
			}
		}
	}
	return false
}
