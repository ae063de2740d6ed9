package analysis

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// A Ratio is one time over another, with its 95% interval. The ends are
// infinite if there are too few rounds, and Value is NaN if there is no ratio.
type Ratio struct{ Value, Lo, Hi float64 }

// NoRatio is that of a cell with no time.
var NoRatio = Ratio{math.NaN(), math.Inf(-1), math.Inf(1)}

const (
	// confidence is the share of runs in which an interval should hold.
	confidence = 0.95
	// LeastRounds is how many rounds an interval needs.
	LeastRounds = 3
	// TieBand is how close to 1 all of an interval must lie for a tie.
	TieBand = 1.05
	// betweenRuns is the deviation of a log ratio from one run to the next that
	// no number of rounds shows. BenchmarkRepeatability checks the coverage.
	betweenRuns = 0.012
)

// Bounded reports whether there is an interval.
func (r Ratio) Bounded() bool { return !math.IsInf(r.Hi-r.Lo, 0) }

// Inverse returns the ratio the other way up.
func (r Ratio) Inverse() Ratio {
	if !r.Bounded() {
		return Ratio{1 / r.Value, r.Lo, r.Hi}
	}
	return Ratio{1 / r.Value, 1 / r.Hi, 1 / r.Lo}
}

// Interval writes the two ends, or says why there are none.
func (r Ratio) Interval() string {
	if !r.Bounded() {
		return FewSamples
	}
	return units.Factor(r.Lo) + " to " + units.Factor(r.Hi)
}

func (r Ratio) String() string { return fmt.Sprintf("%s (%s)", units.Factor(r.Value), r.Interval()) }

// A Standing is how a solver compares with the fastest.
type Standing string

// The standings.
const (
	// Fastest is a real win: every other solver is Behind.
	Fastest Standing = "fastest"
	// Tied means that the two are known to be within TieBand.
	Tied Standing = "tied"
	// Unclear means that the comparison is too noisy to call.
	Unclear Standing = "unclear"
	// Behind means that it is known to be slower, and is not tied.
	Behind Standing = "behind"
)

// surelyBehind is a gap that no noise explains, so that one round is enough.
const surelyBehind = 3

// Standing returns that of a solver whose time over the fastest is r.
func (r Ratio) Standing() Standing {
	switch {
	case r.Lo >= 1/TieBand && r.Hi <= TieBand:
		return Tied
	case r.Lo > 1 || !r.Bounded() && r.Value > surelyBehind:
		return Behind
	}
	return Unclear
}

// A Timing is a solver's times on a workload, round by round.
type Timing []Lap

// A Lap is the times of one round. Best is NaN if the slices were not recorded.
type Lap struct {
	Round      int
	Mean, Best float64
}

// TimingOf returns the times of a cell.
func TimingOf(c *record.CellResult) (t Timing) {
	for _, s := range c.Samples {
		t = append(t, Lap{s.Round, s.Ns, s.BestNs})
	}
	return t
}

// Mix returns the weighted mean of several workloads, in the rounds that all have.
func Mix(parts []Timing, weights []float64) (mixed Timing) {
	if len(parts) == 0 {
		return nil
	}
	for _, first := range parts[0] {
		var means, bests []float64
		for _, part := range parts {
			if lap, ok := part.lap(first.Round); ok {
				means, bests = append(means, lap.Mean), append(bests, lap.Best)
			}
		}
		if len(means) == len(parts) {
			mixed = append(mixed, Lap{first.Round, stat.Mean(means, weights), stat.Mean(bests, weights)})
		}
	}
	return mixed
}

func (t Timing) lap(round int) (Lap, bool) {
	i, found := slices.BinarySearchFunc(t, round, func(l Lap, round int) int { return l.Round - round })
	if !found {
		return Lap{}, false
	}
	return t[i], true
}

// Time returns the median of the rounds' means.
func (t Timing) Time() Estimate {
	means := make([]float64, len(t))
	for i, lap := range t {
		means[i] = lap.Mean
	}
	return NewEstimate(means)
}

// Sliced reports whether every round has its fastest slices.
func (t Timing) Sliced() bool {
	return !slices.ContainsFunc(t, func(l Lap) bool { return !(l.Best > 0) })
}

// Compare returns a's time over b's, from the rounds that the two shared. It is
// the one source of every comparison between two solvers.
//
// A busy neighbour slows each solver in its own measure, so the ratio of two
// means depends on how busy the machine was. The ratio of the fastest slices is
// that of a quiet machine, and is used wherever the record has them.
func Compare(a, b Timing) Ratio {
	if len(a) == 0 || len(b) == 0 {
		return NoRatio
	}
	figure := func(l Lap) float64 { return math.Log(l.Mean) }
	sliced := a.Sliced() && b.Sliced()
	if sliced {
		figure = func(l Lap) float64 { return math.Log(l.Best) }
	}
	var xs, ys, gaps []float64
	for _, lap := range a {
		if other, ok := b.lap(lap.Round); ok {
			xs, ys, gaps = append(xs, figure(lap)), append(ys, figure(other)), append(gaps, figure(lap)-figure(other))
		}
	}
	if len(gaps) == 0 { // They are from separate runs, which differ as a whole.
		return Ratio{a.Time().Median / b.Time().Median, NoRatio.Lo, NoRatio.Hi}
	}
	gap := Trim(gaps)
	if sliced {
		gap.Mean = Quiet(xs) - Quiet(ys)
	}
	return gap.Within(confidence, betweenRuns)
}

// quietShare is the share of the rounds that is taken to have met a quiet machine.
const quietShare = 0.25

// Quiet returns the mean of the lowest of some log times.
func Quiet(logs []float64) float64 {
	logs = slices.Sorted(slices.Values(logs))
	return stat.Mean(logs[:int(math.Ceil(quietShare*float64(len(logs))))], nil)
}

// A Gap is the logarithm of a ratio, with its standard error and the degrees of
// freedom of that.
type Gap struct{ Mean, Error, Freedom float64 }

// trimmedShare is the share of the rounds at each end that Trim sets aside.
const trimmedShare = 1.0 / 6

// Trim returns the trimmed mean of some log ratios, with the error that Tukey
// and McLaughlin give it, so that one wild round does not decide either.
func Trim(logs []float64) Gap {
	logs = slices.Sorted(slices.Values(logs))
	n := len(logs)
	cut := int(trimmedShare * float64(n))
	kept := logs[cut : n-cut]
	g := Gap{Mean: stat.Mean(kept, nil), Error: math.Inf(1), Freedom: float64(len(kept) - 1)}
	if n < LeastRounds {
		return g
	}
	for i, v := range logs {
		logs[i] = min(max(v, kept[0]), kept[len(kept)-1])
	}
	g.Error = stat.StdDev(logs, nil) * math.Sqrt(float64(n)) / float64(len(kept))
	return g
}

// Within returns the gap as a ratio, with the interval that holds with the given
// chance. Unseen is a deviation that adds to the one that the rounds show.
func (g Gap) Within(chance, unseen float64) Ratio {
	if math.IsInf(g.Error, 0) {
		return Ratio{math.Exp(g.Mean), NoRatio.Lo, NoRatio.Hi}
	}
	p := (1 + chance) / 2
	seen := distuv.StudentsT{Sigma: 1, Nu: g.Freedom}.Quantile(p) * g.Error
	reach := math.Hypot(seen, distuv.UnitNormal.Quantile(p)*unseen)
	return Ratio{math.Exp(g.Mean), math.Exp(g.Mean - reach), math.Exp(g.Mean + reach)}
}
