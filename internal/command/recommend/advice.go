// Package recommend chooses the solver to deploy, from measurements.
//
// A [Request] becomes a question. [Measure] answers it by running the solvers, in the
// steps of measure.go, and [Stored] answers it from a run that exists. Each makes a
// candidate of every solver, and leaves the verdict to decide.
package recommend

import (
	"cmp"
	"slices"

	"github.com/jugbench/jugbench/internal/lists"
)

// Advice answers a question.
type Advice struct {
	question
	candidates []*candidate
	// The ranking has no winner if no solver fits. nearest is then the nearest miss, or nil.
	ranking
	nearest *candidate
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

// decide picks the fastest candidate that meets the needs, or else the nearest miss.
func decide(q question, candidates []*candidate) *Advice {
	a := &Advice{question: q, candidates: candidates}
	fit := lists.Where(candidates, (*candidate).fits)
	if fit == nil {
		a.nearest = nearestMiss(candidates, q.Needs)
		return a
	}
	// If the time ran out, a solver that has met less of the log may only seem to fit.
	bestKnown := slices.MinFunc(fit, byCoverage)
	eligible := lists.Where(fit, func(c *candidate) bool { return byCoverage(c, bestKnown) == 0 })
	a.ranking = rank(eligible, fit)
	return a
}

// byCoverage puts first the solvers that have met the whole log, and then those that have begun on it.
func byCoverage(a, b *candidate) int {
	return cmp.Or(trueFirst(a.whole, b.whole), trueFirst(a.whole || a.passed, b.whole || b.passed))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// nearestMiss returns the candidate that the least change of the needs would admit, or nil.
// One that has not met every puzzle only seems near.
func nearestMiss(candidates []*candidate, n Needs) *candidate {
	near := lists.Where(candidates, func(c *candidate) bool { return c.failure == "" })
	if near == nil {
		return nil
	}
	return slices.MinFunc(near, func(a, b *candidate) int {
		return cmp.Or(trueFirst(a.whole, b.whole), cmp.Compare(a.distance(n), b.distance(n)), cmp.Compare(a.missShare(), b.missShare()))
	})
}

// conclude decides among a question's candidates, and says what the workload was.
func conclude(q question, candidates func(question) []*candidate) *Advice {
	a := decide(q, candidates(q))
	a.notes = []string{"Workload: " + q.name + "."}
	if q.each != nil {
		a.notes[0] = "Workload: these in equal shares, each with the choice for it alone."
	}
	for _, one := range q.each {
		a.notes = append(a.notes, "  "+decide(one, candidates(one)).brief())
	}
	if slices.ContainsFunc(q.parts, func(p part) bool { return p.weight == 0 }) {
		a.notes = append(a.notes, "The time is that of typical puzzles. The limits are held against the other shapes too.")
	}
	return a
}
