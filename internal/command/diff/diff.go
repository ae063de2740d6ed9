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
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// Options say what counts as a change.
type Options struct {
	// Threshold is the change in time or memory that is allowed, as a fraction.
	Threshold           float64
	Exact, AllowMissing bool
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
// versions, changes first. Notes say what was left out.
type Diff struct {
	Options
	Rows     []Row
	Totals   []Total
	Findings []Finding
	Notes    []string
	Compared int
	// Live is set if the versions were measured in turns.
	Live bool
}

// Regressions returns the number of things that are worse.
func (d *Diff) Regressions() (n int) {
	for _, f := range d.Findings {
		if f.Worse {
			n++
		}
	}
	for _, t := range d.Totals {
		if t.Verdict == Slower && !slices.ContainsFunc(d.Rows, func(r Row) bool { return r.Solver == t.Solver && r.Verdict == Slower }) {
			n++
		}
	}
	return n + d.count(Slower)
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
		d.Exact = true
		d.note("Time is left out: the runs are from different machines (%v, and %v).", before.Machine, after.Machine)
	}
	return d, d.compare(before, after)
}

func (d *Diff) compare(before, after *record.Run) error {
	if d.Exact && d.Notes == nil {
		d.note("Time is left out, as --exact asks.")
	}
	timed, err := d.compareExactly(before, after)
	d.compareTimes(timed)
	d.sortRows()
	return err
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
