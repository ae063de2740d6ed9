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

// isOpen reports whether a cell keeps its solver from passing: the solver is unclear, or
// the cell is unclear and looks slower. Among many cells, some always look a little slower
// by chance. A live comparison measures those until they are settled. Stored runs cannot
// be measured on, so there only an alarming ratio counts.
func (d *Diff) isOpen(r Row) bool {
	allowed := alarming
	if d.Live {
		allowed = min(d.highest(), alarming)
	}
	return d.total(r.Solver).Verdict == Unclear || r.Verdict == Unclear && r.Ratio.Value > allowed
}

// Open returns the solvers for which a regression is neither shown nor ruled out.
func (d *Diff) Open() []string {
	solvers := slices.Clone(d.incomplete)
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
