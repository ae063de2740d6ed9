// Package screen is the check that every solver passes before it is timed, under any
// command and under go test.
//
// The puzzles that are timed are typical ones, and faults hide elsewhere: in edge cases, in
// puzzles with no plan, and in long plans. So each solver first gets those, untimed, for
// the count and for the plan. A wrong answer, a panic or a cache bars the solver. A limit
// is no fault: each call has only a short time, and then the check goes on.
//
// The check also learns what the timing must allow for: how to warm the solver up, what
// memory it keeps, and whether it varies from call to call.
//
// [List.Check] says which [Step] comes next, and [Step.Do] calls the solver. The two are
// apart so that a worker can take the steps, and be replaced if a solver hangs.
package screen

import (
	"fmt"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// shortLimit is the time for each call, once the solver has set itself up.
const shortLimit = 100 * time.Millisecond

// InTheCheck ends the cause of a failure that the check has found.
const InTheCheck = " (in the check before timing)"

// A Verdict is what the check found.
type Verdict struct {
	// Status is OK if the solver may be timed. Detail says why not, or else which
	// edge cases the solver left unanswered, if any.
	Status record.Status
	Detail record.Detail
	// Varies is set if the solver's moves or states differ from call to call.
	Varies bool
	// WarmUp has a tiny puzzle of each family. Each new process solves these before it is timed.
	WarmUp []jug.Puzzle
	// Kept is the bytes that the solver keeps once it has solved those.
	Kept float64
}

// A Doer takes a step with the solver. If it has to start a new process for that, it gives the
// process the puzzles of warmUp first. An error is the suite's own, and ends the check.
type Doer func(step Step, warmUp []jug.Puzzle) (Outcome, error)

// A check is the state of one solver's screening.
type check struct {
	Verdict
	do Doer
	// longLimit is the time for Supports, and for the first call on each family.
	longLimit time.Duration
	handled   map[jug.Puzzle]bool
	// cached is the first sign of a cache. It gives way to a wrong answer that is found later.
	cached *Outcome
	// unanswered has the small puzzles on which the solver reached a limit, gave up or refused.
	unanswered []jug.Puzzle
	err        error
}

// Check screens one solver. Its Supports, and its first call on each family, may take as long as limit.
func (l *List) Check(limit time.Duration, do Doer) (Verdict, error) {
	c := &check{Verdict: Verdict{Status: record.OK}, do: do, longLimit: limit, handled: map[jug.Puzzle]bool{}}
	c.askSupports(l.puzzles)
	for _, f := range l.families {
		c.family(f)
	}
	switch {
	case c.stopped():
	case l.conflict != nil: // Some solver of ours is wrong, so nothing can be trusted.
		c.Status, c.Detail = record.Wrong, record.DetailOf(l.conflict)
	case c.cached != nil:
		c.Status, c.Detail = c.cached.Status, c.cached.Detail
	case c.unanswered != nil:
		c.Detail.Cause = fmt.Sprintf("it gave no answer to %s, such as %v, so it is not checked on those",
			units.Count(len(c.unanswered), "small edge case"), c.unanswered[0])
	}
	return c.Verdict, c.err
}

func (c *check) stopped() bool { return c.Status != record.OK || c.err != nil }

// take has a step done, and notes what it shows. Once the check has stopped, it does nothing.
func (c *check) take(step Step) Outcome {
	if c.stopped() {
		return Outcome{}
	}
	var o Outcome
	o, c.err = c.do(step, c.WarmUp)
	c.Varies = c.Varies || o.Varies
	c.Kept += o.Kept
	switch {
	case o.Status == record.Cached && c.cached == nil:
		c.cached = &o
	case o.Status == record.Wrong || o.Status == record.Crashed:
		c.fail(o)
	}
	return o
}

func (c *check) fail(o Outcome) {
	c.Status, c.Detail = o.Status, o.Detail
	c.Detail.Cause += InTheCheck
}

// askSupports finds the puzzles that the solver handles. Supports has no work to do,
// so here a limit is a failure too.
func (c *check) askSupports(puzzles []jug.Puzzle) {
	o := c.take(Step{Kind: supports, Puzzles: puzzles, Limit: c.longLimit})
	if o.Status != record.OK && c.err == nil {
		o.Detail.Cause = "Supports: " + o.Detail.Cause
		c.fail(o)
	}
	for i, handled := range o.Handled {
		c.handled[puzzles[i]] = handled
	}
}

func (c *check) family(f family) {
	if tiny, ok := c.tiniest(f); ok {
		o := c.take(tiny.step(setUp, c.longLimit))
		if o.Status.AtLimit() { // Every other puzzle would only reach the limit too.
			c.unanswered = append(c.unanswered, tiny.puzzle)
			return
		}
		if o.Status == record.OK {
			c.WarmUp = append(c.WarmUp, tiny.puzzle)
		}
	}
	// A cache shows only on puzzles that the solver has not seen, so this comes first.
	c.findCache(f.dozens)
	for _, edge := range f.edges {
		c.answers(edge)
	}
	for _, ladder := range f.ladders {
		for _, rung := range ladder {
			if !c.answers(rung) {
				break
			}
		}
	}
}

// workingMoves is a length of plan that no solver finds by a short cut, before it has set itself up.
const workingMoves = 3

// tiniest returns the puzzle that the solver is warmed up on: the first that it handles
// and that takes some work, or else the one with the longest plan.
func (c *check) tiniest(f family) (tiny answered, found bool) {
	for _, a := range f.feet() {
		if !c.handled[a.puzzle] || a.fewest == naive.NoPlan {
			continue
		}
		if a.fewest >= workingMoves {
			return a, true
		}
		if !found || a.fewest > tiny.fewest {
			tiny, found = a, true
		}
	}
	return tiny, found
}

func (c *check) findCache(dozens [][]jug.Puzzle) {
	for _, dozen := range dozens {
		handled := lists.Where(dozen, func(p jug.Puzzle) bool { return c.handled[p] })
		if len(handled) < trial.LeastForCaching {
			continue
		}
		o := c.take(Step{Kind: findCache, Puzzles: handled, Limit: shortLimit})
		if o.Long || o.Status == record.Cached {
			return
		}
	}
}

// answers checks the solver's answers to a puzzle, and reports false if it gave none. Any
// solver should answer a small puzzle, so one that stays open is counted. It gets a second
// try first, since a busy machine can hold up any one call.
func (c *check) answers(a answered) bool {
	if !c.leavesOpen(a) {
		return true
	}
	if !a.small {
		return false
	}
	if !c.leavesOpen(a) {
		return true
	}
	c.unanswered = append(c.unanswered, a.puzzle)
	return false
}

// leavesOpen reports whether the solver says that it handles a puzzle, and then runs out of
// time or memory, gives up, or refuses it after all.
func (c *check) leavesOpen(a answered) bool {
	if !c.handled[a.puzzle] {
		return false
	}
	status := c.take(a.step(answer, shortLimit)).Status
	return status.AtLimit() || status == record.Unsupported
}
