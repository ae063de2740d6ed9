package astar

import (
	"context"

	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A search is A*, with two departures that spare it most of the bounds. A state
// is queued with its parent's total, and its own bound is worked out only when
// it comes up. And a move that is a step of the parent's recipe needs none, since
// it lowers the bound by one: the search goes on from there at once.
type search struct {
	ctx      context.Context
	puzzle   jug.Puzzle
	caps     jug.State
	meter    meter.Meter
	visit    func(jug.State)
	expanded int64

	// guide is the sharpest bound at hand.
	guide     boundKind
	bound     combo.Bound
	goal      combo.Goal
	oneGoal   bool
	goalState jug.State
	// untilTable counts down the bounds after which a table has paid for itself.
	untilTable int64
	table      table

	seen store
	open queue

	// state is the one being expanded, and hash its hash.
	state jug.State
	hash  uint64
	// If following is set, recipe is a combination that is cheap enough for
	// state, or for the successor next once one has taken a step of it.
	following bool
	recipe    combo.Recipe
	next      entry
	hasNext   bool
}

// boundWork is the cost of a bound in the meter's steps, which doubles with each
// jug.
const boundWork = 2

// run reports whether there is a plan. A shortest then leads to the state that was
// reached last.
func (s *search) run() (found bool, err error) {
	s.state = s.puzzle.Start()
	if err := s.chooseGuide(); err != nil {
		return false, err
	}
	s.seen.jugs = s.puzzle.Jugs()
	if err := s.seen.grow(&s.meter); err != nil {
		return false, err
	}
	start, _, err := s.seen.reach(&s.meter, &s.state, hash(&s.state), 0)
	if err == nil {
		err = s.open.push(&s.meter, entry{priority: priorityOf(s.fewest(&s.state), 0), node: start})
	}
	for err == nil && !found {
		e, ok := s.next, s.hasNext
		s.following, s.hasNext = ok, false
		if !ok {
			e, ok = s.open.pop()
		}
		if !ok {
			break
		}
		if s.seen.load(e.node, &s.state).depth() != e.depth() {
			continue // A shorter way has been found since.
		}
		if e.by != s.guide {
			ok, err = s.due(e)
			if !ok {
				continue
			}
		}
		found, err = s.expand(e)
	}
	return found, err
}

// due works out the bound of the current state. It reports whether the state is
// to be expanded now, and otherwise puts it back, unless it is a dead end.
func (s *search) due(e entry) (bool, error) {
	left := e.total() - int64(e.depth())
	moves, hasRecipe, err := s.least(left)
	if err == nil {
		err = s.meter.Work(boundWork << s.puzzle.Jugs())
	}
	switch {
	case err != nil || moves == combo.Never:
		return false, err
	case moves > left:
		e.priority, e.by = priorityOf(int64(e.depth())+moves, e.depth()), s.guide
		if e.total() > s.open.next() {
			return false, s.open.push(&s.meter, e)
		}
		s.open.total = e.total()
	}
	s.following = hasRecipe
	return true, nil
}

// expand makes every move from the current state, or stops at one that meets
// the goal. No plan is shorter than that: the state's bound was at least 1, so
// the plan is within the least total in the queue.
func (s *search) expand(e entry) (found bool, err error) {
	s.expanded++
	if s.visit != nil {
		s.visit(s.state)
	}
	// From this total on there is no order, and no plan that would fit. All that is
	// left to learn is whether the states run out.
	s.seen.firstWays = s.open.total == mostTotal
	s.hash = hash(&s.state)
	jugs, first := s.puzzle.Jugs(), 0
	if s.puzzle.Tap() {
		first = tap
	}
	for from := first; from < jugs; from++ {
		for to := first; to < jugs; to++ {
			water := s.poured(from, to)
			if water == 0 {
				continue
			}
			s.pour(from, to, water)
			found, err = s.arrive(linkOf(e.node, e.depth()+1), from, to)
			if found || err != nil {
				return found, err
			}
			s.pour(from, to, -water)
		}
	}
	return false, s.meter.Work(jugs)
}

// tap is the place of the tap and the drain among jugs counted from 0.
const tap = -1

func (s *search) poured(from, to int) int64 {
	switch {
	case from == to:
		return 0
	case from == tap:
		return s.caps[to] - s.state[to]
	case to == tap:
		return s.state[from]
	}
	return min(s.state[from], s.caps[to]-s.state[to])
}

func (s *search) pour(from, to int, water int64) {
	if from != tap {
		s.state[from] -= water
		s.hash -= uint64(water) * multipliers[from]
	}
	if to != tap {
		s.state[to] += water
		s.hash += uint64(water) * multipliers[to]
	}
}

// arrive queues the current state, which a move has just made, or reports that
// it meets the goal.
func (s *search) arrive(l link, from, to int) (bool, error) {
	node, better, err := s.seen.reach(&s.meter, &s.state, s.hash, l)
	if !better {
		return false, err
	}
	if s.puzzle.Met(&s.state) {
		return true, nil
	}
	// No plan is shorter than the total of the parent, so a lower one would say nothing.
	total := max(s.open.total, int64(l.depth())+s.fewest(&s.state))
	e := entry{priority: priorityOf(total, l.depth()), node: node}
	if s.following && !s.hasNext && total == s.open.total {
		dry, full := from != tap && s.state[from] == 0, to != tap && s.state[to] == s.caps[to]
		if s.recipe.Follow(from, to, dry, full) {
			e.by = byCombination
			s.next, s.hasNext = e, true
			return false, nil
		}
	}
	return false, s.open.push(&s.meter, e)
}
