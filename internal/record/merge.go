package record

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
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
// warning where they do not. A run of another seed simply adds rounds. Any other
// pooling of a cell's samples gets a warning, and no sample is counted twice.
// The header stays that of the first run, and gains
// the other's programs.
func (r *Run) Merge(o *Run, name string) {
	warn := func(format string, args ...any) { r.warn(name + ": " + fmt.Sprintf(format, args...)) }
	for _, w := range o.Warnings {
		r.warn(w)
	}
	for cell := range o.Cells {
		r.Overlaps = r.Overlaps || o.Overlaps || r.Cells[cell] != nil
	}
	headers := append([]Header{o.Header}, o.merged...)
	anyPair := func(alike func(a, b Header) bool) bool {
		return slices.ContainsFunc(headers, func(a Header) bool {
			return slices.ContainsFunc(r.merged, func(b Header) bool { return alike(a, b) })
		})
	}
	seenBefore := anyPair(func(a, b Header) bool { return a.Started.Equal(b.Started) && a.Settings.Seed == b.Settings.Seed })
	newPuzzles := !o.FixedPuzzles() && !o.Settings.Cases && !anyPair(func(a, b Header) bool { return a.Settings.Seed == b.Settings.Seed })
	switch {
	case len(r.Cells) == 0:
		r.Header, r.Machine, r.Draws = o.Header, o.Machine, o.Draws
	case !r.Machine.Like(o.Machine):
		warn("not merged: it is from a different machine (%v, not %v)", o.Machine, r.Machine)
		return
	case r.FixedPuzzles() != o.FixedPuzzles():
		warn("not merged: a run with new puzzles in each round cannot be pooled with the output of go test, or with a record of version 1")
		return
	case o.Version > 0 && r.Version > 0 && (o.Commit != r.Commit || o.Go != r.Go):
		warn("merged, though it is from another build (%s with %s, not %s with %s)", o.Commit, o.Go, r.Commit, r.Go)
	}

	// The other run's rounds come after all of this one's, so that none is
	// paired with a round that it did not share.
	rounds := 0
	for _, c := range r.Cells {
		rounds = max(rounds, c.lastRound())
	}
	pooled, repeated := 0, 0
	for _, c := range o.Sorted(strings.Compare) {
		known, news := r.Cells[c.Cell], *c
		news.Samples = slices.Clone(c.Samples)
		isProgram, named := r.programs[c.Solver]
		switch {
		case !r.SamePuzzles(o, c.Set):
			warn("%v is not merged: the workload has different puzzles", c.Set)
			continue
		case named && isProgram != c.Process:
			warn("%s is not merged: one run timed calls, and the other whole processes", c.Solver)
			continue
		case known != nil && seenBefore && known.repeats(c, o.Started):
			news.Samples = slices.DeleteFunc(news.Samples, known.has)
			repeated++
		case known != nil && known.Status == OK && c.Status == OK:
			pooled++
		}
		for i := range news.Samples {
			news.Samples[i].Round += rounds
		}
		r.Add(news)
	}
	if repeated > 0 {
		warn("it is the same run again, so its samples count once")
	}
	if pooled > 0 && !newPuzzles {
		warn("its samples of %s are pooled with those before it, as if of one version; to compare two versions, use diff", units.Count(pooled, "cell"))
	}

	for set, w := range o.Workloads {
		if r.SamePuzzles(o, set) {
			r.Workloads[set] = w
		}
	}
	for _, p := range o.Settings.Programs {
		if !slices.Contains(r.Settings.Names(), p.Name) {
			r.Settings.Programs = append(slices.Clip(r.Settings.Programs), p)
		}
	}
	maps.Copy(r.Described, o.Described)
	r.merged = append(r.merged, headers...)
	r.Unfinished = r.Unfinished || o.Unfinished
	r.Died = r.Died || o.Died
}

func (r *Run) warn(warning string) {
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

func (c *CellResult) has(s Sample) bool {
	return slices.ContainsFunc(c.Samples, func(o Sample) bool { return o.Ns == s.Ns && o.Iterations == s.Iterations })
}

// repeats reports whether o, from a run that started when one of c's did, has
// samples that c holds already. With no time of starting, only all of them count.
func (c *CellResult) repeats(o *CellResult, started time.Time) bool {
	held := len(lists.Where(o.Samples, c.has))
	return c.Status == o.Status && (held == len(o.Samples) || held > 0 && !started.IsZero())
}
