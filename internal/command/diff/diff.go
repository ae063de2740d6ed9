// Package diff compares two versions, as stored runs or measured in turns.
// It says what has changed, and is a gate for continuous integration.
package diff

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// Options say what counts as a change.
type Options struct {
	// Threshold is the change in time or memory that is allowed, as a fraction.
	Threshold    float64 `json:"threshold"`
	Exact        bool    `json:"exact,omitempty"`
	AllowMissing bool    `json:"allow_missing,omitempty"`
	// Named are solvers that the user asked for, so each must be timed.
	Named []string `json:"named,omitempty"`
}

// A Verdict is what an interval says of a change in time.
type Verdict string

// The verdicts, in the order shown.
const (
	// Slower and Faster mean that the interval excludes 1, and the ratio is past
	// the threshold.
	Slower Verdict = "slower"
	Faster Verdict = "faster"
	// Unclear means that it allows a change past the threshold, and shows none.
	Unclear Verdict = "unclear"
	// Same means that it lies within the threshold.
	Same Verdict = "same"
)

var verdicts = []Verdict{Slower, Faster, Unclear, Same}

func (o Options) verdict(r analysis.Ratio) Verdict {
	high := 1 + o.Threshold
	switch {
	case r.Lo > 1 && r.Value > high:
		return Slower
	case r.Hi < 1 && r.Value < 1/high:
		return Faster
	case r.Lo >= 1/high && r.Hi <= high:
		return Same
	}
	return Unclear
}

// whollyPast reports whether all of an interval is past the threshold.
func (o Options) whollyPast(r analysis.Ratio) bool {
	return r.Lo > 1+o.Threshold || r.Hi < 1/(1+o.Threshold)
}

// A Row is the change in a cell's time. Old and New are nanoseconds for one
// puzzle, and the ratio is the new over the old.
type Row struct {
	workload.Cell
	Old, New float64
	Ratio    analysis.Ratio
	Verdict  Verdict
}

// A Total is the change in a solver's cells together.
type Total struct {
	Solver  string
	Cells   int
	Ratio   analysis.Ratio
	Verdict Verdict
}

// A Finding is a change in something other than time.
type Finding struct {
	workload.Cell
	Text  string `json:"text"`
	Worse bool   `json:"regression"`
}

// A Diff is the outcome of a comparison. Rows has the cells with a time in both
// versions, changes first, and only those count as compared.
type Diff struct {
	Options
	Rows     []Row
	Totals   []Total
	Findings []Finding
	// Untimed names the solvers that have no row, and Notes say what else was left out.
	Untimed []string
	Notes   []string
	// Live is set if the versions were measured in turns.
	Live bool

	cutShort     bool // its time ran out
	died         bool // the new run did
	otherMachine bool
	confidence   float64 // of each interval
}

// Regressed returns the solvers of which something is worse.
func (d *Diff) Regressed() (solvers []string) {
	for _, f := range d.Findings {
		if f.Worse {
			solvers = append(solvers, f.Solver)
		}
	}
	for _, t := range d.Totals {
		if t.Verdict == Slower {
			solvers = append(solvers, t.Solver)
		}
	}
	for _, r := range d.Rows {
		if r.Verdict == Slower {
			solvers = append(solvers, r.Solver)
		}
	}
	return inOrder(solvers)
}

// Failed reports whether the new version should be turned down.
func (d *Diff) Failed() bool { return d.died || len(d.Regressed()) > 0 }

func inOrder(solvers []string) []string {
	slices.SortFunc(solvers, catalog.Compare)
	return slices.Compact(solvers)
}

func (d *Diff) count(v Verdict) (n int) {
	for _, r := range d.Rows {
		if r.Verdict == v {
			n++
		}
	}
	return n
}

