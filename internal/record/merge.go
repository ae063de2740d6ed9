package record

import (
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/workload"
)

// Like reports whether times from two machines can be compared.
func (m Machine) Like(o Machine) bool {
	if m.Procs == 0 || o.Procs == 0 { // A run with no sample does not say.
		m.Procs = o.Procs
	}
	return m == o
}

// SamePuzzles reports whether nothing shows that two runs have different
// puzzles in a set.
func (r *Run) SamePuzzles(o *Run, set workload.Set) bool {
	a, b := r.Workloads[set].Digest, o.Workloads[set].Digest
	return a == b || a == "" || b == ""
}

// Merge adds the cells of another run where machine and puzzles agree, and a
// warning where they do not. The header stays that of the first run.
func (r *Run) Merge(o *Run, name string) {
	warn := func(format string, args ...any) {
		if w := name + ": " + fmt.Sprintf(format, args...); !slices.Contains(r.Warnings, w) {
			r.Warnings = append(r.Warnings, w)
		}
	}
	switch r.Warnings = append(r.Warnings, o.Warnings...); {
	case len(r.Cells) == 0:
		r.Header, r.Machine = o.Header, o.Machine
	case !r.Machine.Like(o.Machine):
		warn("not merged: it is from a different machine (%v, not %v)", o.Machine, r.Machine)
		return
	case o.Version > 0 && o.Started.Equal(r.Started) && o.sameSamples(r):
		warn("not merged: it is the same run again")
		return
	case o.Version > 0 && r.Version > 0 && (o.Commit != r.Commit || o.Go != r.Go):
		warn("merged, though it is from another build (%s with %s, not %s with %s)", o.Commit, o.Go, r.Commit, r.Go)
	}
	for _, c := range o.Sorted() {
		if known := r.Cells[c.Cell]; !r.SamePuzzles(o, c.Set) {
			warn("%v is not merged: the workload has different puzzles", c.Set)
		} else if known != nil && known.Process != c.Process {
			warn("%s is not merged: one run timed calls, and the other whole processes", c.Solver)
		} else {
			r.Add(*c)
		}
	}
	for set, w := range o.Workloads {
		if r.SamePuzzles(o, set) {
			r.Workloads[set] = w
		}
	}
}

func (r *Run) sameSamples(o *Run) bool {
	for key, c := range r.Cells {
		if d := o.Cells[key]; d == nil || !slices.EqualFunc(c.Samples, d.Samples, func(a, b Sample) bool { return a.Ns == b.Ns }) {
			return false
		}
	}
	return true
}
