package advice

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// storedTasks returns the tasks on which a run timed calls.
func storedTasks(run *record.Run) (tasks []workload.Task) {
	for _, c := range run.Sorted() {
		if !c.Process {
			tasks = append(tasks, c.Task)
		}
	}
	return slices.Compact(tasks)
}

// StoredSizes returns the sizes at which a run has a kind and output, ascending.
func StoredSizes(run *record.Run, kind workload.Kind, output workload.Output) (sizes []int64) {
	for _, t := range storedTasks(run) {
		if t.Kind == kind && t.Output == output {
			sizes = append(sizes, t.Size)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// StoredParts returns the workload of a size, in the shapes that a run has of
// it. The first shape gives the time. A user's puzzles are of all sizes.
func StoredParts(run *record.Run, kind workload.Kind, size int64, output workload.Output) (parts []Part, err error) {
	for _, t := range storedTasks(run) {
		switch {
		case t.Kind != kind || t.Output != output:
		case kind == workload.Cases:
			parts = append(parts, Part{t, float64(max(1, run.Workloads[t.Set].Puzzles))})
		case t.Size == size:
			parts = append(parts, Part{t, float64(max(0, 1-len(parts)))})
		}
	}
	var measured []string
	for _, size := range StoredSizes(run, kind, output) {
		measured = append(measured, units.Size(size))
	}
	if measured == nil {
		return nil, fmt.Errorf("the run has no %s puzzles with --output %s", kind, output)
	} else if parts == nil {
		return nil, fmt.Errorf("size %d was not measured for %s; the run has %s", size, kind, units.List(measured))
	}
	return parts, nil
}

// CheckStored returns an error if a run lacks what the needs are held against.
func CheckStored(run *record.Run, q Question) error {
	for _, solver := range q.Candidates {
		c := assess(run, q, solver)
		if q.MaxLatency > 0 && math.IsNaN(c.WorstNs) || q.MaxMemory > 0 && math.IsNaN(c.WorstBytes) {
			return errors.New("the limits apply to the worst puzzle, which go test does not record; use a run of compare run")
		}
	}
	return nil
}

// BySize returns the choice at each size that a run has of a seeded workload.
func BySize(run *record.Run, q Question) (leads []analysis.Lead) {
	kind, output := q.Parts[0].Kind, q.Parts[0].Output
	if kind == workload.Cases {
		return nil
	}
	for _, size := range StoredSizes(run, kind, output) {
		q.Parts, _ = StoredParts(run, kind, size, output) // The run has this size.
		leaders := []string{"none"}
		if a := Decide(run, q); a.Winner != nil {
			leaders = append([]string{a.Winner.Solver}, solverNames(a.Tied)...)
		}
		leads = analysis.AddLead(leads, size, leaders)
	}
	return leads
}
