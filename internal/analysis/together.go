package analysis

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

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
