package analysis

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/jugbench/jugbench/internal/units"
)

// An Estimate is a median with its 95% interval. The ends are infinite if
// there are too few samples.
type Estimate struct {
	Median, Lo, Hi float64
	Values         []float64 // ascending
}

// NewEstimate summarizes the values that are not NaN. With none, the median is NaN.
func NewEstimate(values []float64) Estimate {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(values) == 0 {
		return Estimate{math.NaN(), math.Inf(-1), math.Inf(1), nil}
	}
	s := benchmath.AssumeNothing.Summary(benchmath.NewSample(values, &benchmath.DefaultThresholds), 0.95)
	return Estimate{s.Center, s.Lo, s.Hi, values}
}

// Bounded reports whether there is an interval.
func (e Estimate) Bounded() bool { return !math.IsInf(e.Hi-e.Lo, 0) }

// Spread returns how far the interval reaches from the median, as a fraction.
func (e Estimate) Spread() float64 { return max(e.Hi-e.Median, e.Median-e.Lo) / e.Median }

// NoisySpread is the spread past which an estimate gets a warning.
const NoisySpread = 0.25

// The warnings.
const (
	Noisy      = "noisy"
	FewSamples = "too few samples"
)

// Warning returns Noisy, FewSamples or "".
func (e Estimate) Warning() string {
	switch {
	case !e.Bounded():
		return FewSamples
	case e.Spread() > NoisySpread:
		return Noisy
	}
	return ""
}

// Duration writes a median of nanoseconds, and its warning if it has one.
func (e Estimate) Duration() string {
	if w := e.Warning(); w != "" {
		return units.Time(e.Median) + " (" + w + ")"
	}
	return units.Time(e.Median)
}

// Differs reports whether a rank test tells two estimates apart at p < 0.05,
// and whether they have enough samples for it ever to do so.
func Differs(a, b Estimate) (differs, testable bool) {
	if outerPairs(a, b) < 0 {
		return false, false
	}
	if a.Values[0] > b.Values[len(b.Values)-1] || b.Values[0] > a.Values[len(a.Values)-1] {
		return true, true
	}
	sample := func(e Estimate) *benchmath.Sample { return benchmath.NewSample(e.Values, &benchmath.DefaultThresholds) }
	c := benchmath.AssumeNothing.Compare(sample(a), sample(b))
	return c.P < c.Alpha, true
}

// Tied reports whether two times are within 2%, or a rank test cannot tell
// them apart. With too few samples for the test, 10% is a tie.
func Tied(a, b Estimate) bool {
	gap := max(a.Median/b.Median, b.Median/a.Median)
	differs, testable := Differs(a, b)
	return gap < 1.02 || testable && !differs || !testable && gap < 1.1
}

// outerPairs returns how many pairs of samples lie beyond each end of a 95%
// interval, by the normal approximation to the Mann–Whitney statistic.
func outerPairs(a, b Estimate) int {
	n, m := float64(len(a.Values)), float64(len(b.Values))
	return int(math.Floor(n*m/2 - 0.5 - 1.96*math.Sqrt(n*m*(n+m+1)/12)))
}

// Ratio returns a's median over b's, with the Hodges–Lehmann interval.
func Ratio(a, b Estimate) Estimate {
	r := Estimate{Median: a.Median / b.Median, Lo: math.Inf(-1), Hi: math.Inf(1)}
	if k := outerPairs(a, b); k >= 0 {
		var pairs []float64
		for _, x := range a.Values {
			for _, y := range b.Values {
				pairs = append(pairs, x/y)
			}
		}
		slices.Sort(pairs)
		r.Lo, r.Hi = min(r.Median, pairs[k]), max(r.Median, pairs[len(pairs)-1-k])
	}
	return r
}