func (d *Diff) note(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

func (d *Diff) sortRows() {
	slices.SortFunc(d.Rows, func(a, b Row) int {
		return cmp.Or(slices.Index(verdicts, a.Verdict)-slices.Index(verdicts, b.Verdict), workload.CompareTasks(a.Task, b.Task), catalog.Compare(a.Solver, b.Solver))
	})
}

type pair struct{ before, after *analysis.CellStats }

// Compare compares two stored runs. It returns an error if they are not of the
// same puzzles.
func Compare(before, after *record.Run, o Options) (*Diff, error) {
	if err := sameWork(before, after); err != nil {
		return nil, err
	}
	d := &Diff{Options: o}
	if !o.Exact && !before.Machine.Like(after.Machine) {
		d.Exact, d.otherMachine = true, true
		d.note("Time is left out: the runs are from different machines (%v, and %v).", before.Machine, after.Machine)
	}
	d.noteDamage("old", before)
	d.noteDamage("new", after)
	if err := d.compare(before, after); err != nil || d.Exact || d.Failed() {
		return d, err
	}
	return d, lostTimes(before, after)
}

// noteDamage repeats what was said as a run was read, since a pull request or a
// script sees only the verdict.
func (d *Diff) noteDamage(side string, run *record.Run) {
	if run.Unfinished {
		d.note("The %s run is unfinished.", side)
	}
	if n := len(run.Warnings); n > 0 {
		d.note("The %s run has %s. The first: %s", side, units.Count(n, "warning"), run.Warnings[0])
	}
}

// lostTimes refuses to pass a cell whose time could have been compared, had the
// new run been whole.
func lostTimes(before, after *record.Run) error {
	if !after.Unfinished && after.Warnings == nil {
		return nil
	}
	for _, now := range after.Sorted(catalog.Compare) {
		old := before.Cells[now.Cell]
		if old != nil && len(old.Samples) >= analysis.LeastRounds && len(now.Samples) < analysis.LeastRounds {
			return fmt.Errorf("the new run is unfinished or has lines that were left out, such as those that a solver's printing spoilt, "+
				"and too few samples of %v remain; --exact compares all but time", now.Cell)
		}
	}
	return nil
}

// compare returns an error where a verdict would pass what was not measured.
func (d *Diff) compare(before, after *record.Run) error {
	d.died = after.Died
	if d.Exact && !d.otherMachine {
		d.note("Time is left out, as --exact asks.")
	}
	d.compareTimes(d.compareExactly(before, after), &after.Settings)
	d.sortRows()
	d.findUntimed(before, after)
	for _, solver := range d.Named {
		if slices.Contains(d.Untimed, solver) && !slices.Contains(d.Regressed(), solver) {
			return d.notTimed(solver, before, after)
		}
	}
	switch {
	case d.Rows != nil || d.Failed():
		return nil
	case d.cutShort:
		return ErrNoTime
	}
	return errors.New("the runs have no timed cell in common")
}

// ErrNoTime reports a live comparison that ended before it had measured anything.
var ErrNoTime = errors.New("the time ran out before any cell was timed; --duration lifts the limit")

func (d *Diff) findUntimed(runs ...*record.Run) {
	var solvers []string
	for _, run := range runs {
		if run.Settings.Runnable() { // Under go test, a pattern chooses among those listed.
			solvers = append(solvers, run.Settings.Names()...)
		}
		for cell := range run.Cells {
			solvers = append(solvers, cell.Solver)
		}
	}
	d.Untimed = slices.DeleteFunc(inOrder(solvers), func(solver string) bool {
		return slices.ContainsFunc(d.Rows, func(r Row) bool { return r.Solver == solver })
	})
}

func (d *Diff) notTimed(solver string, before, after *record.Run) error {
	inOld, inNew := analysis.WhyUntimed(before, solver), analysis.WhyUntimed(after, solver)
	var why error
	switch {
	case d.cutShort && inOld+inNew == "":
		why = ErrNoTime
	case inNew != "":
		why = errors.New(inNew)
	case inOld != "":
		why = errors.New("in the old build, " + inOld)
	default:
		why = errors.New("one of the builds lacks it")
	}
	return fmt.Errorf("--solver: %s has no timed cell: %w", solver, why)
}

func sameWork(before, after *record.Run) error {
	shared, others := false, after.Sorted(catalog.Compare)
	for _, c := range before.Sorted(catalog.Compare) {
		if !before.SamePuzzles(after, c.Set) {
			return fmt.Errorf("the runs are of different puzzles in %v: their seeds, their --cases or their --sample differ", c.Set)
		}
		shared = shared || slices.ContainsFunc(others, func(o *record.CellResult) bool { return o.Set == c.Set })
	}
	if !shared {
		return errors.New("the runs are of different puzzles: they share no workload")
	}
	return nil
}
