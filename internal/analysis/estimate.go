package analysis

import (
	"fmt"
	"math"

	"github.com/jugbench/jugbench/internal/notation/units"
)

// An Estimate is a value with its interval. The ends are infinite if there are
// too few samples, and Value is NaN if there are none.
type Estimate struct{ Value, Lo, Hi float64 }

// Bounded reports whether there is an interval.
func (e Estimate) Bounded() bool { return !math.IsInf(e.Hi-e.Lo, 0) }

// A Ratio is an estimate of one time over another.
type Ratio Estimate

// NoRatio is that of a cell with no time.
var NoRatio = Ratio(unbounded(math.NaN()))

// Bounded reports whether there is an interval.
func (r Ratio) Bounded() bool { return Estimate(r).Bounded() }

// Interval writes the two ends, or says why there are none.
func (e Estimate) Interval(format func(float64) string) string {
	if !e.Bounded() {
		return fewSamples
	}
	return format(e.Lo) + " to " + format(e.Hi)
}

// Interval is that of an [Estimate], in factors.
func (r Ratio) Interval() string { return Estimate(r).Interval(units.Factor) }

func (r Ratio) String() string { return fmt.Sprintf("%s (%s)", units.Factor(r.Value), r.Interval()) }

func unbounded(value float64) Estimate { return Estimate{value, math.Inf(-1), math.Inf(1)} }
