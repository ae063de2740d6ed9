// Package bidirectional finds shortest plans for any puzzle by breadth-first
// search from the start and from the goal, until the two meet.
//
// A move cannot always be undone, so the backward side follows true
// predecessors. A state with one jug empty or full has about as many of those
// as there are jugs; one with two such jugs has about as many as the jugs have
// units. A goal can also be a large set of states. So the search prices each
// side's next level and grows the cheaper, and it lists the goal states only
// once that is cheaper than going forward.
//
// It takes up to twice the bitset of bfs. It gains where the goal's side is
// narrow, and nothing where the graph is a path, as with two jugs.
package bidirectional

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Solver searches from both ends.
type Solver struct{}

const name = "bidirectional"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "search from the start and the goal", Handles: "all",
		Time: algorithms.Faces, Memory: algorithms.Faces,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, false)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, true)
}

// backwardWeight is how many successors cost as much as one predecessor.
const backwardWeight = 2

// search grows the cheaper side by one level, until the sides meet or one runs
// out. Both grow by whole levels, so the first state that they share is in the
// current level of the side that waited, and lies on a shortest plan.
func search(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, plan bool) (algorithms.Result, error) {
	if space.Supports(p) == algorithms.Unsupported {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if start := p.Start(); p.Met(&start) {
		return space.MetAtStart(name, plan), nil
	}
	var s space.Search
	if err := s.Begin(ctx, p, l, space.Options{Layout: space.Faces, Backward: true, Plan: plan}); err != nil {
		return algorithms.Result{}, err
	}

	// Go forward alone while that is cheaper than listing the goal states. The
	// first step is always forward, so the backward side never needs the start,
	// which may have no number.
	listing := backwardWeight * s.CountGoals()
	for s.Forward.Depth == 0 || s.ForwardPrice() <= listing {
		goal, met, err := s.GrowToGoal()
		if err != nil {
			return algorithms.Result{}, err
		}
		if met {
			return s.Through(goal, name)
		}
		if len(s.Forward.Level) == 0 {
			return s.NoPlan(name), nil
		}
	}

	// Every forward state has been tested, so the sides share none yet.
	if err := s.PlantGoals(); err != nil {
		return algorithms.Result{}, err
	}
	for len(s.Forward.Level) > 0 && len(s.Backward.Level) > 0 {
		var shared space.Node
		var met bool
		var err error
		if s.ForwardPrice() <= backwardWeight*s.Backward.Price {
			shared, met, err = growForward(&s)
		} else {
			shared, met, err = growBackward(&s)
		}
		if err != nil {
			return algorithms.Result{}, err
		}
		if met {
			return s.Through(shared, name)
		}
	}
	return s.NoPlan(name), nil
}

// growForward expands one level, or stops at a state that both sides have.
func growForward(s *space.Search) (shared space.Node, met bool, err error) {
	for _, n := range s.Forward.Level {
		found, err := s.Expand(n)
		if err != nil {
			return 0, false, err
		}
		for _, next := range found {
			if s.Backward.Has(next) {
				return next, true, nil
			}
		}
	}
	s.Forward.Advance()
	return 0, false, nil
}

// growBackward is growForward with predecessors for successors.
func growBackward(s *space.Search) (shared space.Node, met bool, err error) {
	for _, n := range s.Backward.Level {
		shared, met, err = s.ExpandBackward(n)
		if met || err != nil {
			return shared, met, err
		}
	}
	s.Backward.Advance()
	return 0, false, nil
}

// solve takes the fast path if the puzzle is classic, and else the search.
func solve(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, plan bool) (algorithms.Result, error) {
	var c classic.Puzzle
	if !c.Init(p) {
		return search(ctx, p, l, plan)
	}
	if c.AtCorner() {
		return c.Result(name, classic.Answer{}, plan), nil
	}
	answer, err := searchClassic(ctx, &c, l)
	if err != nil {
		return algorithms.Result{}, err
	}
	return c.Result(name, answer, plan), nil
}

// firstTurn is the number of levels in a side's first turn. A change of sides
// costs more than a level, so each turn about doubles the side's depth.
const firstTurn = 8

// searchClassic grows the narrower side, and at a tie the shallower.
// [classic.Search] says how this departs from the search above.
func searchClassic(ctx context.Context, c *classic.Puzzle, l algorithms.Limits) (classic.Answer, error) {
	m := meter.New(ctx, l)
	seen, err := m.Bitsets(c.Points(), 1)
	if err != nil {
		return classic.Answer{}, err
	}
	s := classic.Search{Seen: seen}
	s.Begin(ctx, c)
	for s.Forward.Width() > 0 && s.Backward.Width() > 0 {
		side, other := &s.Forward, &s.Backward
		if other.Width() < side.Width() || other.Width() == side.Width() && other.Depth() < side.Depth() {
			side, other = other, side
		}
		before := s.States()
		if answer := s.Grow(c, side, other, min(firstTurn+side.Depth(), classic.MostLevels)); answer.Moves > 0 {
			return answer, nil
		}
		if err := m.Work(int(s.States() - before)); err != nil {
			return classic.Answer{}, err
		}
	}
	return classic.Answer{States: s.States()}, nil
}
