package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/jugbench/jugbench/internal/record"
)

// This file is the suite's one statistic. A time is the arithmetic mean of its samples,
// since a deployment pays for its rare slow puzzles in full. A ratio is the quotient of two times.
//
// Every figure with an interval is a product of powers of such means, so its logarithm is a
// weighted sum of their logarithms. Its variance is the jackknife's: each round is left out in
// turn, and the squares of how far that moves the logarithm are added up. Samples of one round
// share their puzzles and their moment, so they are left out together.
//
// For samples that are alike, this is Student's paired interval on each sample's share of its
// mean. But if one hard puzzle takes most of both solvers' time, their ratio rests on one call
// of each. The two shares then agree whatever the noise, and only leaving the round out shows it.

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

	// parts takes the place of both in a [Mix]. Their weights add up to 1.
	parts []term
}

// A term is some samples with a weight.
type term struct {
	Timing
	weight float64
}

// TimingOf returns the samples of a cell that was measured in rounds.
func TimingOf(c *record.CellResult) (t Timing) {
	for _, s := range c.Samples {
		t.Ns = append(t.Ns, s.Ns)
		t.Rounds = append(t.Rounds, s.Round)
	}
	return t
}

// Mix returns the timing of several tasks together, whose time is the weighted mean of
// theirs. With no weights, all count alike.
func Mix(parts []Timing, weights []float64) (mixed Timing) {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(parts))
	}
	total := floats.Sum(weights)
	for i, part := range parts {
		mixed.parts = append(mixed.parts, term{part, weights[i] / total})
	}
	return mixed
}

// Mean returns the time without its interval.
func (t Timing) Mean() (mean float64) {
	if t.parts == nil {
		return stat.Mean(t.Ns, nil)
	}
	for _, part := range t.parts {
		mean += part.weight * part.Mean()
	}
	return mean
}

// terms returns the samples that move the logarithm of the timing's mean, raised to a power.
// Each part of a mix moves it by that part's share of the time.
func (t Timing) terms(power float64) (terms []term) {
	if t.parts == nil {
		return []term{{t, power}}
	}
	mean := t.Mean()
	for _, part := range t.parts {
		terms = append(terms, part.terms(power*part.weight*part.Mean()/mean)...)
	}
	return terms
}

// Time returns the mean of the samples.
func (t Timing) Time() Estimate { return around(t.Mean(), reach(t.terms(1), Confidence)) }

// Compare returns a's time over b's. It is the one source of every ratio of times.
func Compare(a, b Timing) Ratio { return CompareAt(a, b, Confidence) }

// CompareAt is [Compare] with an interval that holds with the given chance.
func CompareAt(a, b Timing, confidence float64) Ratio {
	return Together([]Timing{a}, []Timing{b}, confidence)
}

// Together returns the geometric mean of several ratios, each of a[i] over b[i], with
// an interval that holds with the given chance.
func Together(a, b []Timing, confidence float64) Ratio {
	power := 1 / float64(len(a))
	value := 1.0
	var terms []term
	for i := range a {
		value *= math.Pow(a[i].Mean()/b[i].Mean(), power)
		terms = append(terms, a[i].terms(power)...)
		terms = append(terms, b[i].terms(-power)...)
	}
	return Ratio(around(value, reach(terms, confidence)))
}

// around returns a value with an interval that reaches so far to each side of its logarithm.
func around(value, reach float64) Estimate {
	if math.IsInf(reach, 1) {
		return unbounded(value)
	}
	return Estimate{value, value / math.Exp(reach), value * math.Exp(reach)}
}

// reach is the one source of every interval. It returns the half-width for the weighted
// sum of the logarithms of the terms' means. That is infinite if a term has too few samples.
func reach(terms []term, confidence float64) float64 {
	var variance float64
	var byRound []float64
	places := map[int]int{} // of each round in byRound
	// The degrees of freedom are the harmonic mean of the terms' own, weighted by their
	// variances. If all have n samples that is n − 1, and otherwise it errs on the safe side.
	var spread, spreadPerFreedom float64
	for _, t := range terms {
		if len(t.Ns) < LeastRounds {
			return math.Inf(1)
		}
		n := float64(len(t.Ns))
		for i, pull := range t.pulls() {
			effect := t.weight * pull * math.Sqrt((n-1)/n)
			spread += effect * effect
			spreadPerFreedom += effect * effect / (n - 1)
			if t.Rounds == nil { // Each sample is then a cluster of its own.
				variance += effect * effect
				continue
			}
			place, known := places[t.Rounds[i]]
			if !known {
				place = len(byRound)
				places[t.Rounds[i]] = place
				byRound = append(byRound, 0)
			}
			byRound[place] += effect
		}
	}
	variance += floats.Dot(byRound, byRound)
	if !(variance > 0) { // It is NaN for a slope between sizes that a float64 cannot tell apart.
		return 0
	}
	student := distuv.StudentsT{Sigma: 1, Nu: spread / spreadPerFreedom}
	return student.Quantile((1+confidence)/2) * math.Sqrt(variance)
}

// pulls returns, for each sample, the logarithm of the mean over the mean of the others.
func (t Timing) pulls() []float64 {
	n, sum, least := float64(len(t.Ns)), floats.Sum(t.Ns), slices.Min(t.Ns)
	pulls := make([]float64, len(t.Ns))
	for i, ns := range t.Ns {
		others := max((sum-ns)/(n-1), least) // Beside a huge sample, rounding can lose the others.
		pulls[i] = math.Log(sum / n / others)
	}
	return pulls
}

// Median returns the median of some values, or NaN if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
