package analysis

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/record"
)

// This file is the suite's one statistic. A time is the geometric mean of its
// samples, and a ratio is the quotient of two times. On the logarithms of the
// samples those are a mean and a difference of means, so their intervals are the
// textbook's: Student's, paired where it can be, and else Welch's.

const (
	// Confidence is the share of runs in which an interval should hold.
	Confidence = 0.95
	// LeastRounds is how many samples an interval needs.
	LeastRounds = 3
	// fewSamples is said in place of an interval that cannot be had.
	fewSamples = "no interval, since it has under 3 rounds"
)

// A Timing is a solver's samples on some work.
type Timing struct {
	Ns []float64
	// Rounds has the round of each sample, ascending. It is nil if they were not
	// taken in rounds, as under go test.
	Rounds []int
}

// TimingOf returns the samples of a cell that was measured in rounds.
func TimingOf(c *record.CellResult) (t Timing) {
	for _, s := range c.Samples {
		t.Ns, t.Rounds = append(t.Ns, s.Ns), append(t.Rounds, s.Round)
	}
	return t
}

// Mix returns the weighted mean of several tasks, over as many samples as all have.
func Mix(parts []Timing, weights []float64) (mixed Timing) {
	if len(parts) == 0 {
		return mixed
	}
	shortest := slices.MinFunc(parts, func(a, b Timing) int { return len(a.Ns) - len(b.Ns) })
	mixed.Rounds = shortest.Rounds
	for i := range shortest.Ns {
		times := lists.Map(parts, func(part Timing) float64 { return part.Ns[i] })
		mixed.Ns = append(mixed.Ns, stat.Mean(times, weights))
	}
	return mixed
}

func (t Timing) logs() []float64 { return lists.Map(t.Ns, math.Log) }

// Time returns the geometric mean of the samples.
func (t Timing) Time() Estimate {
	logs := t.logs()
	return welch(math.Exp(stat.Mean(logs, nil)), Confidence, logs)
}

// Compare returns a's time over b's. It is the one source of every ratio of times.
func Compare(a, b Timing) Ratio { return CompareAt(a, b, Confidence) }

// CompareAt is [Compare] with an interval that holds with the given chance.
func CompareAt(a, b Timing, confidence float64) Ratio {
	x, y := a.logs(), b.logs()
	quotient := math.Exp(stat.Mean(x, nil)) / math.Exp(stat.Mean(y, nil))
	if a.pairsWith(b) {
		return Ratio(welch(quotient, confidence, floats.SubTo(x, x, y)))
	}
	return Ratio(welch(quotient, confidence, x, y))
}

// welch puts an interval round a value whose logarithm is a sum or a difference of the
// means of some independent samples. For one sample that is Student's interval.
func welch(value, confidence float64, samples ...[]float64) Estimate {
	var variance, perFreedom float64 // The degrees of freedom are by Welch and Satterthwaite.
	for _, sample := range samples {
		if len(sample) < LeastRounds {
			return unbounded(value)
		}
		part := varianceOfMean(sample)
		variance += part
		perFreedom += part * part / float64(len(sample)-1)
	}
	return student(value, variance, variance*variance/perFreedom, confidence)
}

// pairsWith reports whether two timings are of the same rounds.
func (t Timing) pairsWith(o Timing) bool { return t.Rounds != nil && slices.Equal(t.Rounds, o.Rounds) }

func varianceOfMean(values []float64) float64 {
	return stat.Variance(values, nil) / float64(len(values))
}

// student puts an interval round a value whose logarithm has that variance.
func student(value, variance, freedom, confidence float64) Estimate {
	if !(variance > 0) { // It is NaN for a slope between sizes that a float64 cannot tell apart.
		return Estimate{value, value, value}
	}
	t := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 + confidence) / 2)
	reach := math.Exp(t * math.Sqrt(variance))
	return Estimate{value, value / reach, value * reach}
}

func unbounded(value float64) Estimate { return Estimate{value, math.Inf(-1), math.Inf(1)} }

// Median returns the median of some values, or NaN if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Together returns the geometric mean of several ratios, each of a[i] over b[i], with
// an interval that holds with the given chance. Every timing needs [LeastRounds].
//
// Samples of one round share a process and a moment, so they are not independent.
// The variance is therefore the cluster-robust one, with rounds as the clusters. If
// all have the same rounds, that is Student's interval on each round's mean.
func Together(a, b []Timing, confidence float64) Ratio {
	if len(a) == 1 {
		return CompareAt(a[0], b[0], confidence)
	}
	weight := 1 / float64(len(a))
	var mean, variance float64
	var parts, partsPerFreedom float64 // the degrees of freedom are those of the parts, weighted by variance
	byRound := map[int]float64{}
	add := func(logs []float64, rounds []int) {
		n, centre := float64(len(logs)), stat.Mean(logs, nil)
		part := weight * weight * varianceOfMean(logs)
		parts, partsPerFreedom = parts+part, partsPerFreedom+part/(n-1)
		if rounds == nil {
			variance += part
		}
		for i, round := range rounds {
			byRound[round] += weight * (logs[i] - centre) / math.Sqrt(n*(n-1))
		}
	}
	for i := range a {
		x, y := a[i].logs(), b[i].logs()
		mean += weight * (stat.Mean(x, nil) - stat.Mean(y, nil))
		if a[i].pairsWith(b[i]) {
			floats.Sub(x, y)
			add(x, a[i].Rounds)
		} else {
			add(x, nil)
			add(y, nil)
		}
	}
	for _, round := range slices.Sorted(maps.Keys(byRound)) { // in order, so that the sum is always the same
		variance += byRound[round] * byRound[round]
	}
	return Ratio(student(math.Exp(mean), variance, parts/partsPerFreedom, confidence))
}
