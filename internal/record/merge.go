package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// SamePuzzles reports whether nothing shows that two runs have different
// puzzles in a set.
func (r *Run) SamePuzzles(o *Run, set workload.Set) bool {
	a, b := r.Workloads[set].Digest, o.Workloads[set].Digest
	return a == b || a == "" || b == ""
}

// Merge pools another run, which is called name, with this one.
//
// Times are pooled only where the machine, the way of building and the puzzles agree.
// What is left out gets a warning. A run of another seed simply adds rounds. Any other
// pooling of a cell's samples gets a warning, and no sample is counted twice.
//
// A fault is never left out: a solver that was wrong, crashed or kept its answers
// did so whatever the machine and the puzzles were.
//
// The header stays that of the first run, and gains the other's programs.
func (r *Run) Merge(other *Run, name string) { merger{into: r, from: other, name: name}.merge() }

// mergePackage is [Run.Merge] for the output of another package under one go test command.
// Each package has an executable of its own, and two may time the same cell, yet all are one run.
func (r *Run) mergePackage(other *Run, name string) {
	merger{into: r, from: other, name: name, oneRun: true}.merge()
}

func (m merger) merge() {
	r, other := m.into, m.from
	if len(r.Cells) == 0 {
		r.Header, r.Machine, r.Draws = other.Header, other.namedMachine(), other.Draws
	}
	for cell := range other.Cells {
		r.Overlaps = r.Overlaps || other.Overlaps || r.Cells[cell] != nil && !m.oneRun
	}
	r.Died = r.Died || other.Died
	for _, w := range other.Damage() {
		r.warn(w)
	}
	if obstacle := m.obstacle(); obstacle != "" {
		m.warn("not merged: %s", obstacle)
		for _, c := range other.Sorted(strings.Compare) {
			m.leaveOut(c)
		}
		return
	}
	if w := other.Build.Warning(); w != "" {
		r.warn(w)
	}
	for _, gap := range other.Gaps {
		r.noteGap(gap)
	}
	r.PartlyChecked = lists.Distinct(slices.Concat(r.PartlyChecked, other.PartlyChecked))
	sameBuild := r.sameExecutable(&other.Header) || m.oneRun && r.Commit == other.Commit && r.Go == other.Go
	if r.Version > 0 && other.Version > 0 && !sameBuild {
		m.warn("merged, though it is from another build (%s, not %s)", other.Executable(), r.Executable())
	}
	m.poolCells()
	m.poolDescriptions()
	r.merged = append(r.merged, other.headers()...)
	r.Unfinished = r.Unfinished || other.Unfinished
}

// Damage returns the warnings about reading and pooling, which are all but the
// warning of a slow build and the [Run.Gaps].
func (r *Run) Damage() []string {
	return lists.Where(r.Warnings, func(w string) bool { return w != r.Build.Warning() && !slices.Contains(r.Gaps, w) })
}

// namedMachine returns the run's machine, with the processor from the header if
// the results name none.
func (r *Run) namedMachine() Machine {
	machine := r.Machine
	machine.CPU = cmp.Or(machine.CPU, r.Processor)
	return machine
}

// headers returns those of all the runs that this one holds.
func (r *Run) headers() []Header { return append([]Header{r.Header}, r.merged...) }

// sameExecutable reports whether nothing shows that two executables made the records.
func (h *Header) sameExecutable(other *Header) bool {
	if h.Build.Digest != "" && other.Build.Digest != "" && h.Build.Digest != other.Build.Digest {
		return false
	}
	return h.Commit == other.Commit && h.Go == other.Go
}

