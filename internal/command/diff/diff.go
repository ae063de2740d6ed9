// Package diff compares two versions, as stored runs or measured in turns.
// It says what has changed, and is a gate for continuous integration. The gate
// passes only what it has shown: where it can show neither a regression nor the
// lack of one, its outcome is [Undecided].
package diff

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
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
	// Untimed names the solvers that have no row, and Added those of them that only
	// the new version has a time for.
	Untimed, Added []string
	// Notes say what else was left out.
	Notes []string
	// Live is set if the versions were measured in turns.
	Live bool

	// regressed names the solvers of which something is worse, each any number of times.
	regressed []string
	// incomplete names the solvers that both versions have, and that lack some measurement.
	incomplete []string
	// lessChecked names those that leave a small puzzle of the check unanswered, and did not before.
	lessChecked []string
	// openAmounts has the cells of varying solvers in which an amount may have risen.
	openAmounts []workload.Cell
	timeRanOut  bool
	damaged     bool // a live measurement's record is not whole
	died        bool // the new run did
	// apart is set if the two sides are from different machines, or were built in different
	// ways. Their times then say nothing of the code.
	apart bool
	// otherBuilds is set in the second case. What a solver allocates then differs too, since
	// the compiler decides what stays on the stack.
	otherBuilds bool
	// sequential is set if the rounds went on until the results were settled.
	sequential bool
}

func inOrder(solvers []string) []string {
	return slices.Compact(slices.SortedFunc(slices.Values(solvers), catalog.Compare))
}

