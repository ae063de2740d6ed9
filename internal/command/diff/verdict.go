package diff

import (
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
)

// A Verdict is what an interval says of a change in time.
type Verdict string

// The verdicts, in the order shown.
const (
	// Slower and Faster mean that the interval excludes 1, and the ratio is past
	// the threshold.
	Slower Verdict = "slower"
	Faster Verdict = "faster"
	// Unclear means that it allows a slowdown past the threshold, and shows none.
	Unclear Verdict = "unclear"
	// Same means that it rules out a slowdown past the threshold, and shows no gain.
	Same Verdict = "same"
)

var verdicts = []Verdict{Slower, Faster, Unclear, Same}

// highest is the greatest ratio that is allowed.
func (o Options) highest() float64 { return 1 + o.Threshold }

func (o Options) verdict(r analysis.Ratio) Verdict {
	switch {
	case r.Lo > 1 && r.Value > o.highest():
		return Slower
	case r.Hi < 1 && r.Value < 1/o.highest():
		return Faster
	case r.Hi <= o.highest():
		return Same
	}
	return Unclear
}

// An Outcome is the verdict of the whole gate.
type Outcome string

// The outcomes.
const (
	Regression Outcome = "regression"
	Pass       Outcome = "pass"
	Undecided  Outcome = "unclear"
)

// Outcome returns the gate's verdict.
func (d *Diff) Outcome() Outcome {
	switch {
	case d.died || d.Regressed() != nil:
		return Regression
	case d.damaged || d.Open() != nil:
		return Undecided
	}
	return Pass
}

// Regressed returns the solvers of which something is worse.
func (d *Diff) Regressed() []string { return inOrder(d.regressed) }

// alarming is a ratio above which one unclear cell keeps its solver from passing.
const alarming = 1.5

// looksWorse reports whether an unclear ratio is too high to pass. Among many cells, some
// always look a little worse by chance. Where those are measured until they are settled, the
// threshold holds, and otherwise only an alarming ratio counts.
func (d *Diff) looksWorse(r analysis.Ratio, measuredOn bool) bool {
	return r.Value > alarming || measuredOn && r.Value > d.highest()
}

// isOpen reports whether a cell's time keeps its solver from passing: the solver is unclear,
// or the cell is unclear and looks slower.
func (d *Diff) isOpen(r Row) bool {
	return d.total(r.Solver).Verdict == Unclear || r.Verdict == Unclear && d.looksWorse(r.Ratio, d.Live)
}

// Open returns the solvers for which a regression is neither shown nor ruled out.
func (d *Diff) Open() []string {
	solvers := slices.Concat(d.incomplete, d.lessChecked)
	for _, cell := range d.openAmounts {
		solvers = append(solvers, cell.Solver)
	}
	for _, r := range d.Rows {
		if !d.Exact && d.isOpen(r) {
			solvers = append(solvers, r.Solver)
		}
	}
	solvers = slices.DeleteFunc(solvers, func(s string) bool { return slices.Contains(d.regressed, s) })
	return inOrder(solvers)
}

// total returns a solver's cells together. They are unclear if none has an interval.
func (d *Diff) total(solver string) Total {
	if i := slices.IndexFunc(d.Totals, func(t Total) bool { return t.Solver == solver }); i >= 0 {
		return d.Totals[i]
	}
	return Total{solver, 0, analysis.NoRatio, Unclear}
}
