// Package recommend chooses the solver to deploy, from measurements.
//
// A [Request] becomes questions. [Measure] answers them by ranking the solvers
// on a sample and then running the would-be winner over every puzzle, and
// [Stored] from a run that exists. Either way [decide] does the deciding.
package recommend

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// Needs are what a solver must meet. Zero means no limit.
type Needs struct {
	Shortest   bool
	MaxLatency time.Duration
	// Percentile is the share of the puzzles, of 100, for which MaxLatency holds.
	Percentile float64
	MaxMemory  int64
}

// forAll reports whether the latency must hold for every puzzle.
func (n Needs) forAll() bool { return n.Percentile == 0 || n.Percentile == 100 }

// rank returns how many of so many puzzles must meet the latency.
func (n Needs) rank(puzzles int) int {
	if n.forAll() {
		return puzzles
	}
	const rounding = 1e-9 // 99.9% of 1000 is 999, whatever a float64 makes of it
	return max(1, int(math.Ceil(n.Percentile/100*float64(puzzles)-rounding)))
}

// A part is a task of the workload. Its weight is its share in the mean time;
// a part with none is only held to the needs.
type part struct {
	workload.Task
	weight float64
}

// A question is a workload, its needs, and the solvers to choose from.
type question struct {
	name  string
	parts []part
	Needs
	candidates []string
}

// join returns the question of one solver for all of several workloads.
func join(questions []question) question {
	all := questions[0]
	for _, q := range questions[1:] {
		all.parts, all.Shortest = slices.Concat(all.parts, q.parts), all.Shortest || q.Shortest
	}
	return all
}

// Advice answers a question.
type Advice struct {
	question
	// winner is nil if no solver fits. nearest is then the nearest miss, or nil.
	winner, nearest *candidate
	choice          analysis.Ranking
	rejected        []*candidate
	open            bool
	total           int // the puzzles of the workload, if that is known
	// workload and evidence are lines that say what was measured.
	workload, evidence []string
	// code returns a program that uses a solver, or "".
	code func(solver string) string
}

// Fits reports whether there is a solver to deploy.
func (a *Advice) Fits() bool { return a.winner != nil }

// Open reports whether no solver is known to fit, and one might under other limits.
func (a *Advice) Open() bool { return a.open }

// decide picks the fastest candidate that meets the needs.
func decide(e evidence, q question) *Advice {
	a := &Advice{question: q}
	fit := map[string]*candidate{}
	var entrants []analysis.Candidate
	for _, solver := range q.candidates {
		c := e.assess(q, solver)
		if c.reason == "" {
			fit[solver] = c
			entrants = append(entrants, analysis.Candidate{Solver: solver, Delegates: e.Describe(solver).Delegates, Timing: c.timing})
			continue
		}
		a.rejected = append(a.rejected, c)
	}
	a.choice = analysis.Rank(entrants)
	a.winner = fit[a.choice.Chosen]
	if a.winner == nil {
		a.open = slices.ContainsFunc(a.rejected, func(c *candidate) bool { return c.open })
		a.nearest = nearestMiss(a.rejected)
		return a
	}
	var slower []*candidate
	for _, r := range slices.Concat(a.choice.Rivals, a.choice.Delegators) {
		if c := fit[r.Solver]; r.Standing == analysis.Behind {
			c.reason = fmt.Sprintf("slower: %s as long", margin(r.Margin))
			slower = append(slower, c)
		}
	}
	a.rejected = append(slower, a.rejected...)
	return a
}

// margin writes a ratio with its interval. One from too few rounds gets no digits
// that it has not earned.
func margin(r analysis.Ratio) string {
	if r.Bounded() {
		return r.String()
	}
	return "roughly " + units.Rough(r.Value) + "×"
}

func nearestMiss(rejected []*candidate) *candidate {
	missed := slices.DeleteFunc(slices.Clone(rejected), func(c *candidate) bool { return c.remedy == "" })
	if len(missed) == 0 {
		return nil
	}
	return slices.MinFunc(missed, func(a, b *candidate) int { return cmp.Compare(a.miss, b.miss) })
}