func (d *Diff) note(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

// Compare compares two stored runs. It returns an error if they are not of the
// same puzzles.
func Compare(before, after *record.Run, o Options) (*Diff, error) {
	d := &Diff{Options: o}
	if err := sameWork(before, after); err != nil {
		// A wrong solver can change which puzzles are drawn, and must fail all the same.
		d.findBarred(after)
		if d.Findings == nil {
			return nil, err
		}
		d.note("Nothing else was compared: %v.", err)
		return d, nil
	}
	return d, d.judge(before, after)
}

// judge compares two runs. Short of a regression, it is an error if they leave too little to compare.
func (d *Diff) judge(before, after *record.Run) error {
	d.noteDamage("old", before)
	d.noteDamage("new", after)
	d.noteConditions(before, after)
	d.compare(before, after)
	if d.Outcome() == Regression {
		return nil
	}
	return cmp.Or(d.checkTimed(before, after), d.lostTimes(before, after))
}

// noteConditions finds what, besides the code, makes the times of two runs differ.
func (d *Diff) noteConditions(before, after *record.Run) {
	why := ""
	if difference := before.Build.Difference(after.Build); difference != "" {
		d.otherBuilds = true
		why = fmt.Sprintf("the two sides were built in different ways (%s)", difference)
		d.note("Memory is left out, since it depends on how a solver is built.")
	} else if warning := after.Build.Warning(); warning != "" && !d.Exact {
		d.note("On both sides, %s.", warning)
	}
	if !before.Machine.Like(after.Machine) {
		why = fmt.Sprintf("the runs are from different machines (%v, and %v)", before.Machine, after.Machine)
	}
	d.apart = why != ""
	if d.apart && !d.Exact {
		d.note("Time is left out: %s.", why)
	}
}

// sameWork returns an error unless each side is one run, and both are of the same puzzles.
func sameWork(before, after *record.Run) error {
	switch {
	case before.Overlaps || after.Overlaps:
		return errors.New("one of the files holds two runs of the same cells, as when output is appended with >>; give each run a file of its own")
	case before.Version > 0 && after.Version > 0 && before.Version != after.Version:
		return fmt.Errorf("the records are of the versions %d and %d, whose puzzles and method differ; measure again, with one version on both sides", before.Version, after.Version)
	}
	inNew := map[workload.Set]bool{}
	for cell := range after.Cells {
		inNew[cell.Set] = true
	}
	shared := lists.Where(before.Sorted(catalog.Compare), func(c *record.CellResult) bool { return inNew[c.Set] })
	for _, c := range shared {
		switch seeded := c.Kind != workload.Cases; {
		case seeded && before.FixedPuzzles() != after.FixedPuzzles():
			return errors.New("a run has new puzzles in each round, and go test has one fixed set, so they cannot be compared; measure again, in the same way on both sides")
		case !before.SamePuzzles(after, c.Set), !sameRounds(c, after.Cells[c.Cell]):
			return fmt.Errorf("the runs are of different puzzles in %v: their seeds, their --cases or their --sample differ", c.Set)
		}
	}
	if shared == nil {
		return errors.New("the runs are of different puzzles: they share no workload")
	}
	return nil
}

// sameRounds reports whether each round that a cell has in both runs had the same puzzles.
func sameRounds(old, now *record.CellResult) bool {
	if now == nil || now.Status != record.OK {
		return true
	}
	return !slices.ContainsFunc(old.Samples, func(s record.Sample) bool {
		other := now.Sample(s.Round)
		return other != nil && s.Draw != nil && other.Draw != nil && !slices.Equal(s.Draw.Puzzles, other.Draw.Puzzles)
	})
}

// noteDamage repeats what was said as a run was read, since a pull request or a
// script sees only the verdict.
func (d *Diff) noteDamage(side string, run *record.Run) {
	if run.Unfinished && !d.timeRanOut {
		d.note("The %s run is unfinished.", side)
	}
	if warnings := slices.Concat(run.Damage(), run.Gaps); len(warnings) > 0 {
		d.note("The %s run has %s. The first: %s", side, units.Count(len(warnings), "warning"), warnings[0])
	}
}

// lostTimes refuses to pass a cell whose time could have been compared, had the
// new run been whole.
func (d *Diff) lostTimes(before, after *record.Run) error {
	if d.Exact || d.Live || !after.Unfinished && after.Damage() == nil {
		return nil
	}
	for _, now := range after.Sorted(catalog.Compare) {
		old := before.Cells[now.Cell]
		if old != nil && now.Status == record.OK && len(old.Samples) >= analysis.LeastRounds && len(now.Samples) < analysis.LeastRounds {
			return fmt.Errorf("the new run is unfinished or has lines that were left out, such as those that a solver's printing spoilt, "+
				"and too few samples of %v remain; --exact compares all but time", now.Cell)
		}
	}
	return nil
}

func (d *Diff) compare(before, after *record.Run) {
	d.died = after.Died
	d.sequential = d.Live && after.Settings.Adaptive
	if d.Exact {
		d.note("Time is left out, as --exact asks.")
	}
	d.compareTimes(d.compareExactly(before, after))
	slices.SortFunc(d.Rows, func(a, b Row) int {
		return cmp.Or(slices.Index(verdicts, a.Verdict)-slices.Index(verdicts, b.Verdict), workload.CompareTasks(a.Task, b.Task), catalog.Compare(a.Solver, b.Solver))
	})
	d.sortSolvers(before, after)
	d.lessChecked = lists.Where(after.PartlyChecked, func(solver string) bool {
		return !slices.Contains(before.PartlyChecked, solver) && !slices.Contains(d.Added, solver)
	})
}

// sortSolvers finds the solvers that were not compared in full, and why.
func (d *Diff) sortSolvers(before, after *record.Run) {
	type standing struct{ handles, timed, unchecked bool } // on some cell of a run
	old, now := map[string]standing{}, map[string]standing{}
	var solvers []string
	for run, standings := range map[*record.Run]map[string]standing{before: old, after: now} {
		for _, c := range run.Cells {
			s := standings[c.Solver]
			s.handles = s.handles || c.Status != record.Unsupported
			s.timed = s.timed || c.Status == record.OK
			s.unchecked = s.unchecked || c.Status == record.Unchecked
			standings[c.Solver] = s
			solvers = append(solvers, c.Solver)
		}
		if !run.Settings.FromGoTest() { // Under go test, a pattern chooses among those listed.
			solvers = append(solvers, run.Settings.Names()...)
		}
	}
	for _, solver := range inOrder(solvers) {
		if slices.ContainsFunc(d.Rows, func(r Row) bool { return r.Solver == solver }) {
			continue
		}
		d.Untimed = append(d.Untimed, solver)
		switch {
		case now[solver].timed && !old[solver].timed && !old[solver].unchecked: // It was absent, or failed everywhere.
			d.Added = append(d.Added, solver)
		case old[solver].handles && now[solver].handles && !d.Exact:
			d.incomplete = append(d.incomplete, solver)
		}
	}
	if d.timeRanOut || d.damaged {
		for _, cell := range slices.Concat(before.Lacking(), after.Lacking()) {
			d.incomplete = append(d.incomplete, cell.Solver)
		}
	}
}

// checkTimed returns an error if there was nothing to compare, though time did not run out.
func (d *Diff) checkTimed(before, after *record.Run) error {
	if d.timeRanOut || d.damaged {
		return nil
	}
	for _, solver := range d.Named {
		if !slices.Contains(d.Untimed, solver) || slices.Contains(d.Added, solver) {
			continue
		}
		why := analysis.WhyUntimed(after, solver)
		if inOld := analysis.WhyUntimed(before, solver); why == "" && inOld != "" {
			why = "in the old build, " + inOld
		}
		return fmt.Errorf("--solver: %s has no timed cell: %s", solver, cmp.Or(why, "the new build lacks it"))
	}
	if d.Rows == nil && (d.Added == nil || !d.Live) {
		return errors.New("the runs have no timed cell in common")
	}
	return nil
}