func (r *Run) warn(warning string) {
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// A merger pools one run, which is called name, into another.
type merger struct {
	into, from *Run
	name       string
	// oneRun is set if the two are packages of one go test command.
	oneRun bool
}

func (m merger) warn(format string, args ...any) {
	m.into.warn(m.name + ": " + fmt.Sprintf(format, args...))
}

// obstacle says why no time of the run can be pooled, or is "".
func (m merger) obstacle() string {
	switch ours, theirs := m.into.namedMachine(), m.from.namedMachine(); {
	case !ours.Like(theirs):
		return fmt.Sprintf("it is from a different machine (%v, not %v)", theirs, ours)
	case m.into.Build.Difference(m.from.Build) != "":
		return fmt.Sprintf("it was built in a different way (%v, not %v)", m.from.Build, m.into.Build)
	case m.into.FixedPuzzles() != m.from.FixedPuzzles():
		return "a run with new puzzles in each round cannot be pooled with the output of go test, or with a record of version 1"
	}
	return ""
}

// earlierRuns reports whether a run that was pooled before had the seed of the new
// one, and whether such a run also started at the same moment.
func (m merger) earlierRuns() (sameSeed, sameStart bool) {
	for _, a := range m.from.headers() {
		for _, b := range m.into.merged {
			if a.Settings.Seed == b.Settings.Seed {
				sameSeed = true
				sameStart = sameStart || a.Started.Equal(b.Started)
			}
		}
	}
	return sameSeed, sameStart
}

func (m merger) poolCells() {
	sameSeed, sameStart := m.earlierRuns()
	// The new rounds come after all of the earlier ones, so that no sample is
	// paired with one that was not taken beside it.
	rounds := 0
	for _, c := range m.into.Cells {
		rounds = max(rounds, c.lastRound())
	}
	pooled, repeated := 0, 0
	for _, c := range m.from.Sorted(strings.Compare) {
		known, news := m.into.Cells[c.Cell], *c
		news.Samples = slices.Clone(c.Samples)
		switch {
		case !m.into.SamePuzzles(m.from, c.Set):
			m.warn("%v is not merged: the workload has different puzzles", c.Set)
			m.leaveOut(c)
			continue
		case m.isNamesake(c):
			m.warn("%s is not merged: one run timed calls, and the other whole processes", c.Solver)
			m.leaveOut(c)
			continue
		case known != nil && sameStart && known.repeats(c, m.from.Started):
			news.Samples = slices.DeleteFunc(news.Samples, known.has)
			repeated++
		case known != nil && known.Status == OK && c.Status == OK:
			pooled++
		}
		for i := range news.Samples {
			news.Samples[i].Round += rounds
		}
		m.add(news)
	}
	if repeated > 0 {
		m.warn("it is the same run again, so its samples count once")
	}
	samePuzzles := m.from.RepeatsPuzzles() || sameSeed
	if pooled > 0 && samePuzzles && !m.oneRun {
		m.warn("its samples of %s are pooled with those before it, as if of one version; to compare two versions, use diff", units.Count(pooled, "cell"))
	}
}

// isNamesake reports whether the cell is a program's and an earlier solver has its
// name, or the other way round.
func (m merger) isNamesake(c *CellResult) bool {
	isProgram, named := m.into.programs[c.Solver]
	return named && isProgram != c.Process
}

// leaveOut drops a cell that cannot be pooled, unless the cell shows a fault.
func (m merger) leaveOut(c *CellResult) {
	if !c.Status.Bars() {
		return
	}
	fault := *c
	if m.isNamesake(c) { // The fault must not bar the other bearer of the name.
		if c.Process {
			fault.Solver += " (program)"
		} else {
			fault.Solver += " (solver)"
		}
	}
	if d, described := m.from.Described[c.Solver]; described && !c.Process {
		m.into.Described[fault.Solver] = d
	}
	m.warn("the status %s of %s still counts, since a fault is never left out", fault.Status, fault.Solver)
	m.add(fault)
}

// faults lists the statuses that bar a solver, the gravest last.
var faults = []Status{Cached, Crashed, Wrong}

// add is [Run.Add], but a fault takes the place of any lesser status. Within one run a
// cell ends at its first failure; among several runs, their order must not decide.
func (m merger) add(news CellResult) {
	known := m.into.Cells[news.Cell]
	if known != nil && slices.Index(faults, news.Status) > slices.Index(faults, known.Status) {
		delete(m.into.Cells, news.Cell)
	}
	m.into.Add(news)
}

// poolDescriptions takes over what the run says of its sets, programs and solvers.
func (m merger) poolDescriptions() {
	for set, w := range m.from.Workloads {
		if m.into.SamePuzzles(m.from, set) {
			m.into.Workloads[set] = w
		}
	}
	settings := &m.into.Settings
	for _, p := range m.from.Settings.Programs {
		if !slices.Contains(settings.Names(), p.Name) {
			settings.Programs = append(slices.Clip(settings.Programs), p)
		}
	}
	maps.Copy(m.into.Described, m.from.Described)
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
