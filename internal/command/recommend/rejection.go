package recommend

import (
	"fmt"
	"math"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// A rejection says why a solver is not the choice.
type rejection struct{ solver, reason string }

// rejections has first those that fit, and then the others. A rival that is not
// known to be slower has none.
func (a *Advice) rejections() (all []rejection) {
	for _, r := range a.Rivals {
		if r.Standing == analysis.Behind {
			all = append(all, rejection{r.Solver, "slower: " + describeMargin(r.Margin)})
		}
	}
	for _, r := range a.Delegators {
		all = append(all, rejection{r.Solver, "delegates: it only runs other solvers, so it is not the runner-up; it takes " + describeMargin(r.Margin)})
	}
	for _, c := range a.candidates {
		if !c.fits() {
			all = append(all, rejection{c.solver, c.reason(a.Needs)})
		}
	}
	return all
}

// describeMargin writes a ratio with its interval. One that has none gets no digits
// that it has not earned.
func describeMargin(r analysis.Ratio) string {
	if r.Bounded() {
		return r.String() + " as long"
	}
	return "roughly " + units.Rough(r.Value) + "× as long"
}

// reason says why a candidate does not fit.
func (c *candidate) reason(n Needs) string {
	switch {
	case c.failure == record.Unsupported:
		return "unsupported: it does not handle all of these puzzles"
	case c.notShortest && !c.failure.Bars():
		return "not shortest: its plans may have more moves than needed"
	case c.failure != "":
		return describeFailure(c.failure, c.detail.String())
	case math.IsInf(c.latency, 1):
		first := c.firstUnanswered
		status := first.noAnswer.Status
		if first.noAnswer.GaveUp {
			status = "gave up"
		}
		text := describeFailure(status, first.noAnswer.Detail.Cause+", for "+first.name())
		if c.missed > 1 {
			text += fmt.Sprintf("; it missed %d of the %d puzzles timed", c.missed, c.timed)
		}
		return text
	case !c.tooManyMisses && !n.large(c.maxBytes):
		return "too much memory: it needs a limit of " + units.Bytes(c.enoughMemory)
	case !c.tooManyMisses:
		return fmt.Sprintf("too much memory: %s on its worst puzzle, over %s", units.Bytes(c.maxBytes), units.Bytes(float64(n.MaxMemory)))
	case n.forAll():
		return fmt.Sprintf("too slow: %s on its worst puzzle, over %s", units.Time(c.latency), units.Time(float64(n.MaxLatency)))
	}
	return fmt.Sprintf("too slow: %s at percentile %g of the %d puzzles timed, over %s", units.Time(c.latency), n.Percentile, c.timed, units.Time(float64(n.MaxLatency)))
}

func describeFailure(status record.Status, cause string) string {
	switch status {
	case record.Timeout:
		return "too slow: " + cause
	case record.Memory:
		return "too much memory: " + cause
	}
	return fmt.Sprintf("%s: %s", status, cause)
}
