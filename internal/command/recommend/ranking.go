package recommend

import (
	"cmp"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
)

const (
	// A live measurement looks at its times twice. Each look is this sure before it
	// calls a rival slower, so both together err at most 1 time in 250.
	lookConfidence = 0.998
	// drift is more than two passes differ by for being taken at different moments.
	drift = 1.5
)

// A ranking is the suite's ranking of some candidates. Its winner is nil if there are none.
type ranking struct {
	analysis.Ranking
	winner *candidate
}

// rank chooses among the eligible candidates, and holds all the others against the choice.
func rank(eligible, all []*candidate) (r ranking) {
	if len(eligible) == 0 {
		return r
	}
	named := map[string]*candidate{}
	var timings []analysis.Candidate
	for _, c := range eligible {
		named[c.solver] = c
		timings = append(timings, analysis.Candidate{Solver: c.solver, Timing: c.scaledTiming(), Delegates: c.delegates})
	}
	choice := analysis.Rank(timings)
	r.winner = named[choice.Chosen]
	// Rank sees only the noise of the rounds, and a delegating solver must be ahead by more than that of a pass.
	if own := named[choice.First]; (own.passed || r.winner.passed) && !isWellBehind(against(own, r.winner)) {
		r.winner = own
	}
	r.Chosen = r.winner.solver
	for _, c := range slices.SortedStableFunc(slices.Values(all), byTime) {
		switch {
		case c == r.winner:
		case c.delegates:
			r.Delegators = append(r.Delegators, against(c, r.winner))
		default:
			r.Rivals = append(r.Rivals, against(c, r.winner))
		}
	}
	return r
}

func byTime(a, b *candidate) int { return cmp.Compare(a.timeNs, b.timeNs) }

func isWellBehind(r analysis.Rival) bool {
	return r.Standing == analysis.Behind && (!r.Margin.Bounded() || r.Margin.Lo > analysis.TieBand)
}

// scaledTiming returns the candidate's rounds, scaled so that their mean is its time.
func (c *candidate) scaledTiming() analysis.Timing {
	if c.timings == nil {
		return analysis.Timing{Ns: []float64{c.timeNs}}
	}
	scale := c.timeNs / c.timing().Mean()
	var parts []analysis.Timing
	for _, t := range c.timings {
		scaled := lists.Map(t.Ns, func(ns float64) float64 { return scale * ns })
		parts = append(parts, analysis.Timing{Ns: scaled, Rounds: t.Rounds})
	}
	return analysis.Mix(parts, c.weights)
}

// against returns how a candidate stands against the winner.
func against(c, winner *candidate) analysis.Rival {
	r := analysis.Rival{Solver: c.solver, Margin: margin(c, winner, analysis.Confidence)}
	r.Standing = r.Margin.Standing()
	switch {
	case c.whole && winner.whole && c.passed && winner.passed && !r.Margin.Bounded() && r.Margin.Value > drift:
		r.Standing = analysis.Behind
	case c.live && r.Standing == analysis.Behind && margin(c, winner, lookConfidence).Standing() != analysis.Behind:
		r.Standing = analysis.Unclear
	}
	return r
}

// margin returns one candidate's time over another's. Only the rounds on the sample
// show its noise. So if a time is that of a pass, the interval spans both the ratio on the
// sample and the ratio of the times. If those disagree, the sample was not like the
// log, and there is no interval.
func margin(a, b *candidate, confidence float64) analysis.Ratio {
	quotient := a.timeNs / b.timeNs
	noInterval := analysis.Ratio{Value: quotient, Lo: math.Inf(-1), Hi: math.Inf(1)}
	if a.timings == nil || b.timings == nil {
		return noInterval
	}
	onSample := analysis.CompareAt(a.timing(), b.timing(), confidence)
	shift := quotient / onSample.Value
	if max(shift, 1/shift) > drift {
		return noInterval
	}
	return analysis.Ratio{Value: quotient, Lo: onSample.Lo * min(1, shift), Hi: onSample.Hi * max(1, shift)}
}
