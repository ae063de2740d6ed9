package analysis

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/jugbench/jugbench/internal/notation/units"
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
