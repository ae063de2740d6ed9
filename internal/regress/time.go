package regress

import (
	"fmt"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// A shared machine changes speed for seconds on end, and each solver feels that
// in its own measure. Every sample carries the time of a fixed probe, so the
// model for a solver is
//
//	log time = cell + slope·log probe + change·[the run is the new one] + noise.
//
// The slope is fitted within the cells. The change is then tested for each
// cell, and for all of the solver's cells together, at a level that is divided
// among the tests. BenchmarkDiffRates measures how well this does.
const (
	// level is the chance of a false alarm in one comparison, if the model held.
	level = 0.001
	// The slope is drawn towards usualSlope, by a prior with that deviation.
	usualSlope, slopeDeviation = 0.6, 0.3
	// slopeError is how far the slope between runs may be from that within them.
	slopeError = 0.2
	// drift is the part of a solver's raw noise that is taken to set whole runs
	// apart in ways that the probe does not see.
	drift = 0.25
)

// A side is the logarithms of a cell's samples in one run.
type side struct{ time, probe []float64 }

func newSide(c *analysis.Cell, probed bool) (s side) {
	for _, sample := range c.Samples {
		if !probed {
			sample.Probe = 1
		}
		s.time, s.probe = append(s.time, math.Log(sample.Ns)), append(s.probe, math.Log(sample.Probe))
	}
	return s
}

// adjusted returns the times as they would be with a constant probe.
func (s side) adjusted(slope float64) analysis.Estimate {
	values := make([]float64, len(s.time))
	for i := range values {
		values[i] = s.time[i] - slope*s.probe[i]
	}
	return analysis.NewEstimate(values)
}

func probed(c *analysis.Cell) bool {
	for _, s := range c.Samples {
		if !(s.Probe > 0) {
			return false
		}
	}
	return true
}

// noise estimates the deviation of a sample from the distances between samples
// of one side. Their median is not moved by a few wild ones.
func noise(sides []side, slope float64) float64 {
	var gaps []float64
	for _, s := range sides {
		for i := range s.time {
			for j := max(0, i-8); j < i; j++ {
				gaps = append(gaps, math.Abs(s.time[i]-s.time[j]-slope*(s.probe[i]-s.probe[j])))
			}
		}
	}
	slices.Sort(gaps)
	return 1.05 * gaps[len(gaps)/2]
}

// fitSlope returns the slope and its variance.
func fitSlope(sides []side) (slope, variance float64) {
	var xx, xy, yy, freedom float64
	for _, s := range sides {
		n := float64(len(s.time) - 1)
		xx, xy = xx+n*stat.Variance(s.probe, nil), xy+n*stat.Covariance(s.probe, s.time, nil)
		yy, freedom = yy+n*stat.Variance(s.time, nil), freedom+n
	}
	if xx < 1e-9 {
		return usualSlope, slopeDeviation * slopeDeviation
	}
	residual := max(1e-9, (yy-xy*xy/xx)/(freedom-1))
	prior := residual / (slopeDeviation * slopeDeviation)
	return min(max(0, (xy+prior*usualSlope)/(xx+prior)), 1.5), residual / (xx + prior)
}

// A change is a rise in log time, with the variance that sampling gives it. A
// rise in log probe has been allowed for, and raw is the rise before that.
type change struct{ rise, variance, probe, raw float64 }

func (v *Verdict) compareTimes(pairs []pair, threshold float64) {
	bySolver, few := map[string][]pair{}, 0
	var solvers []string
	for _, p := range pairs {
		if _, testable := differ(p.before.Time, p.after.Time); !testable || min(len(p.before.Samples), len(p.after.Samples)) < 2 {
			few++
			continue
		}
		name := p.before.Solver
		if bySolver[name] = append(bySolver[name], p); len(bySolver[name]) == 1 {
			solvers = append(solvers, name)
		}
	}
	if few > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("Time is left out for %s with too few samples: it takes 4 in each run.", units.Count(few, "cell")))
	}
	slices.SortFunc(solvers, workload.CompareSolvers)
	for _, name := range solvers {
		v.compareSolver(bySolver[name], threshold, critical(len(pairs)-few), critical(len(solvers)))
	}
}

// critical returns the normal deviate for one of so many one-sided tests.
func critical(tests int) float64 { return math.Sqrt2 * math.Erfcinv(level/float64(tests)) }

func (v *Verdict) compareSolver(pairs []pair, threshold, forCell, forSolver float64) {
	var sides []side
	for _, p := range pairs {
		both := probed(p.before) && probed(p.after)
		sides = append(sides, newSide(p.before, both), newSide(p.after, both))
	}
	slope, slopeVariance := fitSlope(sides)
	pooled, apart := noise(sides, slope), drift*noise(sides, 0)
	past := func(c change, z float64) bool {
		variance := c.variance + (slopeVariance+slopeError*slopeError)*c.probe*c.probe + apart*apart
		return min(c.rise, c.raw) > math.Log1p(threshold) && c.rise > z*math.Sqrt(variance)
	}

	solver, k, known := pairs[0].before.Solver, float64(len(pairs)), len(v.Regressions)
	var mean change
	for i, p := range pairs {
		old, now := sides[2*i], sides[2*i+1]
		a, b, deviation := old.adjusted(slope), now.adjusted(slope), max(pooled, noise(sides[2*i:2*i+2], slope))
		c := change{
			rise:     b.Median - a.Median,
			variance: math.Pi / 2 * deviation * deviation * (1/float64(len(old.time)) + 1/float64(len(now.time))),
			probe:    stat.Mean(now.probe, nil) - stat.Mean(old.probe, nil),
			raw:      math.Log(p.after.Time.Median / p.before.Time.Median),
		}
		mean = change{mean.rise + c.rise/k, mean.variance + c.variance/(k*k), mean.probe + c.probe/k, mean.raw + c.raw/k}
		if differs, _ := differ(a, b); differs && past(c, forCell) {
			v.Regressions = append(v.Regressions, Finding{p.before.String(), fmt.Sprintf("slower: %s the time (%s, and before %s)",
				units.Factor(math.Exp(c.rise)), units.Time(p.after.Time.Median), units.Time(p.before.Time.Median)), solver})
		}
	}
	if len(pairs) > 1 && past(mean, forSolver) {
		v.Regressions = slices.Insert(v.Regressions, known, Finding{
			fmt.Sprintf("%s over its %d cells", solver, len(pairs)), fmt.Sprintf("slower: %s the time", units.Factor(math.Exp(mean.rise))), solver,
		})
	}
}

// differ reports whether a rank test tells two estimates apart at p < 0.05,
// and whether they have enough samples for it ever to do so.
func differ(a, b analysis.Estimate) (differs, testable bool) {
	if min(len(a.Values), len(b.Values)) < 4 {
		return false, false
	}
	t := &benchmath.DefaultThresholds
	c := benchmath.AssumeNothing.Compare(benchmath.NewSample(a.Values, t), benchmath.NewSample(b.Values, t))
	return c.P < c.Alpha, true
}
