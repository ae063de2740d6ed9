// Package recommend chooses the solver to deploy, from measurements.
//
// A [Request] becomes a question. [Measure] answers it in three steps: it times
// the candidates on a sample, ranks them, and verifies the winner on every puzzle.
// [Stored] answers it from a run that exists. Both leave the verdict to decide.
package recommend

import (
	"cmp"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// Advice answers a question.
type Advice struct {
	question
	ranking    analysis.Ranking
	candidates []*candidate
	// winner is nil if no solver fits. nearest is then the nearest miss, or nil.
	winner, nearest *candidate
	// total counts the workload's puzzles. With unread, there was no time to read them all.
	total  int
	unread bool
	// memoryLimit is the limit under which the subject was measured.
	memoryLimit int64
	// MoreTime, if the time ran out too soon, says what would do.
	MoreTime string
	notes    []string // on what was measured
	program  string   // that uses the winner
}

// Fits reports whether there is a solver to deploy.
func (a *Advice) Fits() bool { return a.winner != nil }

// Open reports whether no solver is known to fit, and one might under other limits.
func (a *Advice) Open() bool {
	return !a.Fits() && slices.ContainsFunc(a.candidates, func(c *candidate) bool { return c.open })
}

// subject returns the solver that the advice is about, or nil.
func (a *Advice) subject() *candidate { return cmp.Or(a.winner, a.nearest) }

func (a *Advice) candidate(solver string) *candidate {
	return a.candidates[slices.Index(a.solvers, solver)]
}

// decide picks the fastest candidate that meets the needs, or else the nearest miss.
func (e evidence) decide(q question) *Advice {
	a := &Advice{question: q, memoryLimit: e.Settings.MemoryLimit}
	var fit []analysis.Candidate
	for _, solver := range q.solvers {
		c := e.assess(q, solver)
		a.candidates = append(a.candidates, c)
		if c.fits() {
			fit = append(fit, analysis.Candidate{Solver: solver, Timing: c.timing, Delegates: e.Describe(solver).Delegates})
		}
	}
	if fit == nil {
		a.nearest = e.nearestMiss(a)
		return a
	}
	a.ranking = analysis.Rank(fit)
	a.winner = a.candidate(a.ranking.Chosen)
	for i, r := range a.ranking.Rivals {
		sure := analysis.CompareAt(a.candidate(r.Solver).timing, a.winner.timing, lookConfidence)
		if e.live && r.Standing == analysis.Behind && sure.Standing() != analysis.Behind {
			a.ranking.Rivals[i].Standing = analysis.Unclear
		}
	}
	a.markOutpaced()
	return a
}

// markOutpaced finds the solvers that would be far behind the runner-up even if the
// parts that they lack took no time. Those have the larger puzzles, on which a search
// would use up the time and hundreds of megabytes.
func (a *Advice) markOutpaced() {
	next := a.ranking.RunnerUp()
	if next == nil || a.each != nil { // Each workload's own choice needs all of its times.
		return
	}
	for _, c := range a.candidates {
		atLeast := c.timing.Time().Value * c.weight / (a.winner.timing.Time().Value * a.winner.weight)
		if c.failure == unfinished && atLeast > contention*next.Margin.Value {
			c.failure, c.detail.Cause = outpaced, "some of the puzzles alone take it "+units.Factor(atLeast)+" as long as all take the winner"
		}
	}
}

// nearestMiss returns the candidate that the least change of the needs would admit.
// One that has not met every puzzle only seems near, so the verdict prefers one that has.
func (e evidence) nearestMiss(a *Advice) (nearest *candidate) {
	whole := func(c *candidate) bool {
		p := e.passes[c.solver]
		return p != nil && p.whole && c.failure == ""
	}
	wantWhole := !e.hopeful && slices.ContainsFunc(a.candidates, whole)
	for _, c := range a.candidates {
		if c.failure == "" && (whole(c) || !wantWhole) && (nearest == nil || c.distance(a.Needs) < nearest.distance(a.Needs)) {
			nearest = c
		}
	}
	return nearest
}

// conclude decides, and says what the workload was.
func (e evidence) conclude(q question) *Advice {
	a := e.decide(q)
	a.notes = []string{"Workload: " + q.name + "."}
	if q.each != nil {
		a.notes[0] = "Workload: these in equal shares, each with the choice for it alone."
	}
	for _, one := range q.each {
		alone := evidence{Analysis: e.Analysis}.decide(one)
		a.notes = append(a.notes, "  "+alone.brief())
	}
	if slices.ContainsFunc(q.parts, func(p part) bool { return p.weight == 0 }) {
		a.notes = append(a.notes, "The time is that of typical puzzles. The limits are held against the other shapes too.")
	}
	return a
}
