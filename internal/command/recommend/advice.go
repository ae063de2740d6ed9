// Package recommend chooses the solver to deploy, from measurements.
//
// A [Request] becomes a question. [Measure] answers it by ranking the solvers on
// a sample and running the would-be winner over every puzzle, and [Stored] from
// a run that exists. Either way, decide holds each solver to the needs, and has
// package analysis rank those that meet them.
package recommend

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Advice answers a question.
type Advice struct {
	question
	ranking    analysis.Ranking
	candidates []*candidate
	// winner is nil if no solver fits. nearest is then the nearest miss, or nil.
	winner, nearest *candidate

	// total is the number of the workload's puzzles, if that is known. With
	// unread it has more, for which there was no time.
	total  int
	unread bool
	// notes are lines that say what was measured.
	notes []string
	// MoreTime, if the time ran out too soon, says what would do.
	MoreTime string
	// program uses the winner, or is "".
	program string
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
	return a.candidates[slices.Index(a.question.candidates, solver)]
}

// decide picks the fastest candidate that meets the needs.
func decide(e evidence, q question) *Advice {
	a := &Advice{question: q}
	var fit []analysis.Candidate
	for _, solver := range q.candidates {
		c := e.assess(q, solver)
		a.candidates = append(a.candidates, c)
		if c.fits() {
			fit = append(fit, analysis.Candidate{Solver: solver, Timing: c.timing, Delegates: e.Describe(solver).Delegates})
		}
	}
	if a.ranking = analysis.Rank(fit); a.ranking.Chosen != "" {
		a.winner = a.candidate(a.ranking.Chosen)
	}
	for _, c := range a.candidates {
		if !a.Fits() && c.failure == none && (a.nearest == nil || c.distance(q.Needs) < a.nearest.distance(q.Needs)) {
			a.nearest = c
		}
	}
	// Where each workload gets a choice of its own, every solver needs every part.
	if a.subject() != nil && a.each == nil {
		a.markRuledOut()
		a.markOutpaced()
	}
	return a
}

// conclude decides, and says what the workload was. The program for the winner
// solves the example.
func conclude(e evidence, q question, known catalog.Solvers, example jug.Puzzle) *Advice {
	a := decide(e, q)
	if a.winner != nil {
		a.program = program(known.Find(a.winner.solver), example, q.parts[0].Output, q.Needs)
	}
	a.notes = []string{"Workload: " + q.name + "."}
	if q.each != nil {
		a.notes[0] = "Workload: these in equal shares, each with the choice for it alone."
	}
	for _, one := range q.each {
		a.notes = append(a.notes, "  "+decide(e.ofSamples(), one).brief())
	}
	var shapes []string
	for _, p := range q.parts {
		if p.Kind != workload.Cases && !slices.Contains(shapes, string(p.Shape)) {
			shapes = append(shapes, string(p.Shape))
		}
	}
	switch {
	case len(shapes) == 1:
		a.notes = append(a.notes, fmt.Sprintf("The puzzles are seeded, %s ones; intervals leave out their choice.", shapes[0]))
	case len(shapes) > 1:
		a.notes = append(a.notes, fmt.Sprintf("The time is that of %s puzzles, and the worst is among the %s ones.", shapes[0], units.List(shapes)))
	}
	return a
}

// markRuledOut finds the solvers that already miss the needs by more than the
// subject does. The parts that they lack could only add to that.
func (a *Advice) markRuledOut() {
	for _, c := range a.candidates {
		if c.failure == unmeasured && c.distance(a.Needs) > a.subject().distance(a.Needs) {
			c.failure = ruledOut
		}
	}
}

// markOutpaced finds the solvers that would be far behind the runner-up even if
// the parts that they lack took no time. They need no samples of those, which are
// the larger ones.
func (a *Advice) markOutpaced() {
	next := a.ranking.RunnerUp()
	if next == nil {
		return
	}
	for _, c := range a.candidates {
		atLeast := c.timing.Time().Value * c.timedWeight / (a.winner.timing.Time().Value * a.winner.timedWeight)
		if c.failure == unmeasured && atLeast > contention*next.Margin.Value {
			c.failure, c.cause = outpaced, fmt.Sprintf("some of the puzzles alone take it %s as long as all take the winner", units.Factor(atLeast))
		}
	}
}
