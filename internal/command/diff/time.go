package diff

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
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
	// A fitted slope is kept from 0 to steepestSlope.
	steepestSlope = 1.5
	// slopeError is how far the slope between runs may be from that within them.
	slopeError = 0.2
	// drift is the part of a solver's raw noise that is taken to set whole runs
	// apart in ways that the probe does not see.
	drift = 0.25
	// methodDeviation sets a run in turns apart from one that was not, whose
	// samples were unbroken and so a little warmer.
	methodDeviation = 0.04
)

// leastSamples is how many a cell needs in each run for an interval.
const leastSamples = analysis.LeastRounds

// A side is the logarithms of a cell's samples in one run.
type side struct{ time, probe []float64 }

// sides returns a pair's samples: their fastest slices if both runs have those.
func (p pair) sides() (old, now side, sliced bool) {
	sliced = p.before.Timing.Sliced() && p.after.Timing.Sliced()
	read := func(c *analysis.CellStats) (s side) {
		for _, sample := range c.Samples {
			if sliced {
				sample.Ns, sample.Probe = sample.BestNs, sample.BestProbe
			}
			s.time, s.probe = append(s.time, math.Log(sample.Ns)), append(s.probe, math.Log(sample.Probe))
		}
		return s
	}
	old, now = read(p.before), read(p.after)
	if sum := floats.Sum(old.probe) + floats.Sum(now.probe); math.IsNaN(sum) || math.IsInf(sum, 0) {
		clear(old.probe)
		clear(now.probe)
	}
	return old, now, sliced
}

// centre returns the log time that stands for a side.
func (s side) centre(sliced bool) float64 {
	if sliced {
		return analysis.Quiet(s.time)
	}
	return analysis.NewEstimate(s.time).Median
}

// adjusted returns the times as they would be with a constant probe.
func (s side) adjusted(slope float64) analysis.Estimate {
	values := make([]float64, len(s.time))
	for i := range values {
		values[i] = s.time[i] - slope*s.probe[i]
	}
	return analysis.NewEstimate(values)
}

const (
	// neighbours is how many earlier samples each is held against, which keeps the
	// work linear in the rounds.
	neighbours = 8
	// deviationPerGap is 1/(0.675·√2): for normal noise, the deviation over the
	// median distance between two samples.
	deviationPerGap = 1.05
	// vanishing is a sum of squares that is no more than rounding.
	vanishing = 1e-9
)

// noise estimates the deviation of a sample from the distances between samples
// of one side. Their median is not moved by a few wild ones.
func noise(sides []side, slope float64) float64 {
	var gaps []float64
	for _, s := range sides {
		for i := range s.time {
			for j := max(0, i-neighbours); j < i; j++ {
				gaps = append(gaps, math.Abs(s.time[i]-s.time[j]-slope*(s.probe[i]-s.probe[j])))
			}
		}
	}
	slices.Sort(gaps)
	return deviationPerGap * gaps[len(gaps)/2]
}

// fitSlope returns the slope and its variance.
func fitSlope(sides []side) (slope, variance float64) {
	var xx, xy, yy, freedom float64
	for _, s := range sides {
		n := float64(len(s.time) - 1)
		xx, xy = xx+n*stat.Variance(s.probe, nil), xy+n*stat.Covariance(s.probe, s.time, nil)
		yy, freedom = yy+n*stat.Variance(s.time, nil), freedom+n
	}
	if xx < vanishing {
		return usualSlope, slopeDeviation * slopeDeviation
	}
	residual := max(vanishing, (yy-xy*xy/xx)/(freedom-1))
	prior := residual / (slopeDeviation * slopeDeviation)
	return min(max(0, (xy+prior*usualSlope)/(xx+prior)), steepestSlope), residual / (xx + prior)
}

// A change is a rise in log time, with the variance that sampling gives it. A
// rise in log probe has been allowed for, and raw is the rise before that.
type change struct{ rise, variance, probe, raw float64 }

func (d *Diff) compareTimes(pairs []pair) {
	bySolver, few := map[string][]pair{}, 0
	for _, p := range pairs {
		if min(len(p.before.Samples), len(p.after.Samples)) >= leastSamples {
			bySolver[p.before.Solver] = append(bySolver[p.before.Solver], p)
			continue
		}
		few++
		ratio := analysis.NoRatio
		ratio.Value = p.after.Time.Median / p.before.Time.Median
		d.addRow(p, p.before.Time.Median, ratio)
	}
	if few > 0 {
		d.note("Time is left out for %s with too few samples: it takes %d in each run.", units.Count(few, "cell"), leastSamples)
	}
	for _, name := range slices.SortedFunc(maps.Keys(bySolver), catalog.Compare) {
		d.compareSolver(bySolver[name], critical(len(pairs)-few), critical(len(bySolver)))
	}
}

// critical returns the normal deviate for one of so many one-sided tests.
func critical(tests int) float64 { return distuv.UnitNormal.Quantile(1 - level/float64(tests)) }

func (d *Diff) compareSolver(pairs []pair, forCell, forSolver float64) {
	var sides []side
	for _, p := range pairs {
		old, now, _ := p.sides()
		sides = append(sides, old, now)
	}
	slope, slopeVariance := fitSlope(sides)
	pooled, apart := noise(sides, slope), drift*noise(sides, 0)
	if pairs[0].before.Timing.Sliced() != pairs[0].after.Timing.Sliced() {
		apart = math.Hypot(apart, methodDeviation)
	}
	ratio := func(c change, z float64) analysis.Ratio {
		reach := z * math.Sqrt(c.variance+(slopeVariance+slopeError*slopeError)*c.probe*c.probe+apart*apart)
		return analysis.Ratio{Value: math.Exp(c.raw), Lo: math.Exp(min(c.raw, c.rise-reach)), Hi: math.Exp(max(c.raw, c.rise+reach))}
	}

	k := float64(len(pairs))
	var mean change
	for _, p := range pairs {
		old, now, sliced := p.sides()
		deviation := max(pooled, noise([]side{old, now}, slope))
		// A median has π/2 times the variance of a mean.
		c := change{
			rise:     now.adjusted(slope).Median - old.adjusted(slope).Median,
			variance: math.Pi / 2 * deviation * deviation * (1/float64(len(old.time)) + 1/float64(len(now.time))),
			probe:    stat.Mean(now.probe, nil) - stat.Mean(old.probe, nil),
			raw:      now.centre(sliced) - old.centre(sliced),
		}
		mean = change{mean.rise + c.rise/k, mean.variance + c.variance/(k*k), mean.probe + c.probe/k, mean.raw + c.raw/k}
		d.addRow(p, math.Exp(old.centre(sliced)), ratio(c, forCell))
	}
	if len(pairs) > 1 {
		r := ratio(mean, forSolver)
		d.Totals = append(d.Totals, Total{pairs[0].before.Solver, len(pairs), r, d.verdict(r)})
	}
}
